// A planned spin as a whole plan, with what was found in words.

import { restingMotion } from "../../../consoles/switch/motion.ts";
import { neutralSwitchFrames } from "../../../plan/frames.ts";
import { unknownWaitLines } from "../../../plan/waits.ts";
import { counted, decimal, frameRange, listed } from "../../../wording.ts";
import { type OdysseyPlan, odysseyPlan } from "../plan.ts";
import { pollingText } from "../text/windows.ts";
import { effectOnMario, effectText, type MarioEffect } from "./mario-effect.ts";
import { planSpin } from "./plan-spin.ts";
import type { PlannedSpin, ReplacedSpin, SpinRequest } from "./request.ts";
import { stickOn } from "./site.ts";

export interface OptimizedPlan {
  plan: OdysseyPlan;
  spin: Omit<PlannedSpin, "sticks">;
  /** Present when a spin was replaced. */
  mario?: MarioEffect;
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

function proofText({ provenMinimal, leastPossibleFrames, bound, unchanged }: PlannedSpin): string {
  if (provenMinimal)
    return `${unchanged ? "It is proven that none is shorter" : "That is proven minimal"} among ${bound}.`;
  if (leastPossibleFrames <= 1) return "That is not proven minimal.";
  return `That is not proven minimal: a shorter one, of at least ${leastPossibleFrames} frames, may exist among ${bound}.`;
}

/** Such as `30-47, 60`. */
function rangesText(frames: readonly number[]): string {
  const firsts = frames.filter((frame, at) => frames[at - 1] !== frame - 1);
  const lasts = frames.filter((frame, at) => frames[at + 1] !== frame + 1);
  return firsts.map((first, at) => frameRange(first, lasts[at])).join(", ");
}

function oldMotionText({ motion, motionFrames, replaceableFrames }: ReplacedSpin): string {
  const kept = motionFrames - replaceableFrames;
  return `${counted(motionFrames, "frame")} of motion (${frameRange(...motion)}${kept > 0 ? `, ${kept} of them kept` : ""})`;
}

function replacedText(replaced: ReplacedSpin, planned: PlannedSpin): string[] {
  const { direction, frame, freed, clearedAnchors, replaceableFrames } = replaced;
  const steering = freed.filter((each) => stickOn(planned, each).some(Boolean));
  const neutral = freed.filter((each) => !steering.includes(each));
  const uses = [
    neutral.length > 0 && `is neutral on ${rangesText(neutral)}`,
    steering.length > 0 && `goes on steering on ${rangesText(steering)}`,
  ].filter(Boolean);
  const why = planned.motionFrames >= replaceableFrames ? ", but did not do what is asked" : "";
  const frees = freed.length > 0 ? `${counted(freed.length, "frame")}: the stick ${uses.join(", and ")}` : "no frames";
  const lines = [
    `It replaces the ${direction} spin of frame ${frame}, which had ${oldMotionText(replaced)}${why}.`,
    `That frees ${frees}.`,
  ];
  if (clearedAnchors.length > 0)
    lines.push(`It is also made neutral on ${rangesText(clearedAnchors)}, which would anchor a second spin.`);
  return lines;
}

function summaryOf(planned: PlannedSpin, { profiles }: SpinRequest): string[] {
  const { motionFrames, motionStart, direction, frame, soonestFrame, anchor, polling, replaced, displaced } = planned;
  const when = soonestFrame === frame ? `on frame ${frame}` : `on one of frames ${frameRange(soonestFrame, frame)}`;
  const named = profiles?.map(({ name }) => name).join(", ");
  const values =
    named === undefined ? "under every stick profile" : named ? `under ${named}` : "with exact stick values";
  const timing = polling ? `even with no frame lock, assuming ${pollingText(polling)}` : "when played with frame lock";
  const holds = `It works ${values}, ${timing}, with an area of ${decimal(planned.areaMargin)} to spare.`;
  if (planned.unchanged) {
    const already = `The script already validates a ${direction} spin ${when}`;
    if (!replaced) return [`${already}, from frames that are kept. It is unchanged.`, holds];
    return [
      `${already}, with ${oldMotionText(replaced)}. Nothing shorter was found, so it is unchanged.`,
      proofText(planned),
      holds,
    ];
  }
  const motion =
    motionFrames === 0
      ? "the script's own motion"
      : `${counted(motionFrames, "frame")} of motion (${frameRange(motionStart, motionStart + motionFrames - 1)})`;
  return [
    `A ${direction} spin validates ${when}, after ${motion}, and ends in the direction of frame ${anchor}, its anchor.`,
    motionFrames > 0 && proofText(planned),
    holds,
    ...(replaced ? replacedText(replaced, planned) : []),
    displaced.length > 0 && `The script no longer validates a spin on ${listed("frame", displaced)}.`,
  ].filter((line) => typeof line === "string");
}

/** Plans a spin within a script, or in a new plan. `annotate` writes the summary and an expectation into the plan. */
export function optimizePlan(request: SpinRequest, script?: OdysseyPlan, annotate = false): OptimizedPlan {
  // A stick on a wait's frame would be held for the whole wait.
  const waits = (script?.waits ?? []).map(({ frame }) => [frame, frame] as const);
  const within = request.script && { ...request.script, keep: [...request.script.keep, ...waits] };
  const { sticks, ...spin } = planSpin({ ...request, script: within });
  const summary = summaryOf({ sticks, ...spin }, request);
  const plan = withLeftStick(script ?? odysseyPlan(neutralSwitchFrames(0)), sticks);
  if (annotate) {
    const test = { comparison: "=", value: spin.direction } as const;
    plan.comments = summary.map((text) => ({ frame: 0, text }));
    plan.expectations = [{ subject: "spin", negated: false, test, when: "by", frame: spin.frame }];
  }
  const mario = script && spin.replaced && !spin.unchanged ? effectOnMario(script, plan, spin.frame) : undefined;
  return { plan, spin, mario, summary: [...summary, ...(mario ? effectText(mario) : []), ...unknownWaitLines(plan)] };
}
