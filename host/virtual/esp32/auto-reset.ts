import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { MILLISECOND, type VirtualClock } from "../clock.ts";
import type { VirtualEspruino } from "../espruino/virtual-espruino.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { Processor } from "../simulation.ts";
import type { Esp32Gpio } from "./gpio.ts";

/** What a board does when opening its port pulses DTR and RTS. */
export interface AutoReset {
  /** From the reset until Espruino starts. */
  bootMs: number;
  /** What its ROM prints. `download`: the boot pin was low too, so Espruino never starts. Default: `normal`. */
  log?: "normal" | "download" | "none";
}

const ROM_LOGS = {
  normal: "rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\nentry 0x40080000\r\n",
  download: "rst:0x1 (POWERON_RESET),boot:0x3 (DOWNLOAD_BOOT(UART0/UART1/SDIO_REI_REO_V2))\r\nwaiting for download\r\n",
  none: "",
};

/** The board's processor, restarted each time that the host opens `wire`. */
export function withAutoReset(
  clock: VirtualClock,
  wire: SerialWire,
  { espruino, gpio }: { espruino: VirtualEspruino; gpio: Esp32Gpio },
  { bootMs, log = "normal" }: AutoReset,
): Processor {
  let startsAt: number | undefined;
  wire.onOpenChange = (open) => {
    if (!open) return;
    gpio.reset();
    wire.toHost.clear();
    wire.toHost.send(latin1fromString(ROM_LOGS[log]));
    startsAt = log === "download" ? Infinity : clock.nanos + bootMs * MILLISECOND;
  };
  return {
    runUntil(nanos: number): void {
      if (startsAt !== undefined) {
        clock.advanceTo(Math.min(nanos, startsAt));
        if (nanos < startsAt) return;
        startsAt = undefined;
        espruino.boot();
      }
      espruino.runUntil(nanos);
    },
  };
}
