import { Esp32Memory } from "../../../core/boards/paced-boards.ts";
import { BASE_BAUD } from "../../../core/link/messages.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import type { EspruinoSpec, FlashSpec } from "../espruino/spec.ts";
import type { PortSpec } from "../paced/buffered-port.ts";
import { scaledCosts } from "../paced/machine.ts";

/** The times are a W25Q32's typical ones. */
export const ESP32_FLASH: FlashSpec = {
  address: 0x320000,
  storageAddress: 0x320000,
  storageBytes: Esp32Memory.storageBytes,
  pageBytes: 4096,
  eraseNanos: 45 * MILLISECOND,
  blockBytes: 256,
  programNanos: 700 * MICROSECOND,
};

/** From jshardwareUart.c: Espruino waits on the UART's FIFO to send, and reads 256 bytes at a time. */
export const ESP32_PORT: PortSpec = {
  sendBufferBytes: 128,
  nanosPerByteSent: (10_000 * MILLISECOND) / BASE_BAUD,
  batchBytes: 256,
  quietNanos: 100 * MILLISECOND,
  inputBufferBytes: 4096,
};

/** From each build's sdkconfig. The classic build never sleeps. */
const TICK_MS: Record<string, number> = { ESP32_IDF4: 10, ESP32C3_IDF4: 10, ESP32S3_IDF4: 1 };

/** `chip` is Espruino's name for the board. */
export function esp32Spec(chip: string, timeShare: number, variables: number = Esp32Memory.variables): EspruinoSpec {
  const { bytesPerVariable } = Esp32Memory;
  return {
    board: chip,
    version: "2v29",
    commit: "release",
    heap: { address: 0x3ffd0000, variables, bytesPerVariable },
    flash: ESP32_FLASH,
    costs: scaledCosts(timeShare),
    consoleOnUart: true,
    sleep: chip in TICK_MS ? { tickNanos: TICK_MS[chip] * MILLISECOND, longestNanos: 50 * MILLISECOND } : undefined,
  };
}
