import type { SwitchPad } from "../../../core/consoles/pad.ts";
import {
  PRO_LEFT_STICK,
  PRO_RIGHT_STICK,
  proStickSteps,
  REPORT_CONTROLS,
  REPORT_MOTION,
} from "../../../core/consoles/switch/pads/pro.ts";
import type { StickMapping } from "../../../core/consoles/switch/pads/pro-calibration.ts";
import { convertSticks } from "../../../core/consoles/switch/profiles.ts";
import { neutralSwitchFrames, type SwitchFrames } from "../../../core/plan/frames.ts";
import { MICROSECOND } from "../clock.ts";

export interface CollectedReports {
  /** On the simulation's clock. */
  timeUs: Float64Array;
  /** The leading `Pad.reportBytes` of each, end to end. */
  reports: Uint8Array;
}

/** Over an hour. A record that is full forgets its older half, so that an endless run takes no more memory. */
const MOST_REPORTS = 2 ** 18;

/** What the console collected from one pad, from its enumeration to its going. */
export class PadRecord {
  /** Games see the pad from `readyAt` to `endedAt`, in nanoseconds. */
  readyAt = Infinity;
  endedAt = Infinity;
  /** The left and right sticks, for a pad that told its calibration. */
  sticks?: [StickMapping, StickMapping];
  private count = 0;
  private timeUs = new Float64Array(256);
  private reports: Uint8Array;
  private latest = new Uint8Array();
  private latestInput = neutralSwitchFrames(1);

  /** The system refreshes what games read at `refreshAt`, and every `refreshPeriod` before and after. */
  constructor(
    readonly pad: SwitchPad,
    private readonly refreshAt: number,
    private readonly refreshPeriod: number,
  ) {
    this.reports = new Uint8Array(this.timeUs.length * pad.reportBytes);
  }

  get collected(): CollectedReports {
    const { count, pad } = this;
    return { timeUs: this.timeUs.subarray(0, count), reports: this.reports.subarray(0, count * pad.reportBytes) };
  }

  add(nanos: number, report: Uint8Array): void {
    if (this.count === MOST_REPORTS) this.forgetHalf();
    if (this.count === this.timeUs.length) this.grow();
    const { reportBytes } = this.pad;
    for (let byte = 0, at = this.count * reportBytes; byte < reportBytes; byte++)
      this.reports[at + byte] = report[byte];
    this.timeUs[this.count++] = nanos / MICROSECOND;
  }

  /**
   * The state that a game gets at each of these rising times. It follows from the reports' times, so neither the
   * refreshes nor the reads cost anything while the simulation runs.
   */
  statesAt(readNanos: Float64Array): Uint8Array {
    const { stateBytes, neutralState } = this.pad;
    const collected = this.pad.statesOfReports(this.collected.reports);
    const states = new Uint8Array(readNanos.length * stateBytes);
    let seen = 0;
    readNanos.forEach((nanos, read) => {
      const refreshedAt = this.lastRefresh(nanos);
      while (seen < this.count && this.timeUs[seen] <= refreshedAt / MICROSECOND) seen++;
      const live = seen > 0 && refreshedAt >= this.readyAt && refreshedAt < this.endedAt;
      for (let byte = 0; byte < stateBytes; byte++)
        states[read * stateBytes + byte] = live ? collected[(seen - 1) * stateBytes + byte] : neutralState[byte];
    });
    return states;
  }

  framesAt(readNanos: Float64Array): SwitchFrames {
    const states = this.statesAt(readNanos);
    const frames = this.pad.decode(states, this.pad.defaultProfile);
    if (!this.sticks) return frames;
    const leftStick = convertSticks(proStickSteps(states, PRO_LEFT_STICK), this.sticks[0]);
    const rightStick = convertSticks(proStickSteps(states, PRO_RIGHT_STICK), this.sticks[1]);
    return { ...frames, leftStick, rightStick };
  }

  /** The one frame that a game gets from a Pro Controller at a recent time. It costs nothing while the buttons and sticks stay as they are. */
  inputAt(nanos: number): SwitchFrames {
    const { pad, reports } = this;
    const refreshedUs = this.lastRefresh(nanos) / MICROSECOND;
    let seen = this.count - 1;
    while (seen > 0 && this.timeUs[seen] > refreshedUs) seen--;
    const at = seen * pad.reportBytes;
    let isSame = true;
    for (let byte = REPORT_CONTROLS; byte < REPORT_MOTION; byte++) isSame &&= reports[at + byte] === this.latest[byte];
    if (isSame) return this.latestInput;
    this.latest = reports.slice(at, at + pad.reportBytes);
    this.latestInput = pad.decode(pad.statesOfReports(this.latest), pad.defaultProfile);
    return this.latestInput;
  }

  private lastRefresh(nanos: number): number {
    if (this.refreshPeriod === 0) return nanos;
    return this.refreshAt + Math.floor((nanos - this.refreshAt) / this.refreshPeriod) * this.refreshPeriod;
  }

  private forgetHalf(): void {
    this.count /= 2;
    this.timeUs.copyWithin(0, this.count);
    this.reports.copyWithin(0, this.count * this.pad.reportBytes);
  }

  private grow(): void {
    const { timeUs, reports } = this;
    this.timeUs = new Float64Array(2 * timeUs.length);
    this.timeUs.set(timeUs);
    this.reports = new Uint8Array(2 * reports.length);
    this.reports.set(reports);
  }
}
