// A plan as a board holds it. A *span* is a count of frames, 1 to 255, then the pad state that they share; a count of 0
// ends the plan. A *block* is two bytes of length, low first, then whole spans compressed by heatshrink. A *tape* is
// blocks end to end.

export const BLOCK_HEADER_BYTES = 2;
export const LONGEST_SPAN = 255;

/** The size of a block, header included, from the header's two bytes. */
export function blockSize(low: number, high: number): number {
  return BLOCK_HEADER_BYTES + low + (high << 8);
}
