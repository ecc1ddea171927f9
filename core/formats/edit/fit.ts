// Making new frames into what a Switch format can hold, with the writers' words for each loss.

import { SYSTEM_BUTTONS } from "../../consoles/switch/buttons.ts";
import { RESTING_MOTION } from "../../consoles/switch/motion.ts";
import { MOTION_AXES } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { gesturesByFrame, movingFrames, stickByteLosses, systemButtonLosses } from "../losses.ts";

export function dropStickBytes(plan: SwitchPlan, format: string): string[] {
  const losses = stickByteLosses(plan, format);
  plan.frames.stickBytes = undefined;
  return losses;
}

export function dropSystemButtons(plan: SwitchPlan, format: string): string[] {
  const losses = systemButtonLosses(plan, format);
  plan.frames.buttons = plan.frames.buttons.map((buttons) => buttons & ~SYSTEM_BUTTONS);
  return losses;
}

/** Takes the motion out, but for named shakes if `keepsGestures`. Returns the frames that had some. */
export function dropMotion(plan: SwitchPlan, keepsGestures: boolean): number[] {
  const gestures = gesturesByFrame(plan);
  const dropped = movingFrames(plan).filter((frame) => !(keepsGestures && gestures.has(frame)));
  for (const frame of dropped) plan.frames.motion?.set(RESTING_MOTION, MOTION_AXES * frame);
  return dropped;
}

/** Each frame's buttons, with L and the d-pad for its shake. */
export function buttonsWithShakeKeys(plan: SwitchPlan): Uint32Array<ArrayBuffer> {
  const buttons = plan.frames.buttons.slice();
  for (const [frame, { keys }] of gesturesByFrame(plan)) buttons[frame] |= keys;
  return buttons;
}
