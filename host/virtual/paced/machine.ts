import { PacedFile } from "../../../core/boards/paced-boards.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import { pacedBootFile } from "../../client/boards/flash-files.ts";
import { readBundle } from "../../node/flash/bundles.ts";
import type { VirtualClock } from "../clock.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import { FlashMemory } from "../espruino/flash-memory.ts";
import { type Bus, type Machine, type Pins, RuleViolation } from "../espruino/machine.ts";
import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import type { Costs, FlashSpec } from "../espruino/spec.ts";
import { Storage } from "../espruino/storage.ts";

/**
 * An estimate, for both boards, of their interpreter's time as a share of the RP2040's, which was measured. Espruino's
 * makers give 4 kHz for `while (1) {A0.set();A0.reset();}` on a 72 MHz STM32, where the RP2040's costs give 2.5 kHz.
 * The Espruino Pico runs at 84 MHz. An ESP32 has twice that clock or more, but its build is hardly optimised.
 */
export const ESTIMATED_TIME_SHARE = 0.55;

/** An estimate for each variable that is not in an array. An ESP32's owner measured 0.97 µs on an empty heap. */
const COLLECTED_FREE_VARIABLE = MICROSECOND;
/** An estimate for the thousand variables in use, which must also be marked. */
const COLLECTED_FIRMWARE = [1.5 * MILLISECOND, 3 * MILLISECOND] as const;

/** The RP2040's costs at `timeShare`, but for a collection. */
export function scaledCosts(timeShare: number): Costs {
  const { collection: _, ...others } = PICO_ESPRUINO.costs;
  const scaled = Object.fromEntries(Object.entries(others).map(([name, nanos]) => [name, nanos * timeShare]));
  return {
    ...(scaled as typeof others),
    collection: COLLECTED_FIRMWARE,
    collectedFreeVariable: COLLECTED_FREE_VARIABLE,
  };
}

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

/** The files that `flash` leaves on a board. */
export function installedFiles(board: BoardName): Record<string, Uint8Array> {
  const firmware = readBundle(board);
  return { [PacedFile.firmware]: firmware, [PacedFile.boot]: pacedBootFile(board, firmware) };
}
