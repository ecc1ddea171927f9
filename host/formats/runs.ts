import { MOTION_AXES, type SwitchFrames } from "../../core/plan/frames.ts";

export type SameFrames = (a: number, b: number) => boolean;

export function sameInput({ buttons, leftStick, rightStick, motion }: SwitchFrames, a: number, b: number): boolean {
  if (buttons[a] !== buttons[b]) return false;
  for (let axis = 0; axis < 2; axis++)
    if (leftStick[2 * a + axis] !== leftStick[2 * b + axis] || rightStick[2 * a + axis] !== rightStick[2 * b + axis])
      return false;
  for (let axis = 0; motion && axis < MOTION_AXES; axis++)
    if (motion[MOTION_AXES * a + axis] !== motion[MOTION_AXES * b + axis]) return false;
  return true;
}

/** Visits each stretch of equal frames from `from` up to `to`. */
export function forEachRun(
  from: number,
  to: number,
  same: SameFrames,
  visit: (start: number, count: number) => void,
): void {
  for (let start = from, frame = from + 1; frame <= to; frame++) {
    if (frame < to && same(start, frame)) continue;
    visit(start, frame - start);
    start = frame;
  }
}
