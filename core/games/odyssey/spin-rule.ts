// The game's SpinInputAnalyzer (OdysseyDecomp). Every operation rounds to float32 by itself, in the game's order.
import { stepArea, tilt } from "../../consoles/switch/stick-area.ts";

const f32 = Math.fround;

export type SpinDirection = "cw" | "ccw";

/** Swept area that validates a spin. A full-tilt step of 90 degrees sweeps 0.5. */
export const SPIN_AREA = 5;
/** The directions at a window's two ends must have a dot product above this. */
export const SPIN_DOT = f32(0.7);
export const SPIN_ANGLE_DEGREES = (Math.acos(SPIN_DOT) * 180) / Math.PI;
/** Steps from a window's first frame, its anchor, to its last. */
export const MIN_LOOK_BACK = 30;
export const MAX_LOOK_BACK = 69;
/** `mSpinTimer`: frames for which a validation keeps the spin flag up, its own included. */
export const BUFFER_FRAMES = 30;

const MIN_RADIUS_SQUARED = f32(f32(0.001) * f32(0.001));

/** `tryNormalizeOrZero`. */
function inverseLength(x: number, y: number): number {
  const squared = f32(f32(x * x) + f32(y * y));
  return squared < MIN_RADIUS_SQUARED ? 0 : f32(1 / f32(Math.sqrt(squared)));
}

/** Whether the stick is far enough from its centre to be an end of a window. */
export function hasDirection(sticks: Int16Array, frame: number): boolean {
  return inverseLength(tilt(sticks[2 * frame]), tilt(sticks[2 * frame + 1])) !== 0;
}

/** The dot product of two frames' directions; 0 when either has none. */
export function directionDot(sticks: Int16Array, first: number, second: number): number {
  const ax = tilt(sticks[2 * first]);
  const ay = tilt(sticks[2 * first + 1]);
  const bx = tilt(sticks[2 * second]);
  const by = tilt(sticks[2 * second + 1]);
  const a = inverseLength(ax, ay);
  const b = inverseLength(bx, by);
  return f32(f32(f32(ax * a) * f32(bx * b)) + f32(f32(ay * a) * f32(by * b)));
}

export interface SpinWindow {
  anchor: number;
  area: number;
}

/**
 * `SpinInputAnalyzer::update`.
 * The shortest window that validates a spin on `frame`, among those that start on `oldest` or later.
 */
export function validatingWindow(sticks: Int16Array, frame: number, oldest: number): SpinWindow | undefined {
  const first = Math.max(oldest, frame - MAX_LOOK_BACK);
  for (let anchor = frame, area = 0; anchor >= first; area = f32(area + stepArea(sticks, anchor--)))
    if (
      frame - anchor >= MIN_LOOK_BACK &&
      Math.abs(area) >= SPIN_AREA &&
      directionDot(sticks, anchor, frame) > SPIN_DOT
    )
      return { anchor, area };
  return undefined;
}

export function directionOf(area: number): SpinDirection {
  return area > 0 ? "ccw" : "cw";
}
