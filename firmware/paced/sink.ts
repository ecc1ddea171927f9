import type { OutputStatus } from "../../core/link/messages.ts";

/**
 * All that a software-paced board adds: a clock, and somewhere to put a state. A state travels as the two words of its
 * span, so the lowest byte of the first is not part of it. Times are microseconds that wrap at 32 bits.
 */
export interface Sink {
  status(): OutputStatus;
  /** The two words of the neutral state. */
  readonly neutral: Int32Array;
  /** What the last `put` left at the output, as far as the chip can read it back. */
  readonly report: Int32Array;
  nowUs(): number;
  /** Waits for `dueUs`, puts the state out, and gives the time by which all of it was out. Undefined if refused. */
  put(first: number, second: number, dueUs: number): number | undefined;
}
