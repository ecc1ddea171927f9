import type { Findings } from "../findings.ts";
import { FRAME_US, msText, nearestIndex, sortedIntervals } from "../time.ts";
import type { Trace } from "../trace.ts";

/** How far a hardware-timed VSYNC edge may be from its beat. */
export const VSYNC_TOLERANCE_US = 250;

/** An edge is an extra one if it comes before this share of the usual period has passed. */
const EXTRA_EDGE_SHARE = 0.9;
/** Only edges within this share of a period from their beat count toward the rate. */
const ON_BEAT_SHARE = 0.01;
/** How far the rate may be off. It takes in 59.94 Hz. */
const SIXTY_HERTZ_SHARE = 0.005;

export interface VsyncSignal {
  periodUs: number;
  missed: number;
  extra: number;
}

/** Undefined when there are too few edges to have a rate. */
export function measureVsync(vsyncUs: Float64Array): VsyncSignal | undefined {
  const intervals = sortedIntervals(vsyncUs);
  const usual = intervals[intervals.length >> 1];
  if (!(usual > 0)) return undefined;
  const signal = { periodUs: usual, missed: 0, extra: 0 };
  let periods = 0;
  let onBeat = vsyncUs[0];
  let spanUs = 0;
  for (let index = 1; index < vsyncUs.length; index++) {
    const gap = vsyncUs[index] - onBeat;
    const beats = Math.round(gap / usual);
    if (gap < EXTRA_EDGE_SHARE * usual) {
      signal.extra++;
      continue;
    }
    signal.missed += beats - 1;
    if (Math.abs(gap - beats * usual) < ON_BEAT_SHARE * usual) {
      periods += beats;
      spanUs += gap;
    }
    onBeat = vsyncUs[index];
  }
  return periods > 0 ? { ...signal, periodUs: spanUs / periods } : signal;
}

export function isSixtyHertz({ periodUs }: VsyncSignal): boolean {
  return Math.abs(periodUs / FRAME_US - 1) < SIXTY_HERTZ_SHARE;
}

/** When the clock that paced a run began each frame. Undefined unless that clock was the console's. */
export function beatsOf({ clock, vsyncUs, usbBeatsUs = new Float64Array() }: Trace): Float64Array | undefined {
  if (clock === "usb") return usbBeatsUs;
  return clock === "vsync" ? vsyncUs : undefined;
}

/** When each frame of a run began on the console. */
export interface VideoFrames {
  periodUs: number;
  /** Each frame's VSYNC. From `intact` on, the signal is broken and the times are counted on from the last good one. */
  startUs: Float64Array;
  intact: number;
}

export interface VsyncRun {
  vsyncUs: Float64Array;
  /** About when frame 0's VSYNC came. */
  firstUs: number;
  /** The frames that had an edge, and so need a VSYNC. */
  played: number;
  /** How many frames to give a time. */
  length: number;
  /** How far a gap between two edges may be from the period. */
  toleranceUs: number;
  /** Default: measured from the edges. */
  periodUs?: number;
  /** Whether the times are the USB clock's beats. */
  isUsb?: boolean;
}

/** Gives each frame its VSYNC, one after another from frame 0's, and reports where that fails. */
export function followVsync(run: VsyncRun, findings: Findings): VideoFrames {
  const { vsyncUs, firstUs, played, length, toleranceUs } = run;
  const periodUs = run.periodUs ?? measureVsync(vsyncUs)?.periodUs ?? FRAME_US;
  const first = nearestIndex(vsyncUs, firstUs);
  const startUs = new Float64Array(length);
  let intact = 0;
  for (; intact < played; intact++) {
    const time = vsyncUs[first + intact] ?? Infinity;
    const early = (intact === 0 ? firstUs : startUs[intact - 1] + periodUs) - time;
    if (Math.abs(early) > (intact === 0 ? periodUs / 2 : toleranceUs)) {
      if (run.isUsb)
        findings.problem("usb-clock-lost", intact, () => "the board lost step with the console's USB clock");
      else if (early > 0 && intact > 0)
        findings.problem("vsync-extra", intact, () => `a VSYNC pulse came ${msText(early)} before it was due`);
      else findings.problem("vsync-lost", intact, () => "no VSYNC pulse came when it was due");
      break;
    }
    startUs[intact] = time;
  }
  for (let frame = intact; frame < length; frame++)
    startUs[frame] = frame === 0 ? firstUs : startUs[frame - 1] + periodUs;
  return { periodUs, startUs, intact };
}

export interface ClockRatio {
  /** How much faster the first runs. */
  ppm: number;
  /** Either way. It takes the worst stamps for an error of rate, so it is wider than their scatter alone would give. */
  uncertaintyPpm: number;
}

/** A stamp is a whole microsecond. */
const TICK_US = 1;

/** The least-squares period of times that are one period apart, and the share by which it may be off. */
function fitPeriod(timesUs: Float64Array): { periodUs: number; error: number } {
  const count = timesUs.length;
  const middle = (count - 1) / 2;
  const moment = timesUs.reduce((sum, time, index) => sum + (index - middle) * (time - timesUs[0]), 0);
  const periodUs = (12 * moment) / (count * (count ** 2 - 1));
  const offsetsUs = timesUs.map((time, index) => time - index * periodUs).sort();
  return { periodUs, error: Math.max(TICK_US, offsetsUs[count - 1] - offsetsUs[0]) / (periodUs * (count - 1)) };
}

/** Neither may lack a beat. Both are stamped by the board's crystal, which cancels. */
export function clockRatio(firstUs: Float64Array, secondUs: Float64Array): ClockRatio {
  const [first, second] = [firstUs, secondUs].map(fitPeriod);
  return { ppm: 1e6 * (second.periodUs / first.periodUs - 1), uncertaintyPpm: 1e6 * (first.error + second.error) };
}
