import { degreesOf } from "../angles.ts";
import type { OdysseyPlan, WorldEvent } from "../plan.ts";
import type { Validation } from "../spin.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { MARIO_STATES, type MarioState } from "../subjects.ts";
import { controlsReader } from "./controls.ts";
import { type GroundSpin, Mario, type ModelGap, type Reversal, type SidewaysRoll } from "./mario.ts";
import { stepMario } from "./step.ts";

/** Mario after each frame, in the stick's axes. NaN, or the state `unknown`, where the model does not know. */
export interface MarioColumns {
  /** Indexes into `MARIO_STATES`. */
  state: Uint8Array;
  /** Degrees counter-clockwise from right. */
  facing: Float32Array;
  /** Units a frame in the ground plane. */
  speed: Float32Array;
  velocityX: Float32Array;
  velocityY: Float32Array;
  verticalSpeed: Float32Array;
  /** Displacement since the start, or since the latest world event that gave his speed. */
  x: Float32Array;
  y: Float32Array;
}

export interface MarioTrack {
  mario: MarioColumns;
  gaps: ModelGap[];
  spins: GroundSpin[];
  reversals: Reversal[];
  sidewaysRolls: SidewaysRoll[];
}

export type MarioFrame = Record<Exclude<keyof MarioColumns, "state"> | "heading", number> & { state: MarioState };

export function marioAt(mario: MarioColumns, frame: number): MarioFrame {
  return {
    state: MARIO_STATES[mario.state[frame]],
    facing: mario.facing[frame],
    speed: mario.speed[frame],
    heading: degreesOf(mario.velocityX[frame], mario.velocityY[frame]),
    velocityX: mario.velocityX[frame],
    velocityY: mario.velocityY[frame],
    verticalSpeed: mario.verticalSpeed[frame],
    x: mario.x[frame],
    y: mario.y[frame],
  };
}

function unknownColumns(length: number): MarioColumns {
  const column = (): Float32Array => new Float32Array(length).fill(NaN);
  return {
    state: new Uint8Array(length),
    facing: column(),
    speed: column(),
    velocityX: column(),
    velocityY: column(),
    verticalSpeed: column(),
    x: column(),
    y: column(),
  };
}

/** Braking from an unknown speed lasts an unknown time, so only its first frame is certain. */
function shownState(mario: Mario): MarioState {
  return mario.state === "brake" && mario.step > 1 && Number.isNaN(mario.speed) ? "unknown" : mario.state;
}

/** Follows Mario through a plan. Unless a world event says otherwise, he starts at rest and facing forward. */
export function trackMario(plan: OdysseyPlan, validations: readonly Validation[]): MarioTrack {
  const { length } = plan.frames;
  const columns = unknownColumns(length);
  const controlsAt = controlsReader(plan);
  const world = plan.world.toSorted((first, second) => first.frame - second.frame);
  const mario = new Mario();
  let nextEvent = 0;
  let latest = -1;
  let x = 0;
  let y = 0;
  for (let frame = 0; frame < length; frame++) {
    if (mario.state === "unknown") frame = world[nextEvent]?.frame ?? length;
    if (frame >= length) break;
    const events: WorldEvent[] = [];
    while (world[nextEvent]?.frame <= frame) events.push(world[nextEvent++]);
    while (validations[latest + 1]?.frame <= frame) latest++;
    const buffered = frame - validations[latest]?.frame < BUFFER_FRAMES ? validations[latest] : undefined;

    mario.frame = frame;
    mario.eventAhead = nextEvent < world.length;
    stepMario(mario, controlsAt(frame, buffered), events);

    if (events.some((event) => event.kind === "start" || event.speed !== undefined)) x = y = 0;
    x += mario.velocity.x;
    y += mario.velocity.y;
    columns.state[frame] = MARIO_STATES.indexOf(shownState(mario));
    columns.facing[frame] = mario.facing;
    columns.speed[frame] = mario.speed;
    columns.velocityX[frame] = mario.velocity.x;
    columns.velocityY[frame] = mario.velocity.y;
    columns.verticalSpeed[frame] = mario.verticalSpeed;
    columns.x[frame] = x;
    columns.y[frame] = y;
  }
  const { gaps, spins, reversals, sidewaysRolls } = mario;
  return { mario: columns, gaps, spins, reversals, sidewaysRolls };
}
