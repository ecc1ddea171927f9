import { MAX_FRAMES } from "../plan/plan.ts";

/** Holds the longest plan as LunaKit records. */
export const MAX_FILE_BYTES = 1_000_000_000;
/** Just under the longest string that Node can hold. */
export const MAX_TEXT_BYTES = 500_000_000;
export const MAX_LINE_LENGTH = 10_000;
/** Of all that a plan includes, with each file counted as often as it is included. */
export const MAX_INCLUDED_BYTES = 100_000_000;
export const MAX_INCLUDES = 100_000;
/** Inputs times the frames that they cover. It bounds the time that overlapping inputs can take. */
export const MAX_INPUT_FRAMES = 20 * MAX_FRAMES;
/** A frame of motion counts as this many, since it costs more time and memory. */
export const MOTION_WORK = 15;

export const TOO_LONG = `the script would pass the limit of ${MAX_FRAMES} frames (25 hours)`;
export const TOO_DENSE = `the script's inputs would cover more than ${MAX_INPUT_FRAMES} frames in all`;

/** Given the frame on which a line ends, says whether to fill that line's frames. */
export type FillsUpTo = (end: number) => boolean;

/** Up to this many frames are quicker to fill than to count first. */
const UNCOUNTED_FRAMES = 100_000;

/**
 * Gives the result of `pass` over a text. Once its frames far outnumber its characters, a second pass only counts
 * them, so that a script that is too long is refused before time and memory are spent on it.
 */
export function countingFirst<Result>(text: { length: number }, pass: (fillsUpTo: FillsUpTo) => Result): Result {
  let uncounted = Math.max(UNCOUNTED_FRAMES, text.length);
  return pass((end) => {
    if (end <= uncounted) return true;
    uncounted = Infinity;
    pass(() => false);
    return true;
  });
}
