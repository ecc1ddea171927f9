// A planned spin as a whole plan, with what was found in words.

import { restingMotion } from "../../../consoles/switch/motion.ts";
import { neutralSwitchFrames } from "../../../plan/frames.ts";
import { counted, decimal, frameRange, listed } from "../../../wording.ts";
import { type OdysseyPlan, odysseyPlan } from "../plan.ts";
import { findSpins } from "../spin.ts";
import { pollingText } from "../text/windows.ts";
import { planSpin } from "./plan-spin.ts";
import type { PlannedSpin, SpinRequest } from "./request.ts";

export interface OptimizedPlan {
  plan: OdysseyPlan;
  spin: Omit<PlannedSpin, "sticks">;
  /** The frames on which the script validated a spin, and no longer does. */
  displaced: number[];
  /** What was found, as sentences. */
  summary: string[];
}

/** The plan with another left stick, which may be longer. */
function withLeftStick(plan: OdysseyPlan, leftStick: Int16Array): OdysseyPlan {
  const { buttons, rightStick, stickBytes, motion } = plan.frames;
  const frames = { ...neutralSwitchFrames(leftStick.length / 2), leftStick, stickBytes };
  frames.buttons.set(buttons);
  frames.rightStick.set(rightStick);
  if (motion) {
    frames.motion = restingMotion(frames.length);
    frames.motion.set(motion);
  }
  return { ...plan, frames };
}

function summaryOf(planned: PlannedSpin, { profiles }: SpinRequest): string[] {
  const { motionFrames, motionStart, direction, frame, soonestFrame, anchor, polling } = planned;
  const when = soonestFrame === frame ? `on frame ${frame}` : `on one of frames ${frameRange(soonestFrame, frame)}`;
  const named = profiles?.map(({ name }) => name).join(", ");
  const values =
    named === undefined ? "under every stick profile" : named ? `under ${named}` : "with exact stick values";
  const timing = polling ? `at every phase, assuming ${pollingText(polling)}` : "when played with VSYNC";
  const holds = `It holds ${values}, ${timing}, with an area of ${decimal(planned.areaMargin)} to spare.`;
  if (motionFrames === 0) return [`The script already validates a ${direction} spin ${when}.`, holds];
  const motion = `${counted(motionFrames, "frame")} of motion (${frameRange(motionStart, motionStart + motionFrames - 1)})`;
  return [
    `A ${direction} spin validates ${when}, after ${motion}, with its anchor on frame ${anchor}.`,
    planned.provenMinimal
      ? "That is proven minimal."
      : `That is not proven minimal: the search rules out only plans of fewer than ${planned.leastPossibleFrames} frames.`,
    holds,
  ];
}

/** A new spin uses up the area and the anchors that a later one may have counted on. */
function displacedSpins(before: Int16Array, after: Int16Array): number[] {
  const remaining = new Set(findSpins(after).map(({ frame }) => frame));
  return findSpins(before).flatMap(({ frame }) => (remaining.has(frame) ? [] : frame));
}

/** Plans a spin within a script, or in a new plan. `annotate` writes the summary and an expectation into the plan. */
export function optimizePlan(request: SpinRequest, script?: OdysseyPlan, annotate = false): OptimizedPlan {
  const { sticks, ...spin } = planSpin(request);
  const summary = summaryOf({ sticks, ...spin }, request);
  const plan = withLeftStick(script ?? odysseyPlan(neutralSwitchFrames(0)), sticks);
  if (annotate) {
    const test = { comparison: "=", value: spin.direction } as const;
    plan.comments = summary.map((text) => ({ frame: 0, text }));
    plan.expectations = [{ subject: "spin", negated: false, test, when: "by", frame: spin.frame }];
  }
  const displaced = script ? displacedSpins(script.frames.leftStick, sticks) : [];
  if (displaced.length > 0) summary.push(`The script no longer validates a spin on ${listed("frame", displaced)}.`);
  return { plan, spin, displaced, summary };
}
