import { type ExpectationResult, ExpectationTally, type Subjects } from "../../plan/expectations.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { CHECKPOINT_FRAMES, firstDifference } from "../checkpoints.ts";
import { slideColumns, WINDOW_FRAMES } from "../game.ts";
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
  /** The frame with which the columns begin: 0, unless frames are not kept. */
  origin: number;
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
  /** The frames before `origin` on which an event first happened. */
  passed?: { frame: number; flags: number; position: Vector }[];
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
    origin: 0,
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

function playUpTo(end: number, playback: Playback, result: Sm64Simulation, draft?: Sm64Draft): void {
  const { world } = playback;
  const { mario } = world;
  let floorType = 0;
  for (let frame = world.frame, { cameraYaw } = world; frame < end && playback.advance(); frame++) {
    const at = frame - result.origin;
    const { type } = mario.floor;
    if (type !== SM64_SURFACE_TYPES[floorType]) floorType = SM64_SURFACE_TYPES.indexOf(type);
    result.action[at] = mario.action;
    result.x[at] = mario.x;
    result.y[at] = mario.y;
    result.z[at] = mario.z;
    result.speed[at] = mario.speed;
    result.verticalSpeed[at] = mario.velY;
    result.deFactoSpeed[at] = isOnFoot(mario.action) ? mario.speed * mario.floor.ny : mario.speed;
    result.floorHeight[at] = mario.floorHeight;
    result.floorType[at] = floorType;
    result.yaw[at] = mario.yaw;
    result.pitch[at] = mario.pitch;
    result.health[at] = mario.health;
    result.cameraYaw[at] = cameraYaw;
    cameraYaw = world.cameraYaw;
    result.flags[at] = mario.probe.flags;
    if (mario.probe.flags & Sm64Flag.drop) result.drop = { frame, position: [...mario.object] };
    if (draft && (frame + 1) % CHECKPOINT_FRAMES === 0) {
      const saved = new Float32Array(world.saveLength);
      world.save(saved, 0);
      result.checkpoints?.push(saved);
    }
  }
  result.length = world.frame;
  result.stop = world.stop;
}

/** Forgets the frames before `origin`, but for the first of each event. */
function slideTo(origin: number, simulation: Sm64Simulation): void {
  const { flags, x, y, z, passed = [] } = simulation;
  let seen = passed.reduce((all, each) => all | each.flags, 0);
  for (let at = 0; at < origin - simulation.origin; seen |= flags[at++])
    if (flags[at] & ~seen)
      passed.push({ frame: simulation.origin + at, flags: flags[at], position: [x[at], y[at], z[at]] });
  slideColumns(simulation, origin - simulation.origin);
  Object.assign(simulation, { origin, passed });
}

function subjectsOf(simulation: Sm64Simulation): Subjects {
  const { first, length, flags, drop, stop, origin } = simulation;
  // Nothing happens before the start, so that `by` can be judged from there.
  const known = (valueAt: Subjects[string]) => (frame: number) =>
    frame < length ? frame >= first && valueAt(frame) : undefined;
  const subjects: Subjects = {
    action: known((frame) => SM64_ACTIONS[simulation.action[frame - origin]]),
    "floor-type": known((frame) => SM64_SURFACE_TYPES[simulation.floorType[frame - origin]]),
  };
  for (const [name, key] of Object.entries(NUMBER_SUBJECTS)) {
    const column = simulation[key];
    subjects[name] = known((frame) => column[frame - origin]);
  }
  for (const [axis, name] of OBJECT_SUBJECTS.entries())
    subjects[name] = known((frame) => drop !== undefined && frame >= drop.frame && drop.position[axis]);
  for (const event of SM64_EVENTS) subjects[event] = known((frame) => (flags[frame - origin] & Sm64Flag[event]) !== 0);
  const goesOn = subjects.crash;
  subjects.crash = (frame) => (stop?.kind === "crash" && frame === stop.frame) || goesOn(frame);
  return subjects;
}

export interface Sm64Simulator {
  simulation: Sm64Simulation;
  /** Goes on to the next window of frames. */
  advance(first: number, end: number): void;
}

/** With `inWindows`, the columns hold one window and the frame before it. */
export function startSm64Plan(
  plan: Sm64Plan,
  scene: Sm64Scene,
  { last, draft, inWindows }: { last?: number; draft?: Sm64Draft; inWindows?: boolean },
): Sm64Simulator {
  const playback = new Playback(plan, scene, last);
  const simulation = emptySimulation(playback.world.frame, inWindows ? WINDOW_FRAMES + 1 : playback.end);
  const tally = new ExpectationTally(plan.expectations, plan.frames.length);
  simulation.expectations = tally.results;
  if (draft) resume(playback, simulation, draft);
  function advance(first: number, end: number): void {
    if (first > 0 && !simulation.stop && first < playback.end) slideTo(first - 1, simulation);
    if (!simulation.stop) playUpTo(end, playback, simulation, draft);
    tally.add(() => subjectsOf(simulation), first, end);
  }
  return { simulation, advance };
}

/** Plays a plan in a scene up to frame `last`, and judges its expectations. Those about frames from `stop` on are unknown. */
export function simulateSm64Plan(plan: Sm64Plan, scene: Sm64Scene, last?: number): Sm64Simulation {
  const { simulation, advance } = startSm64Plan(plan, scene, { last });
  advance(0, plan.frames.length);
  return simulation;
}
