// How early or late each press of an answer may come.

import { consoleOf } from "../consoles/index.ts";
import { RESTING_MOTION } from "../consoles/switch/motion.ts";
import { withPieces } from "../formats/edit/splice.ts";
import type { SwitchFrames } from "../plan/frames.ts";
import { MOTION_AXES } from "../plan/frames.ts";
import type { Shake, SwitchPlan } from "../plan/plan.ts";
import { switchPlan } from "../plan/plan.ts";
import { namesOfBits } from "../wording.ts";
import type { SearchProblem } from "./replay.ts";
import { replay } from "./replay.ts";
import type { Attempt } from "./searcher.ts";

export interface PressWindow {
  /** A button's name, or `shake`. */
  input: string;
  /** In the whole plan, as are the next two. */
  frame: number;
  earliest: number;
  latest: number;
}

/** A wider window is not timed in any sense that matters. */
export const MAX_SHIFT = 8;
/** A press that moves may move the goal's frame too, by up to this many. The last input is held meanwhile. */
const SLACK_FRAMES = 30;

type Shift = (plan: SwitchPlan, by: number) => void;

interface Press {
  input: string;
  frame: number;
  /** The ways to move the press within a copy of the frames. */
  shifts: Shift[];
}

function buttonPresses(
  { buttons, length }: SwitchFrames,
  names: Readonly<Record<string, number>>,
  before: number,
): Press[] {
  const presses: Press[] = [];
  for (let frame = 0; frame < length; frame++)
    for (const input of namesOfBits(buttons[frame] & ~(buttons[frame - 1] ?? before), names)) {
      const bit = names[input];
      let end = frame;
      while (buttons[end] & bit) end++;
      const shift =
        (movesRelease: boolean): Shift =>
        ({ frames }, by) => {
          const release = end === length ? frames.length : end;
          const moved = Math.min(frames.length, movesRelease ? release + by : release);
          for (let at = frame; at < release; at++) frames.buttons[at] &= ~bit;
          for (let at = frame + by; at < moved; at++) frames.buttons[at] |= bit;
        };
      // A jump's hold must keep its length, and a crouch must last until the next press.
      presses.push({ input, frame, shifts: end - frame > 1 ? [shift(true), shift(false)] : [shift(true)] });
    }
  return presses;
}

function shakePresses(shakes: readonly Shake[]): Press[] {
  return shakes.map(({ frame }) => ({
    input: "shake",
    frame,
    shifts: [
      (plan, by): void => {
        const { motion } = plan.frames;
        const sample = motion?.slice(MOTION_AXES * frame, MOTION_AXES * (frame + 1)) ?? [];
        motion?.set(RESTING_MOTION, MOTION_AXES * frame);
        motion?.set(sample, MOTION_AXES * (frame + by));
        plan.shakes = plan.shakes
          .map((shake) => (shake.frame === frame ? { ...shake, frame: frame + by } : shake))
          .sort((a, b) => a.frame - b.frame);
      },
    ],
  }));
}

/** For each press, the frames on which it may come alone, with the same sticks, and the goal still be reached. */
export function pressWindows(problem: SearchProblem, attempt: Attempt): PressWindow[] {
  const { plan } = problem;
  const console = consoleOf(plan);
  const start = plan.frames.length;
  const added = { ...switchPlan(console.widen(attempt.frames)), shakes: attempt.shakes ?? [] };
  const { length } = added.frames;
  const held = {
    plan: { ...added, shakes: [], frames: { ...added.frames, motion: undefined } },
    from: length - 1,
    to: length,
  };
  const pieces = [{ plan: added, from: 0, to: length }, ...Array.from({ length: SLACK_FRAMES }, () => held)];
  const earliestEnd = start + Math.max(0, length - 1 - SLACK_FRAMES);

  function stillReaches(shift: Shift, by: number): boolean {
    const moved = withPieces(added, pieces);
    shift(moved, by);
    const judged = replay(problem, console.narrow(moved), earliestEnd);
    for (let frame = earliestEnd; frame < start + moved.frames.length; frame++) if (judged(frame).reached) return true;
    return false;
  }

  function furthest(press: Press, way: 1 | -1): number {
    let by = 0;
    const holdsAt = (next: number): boolean =>
      press.frame + next >= 0 && press.shifts.some((shift) => stillReaches(shift, next));
    while (Math.abs(by) < MAX_SHIFT && holdsAt(by + way)) by += way;
    return start + press.frame + by;
  }

  return [
    ...buttonPresses(added.frames, console.buttons, plan.frames.buttons[start - 1] ?? 0),
    ...shakePresses(added.shakes),
  ]
    .sort((a, b) => a.frame - b.frame)
    .map((press) => ({
      input: press.input,
      frame: start + press.frame,
      earliest: furthest(press, -1),
      latest: furthest(press, 1),
    }));
}
