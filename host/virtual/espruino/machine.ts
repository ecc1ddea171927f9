import type { VirtualClock } from "../clock.ts";

/** A board's address space, for `peek`, `poke`, `E.memoryArea` and `E.getAddressOf`. */
export interface Bus {
  read(address: number, bytes: 1 | 2 | 4): number;
  write(address: number, value: number, bytes: 1 | 2 | 4): void;
  /** A live view of RAM or flash. */
  view(address: number, length: number): Uint8Array;
  /** Tells the chip that JavaScript owns a flat array here. DMA and native code may touch no other RAM. */
  claim(address: number, length: number): void;
}

export type PinMode = "input" | "input_pullup" | "input_pulldown" | "output" | "opendrain";

export interface Pins {
  setMode(pin: number, mode: PinMode): void;
  read(pin: number): boolean;
  write(pin: number, high: boolean): void;
}

/** The chip under a virtual Espruino. */
export interface Machine {
  readonly clock: VirtualClock;
  readonly bus: Bus;
  readonly pins: Pins;
  /**
   * Moves the clock to `nanos` while the interpreter works or sleeps, and runs interrupt handlers meanwhile unless
   * they are masked, as they are during a flash write. Throws `PowerLost` if the power is cut on the way.
   */
  advanceTo(nanos: number, interruptsMasked?: boolean): void;
  /** Runs machine code as a C function of integers, and takes its time as `advanceTo` does. */
  callNative?(address: number, values: number[]): number;
  /** Resets everything but the flash, as `E.reboot` does. */
  reset(): void;
}

/** Unwinds the interpreter at a power cut. Firmware cannot catch it. */
export class PowerLost extends Error {}

/** The firmware did something that silicon or real Espruino would not bear. */
export class RuleViolation extends Error {
  override name = "RuleViolation";
}
