// What the piano roll and the stick can do to frames.

import { consoleOf } from "../../../core/consoles/index.ts";
import { GESTURES } from "../../../core/consoles/switch/gestures.ts";
import { RESTING_MOTION, restingMotion } from "../../../core/consoles/switch/motion.ts";
import type { Stick } from "../../../core/consoles/switch/stick-profile.ts";
import type { FrameChange } from "../../../core/formats/edit/edit-script.ts";
import { withPieces } from "../../../core/formats/edit/splice.ts";
import type { Plan } from "../../../core/games/index.ts";
import { MOTION_AXES, type StickName } from "../../../core/plan/frames.ts";
import { type SwitchPlan, switchPlan } from "../../../core/plan/plan.ts";

/** From `from` up to `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export type Paint = (part: SwitchPlan, index: number) => void;

/** Frames past the end are neutral. */
export const cut = (plan: Plan, { from, to }: Stretch): Plan => withPieces(plan, [{ plan, from, to }]);

/** Puts frames, or none, in place of a stretch. One that begins past the end gets neutral frames before it. */
export function replaced(plan: Plan, { from, to }: Stretch, frames?: Plan): FrameChange {
  const { length } = plan.frames;
  const at = Math.min(from, length);
  const remove = Math.min(to, length) - at;
  if (!frames) return { at, remove };
  if (frames.console !== plan.console || at === from) return { at, remove, insert: frames };
  const pieces = [
    { from: at, to: from },
    { plan: frames, from: 0, to: frames.frames.length },
  ];
  return { at, remove, insert: withPieces(plan, pieces) };
}

export function painted(plan: Plan, stretch: Stretch, paint: Paint): FrameChange {
  const console = consoleOf(plan);
  const old = cut(plan, stretch);
  const part = { ...switchPlan(console.widen(old.frames)), shakes: old.shakes };
  for (let index = 0; index < part.frames.length; index++) paint(part, index);
  return replaced(plan, stretch, { ...old, frames: console.narrow(part).frames, shakes: part.shakes } as Plan);
}

export const pressing =
  (bit: number, isDown: boolean): Paint =>
  ({ frames: { buttons } }, index) => {
    buttons[index] = isDown ? buttons[index] | bit : buttons[index] & ~bit;
  };

export const shaking =
  (shakes: boolean): Paint =>
  (part, index) => {
    const [gesture] = GESTURES;
    if (index === 0) part.shakes = [];
    if (shakes) part.shakes.push({ frame: index, gesture: gesture.name });
    part.frames.motion ??= restingMotion(part.frames.length);
    part.frames.motion.set(shakes ? gesture.sample : RESTING_MOTION, MOTION_AXES * index);
  };

export const tilting =
  (stick: StickName, value: Stick): Paint =>
  ({ frames }, index) => {
    frames[stick].set(value, 2 * index);
    if (frames.aims && stick === "leftStick") frames.aims[index] = 0;
  };
