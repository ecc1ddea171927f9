// Whether the time at which the game reads is known well enough for a match.

import { ADVICE } from "../../advice.ts";
import type { Doubt, DoubtKind } from "../findings.ts";
import { msText } from "../time.ts";
import type { Trace } from "../trace.ts";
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
  "With no VSYNC, this assumes that the video kept a steady pace against the USB clock, and jumped at most once.";

const doubt = (kind: DoubtKind, message: string, advice: string): Doubt => ({ kind, message, advice });

function isConfirmed(trace: Trace): boolean {
  const { confirmation, connectionId } = trace;
  const calibration = currentCalibration(trace);
  if (!calibration || confirmation?.uncertaintyUs === undefined) return false;
  return confirmation.connectionId === connectionId && confirmation.deadlineUs === calibration.deadlineUs;
}

function unknownPhase(trace: Trace, pollUs: number | undefined): Doubt | undefined {
  const { clock, observes, confirmation } = trace;
  if (observes !== "collected") {
    const seen = observes === "emitted" ? "when it sent each frame" : "the order of the frames that it played";
    const advice = "Check the result on screen. Only a Raspberry Pi Pico with Framestick's firmware can give a match.";
    return doubt("unobserved", `this board sees only ${seen}, and not what the console collected`, advice);
  }
  if (clock === "poll") return undefined;
  if (pollUs !== undefined && !hasUsableWindow(pollUs))
    return doubt("no-window", noWindowText(pollUs), NO_WINDOW_ADVICE);
  if (clock === "internal") {
    const message = "there was no frame lock, so the game may have skipped some frames and read others twice";
    return doubt("no-vsync", message, ADVICE.wireVsync);
  }
  if (confirmation?.failure !== undefined) {
    const message = `probes did not confirm when the game reads its pad: ${confirmation.failure}`;
    return doubt("unconfirmed", message, clock === "usb" ? ADVICE.confirmAgain : ADVICE.calibrate);
  }
  if (clock === "usb") {
    if (isConfirmed(trace)) return undefined;
    const message =
      "with no VSYNC, the board locked to the console's USB clock, which does not show when the game reads its pad";
    return doubt("no-vsync", message, ADVICE.confirmRun);
  }
  if (!calibrationForClock(trace))
    return doubt(
      "no-calibration",
      "the board is not calibrated, so it does not know when the game reads its pad",
      ADVICE.calibrate,
    );
  return currentCalibration(trace) ? undefined : doubt("no-calibration", STALE_CALIBRATION, ADVICE.confirmCalibration);
}

/** Inside the calibrated window is not enough, unless the margin covers how far off that window may be. */
function thinMargin(margin: Margin): Doubt | undefined {
  if (margin.worstUs < 0 || margin.worstUs >= margin.allowanceUs) return undefined;
  const inside = `frame ${margin.frame} was only ${msText(margin.worstUs)} inside the safe window`;
  return doubt("margin", `${inside}, too close to be sure: ${allowanceText(margin)}`, ADVICE.calibrateAgain);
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
