import { GESTURES, type Gesture, SHAKE_KEYS } from "../consoles/switch/gestures.ts";
import { restingMotion } from "../consoles/switch/motion.ts";
import { MOTION_AXES } from "../plan/frames.ts";
import type { SwitchPlan } from "../plan/plan.ts";
import { framesWhere, lossOn } from "./losses.ts";

/** The shake for which a frame's L and d-pad stand, if any. */
export function gestureOfKeys(pressed: number): Gesture | undefined {
  const keys = pressed & SHAKE_KEYS;
  return keys ? GESTURES.find((each) => each.keys === keys) : undefined;
}

export function leftoverKeyNotices({ frames: { length, buttons } }: SwitchPlan, file: string): string[] {
  const frames = framesWhere(length, (frame) => buttons[frame] & SHAKE_KEYS && !gestureOfKeys(buttons[frame]));
  return lossOn(frames, `${file}: two d-pad directions at once stand for no shake, so they stay buttons`);
}

/** The plan with L and the d-pad turned into the shakes that a game mod makes of them. Two directions at once stay pressed. */
export function withShakesForKeys<Plan extends SwitchPlan>(plan: Plan): Plan {
  const { frames } = plan;
  if (!frames.buttons.some((pressed) => pressed & SHAKE_KEYS)) return plan;
  const motion = frames.motion?.slice() ?? restingMotion(frames.length);
  const shakes = new Map(plan.shakes.map((shake) => [shake.frame, shake]));
  const buttons = frames.buttons.map((pressed, frame) => {
    const gesture = gestureOfKeys(pressed);
    if (!gesture) return pressed;
    motion.set(gesture.sample, MOTION_AXES * frame);
    shakes.set(frame, { frame, gesture: gesture.name });
    return pressed & ~SHAKE_KEYS;
  });
  const inOrder = [...shakes.values()].sort((a, b) => a.frame - b.frame);
  return { ...plan, frames: { ...frames, buttons, motion }, shakes: inOrder };
}
