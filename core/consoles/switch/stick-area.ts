// The area that a stick sweeps. Each operation rounds to float32 by itself, as it does on the console.

import { STICK_MAX } from "../../plan/frames.ts";

const f32 = Math.fround;

/** A stick value as the game's float. */
export function tilt(value: number): number {
  return f32(value / STICK_MAX);
}

/** Signed area swept from the frame before to this one; counter-clockwise is positive. */
export function stepArea(sticks: Int16Array, frame: number): number {
  if (frame === 0) return 0;
  const at = 2 * frame;
  return f32(f32(tilt(sticks[at - 2]) * tilt(sticks[at + 1])) - f32(tilt(sticks[at - 1]) * tilt(sticks[at]))) * 0.5;
}

/** The signed area from `anchor` to `frame`, added newest first as the game adds it. */
export function windowArea(sticks: Int16Array, anchor: number, frame: number): number {
  let area = 0;
  for (let step = frame; step > anchor; step--) area = f32(area + stepArea(sticks, step));
  return area;
}
