import { CONTAINER_ADDRESS, CONTAINER_FILE, DATA_ADDRESS, DATA_BYTES } from "../../core/boards/flash-layout.ts";
import type { FlashArea } from "../store.ts";

/** The flash pages that the firmware may erase and write. A board that `flash` has not set up has none. */
export function dataArea(): FlashArea | undefined {
  const container = require("Storage").read(CONTAINER_FILE, 0, 1);
  if (!container || E.getAddressOf(container, true) !== CONTAINER_ADDRESS) return undefined;
  return { address: DATA_ADDRESS, length: DATA_BYTES };
}
