import { ARENA_BYTES, STATE } from "./memory-map.ts";

/** A board that only stores plans needs no arena, and may load its firmware many times without a restart. */
export const OVER_USB = typeof framestickOverUsb !== "undefined" && framestickOverUsb;

/** Allocated once, while the heap is still in one piece, and held for good. */
const memory = new Uint8Array(OVER_USB ? 1 : ARENA_BYTES + 4);
const memoryAddress = E.getAddressOf(memory, true);

export const ARENA = (memoryAddress + 3) & ~3;
export const FIELDS = ARENA + STATE;

/** Only `E.defrag` and `E.toFlatString` move an array, and we call neither; but DMA would write over whatever came. */
export function arenaIsInPlace(): boolean {
  return memoryAddress !== 0 && E.getAddressOf(memory, true) === memoryAddress;
}
