import { ADVICE } from "../../advice.ts";
import type { Findings } from "../findings.ts";
import { FRAME_US, msText, wrap } from "../time.ts";
import type { Calibration, Trace } from "../trace.ts";
import { isSamePoll } from "./polls.ts";
import type { VideoFrames } from "./vsync.ts";

/** The console copies the pad's state for the game this often, at a phase that nothing outside can see. */
export const REFRESH_US = 4000;
/** A board stamps a collection up to this long after it happened. */
export const STAMP_LAG_US = 30;
/** A narrower range of safe delays is lost in the error of any calibration. */
const MIN_WINDOW_US = 2000;

/** The width of the range of delays at which the game reads every frame once. */
export function windowWidthUs(pollUs: number, periodUs: number = FRAME_US): number {
  return Math.max(0, periodUs - pollUs);
}

export function hasUsableWindow(pollUs: number): boolean {
  return windowWidthUs(pollUs) >= MIN_WINDOW_US;
}

export function noWindowText(pollUs: number): string {
  return `the console polls every ${msText(pollUs)}, which leaves no usable safe window: frames may be skipped or read twice`;
}

export const NO_WINDOW_ADVICE = `A Switch 2 polls this slowly at times: ${ADVICE.reconnectPad}`;

/** The calibration, if it was made against this run's clock. */
export function calibrationForClock({ calibration, clock }: Trace): Calibration | undefined {
  return (calibration?.clock ?? "vsync") === clock ? calibration : undefined;
}

/** That, if it was made or confirmed on this connection. Any other connection may be to another console. */
export function currentCalibration(trace: Trace): Calibration | undefined {
  return trace.calibration?.connectionId === trace.connectionId ? calibrationForClock(trace) : undefined;
}

export const STALE_CALIBRATION = "the pad has been reconnected since it was calibrated, perhaps to another console";

/** Version 1's virtual console marked its own calibration so. It held on each connection to it, within a refresh. */
export const V1_VIRTUAL_CONNECTION = -1;

/** Migrates a saved trace whose calibration has that mark. */
export function migrateCalibration(trace: Trace): Trace {
  const { calibration, connectionId } = trace;
  if (calibration?.connectionId !== V1_VIRTUAL_CONNECTION) return trace;
  return { ...trace, calibration: { ...calibration, connectionId, uncertaintyUs: REFRESH_US } };
}

/** How a board and a console stand now. */
export interface Cadence {
  delayUs: number;
  pollUs: number;
  periodUs: number;
}

/** Where the game's read lies for such a link. */
export interface SafeWindow {
  /** A frame is read exactly once when it is collected in the one period up to this time after its VSYNC. */
  deadlineUs: number;
  /** How far that deadline may be off. */
  allowanceUs: number;
  /** Whether the allowance includes a move of the console's refresh against its polls. */
  mayHaveMoved: boolean;
}

/** `calibration` must be current. */
export function safeWindow(calibration: Calibration, link: Cadence): SafeWindow {
  const { delayUs, pollUs, periodUs } = link;
  // The game reads once a frame, so any whole number of periods gives a deadline; take the one after our collections.
  const middleUs = delayUs + pollUs / 2;
  const deadlineUs = middleUs + wrap(calibration.deadlineUs - middleUs, periodUs);
  const keepsStepWithRefresh = isSamePoll(pollUs, REFRESH_US * Math.round(pollUs / REFRESH_US));
  const mayHaveMoved = !isSamePoll(pollUs, calibration.pollUs) || !keepsStepWithRefresh;
  return { deadlineUs, allowanceUs: calibration.uncertaintyUs + (mayHaveMoved ? REFRESH_US : 0), mayHaveMoved };
}

/** The distance from the window's nearer end of a collection that was stamped `offsetUs` after its VSYNC. */
export function marginOf(offsetUs: number, deadlineUs: number, periodUs: number): number {
  return Math.min(deadlineUs - offsetUs, offsetUs - STAMP_LAG_US - (deadlineUs - periodUs));
}

export interface Margin extends SafeWindow {
  /** The least distance of a collection from an end of the window; negative outside it. */
  worstUs: number;
  frame: number;
}

export function allowanceText({ allowanceUs, mayHaveMoved }: SafeWindow): string {
  return `${mayHaveMoved ? "at this poll rate " : ""}a match needs ${msText(allowanceUs)}`;
}

/** Holds each collection against the window. Undefined when nothing was collected. */
export function checkWindow(
  collectedUs: Float64Array,
  video: VideoFrames,
  window: SafeWindow,
  findings: Findings,
): Margin | undefined {
  const { deadlineUs } = window;
  const outside = (frame: number, offsetUs: number, marginUs: number): void =>
    findings.problem("window", frame, () => {
      const side = offsetUs > deadlineUs ? "after the safe window closed" : "before the safe window opened";
      return `it was collected ${msText(-marginUs)} ${side}`;
    });
  const margin = { ...window, worstUs: Infinity, frame: 0 };
  for (let frame = 0; frame < video.intact; frame++) {
    const offsetUs = collectedUs[frame] - video.startUs[frame];
    const marginUs = marginOf(offsetUs, deadlineUs, video.periodUs);
    if (marginUs < 0) outside(frame, offsetUs, marginUs);
    if (marginUs < margin.worstUs) {
      margin.worstUs = marginUs;
      margin.frame = frame;
    }
  }
  return margin.worstUs === Infinity ? undefined : margin;
}

/** For each frame, the index of the last collection by its deadline, which is what the game reads; -1 before any. */
export function readsAt(collectedUs: Float64Array, startUs: Float64Array, deadlineUs: number): Int32Array {
  const reads = new Int32Array(startUs.length);
  for (let frame = 0, last = -1; frame < reads.length; frame++) {
    while (collectedUs[last + 1] <= startUs[frame] + deadlineUs) last++;
    reads[frame] = last;
  }
  return reads;
}
