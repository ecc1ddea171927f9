import { STICK_MAX } from "../../plan/frames.ts";
import { PATTERN_NAMES, type PatternForm, spinPattern } from "./patterns.ts";

/** Marks a trace of a built-in pattern: no stored plan's name holds a colon. */
export const PATTERN_PREFIX = "spin:";
/** The firmware of 0.1.0 plays the classic patterns, and marks their traces so. */
const CLASSIC_PREFIX = "pattern:";
/** A spin needs a held stick to run into. */
const FORWARD_FRAMES = 30;

/** The left stick of the pattern that a board's button plays. It stays on the axes, which every pad can send. */
export function buttonPattern(index: number, form?: PatternForm): number[] {
  const name = PATTERN_NAMES[index];
  const sticks = spinPattern(name, name === "two-angle" ? 45 : 90, "ccw", form ?? "safe");
  for (let frame = 0; frame < FORWARD_FRAMES; frame++) sticks.push(0, STICK_MAX);
  return sticks;
}

/** The left stick that a board played, if it saved its trace under the name of a built-in pattern. */
export function savedPattern(name: string): number[] | undefined {
  for (let index = 0; index < PATTERN_NAMES.length; index++) {
    if (name === PATTERN_PREFIX + PATTERN_NAMES[index]) return buttonPattern(index);
    if (name === CLASSIC_PREFIX + PATTERN_NAMES[index]) return buttonPattern(index, "classic");
  }
  return undefined;
}
