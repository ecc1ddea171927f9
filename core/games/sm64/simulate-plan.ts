import { type ExpectationResult, judgeExpectations, type Subjects } from "../../plan/expectations.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { CHECKPOINT_FRAMES, firstDifference } from "../checkpoints.ts";
import { SM64_EVENTS, Sm64Flag } from "./events.ts";
import { isOnFoot, SM64_ACTIONS } from "./mario/action.ts";
import type { Sm64Plan } from "./plan.ts";
import { Playback } from "./playback.ts";
import type { Sm64Scene, Vector } from "./scene.ts";
import { NUMBER_SUBJECTS, OBJECT_SUBJECTS } from "./subjects.ts";
import { SM64_SURFACE_TYPES } from "./surface-types.ts";
import type { Sm64Stop } from "./world.ts";

/** Mario after each frame, one column per quantity. */
export interface Sm64Columns {
  /** The first frame simulated. Columns count from frame 0 all the same, and hold nothing before it. */
  first: number;
  /** The frame after the last one simulated: the input's length, or `stop`'s frame. */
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
  /** Indices into `SM64_SURFACE_TYPES`. */
  floorType: Uint8Array;
  yaw: Uint16Array;
  pitch: Int16Array;
  health: Uint16Array;
  /** As it was assumed for the frame, or NaN where a table of yaws has none. */
  cameraYaw: Float32Array;
  /** `Sm64Flag` bits. */
  flags: Uint16Array;
}

export interface Sm64Simulation extends Sm64Columns {
  stop?: Sm64Stop;
  /** When the held object was dropped, and where it came to rest. */
  drop?: { frame: number; position: Vector };
  expectations: ExpectationResult[];
  /** Of a draft: the world before every `CHECKPOINT_FRAMES`th frame, but the first. */
  checkpoints?: Float32Array[];
}

/** A draft in the same scene. */
export interface Sm64Draft {
  before?: { frames: N64Frames; simulation: Sm64Simulation };
}

/** In one buffer, because each allocation costs as much as several frames. */
function emptySimulation(first: number, length: number): Sm64Simulation {
  const buffer = new ArrayBuffer(42 * length);
  const floats = (column: number): Float32Array =>
    new Float32Array(buffer, 4 * column * length, length).fill(NaN, 0, first);
  return {
    first,
    length,
    x: floats(0),
    y: floats(1),
    z: floats(2),
    speed: floats(3),
    verticalSpeed: floats(4),
    deFactoSpeed: floats(5),
    floorHeight: floats(6),
    cameraYaw: floats(7),
    yaw: new Uint16Array(buffer, 32 * length, length),
    flags: new Uint16Array(buffer, 34 * length, length),
    pitch: new Int16Array(buffer, 36 * length, length),
    health: new Uint16Array(buffer, 38 * length, length),
    action: new Uint8Array(buffer, 40 * length, length),
    floorType: new Uint8Array(buffer, 41 * length, length),
    stop: undefined,
    drop: undefined,
    expectations: [],
  };
}

/** Goes on from the last checkpoint that the change to the input leaves as it was. */
function resume({ world, frames, end }: Playback, result: Sm64Simulation, { before }: Sm64Draft): void {
  result.checkpoints = [];
  if (!before) return;
  const { checkpoints = [], drop } = before.simulation;
  const { buttons, stick } = before.frames;
  const changed = Math.min(end, firstDifference(buttons, frames.buttons), firstDifference(stick, frames.stick) >> 1);
  result.checkpoints = checkpoints.slice(0, Math.floor(changed / CHECKPOINT_FRAMES));
  const latest = result.checkpoints.at(-1);
  if (!latest) return;
  world.restore(latest, 0);
  for (const [key, column] of Object.entries(result))
    if (ArrayBuffer.isView(column)) result[key as "x"].set(before.simulation[key as "x"].subarray(0, world.frame));
  if (drop && drop.frame < world.frame) result.drop = drop;
}

function play(playback: Playback, draft?: Sm64Draft): Sm64Simulation {
  const { world } = playback;
  const { mario } = world;
  const result = emptySimulation(world.frame, playback.end);
  if (draft) resume(playback, result, draft);
  let floorType = 0;
  for (let frame = world.frame, { cameraYaw } = world; playback.advance(); frame++) {
    const { type } = mario.floor;
    if (type !== SM64_SURFACE_TYPES[floorType]) floorType = SM64_SURFACE_TYPES.indexOf(type);
    result.action[frame] = mario.action;
    result.x[frame] = mario.x;
    result.y[frame] = mario.y;
    result.z[frame] = mario.z;
    result.speed[frame] = mario.speed;
    result.verticalSpeed[frame] = mario.velY;
    result.deFactoSpeed[frame] = isOnFoot(mario.action) ? mario.speed * mario.floor.ny : mario.speed;
    result.floorHeight[frame] = mario.floorHeight;
    result.floorType[frame] = floorType;
    result.yaw[frame] = mario.yaw;
    result.pitch[frame] = mario.pitch;
    result.health[frame] = mario.health;
    result.cameraYaw[frame] = cameraYaw;
    cameraYaw = world.cameraYaw;
    result.flags[frame] = mario.probe.flags;
    if (mario.probe.flags & Sm64Flag.drop) result.drop = { frame, position: [...mario.object] };
    if (draft && (frame + 1) % CHECKPOINT_FRAMES === 0) {
      const saved = new Float32Array(world.saveLength);
      world.save(saved, 0);
      result.checkpoints?.push(saved);
    }
  }
  result.length = world.frame;
  result.stop = world.stop;
  return result;
}

function subjectsOf(simulation: Sm64Simulation): Subjects {
  const { first, length, flags, drop, stop } = simulation;
  // Nothing happens before the start, so that `by` can be judged from there.
  const known = (valueAt: Subjects[string]) => (frame: number) =>
    frame < length ? frame >= first && valueAt(frame) : undefined;
  const subjects: Subjects = {
    action: known((frame) => SM64_ACTIONS[simulation.action[frame]]),
    "floor-type": known((frame) => SM64_SURFACE_TYPES[simulation.floorType[frame]]),
  };
  for (const [name, key] of Object.entries(NUMBER_SUBJECTS)) {
    const column = simulation[key];
    subjects[name] = known((frame) => column[frame]);
  }
  for (const [axis, name] of OBJECT_SUBJECTS.entries())
    subjects[name] = known((frame) => drop !== undefined && frame >= drop.frame && drop.position[axis]);
  for (const event of SM64_EVENTS) subjects[event] = known((frame) => (flags[frame] & Sm64Flag[event]) !== 0);
  const goesOn = subjects.crash;
  subjects.crash = (frame) => (stop?.kind === "crash" && frame === stop.frame) || goesOn(frame);
  return subjects;
}

/** Plays a plan in a scene up to frame `last`, and judges its expectations. Those about frames from `stop` on are unknown. */
export function simulateSm64Plan(plan: Sm64Plan, scene: Sm64Scene, last?: number, draft?: Sm64Draft): Sm64Simulation {
  const { frames, expectations } = plan;
  const simulation = play(new Playback(plan, scene, last), draft);
  if (expectations.length > 0)
    simulation.expectations = judgeExpectations(expectations, subjectsOf(simulation), frames.length);
  return simulation;
}
