// A plan as a board holds it. A *span* is a count of frames, 1 to 255, then the pad state that they share. After a
// count of 0, that room holds a `WaitCode` and a limit of three bytes, low first; a code of 0 ends the plan.
// A *block* is two bytes of length, low first, then whole spans, compressed by heatshrink unless the length has `PLAIN_BLOCK`
// set. A *tape* is blocks end to end.

export const BLOCK_HEADER_BYTES = 2;
/** Heatshrink makes noise an eighth longer. */
export const PLAIN_BLOCK = 0x8000;
export const LONGEST_SPAN = 255;

/** What a wait is for, and in a trace what ended it. */
export const WaitCode = { key: 1, button: 2, rumble: 3, pinLow: 4, pinHigh: 5 } as const;

/** The size of a block, header included, from the header's two bytes. */
export function blockSize(low: number, high: number): number {
  return BLOCK_HEADER_BYTES + low + ((high << 8) & ~PLAIN_BLOCK);
}

/** From the header's second byte. */
export function isPlainBlock(high: number): boolean {
  return high >= PLAIN_BLOCK >> 8;
}
