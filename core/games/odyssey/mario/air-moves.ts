// The figures of the moves that share the air step: [P] for the jumps, [D, G, V] for the rest, [R] on the Moon.
import { Move } from "./moves.ts";

export interface AirMove {
  /** Upward speed at the start, from a walk and from a full run. NaN keeps the one that he has. */
  launch: number;
  runningLaunch: number;
  moonLaunch: number | undefined;
  gravity: number;
  moonGravity: number;
  /** His speed is cut to this at the start. */
  top: number;
  /** The stick can take him to this speed, however slowly he starts. */
  base: number;
  /** Holding the button delays gravity. */
  extends: boolean;
}

function airMove(launch: number, gravity: number, moonGravity: number, rest: Partial<AirMove> = {}): AirMove {
  const { runningLaunch = launch, moonLaunch, top = 24, base = 14 } = rest;
  return { launch, runningLaunch, moonLaunch, gravity, moonGravity, top, base, extends: rest.extends ?? false };
}

const FALL = airMove(NaN, 1.5, 0.4, { top: 30, base: 11 });

/** By `Move`. The backflip takes only its launch and gravity from here. */
export const AIR_MOVES: readonly AirMove[] = Object.assign(Array<AirMove>(Move.fall + 1).fill(FALL), {
  [Move.jump]: airMove(17, 1.5, 0.4, { runningLaunch: 19.5, extends: true }),
  [Move.doubleJump]: airMove(19.5, 1.5, 0.4, { runningLaunch: 21, extends: true }),
  [Move.tripleJump]: airMove(19.5, 1, 0.3, { runningLaunch: 25, extends: true }),
  [Move.catchJump]: airMove(22, 1.3, 0.6, { extends: true }),
  [Move.poundJump]: airMove(40, 1.5, 0.4, { moonLaunch: 32 }),
  [Move.vault]: airMove(32, 1, 0.4, { moonLaunch: 30 }),
  [Move.diveBounce]: airMove(22, 1, 0.6, { top: 16 }),
  [Move.capBounce]: airMove(25, 1, 0.4),
  [Move.spinJump]: airMove(20, 0.4, 0.18, { top: 8, base: 8 }),
  [Move.backflip]: airMove(32, 1, 0.45),
  [Move.throwAir]: airMove(6, 0.3, 0.3, { top: 7, base: 7 }),
  [Move.rainbowSpin]: airMove(10, 0.8, 0.6, { top: 7, base: 7 }),
  [Move.wallJump]: airMove(23, 0.95, 0.95, { base: 8.6 }),
});
