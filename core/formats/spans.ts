import type { Plan } from "../games/index.ts";
import { MOTION_AXES, type SwitchFrames } from "../plan/frames.ts";
import type { TextBuilder } from "./lines.ts";

export type SameFrames = (a: number, b: number) => boolean;

export function sameInput(frames: SwitchFrames, a: number, b: number): boolean {
  const { buttons, leftStick, rightStick, stickBytes, motion, aims } = frames;
  if (buttons[a] !== buttons[b] || (aims && aims[a] !== aims[b])) return false;
  for (let axis = 0; axis < 2; axis++)
    if (leftStick[2 * a + axis] !== leftStick[2 * b + axis] || rightStick[2 * a + axis] !== rightStick[2 * b + axis])
      return false;
  for (let axis = 0; stickBytes && axis < 4; axis++)
    if (stickBytes[4 * a + axis] !== stickBytes[4 * b + axis]) return false;
  for (let axis = 0; motion && axis < MOTION_AXES; axis++)
    if (motion[MOTION_AXES * a + axis] !== motion[MOTION_AXES * b + axis]) return false;
  return true;
}

/** Visits each span of equal frames from `from` up to `to`. */
export function forEachSpan(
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

/** A line that stands before a frame and takes no time. */
export interface Interlude {
  frame: number;
  text: string;
}

/** Every line of a comment starts with the format's mark, so that none of its text becomes an input. */
export function commentInterludes({ comments }: Plan, mark: string): Interlude[] {
  return comments.flatMap(({ frame, text }) =>
    text.split(/\r\n?|\n/).map((line) => ({ frame, text: `${mark} ${line.replace(/\s/g, " ")}`.trimEnd() })),
  );
}

/** Adds the interludes, and has `addFrames` add each stretch of frames around them. */
export function writeInterleaved(
  text: TextBuilder,
  frameCount: number,
  interludes: readonly Interlude[],
  addFrames: (from: number, to: number) => void,
): void {
  let written = 0;
  for (const interlude of interludes.toSorted((a, b) => a.frame - b.frame)) {
    const frame = Math.min(interlude.frame, frameCount);
    addFrames(written, frame);
    text.add(interlude.text);
    written = frame;
  }
  addFrames(written, frameCount);
}

/** Spells a frame's buttons in the order of `names`. Scripts use few combinations, so each is spelled once. */
export function buttonSpeller(names: Iterable<[string, number]>, separator: string): (buttons: number) => string {
  const entries = [...names];
  const spelled = new Map<number, string>();
  return (buttons: number): string => {
    let text = spelled.get(buttons);
    if (text === undefined) {
      text = entries.flatMap(([name, bit]) => (buttons & bit ? [name] : [])).join(separator);
      spelled.set(buttons, text);
    }
    return text;
  };
}

export const longestOf = (players: readonly Plan[]): number => Math.max(...players.map(({ frames }) => frames.length));
