import { latin1fromString } from "@exodus/bytes/single-byte.js";
import type { VirtualClock } from "../clock.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { VirtualSwitch } from "../switch/virtual-switch.ts";
import type { Firmware, Hardware } from "./firmware.ts";
import { SWICC_BAUD_RATE, SwiccFirmware } from "./swicc-firmware.ts";
import { TWICC_BAUD_RATE, TwiccFirmware } from "./twicc-firmware.ts";
import { horiDevice, proDevice } from "./usb-pads.ts";

export interface VirtualSwicc {
  /** Cuts its power and restores it. */
  restart(): void;
}

/**
 * Powers a virtual SwiCC or 2wiCC, with its UART on the wire and its USB port and VSYNC pin on the console.
 * It runs on the clock's alarms, and needs no `Processor`.
 */
export function connectVirtualSwicc(
  name: "swicc" | "2wicc",
  clock: VirtualClock,
  wire: SerialWire,
  console: VirtualSwitch,
): VirtualSwicc {
  const isSwicc = name === "swicc";
  const usb = isSwicc
    ? horiDevice(() => firmware.state)
    : proDevice(
        clock,
        () => firmware.state,
        (report) => firmware.onOutput?.(report),
      );
  const hardware: Hardware = {
    clock,
    usb,
    transmit: (text) => wire.toHost.send(latin1fromString(text)),
    watchdogReset(): void {
      restart();
      hardware.transmit("+ERR WATCHDOG\r\n");
    },
  };
  const boot = (): Firmware => (isSwicc ? new SwiccFirmware(hardware) : new TwiccFirmware(hardware));
  let firmware = boot();

  function restart(): void {
    firmware.halt();
    wire.toHost.clear();
    usb.setAttached(false);
    firmware = boot();
    usb.setAttached(true);
  }

  wire.setBoardBaudRate(isSwicc ? SWICC_BAUD_RATE : TWICC_BAUD_RATE);
  wire.toBoard.onData = (bytes) => {
    for (const byte of bytes) firmware.receive(String.fromCharCode(byte));
  };
  console.onVsync = (high) => {
    if (high) firmware.onVsyncEdge();
  };
  console.plug(usb);
  return { restart };
}
