import type { PinMode } from "./machine.ts";
import type { Runtime } from "./runtime.ts";

const SERIAL_NUMBER = "e6605838-83405e2b";
const PIN_MODES: readonly string[] = ["input", "input_pullup", "input_pulldown", "output", "opendrain"];

/** Pins, time and `process`. `poweredAt` is when the chip's timer was 0. */
export function systemGlobals(runtime: Runtime, poweredAt: number, consoleName: () => string | null): object {
  const { machine, meter, spec, heap } = runtime;
  const pay = (): void => meter.pay(spec.costs.nativeCall);
  // Until `pinMode` is called for it, Espruino sets a pin's mode at each read and write.
  const pinsWithMode = new Set<number>();
  return {
    pinMode(pin: number, mode: PinMode): void {
      if (!PIN_MODES.includes(mode)) throw new Error(`Unknown pin mode ${mode}`);
      pay();
      pinsWithMode.add(pin);
      machine.pins.setMode(pin, mode);
    },
    digitalRead(pin: number): number {
      pay();
      if (!pinsWithMode.has(pin)) machine.pins.setMode(pin, "input");
      return Number(machine.pins.read(pin));
    },
    digitalWrite(pin: number, value: unknown): void {
      pay();
      if (!pinsWithMode.has(pin)) machine.pins.setMode(pin, "output");
      machine.pins.write(pin, Boolean(value));
    },
    getTime(): number {
      pay();
      return Math.floor((machine.clock.nanos - poweredAt) / 1e3) / 1e6;
    },
    getSerial: () => SERIAL_NUMBER,
    process: {
      version: spec.version,
      get env(): object {
        const identity = { VERSION: spec.version, GIT_COMMIT: spec.commit, BOARD: spec.board, SERIAL: SERIAL_NUMBER };
        return {
          ...identity,
          STORAGE: spec.flash.storageBytes,
          CONSOLE: consoleName(),
          MODULES: "Flash,Storage,heatshrink",
        };
      },
      memory(collect = true): object {
        if (collect) meter.collect();
        return heap.usage;
      },
    },
  };
}
