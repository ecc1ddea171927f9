// Whether the time at which the game reads is known well enough for a match.

import { ADVICE } from "../advice.ts";
import type { Doubt, DoubtKind } from "./findings.ts";
import { msText } from "./time.ts";
import type { Trace } from "./trace.ts";
import {
  allowanceText,
  calibrationForClock,
  currentCalibration,
  hasUsableWindow,
  type Margin,
  NO_WINDOW_ADVICE,
  noWindowText,
  REFRESH_US,
  STALE_CALIBRATION,
  STALE_CALIBRATION_ADVICE,
} from "./window.ts";

/** The doubts that leave it open. */
export const PHASE_DOUBTS: readonly DoubtKind[] = [
  "no-vsync",
  "no-window",
  "no-calibration",
  "unconfirmed",
  "margin",
  "unobserved",
];

export const USB_ASSUMPTION =
  "With no VSYNC, this assumes that the console's video drifted steadily against USB, if at all, and jumped at most once.";

const doubt = (kind: DoubtKind, message: string, advice: string): Doubt => ({ kind, message, advice });

function unknownPhase(trace: Trace, pollUs: number | undefined): Doubt | undefined {
  const { clock, observes, confirmation } = trace;
  if (observes !== "collected") {
    const seen = observes === "emitted" ? "when it put each frame out" : "the order of the frames that it played";
    const advice = "A Raspberry Pi Pico times each report that the console collects, and can give a match.";
    return doubt("unobserved", `this board sees only ${seen}, and not what the console took`, advice);
  }
  if (clock === "poll") return undefined;
  if (pollUs !== undefined && !hasUsableWindow(pollUs))
    return doubt("no-window", noWindowText(pollUs), NO_WINDOW_ADVICE);
  if (clock === "internal") {
    const message = "VSYNC did not pace the frames, so the game may have skipped some and read others twice";
    return doubt("no-vsync", message, ADVICE.wireVsync);
  }
  if (confirmation?.failure !== undefined) {
    const message = `probes did not confirm when the game reads: ${confirmation.failure}`;
    return doubt("unconfirmed", message, clock === "usb" ? ADVICE.confirmAgain : ADVICE.calibrate);
  }
  if (clock === "usb") {
    if (currentCalibration(trace) && confirmation?.uncertaintyUs !== undefined) return undefined;
    const message =
      "with no VSYNC, the frames kept step with the console's USB clock, which does not show when the game reads them";
    return doubt("no-vsync", message, ADVICE.confirmRun);
  }
  if (!calibrationForClock(trace))
    return doubt("no-calibration", "the board is not calibrated, so when the game reads is unknown", ADVICE.calibrate);
  return currentCalibration(trace) ? undefined : doubt("no-calibration", STALE_CALIBRATION, STALE_CALIBRATION_ADVICE);
}

/** Inside the calibrated window is not enough, unless the margin covers how far off that window may be. */
function thinMargin(margin: Margin): Doubt | undefined {
  if (margin.worstUs < 0 || margin.worstUs >= margin.allowanceUs) return undefined;
  const inside = `frame ${margin.frame} was only ${msText(margin.worstUs)} inside the safe window`;
  return doubt("margin", `${inside}, and ${allowanceText(margin)}`, ADVICE.calibrateAgain);
}

/** The doubts, and the margin with its allowance widened to what the run's confirmation leaves open. */
export function weighPhase(
  trace: Trace,
  pollUs: number | undefined,
  calibrated: Margin | undefined,
): { doubts: Doubt[]; margin?: Margin } {
  const movedUs = (trace.confirmation?.uncertaintyUs ?? 0) + (calibrated?.mayHaveMoved ? REFRESH_US : 0);
  const margin = calibrated && { ...calibrated, allowanceUs: Math.max(calibrated.allowanceUs, movedUs) };
  const found = unknownPhase(trace, pollUs) ?? (margin && thinMargin(margin));
  return { doubts: found ? [found] : [], margin };
}
