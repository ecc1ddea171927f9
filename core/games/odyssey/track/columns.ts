// Mario on every frame of a plan.
import { degreesOf } from "../angles.ts";
import { MARIO_MOVES, type MoveName } from "../mario/moves.ts";
import { MARIO_STATES, type MarioState } from "../subjects.ts";

/**
 * `known` values hold if the result's assumptions do. `assumed` ones come after something that contradicts those, and
 * decide nothing. On an `unknown` frame there are none.
 */
export const CERTAINTIES = ["known", "assumed", "unknown"] as const;

export type Certainty = (typeof CERTAINTIES)[number];

/** Mario after each frame, in the stick's axes. NaN, or the word `unknown`, where the model does not know. */
export interface MarioColumns {
  /** Indexes into `MARIO_STATES`. */
  state: Uint8Array;
  /** Indexes into `MARIO_MOVES`: the move whose physics ran. */
  move: Uint8Array;
  /** Degrees counter-clockwise from right. */
  facing: Float32Array;
  /** Units a frame in the ground plane. */
  speed: Float32Array;
  velocityX: Float32Array;
  velocityY: Float32Array;
  /** 0 while he stays on the ground. */
  verticalSpeed: Float32Array;
  /** Displacement since the start, or since the latest world event that gave his speed. */
  x: Float32Array;
  y: Float32Array;
  height: Float32Array;
  /** Indexes into `CERTAINTIES`. */
  certainty: Uint8Array;
}

export interface MarioFrame extends Record<Exclude<keyof MarioColumns, "state" | "move" | "certainty">, number> {
  state: MarioState;
  move: MoveName;
  certainty: Certainty;
  heading: number;
  /** From where `x` and `y` count. */
  distance: number;
}

export function marioAt(mario: MarioColumns, frame: number): MarioFrame {
  return {
    state: MARIO_STATES[mario.state[frame]],
    move: MARIO_MOVES[mario.move[frame]],
    certainty: CERTAINTIES[mario.certainty[frame]],
    facing: mario.facing[frame],
    speed: mario.speed[frame],
    heading: degreesOf(mario.velocityX[frame], mario.velocityY[frame]),
    velocityX: mario.velocityX[frame],
    velocityY: mario.velocityY[frame],
    verticalSpeed: mario.verticalSpeed[frame],
    x: mario.x[frame],
    y: mario.y[frame],
    height: mario.height[frame],
    distance: Math.hypot(mario.x[frame], mario.y[frame]),
  };
}

/** Where the thrown cap is after each frame. NaN while he wears it, or its place is not known. */
export type CapColumns = Pick<MarioColumns, "x" | "y" | "height">;

const unknownColumn = (length: number): Float32Array => new Float32Array(length).fill(NaN);

export function unknownCap(length: number): CapColumns {
  return { x: unknownColumn(length), y: unknownColumn(length), height: unknownColumn(length) };
}

export function unknownColumns(length: number): MarioColumns {
  const column = (): Float32Array => unknownColumn(length);
  return {
    state: new Uint8Array(length),
    move: new Uint8Array(length),
    facing: column(),
    speed: column(),
    velocityX: column(),
    velocityY: column(),
    verticalSpeed: column(),
    x: column(),
    y: column(),
    height: column(),
    certainty: new Uint8Array(length).fill(CERTAINTIES.indexOf("unknown")),
  };
}

/** Consecutive frames that are alike, and equally certain. */
interface Span {
  frame: number;
  lastFrame: number;
  certainty: Certainty;
}

export interface StateSpan extends Span {
  state: MarioState;
}

export interface MoveSpan extends Span {
  move: MoveName;
}

function spansOf(certainty: Uint8Array, goesOn: (frame: number) => boolean): Span[] {
  const spans: Span[] = [];
  for (let frame = 0, start = 0; frame < certainty.length; frame++) {
    if (certainty[frame + 1] === certainty[frame] && goesOn(frame)) continue;
    spans.push({ frame: start, lastFrame: frame, certainty: CERTAINTIES[certainty[frame]] });
    start = frame + 1;
  }
  return spans;
}

export function stateTimeline({ state, certainty }: MarioColumns): StateSpan[] {
  const spans = spansOf(certainty, (frame) => state[frame + 1] === state[frame]);
  return spans.map((span) => ({ state: MARIO_STATES[state[span.frame]], ...span }));
}

/** Where a world event gives only his state, each state is a span of the move `unknown`. */
export function moveTimeline({ move, state, certainty }: MarioColumns): MoveSpan[] {
  const goesOn = (frame: number): boolean =>
    move[frame + 1] === move[frame] && (move[frame] !== 0 || state[frame + 1] === state[frame]);
  return spansOf(certainty, goesOn).map((span) => ({ move: MARIO_MOVES[move[span.frame]], ...span }));
}
