import { PAGE_BYTES } from "./flash-layout.ts";

/** A stored file's check: the CRC-32s of its pages, folded in order, since Espruino cannot continue a CRC. */
export function fileCheck(bytes: number, crcOfRange: (from: number, length: number) => number): number {
  let check = 0;
  for (let from = 0; from < bytes; from += PAGE_BYTES)
    check = ((check << 1) | (check >>> 31)) ^ crcOfRange(from, Math.min(PAGE_BYTES, bytes - from));
  return check;
}
