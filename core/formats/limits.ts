import { MAX_FRAMES } from "../plan/plan.ts";

/** Holds the longest plan as LunaKit records. */
export const MAX_FILE_BYTES = 1_000_000_000;
/** Just under the longest string that Node can hold. */
export const MAX_TEXT_BYTES = 500_000_000;
export const MAX_LINE_LENGTH = 10_000;
/** Of repeats, and of brackets. */
export const MAX_NESTING = 32;
/** Inputs times the frames that they cover. It bounds the time that overlapping inputs can take. */
export const MAX_INPUT_FRAMES = 20 * MAX_FRAMES;
/** A frame of motion counts as this many, since it costs more time and memory. */
export const MOTION_WORK = 15;

export const TOO_LONG = `the script would pass the limit of ${MAX_FRAMES} frames (25 hours)`;
export const TOO_DENSE = `the script's inputs would cover more than ${MAX_INPUT_FRAMES} frames in all`;
