import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { SAVED_CALIBRATION } from "../../../core/link/messages.ts";
import { sealPacket } from "../../../core/link/packet.ts";
import { STORE_VERSION, type StoredFile } from "../../../core/link/stored-file.ts";
import { seededRandom } from "../../../core/random.ts";
import type { Calibration, Evidence } from "../../../core/verify/trace.ts";
import { textCrc32 } from "../../client/boards/framestick/link.ts";
import type { VirtualClock } from "../clock.ts";
import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import { VirtualEspruino } from "../espruino/virtual-espruino.ts";
import { SerialWire } from "../serial-wire.ts";
import type { Processor } from "../simulation.ts";
import type { ChipOptions } from "./chip.ts";
import { PicoCircuit } from "./circuit.ts";
import { DATA_OFFSET, flashedPicoImage } from "./flashed-image.ts";
import { PicoMachine } from "./machine.ts";
import { WATCHDOG_TIMEOUT } from "./watchdog.ts";

/** Often enough that every test and figure has collections in it. */
const COLLECT_EVERY_MS = 500;

/** What runs on the chip. It starts powered. */
export interface PicoInterpreter extends Processor {
  readonly evidence: Evidence;
  /** What the firmware threw and did not catch, and each time that it hung. */
  readonly uncaught: readonly unknown[];
  cutPower(): void;
  /** Powers up a fresh chip, with the same flash. */
  boot(): void;
}

export interface PicoOptions extends ChipOptions {
  seed?: number;
  /** The flash chip. Default: as `flash` leaves a new board. */
  flash?: Uint8Array;
  /** Forces garbage collections, this far apart on average. */
  collectEveryMs?: number;
  /** Default: the virtual Espruino. `usb` is the cable to Espruino's own USB serial port. */
  interpreter?: (circuit: PicoCircuit, flash: Uint8Array, usb: SerialWire) => PicoInterpreter;
}

function virtualInterpreter(
  circuit: PicoCircuit,
  flash: Uint8Array,
  usb: SerialWire,
  { seed = 1, collectEveryMs = COLLECT_EVERY_MS }: PicoOptions,
): PicoInterpreter {
  const machine = new PicoMachine(circuit, flash, seededRandom(seed));
  const espruino = new VirtualEspruino(machine, PICO_ESPRUINO, flash, { usb, collectEveryMs, seed });
  circuit.onWatchdogTimeout = () => espruino.uncaught.push(WATCHDOG_TIMEOUT);
  return {
    evidence: "virtual board",
    uncaught: espruino.uncaught,
    runUntil: (nanos) => espruino.runUntil(nanos),
    cutPower: () => machine.cutPower(),
    boot: () => {
      machine.reset();
      espruino.boot();
    },
  };
}

/** A flashed board's image, with a calibration as `calibrate` would have stored it. */
export function calibratedPicoImage(about: Calibration): Uint8Array {
  const image = flashedPicoImage();
  const entry = { kind: "calibration", name: SAVED_CALIBRATION, bytes: 0, crc: 0, about } as const;
  const header: StoredFile = { version: STORE_VERSION, order: 1, entry, pages: [0] };
  image.set(latin1fromString(sealPacket(header, "", textCrc32)), DATA_OFFSET);
  return image;
}

/** A Pico with its button, and a cable each for its UART and for Espruino's USB serial port. */
export class VirtualPico implements Processor {
  readonly uartWire: SerialWire;
  readonly usbWire: SerialWire;
  readonly circuit: PicoCircuit;
  readonly flash: Uint8Array;
  readonly interpreter: PicoInterpreter;
  private powered = true;
  private wantsBoot = false;

  constructor(clock: VirtualClock, options: PicoOptions = {}) {
    this.uartWire = new SerialWire(clock);
    this.usbWire = new SerialWire(clock);
    this.circuit = new PicoCircuit(clock, this.uartWire, options);
    this.flash = options.flash ?? flashedPicoImage();
    this.interpreter = (options.interpreter ?? virtualInterpreter)(this.circuit, this.flash, this.usbWire, options);
  }

  runUntil(nanos: number): void {
    if (this.wantsBoot) this.interpreter.boot();
    this.wantsBoot = false;
    this.interpreter.runUntil(nanos);
  }

  holdButton(held: boolean): void {
    this.circuit.drive(PicoPin.button, held ? false : undefined);
  }

  cutPower(): void {
    this.powered = this.wantsBoot = false;
    this.interpreter.cutPower();
  }

  /** Takes effect when the present slice of time is over, by when the old interpreter has been unwound. */
  restorePower(): void {
    this.wantsBoot ||= !this.powered;
    this.powered = true;
  }
}
