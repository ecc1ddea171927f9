import { seededRandom } from "../../../core/random.ts";
import type { VirtualClock } from "../clock.ts";

/** A packet carries the low 11 bits of its count (USB 2.0, 8.4.3). */
export const FRAME_NUMBER_MASK = 0x7ff;

/**
 * A host's start-of-frame packets, one each millisecond of its own clock. A device asks for them when it looks, since
 * an event for each would be most of a simulation's work. Times are in the clock's nanoseconds.
 */
export class StartOfFrames {
  private readonly outages: [first: number, last: number][] = [];

  /** `lossRate`: the share of packets that arrive damaged, which a device ignores. */
  constructor(
    private readonly clock: VirtualClock,
    private firstAt: number,
    readonly period: number,
    private readonly lossRate: number,
  ) {}

  /** The count of the last one that has been sent. */
  get latest(): number {
    // Half a nanosecond, so that rounding never hides a packet from an alarm that was set for it.
    return Math.floor((this.clock.nanos + 0.5 - this.firstAt) / this.period);
  }

  timeOf(count: number): number {
    return this.firstAt + count * this.period;
  }

  arrives(count: number): boolean {
    if (this.outages.some(([first, last]) => count >= first && count <= last)) return false;
    return this.lossRate === 0 || seededRandom(count)() >= this.lossRate;
  }

  /** Damages that many from now on. */
  drop(count: number): void {
    this.outages.push([this.latest + 1, this.latest + count]);
  }

  /** Leaves out that many frame numbers, as a host that restarts its count would. */
  skipNumbers(count: number): void {
    this.firstAt -= count * this.period;
  }
}
