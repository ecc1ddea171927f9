import { MICROSECOND } from "../clock.ts";
import type { Runtime } from "./runtime.ts";

/** Espruino runs a string as a script. */
export type Callback = (() => void) | string;

interface Timer {
  id: number;
  dueAt: number;
  /** 0 for a timeout. */
  period: number;
  callback: Callback;
}

const SHORTEST_MS = 0.1;

/** Espruino's timers: in whole microseconds, run in the order that they were made, and catching up when late. */
export class Timers {
  private timers: Timer[] = [];
  private lastId = 0;

  constructor(private readonly runtime: Runtime) {}

  get nextDueAt(): number {
    let earliest = Infinity;
    for (const { dueAt } of this.timers) if (dueAt < earliest) earliest = dueAt;
    return earliest;
  }

  get globals(): Record<string, unknown> {
    const clear = (...ids: (number | undefined)[]): void => {
      if (ids.length > 0 && ids[0] === undefined) throw new Error("clearTimeout(undefined) not allowed");
      this.runtime.meter.debt += this.runtime.spec.costs.nativeCall;
      this.timers = this.timers.filter(({ id }) => ids.length > 0 && id !== ids[0]);
    };
    return {
      setTimeout: (callback: Callback, ms: number) => this.add(callback, ms, false),
      setInterval: (callback: Callback, ms: number) => this.add(callback, ms, true),
      clearTimeout: clear,
      clearInterval: clear,
    };
  }

  /** Runs each timer that is due by `now` once. `run` says whether the callback escaped Ctrl-C. */
  runDue(now: number, run: (callback: Callback) => boolean): void {
    // A callback that adds or clears a timer makes a new list.
    for (const timer of this.timers) {
      if (timer.dueAt > now || !this.timers.includes(timer)) continue;
      if (run(timer.callback) && timer.period > 0) timer.dueAt += timer.period;
      else this.timers = this.timers.filter((other) => other !== timer);
    }
  }

  private add(callback: Callback, ms: number, repeats: boolean): number {
    if (typeof callback !== "function" && typeof callback !== "string")
      throw new Error("Function or String not supplied!");
    const { meter, machine, spec } = this.runtime;
    meter.pay(2 * spec.costs.nativeCall);
    const delay = Math.trunc(Math.max(ms || 0, SHORTEST_MS) * 1000) * MICROSECOND;
    const timer = { id: ++this.lastId, dueAt: machine.clock.nanos + delay, period: repeats ? delay : 0, callback };
    this.timers = [...this.timers, timer];
    return timer.id;
  }
}
