import type { Random } from "../../../core/random.ts";
import { MILLISECOND } from "../clock.ts";
import { type Machine, RuleViolation } from "./machine.ts";
import type { Costs } from "./spec.ts";

/** Code that runs this long without returning to the event loop is taken to hang. */
const HANG = 60_000 * MILLISECOND;

/** Ends the running code at a Ctrl-C. */
export class Interrupted extends Error {}

/** Counts the time that running code owes, and pays it to the machine before anything can be observed. */
export class Meter {
  /** Nanoseconds of work that the clock has not seen yet. Instrumented code adds to it. */
  debt = 0;
  /** Variables that only a collection will make usable again. Instrumented code adds to it. */
  garbage = 0;
  /** A collection starts when there is this much garbage. */
  freeVariables = Infinity;
  collections = 0;
  /** Why the running code must end. It is thrown again at every step, so a `catch` gains nothing. */
  halt: unknown = undefined;
  busySince = 0;
  private nextForcedAt: number;

  constructor(
    private readonly machine: Machine,
    private readonly costs: Costs,
    private readonly random: Random,
    private readonly collectEvery: number,
  ) {
    this.nextForcedAt = machine.clock.nanos + collectEvery;
  }

  /** Pays what is owed, then `nanos` more. */
  pay(nanos = 0): void {
    if (this.garbage > this.freeVariables || this.machine.clock.nanos >= this.nextForcedAt) this.collect();
    const owed = this.debt + nanos;
    this.debt = 0;
    this.wait(owed, false);
  }

  wait(nanos: number, interruptsMasked: boolean): void {
    if (this.halt) throw this.halt;
    try {
      this.machine.advanceTo(this.machine.clock.nanos + nanos, interruptsMasked);
    } catch (error) {
      this.stop(error);
    }
  }

  /** Called at each pass of a loop. */
  loop(nanos: number): void {
    this.debt += nanos;
    if (this.debt >= MILLISECOND || this.halt) this.pay();
    if (this.machine.clock.nanos - this.busySince > HANG) this.violate("the firmware has hung in a loop");
  }

  /** Passes on the result of a `+`, which is a fresh copy if it is a string. */
  sum(result: unknown): unknown {
    if (typeof result === "string") this.debt += result.length * this.costs.element;
    return result;
  }

  collect(): void {
    const [least, most] = this.costs.collection;
    const pause =
      Math.round(least + (most - least) * this.random()) + (this.costs.collectedFreeVariable ?? 0) * this.freeVariables;
    this.debt += pause;
    this.garbage = 0;
    this.collections++;
    this.nextForcedAt = this.machine.clock.nanos + pause + this.collectEvery * (0.5 + this.random());
  }

  violate(rule: string): never {
    this.stop(new RuleViolation(rule));
  }

  stop(reason: unknown): never {
    this.halt = reason;
    throw reason;
  }
}
