// What the games share to go on from an earlier simulation.

import type { BaseOutcome } from "./game.ts";

export interface DraftOptions {
  /**
   * For a plan that is being edited, with no stick profile. The simulation ends with the range, keeps checkpoints, and
   * goes on from the last one of the draft `before` that the edit leaves as it was. That had the same options.
   */
  draft?: { before?: BaseOutcome };
}

/** The fewest frames from one checkpoint to the next. Simulating them again takes a fraction of a millisecond. */
export const CHECKPOINT_FRAMES = 256;

/** The first index at which two columns differ, or else at which one of them ends. */
export function firstDifference(one: ArrayLike<number>, other: ArrayLike<number>): number {
  const length = Math.min(one.length, other.length);
  let index = 0;
  while (index < length && one[index] === other[index]) index++;
  return index;
}
