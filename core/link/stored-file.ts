import { PAGE_BYTES } from "../boards/flash-layout.ts";
import type { FileEntry } from "./messages.ts";

/** Version 2 added waits, loops and plain blocks, and reads as version 1 without them. */
export const STORE_VERSION = 2;

/** A file's header, which stands as a packet at the start of a flash page of its own. */
export interface StoredFile<About = unknown> {
  version: number;
  /** A later file has a higher one, and replaces an earlier one of its name. */
  order: number;
  entry: FileEntry<About>;
  /** The header's page, then the data's. */
  pages: number[];
}

/** A stored file's check: the CRC-32s of its pages, folded in order, since Espruino cannot continue a CRC. */
export function fileCheck(bytes: number, crcOfRange: (from: number, length: number) => number): number {
  let check = 0;
  for (let from = 0; from < bytes; from += PAGE_BYTES)
    check = ((check << 1) | (check >>> 31)) ^ crcOfRange(from, Math.min(PAGE_BYTES, bytes - from));
  return check;
}
