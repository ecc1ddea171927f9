import { type ExpectationResult, judgeExpectations, type Subjects } from "../../plan/expectations.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { SM64_EVENTS, Sm64Flag } from "./events.ts";
import type { Sm64Plan } from "./plan.ts";
import type { Sm64Scene, Vector } from "./scene.ts";
import { withSticks } from "./steering.ts";
import { SM64_ACTIONS, type Sm64Action } from "./subjects.ts";
import { type Sm64Stop, World } from "./world.ts";

/** Mario after each frame, one column per quantity. */
export interface Sm64Columns {
  /** Frames simulated: all of the input's, or those before `stop`. */
  length: number;
  /** Indices into `SM64_ACTIONS`. */
  action: Uint8Array;
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  speed: Float32Array;
  verticalSpeed: Float32Array;
  /** On the ground, `speed` as the floor's slope shortens it; elsewhere, `speed`. */
  deFactoSpeed: Float32Array;
  floorHeight: Float32Array;
  yaw: Uint16Array;
  /** `Sm64Flag` bits. */
  flags: Uint16Array;
}

export interface Sm64Simulation extends Sm64Columns {
  stop?: Sm64Stop;
  /** When the held object was dropped, and where it came to rest. */
  drop?: { frame: number; position: Vector };
  expectations: ExpectationResult[];
}

/** The actions before this one are on the ground. */
const FIRST_AIR_ACTION = SM64_ACTIONS.indexOf("jump");

/** In one buffer, because each allocation costs as much as several frames. */
function emptySimulation(length: number): Sm64Simulation {
  const buffer = new ArrayBuffer(33 * length);
  const floats = (column: number): Float32Array => new Float32Array(buffer, 4 * column * length, length);
  return {
    length,
    x: floats(0),
    y: floats(1),
    z: floats(2),
    speed: floats(3),
    verticalSpeed: floats(4),
    deFactoSpeed: floats(5),
    floorHeight: floats(6),
    yaw: new Uint16Array(buffer, 28 * length, length),
    flags: new Uint16Array(buffer, 30 * length, length),
    action: new Uint8Array(buffer, 32 * length, length),
    stop: undefined,
    drop: undefined,
    expectations: [],
  };
}

function play({ length, buttons, stick }: N64Frames, scene: Sm64Scene): Sm64Simulation {
  const world = new World(scene);
  const { mario } = world;
  const result = emptySimulation(length);
  let action: Sm64Action | undefined;
  let code = 0;
  for (let frame = 0; frame < length; frame++) {
    if (!world.advance(buttons[frame], stick[2 * frame], stick[2 * frame + 1])) break;
    if (mario.action !== action) code = SM64_ACTIONS.indexOf(mario.action);
    action = mario.action;
    result.action[frame] = code;
    result.x[frame] = mario.x;
    result.y[frame] = mario.y;
    result.z[frame] = mario.z;
    result.speed[frame] = mario.speed;
    result.verticalSpeed[frame] = mario.velY;
    result.deFactoSpeed[frame] = code < FIRST_AIR_ACTION ? mario.speed * mario.floor.ny : mario.speed;
    result.floorHeight[frame] = mario.floorHeight;
    result.yaw[frame] = mario.yaw;
    result.flags[frame] = mario.probe.flags;
    if (mario.dropped) result.drop ??= { frame, position: mario.dropped };
  }
  result.length = world.frame;
  result.stop = world.stop;
  return result;
}

function subjectsOf(simulation: Sm64Simulation): Subjects {
  const { length, flags, drop, stop } = simulation;
  const column = (values: ArrayLike<number>) => (frame: number) => (frame < length ? values[frame] : undefined);
  const object = (axis: number) => (frame: number) =>
    drop && frame >= drop.frame && frame < length ? drop.position[axis] : frame < length ? false : undefined;
  const subjects: Subjects = {
    action: (frame) => (frame < length ? SM64_ACTIONS[simulation.action[frame]] : undefined),
    x: column(simulation.x),
    y: column(simulation.y),
    z: column(simulation.z),
    speed: column(simulation.speed),
    "vertical-speed": column(simulation.verticalSpeed),
    "de-facto-speed": column(simulation.deFactoSpeed),
    yaw: column(simulation.yaw),
    "floor-height": column(simulation.floorHeight),
    "object-x": object(0),
    "object-y": object(1),
    "object-z": object(2),
  };
  for (const event of SM64_EVENTS)
    subjects[event] = (frame) => {
      if (frame < length) return (flags[frame] & Sm64Flag[event]) !== 0;
      return event === "crash" && stop?.kind === "crash" && frame === stop.frame ? true : undefined;
    };
  return subjects;
}

/** Plays a plan in a scene, and judges its expectations. Those about frames from `stop` on are unknown. */
export function simulateSm64Plan({ frames, expectations }: Sm64Plan, scene: Sm64Scene): Sm64Simulation {
  const simulation = play(withSticks(frames, scene), scene);
  if (expectations.length > 0)
    simulation.expectations = judgeExpectations(expectations, subjectsOf(simulation), frames.length);
  return simulation;
}
