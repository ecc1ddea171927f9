// Most ESP32 boards have DTR and RTS wired to their reset and boot pins, and opening the port may pulse them. The
// operating system does that before we have the port, so the restart cannot be prevented, only waited for.

import { BoardError } from "../../../../core/errors.ts";
import type { Serial } from "../serial.ts";

/** How long a board may ignore input after its port is opened. Espruino takes a few seconds to start on an ESP32. */
export const STARTING_MS = 8000;

/** What the chip's ROM prints at each reset, at 115200 baud. */
const ROM_LOG = /rst:0x\w+ ?\(.*boot:0x/;

/** Why an ESP32 that restarted has not answered. Undefined when no restart was seen. */
export function failedRestart({ firstReceived, connection: { path } }: Serial): BoardError | undefined {
  if (!ROM_LOG.test(firstReceived)) return undefined;
  return new BoardError(
    firstReceived.includes("waiting for download")
      ? `the ESP32 on ${path} restarted into its boot loader: let go of its BOOT button, take any wire off that ` +
          "pin, and press its reset button"
      : `the ESP32 on ${path} restarted, and Espruino did not answer in ${STARTING_MS / 1000} s: check that ` +
          "Espruino is installed, and that the board has enough power",
  );
}
