import type { VirtualClock } from "../clock.ts";
import { FlashMemory } from "../espruino/flash-memory.ts";
import { type Bus, type Machine, type Pins, RuleViolation } from "../espruino/machine.ts";
import type { FlashSpec } from "../espruino/spec.ts";
import { Storage } from "../espruino/storage.ts";

/** The few registers and pins that a software-paced board's firmware uses. */
export interface Peripherals extends Pins {
  /** Undefined where there is no register. */
  readRegister(address: number): number | undefined;
  /** Whether there is such a register. */
  writeRegister(address: number, value: number): boolean;
  reset(): void;
}

export interface PacedOptions {
  seed?: number;
  /** The Storage bank. Default: one with the board's bundle installed. */
  flash?: Uint8Array;
  /** Whether it has Espruino and nothing else. */
  blank?: boolean;
  /** The interpreter's time, as a share of the RP2040's. Default: our estimate. */
  timeShare?: number;
  /** Forces garbage collections that the firmware did not ask for, this far apart on average. */
  collectEveryMs?: number;
}

function unknownAddress(address: number): never {
  throw new RuleViolation(`this board's model has nothing at 0x${address.toString(16)}`);
}

/** A chip on which nothing runs but the interpreter. */
export function pacedMachine(clock: VirtualClock, peripherals: Peripherals): Machine {
  const bus: Bus = {
    read: (address) => peripherals.readRegister(address) ?? unknownAddress(address),
    write: (address, value) => peripherals.writeRegister(address, value) || unknownAddress(address),
    view: unknownAddress,
    claim: unknownAddress,
  };
  return {
    clock,
    bus,
    pins: peripherals,
    advanceTo: (nanos) => clock.advanceTo(nanos),
    reset: () => peripherals.reset(),
  };
}

/** A Storage bank that holds those files. */
export function storageImage(spec: FlashSpec, files: Record<string, Uint8Array> = {}): Uint8Array {
  const image = new Uint8Array(spec.storageBytes).fill(0xff);
  const storage = new Storage(new FlashMemory(image, spec, () => undefined, Math.random));
  for (const [name, bytes] of Object.entries(files)) storage.write(name, bytes);
  return image;
}
