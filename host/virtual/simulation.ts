import type { HostClock } from "../client/boards/connection.ts";
import { MILLISECOND, type VirtualClock } from "./clock.ts";

/** A board's processor. It moves the shared clock, since its work takes time. */
export interface Processor {
  /** Runs until the clock reaches `nanos`. Work that has begun is finished first, so it may run a little past. */
  runUntil(nanos: number): void;
}

/** How often the host gets to see what has happened. */
const SLICE = 2 * MILLISECOND;
/** Slices between turns of the event loop, so that Ctrl-C is handled during a long wait. */
const SLICES_PER_TURN = 500;
/** At the wall clock's pace, so that a person's pad is heard as often as it is read. */
const SLICES_PER_SLOW_TURN = 2;

interface Timer {
  dueAt: number;
  callback: () => void;
}

/** The host's clock on a virtual board. Simulated time passes only while the host waits for a timer. */
export class Simulation implements HostClock {
  /** Has time go on after a turn of the event loop. A browser needs another way, which may also slow time down. */
  defer = (pump: () => void): void => void setImmediate(pump);
  private readonly timers = new Set<Timer>();
  private slicesPerTurn = SLICES_PER_TURN;
  private pumping = false;
  private hostHasWork = false;

  constructor(
    readonly clock: VirtualClock,
    public processor: Processor = { runUntil: (nanos) => clock.advanceTo(nanos) },
  ) {}

  nowMs(): number {
    return this.clock.nanos / MILLISECOND;
  }

  setTimer(ms: number, callback: () => void): () => void {
    const timer = { dueAt: this.clock.nanos + ms * MILLISECOND, callback };
    this.timers.add(timer);
    this.requestPump();
    return () => this.timers.delete(timer);
  }

  /** Stops time at the end of this slice until the host has had its turn. */
  yieldToHost(): void {
    this.hostHasWork = true;
  }

  /** Keeps time from running ahead of the wall clock, until the function that it gives is called. */
  keepToWallClock(): () => void {
    const { defer, slicesPerTurn } = this;
    this.slicesPerTurn = SLICES_PER_SLOW_TURN;
    const offsetMs = this.nowMs() - performance.now();
    this.defer = (pump) => void setTimeout(() => defer(pump), Math.max(0, this.nowMs() - performance.now() - offsetMs));
    return () => {
      this.defer = defer;
      this.slicesPerTurn = slicesPerTurn;
    };
  }

  /** Lets time pass with no host. */
  runFor(ms: number): void {
    this.processor.runUntil(this.clock.nanos + ms * MILLISECOND);
  }

  private requestPump(): void {
    if (this.pumping) return;
    this.pumping = true;
    this.defer(() => this.pump());
  }

  private pump(): void {
    this.pumping = false;
    if (this.timers.size === 0) return;
    const next = [...this.timers].reduce((a, b) => (b.dueAt < a.dueAt ? b : a));
    this.hostHasWork = false;
    for (let slice = 0; slice < this.slicesPerTurn && this.clock.nanos < next.dueAt && !this.hostHasWork; slice++)
      this.processor.runUntil(Math.min(next.dueAt, this.clock.nanos + SLICE));
    if (!this.hostHasWork && this.clock.nanos >= next.dueAt) {
      this.timers.delete(next);
      next.callback();
    }
    this.requestPump();
  }
}
