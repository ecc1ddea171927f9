import { STICK_MAX } from "../../plan/frames.ts";
import { PATTERN_NAMES, spinPattern } from "./patterns.ts";

/** Marks a trace of a built-in pattern: no stored plan's name holds a colon. */
export const PATTERN_PREFIX = "pattern:";
/** A spin needs a held stick to run into. */
const FORWARD_FRAMES = 30;

/** The left stick of the pattern that a board's button plays. It stays on the axes, which every pad sends exactly. */
export function buttonPattern(index: number): number[] {
  const name = PATTERN_NAMES[index];
  const sticks = spinPattern(name, name === "two-angle" ? 45 : 90, "ccw");
  for (let frame = 0; frame < FORWARD_FRAMES; frame++) sticks.push(0, STICK_MAX);
  return sticks;
}
