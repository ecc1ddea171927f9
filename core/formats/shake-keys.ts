import { GESTURES, SHAKE_KEYS } from "../consoles/switch/gestures.ts";
import { restingMotion } from "../consoles/switch/motion.ts";
import { InputError } from "../errors.ts";
import { MOTION_AXES } from "../plan/frames.ts";
import type { SwitchPlan } from "../plan/plan.ts";

/** The plan with L and the d-pad turned into the shakes that a game mod makes of them. */
export function withShakesForKeys<Plan extends SwitchPlan>(plan: Plan, file: string): Plan {
  const { frames } = plan;
  if (!frames.buttons.some((pressed) => pressed & SHAKE_KEYS)) return plan;
  const motion = frames.motion?.slice() ?? restingMotion(frames.length);
  const shakes = new Map(plan.shakes.map((shake) => [shake.frame, shake]));
  const buttons = frames.buttons.map((pressed, frame) => {
    const keys = pressed & SHAKE_KEYS;
    if (!keys) return pressed;
    const gesture = GESTURES.find((each) => each.keys === keys);
    if (!gesture) throw new InputError({ file }, `frame ${frame}: two d-pad directions at once stand for no shake`);
    motion.set(gesture.sample, MOTION_AXES * frame);
    shakes.set(frame, { frame, gesture: gesture.name });
    return pressed & ~SHAKE_KEYS;
  });
  const inOrder = [...shakes.values()].sort((a, b) => a.frame - b.frame);
  return { ...plan, frames: { ...frames, buttons, motion }, shakes: inOrder };
}
