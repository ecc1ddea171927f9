// Storage's `.boot0`. A board keeps the one that it has until BOOT_VERSION, in host/node/flash, goes up.

import {
  ESCAPE_PIN,
  FIRMWARE_ADDRESS,
  FIRMWARE_HEADER_BYTES,
  MAX_FIRMWARE_BYTES,
} from "../../core/boards/flash-layout.ts";

function start(overUsb: boolean): boolean {
  const length = peek32(FIRMWARE_ADDRESS);
  if (length === 0 || length > MAX_FIRMWARE_BYTES) return false;
  const code = E.memoryArea(FIRMWARE_ADDRESS + FIRMWARE_HEADER_BYTES, length);
  if (E.CRC32(code) !== peek32(FIRMWARE_ADDRESS + 4)) return false;
  global.framestickOverUsb = overUsb;
  // A timer runs its text in the global scope, straight from flash, and only once Espruino has started its own USB.
  setTimeout(code, 0);
  return true;
}

pinMode(ESCAPE_PIN, "input_pullup");
if (!digitalRead(ESCAPE_PIN) || !start(false)) global.framestick = () => start(true);
