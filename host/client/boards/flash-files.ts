// The bytes that a flashed board holds. A Pico's go in the places that core/boards/flash-layout.ts gives.

import { toBase64 } from "@exodus/bytes/base64.js";
import { crc32 } from "@exodus/bytes/crc.js";
import { latin1fromString } from "@exodus/bytes/single-byte.js";
import {
  CONTAINER_MARK,
  FIRMWARE_HEADER_BYTES,
  LAYOUT_VERSION,
  MAX_FIRMWARE_BYTES,
} from "../../../core/boards/flash-layout.ts";
import { PacedFile } from "../../../core/boards/paced-boards.ts";
import { concatBytes } from "../../../core/bytes.ts";
import { PC_GAMEPAD_DESCRIPTOR } from "../../../core/consoles/switch/pads/pc-gamepad.ts";
import { FramestickError } from "../../../core/errors.ts";
import type { BoardName } from "../../../core/verify/trace.ts";

/** Raise it to have `flash` replace the `.boot0` that Picos have. */
const PICO_BOOT_VERSION = 1;
export const PICO_BOOT_MARK = "/*framestick ";
export const PACED_BOOT_MARK = "/*framestick*/";

export const CONTAINER_START = Uint8Array.of(...latin1fromString(CONTAINER_MARK), LAYOUT_VERSION);

export const STORAGE = 'require("Storage")';

/** Bytes as an expression for Espruino. */
export const literal = (bytes: Uint8Array): string => `atob("${toBase64(bytes)}")`;

/** A Pico's `.boot0`, behind a comment with its version and CRC. */
export function picoBootFile(code: Uint8Array): Uint8Array {
  return concatBytes([latin1fromString(`${PICO_BOOT_MARK}${PICO_BOOT_VERSION} ${crc32(code)}*/`), code]);
}

export function firmwareArea(code: Uint8Array): Uint8Array {
  if (code.length > MAX_FIRMWARE_BYTES)
    throw new FramestickError(
      `the firmware has ${code.length} bytes, and the board has room for ${MAX_FIRMWARE_BYTES}`,
    );
  const area = concatBytes([new Uint8Array(FIRMWARE_HEADER_BYTES), code]);
  const header = new DataView(area.buffer);
  header.setUint32(0, code.length, true);
  header.setUint32(4, crc32(code), true);
  return area;
}

/** Runs a software-paced board's firmware straight from flash, if its CRC holds. */
export function pacedBootFile(board: BoardName, firmware: Uint8Array): Uint8Array {
  // A computer asks for descriptors about 100 ms after the board appears, which is too soon for the firmware.
  const descriptor = literal(Uint8Array.from(PC_GAMEPAD_DESCRIPTOR));
  const first = board === "espruino-pico" ? `E.setUSBHID({reportDescriptor:${descriptor}});` : "";
  const run = `function(c){if(c&&(E.CRC32(c)|0)==${crc32(firmware) | 0})setTimeout(c,0)}`;
  return latin1fromString(`${PACED_BOOT_MARK}${first}(${run})(${STORAGE}.read("${PacedFile.firmware}"))`);
}
