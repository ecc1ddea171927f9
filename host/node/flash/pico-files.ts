// The bytes that a flashed Pico holds, in the places that core/link/flash-layout.ts gives.

import { crc32 } from "node:zlib";
import {
  CONTAINER_MARK,
  FIRMWARE_HEADER_BYTES,
  LAYOUT_VERSION,
  MAX_FIRMWARE_BYTES,
} from "../../../core/boards/flash-layout.ts";
import { FramestickError } from "../../../core/errors.ts";
import { readBundle } from "./bundles.ts";

/** Raise it to have `flash` replace the `.boot0` that boards have. */
const BOOT_VERSION = 1;
export const BOOT_MARK = "/*framestick ";

export const CONTAINER_START = Buffer.from([...Buffer.from(CONTAINER_MARK), LAYOUT_VERSION]);

/** `.boot0`, behind a comment with its version and CRC. */
export function bootFile(code: Buffer = readBundle("pico-boot")): Buffer {
  return Buffer.concat([Buffer.from(`${BOOT_MARK}${BOOT_VERSION} ${crc32(code)}*/`), code]);
}

/** Whether a `.boot0` is whole and of this version, even if another build minified it differently. */
export function isCurrentBootFile(file: Buffer): boolean {
  return file.equals(bootFile(file.subarray(file.indexOf("*/") + 2)));
}

export function firmwareArea(code: Buffer): Buffer {
  if (code.length > MAX_FIRMWARE_BYTES)
    throw new FramestickError(
      `the firmware has ${code.length} bytes, and the board has room for ${MAX_FIRMWARE_BYTES}`,
    );
  const header = Buffer.alloc(FIRMWARE_HEADER_BYTES);
  header.writeUInt32LE(code.length);
  header.writeUInt32LE(crc32(code), 4);
  return Buffer.concat([header, code]);
}
