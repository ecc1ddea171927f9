import { seededRandom } from "../../../core/random.ts";
import { MILLISECOND } from "../clock.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { Processor } from "../simulation.ts";
import { Interpreter, Reboot, type Surroundings } from "./interpreter.ts";
import { type Machine, PowerLost } from "./machine.ts";
import type { EspruinoSpec } from "./spec.ts";
import { type ConsolePort, UsbSerial } from "./usb-serial.ts";

export interface EspruinoOptions extends Pick<Surroundings, "extraGlobals"> {
  /** The cable to Espruino's own USB serial port. */
  usb?: SerialWire;
  /** A console port of the board's own kind, in place of `usb`. */
  port?: ConsolePort;
  /** Forces garbage collections, this far apart on average. */
  collectEveryMs?: number;
  seed?: number;
}

/** How soon a sleeping interpreter notices input. */
const USB_POLL = MILLISECOND;

/**
 * Runs compiled firmware as Espruino would run it on `machine`. It starts powered, and boots from `flash`,
 * the whole flash chip, when time first passes. A `RuleViolation` is thrown on to whoever made time pass.
 */
export class VirtualEspruino implements Processor {
  /** What firmware threw and did not catch, over all boots. */
  readonly uncaught: unknown[] = [];
  private readonly around: Surroundings;
  private interpreter?: Interpreter;
  private powered = true;

  constructor(
    private readonly machine: Machine,
    spec: EspruinoSpec,
    flash: Uint8Array,
    { usb, port, extraGlobals, collectEveryMs = Infinity, seed = 1 }: EspruinoOptions = {},
  ) {
    this.around = {
      machine,
      spec,
      extraGlobals,
      flash,
      usb: port ?? new UsbSerial(usb),
      random: seededRandom(seed),
      collectEvery: collectEveryMs * MILLISECOND,
      poweredAt: machine.clock.nanos,
      uncaught: this.uncaught,
    };
  }

  /** Garbage collections since the interpreter started. */
  get collections(): number {
    return this.interpreter?.meter.collections ?? 0;
  }

  get secondsSincePowerUp(): number {
    return (this.machine.clock.nanos - this.around.poweredAt) / 1e9;
  }

  /** Starts afresh from the same flash, as at power-up. The machine must have been reset. */
  boot(): void {
    this.powered = true;
    this.interpreter = undefined;
    this.around.poweredAt = this.machine.clock.nanos;
    this.around.usb.discardInput();
  }

  /** Runs a script in the global scope and gives its value, or throws what it threw. */
  evaluate(code: string): unknown {
    const interpreter = this.interpreter ?? this.start();
    const value = interpreter.evaluate(code);
    interpreter.meter.pay();
    return value;
  }

  runUntil(nanos: number): void {
    const { machine } = this;
    while (this.powered && machine.clock.nanos < nanos) {
      try {
        const interpreter = this.interpreter && !this.interpreter.wantsReset ? this.interpreter : this.start();
        const workAt = interpreter.nextWorkAt;
        if (workAt <= machine.clock.nanos) interpreter.work();
        else this.idle(workAt, nanos);
      } catch (error) {
        if (error instanceof Reboot) {
          machine.reset();
          this.boot();
        } else {
          this.powered = false;
          if (!(error instanceof PowerLost)) throw error;
        }
      }
    }
    if (!this.powered) machine.clock.advanceTo(nanos);
  }

  private idle(workAt: number, until: number): void {
    const { machine, spec, usb } = this.around;
    const now = machine.clock.nanos;
    const ticks = spec.sleep ? Math.floor(Math.min(workAt - now, spec.sleep.longestNanos) / spec.sleep.tickNanos) : 0;
    if (spec.sleep && ticks > 0)
      machine.advanceTo((Math.floor(now / spec.sleep.tickNanos) + ticks) * spec.sleep.tickNanos);
    else machine.advanceTo(Math.min(until, workAt, usb.open ? now + USB_POLL : Infinity));
  }

  private start(): Interpreter {
    const isReset = this.interpreter !== undefined;
    const interpreter = new Interpreter(this.around);
    this.interpreter = interpreter;
    interpreter.start(isReset);
    return interpreter;
  }
}
