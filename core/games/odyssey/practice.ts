// Finds a person's tries at a spin in a live stick, and says why each did or did not validate.

import { stepArea, tilt } from "../../consoles/switch/stick-area.ts";
import { decimal } from "../../wording.ts";
import type { Coach, JudgedTry, Practice } from "../practice.ts";
import { AttemptFinder, NEAR_AREA, NEAR_LOOK_BACK } from "./explain/attempts.ts";
import { type JudgedWindow, judgeWindow } from "./explain/windows.ts";
import { findSpins, SpinAnalyzer } from "./spin.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_AREA } from "./spin-rule.ts";
import { runningArea, sweptArea } from "./swept-area.ts";
import { failureLines } from "./text/windows.ts";

/** A step that sweeps less is a thumb's tremor: at full tilt it is about 2 degrees. */
const TURNING_AREA = 0.02;
/** A stick that has swept less in all was only steering: this is half a circle at full tilt. */
const TRY_AREA = 1.5;
/** A stick that has not turned for this many frames is at rest. */
const REST_FRAMES = 15;
/** A rotation that has gone on this long is judged without waiting for its end. */
const LONGEST_ROTATION = 2 * MAX_LOOK_BACK;
const LONGEST_TRY = NEAR_LOOK_BACK + LONGEST_ROTATION + 1;
/** Below this the stick is so far from the rim that it loses a fifth of the area. */
const FIRM_TILT = 0.9;

/** The frame from which the stick turned toward the spin that validates on the last of these. */
function rotationStart(sticks: Int16Array, tryStart: number, sign: number): number {
  const running = runningArea(sticks);
  const last = running.length - 1;
  const sweptFrom = (frame: number): number => sign * (running[last] - running[frame]);
  let start = tryStart;
  for (let frame = tryStart; frame < last; frame++) if (sweptFrom(frame) > sweptFrom(start)) start = frame;
  while (start < last && sweptFrom(start) - sweptFrom(start + 1) < TURNING_AREA) start++;
  // Area left from the try before counts in the game, so its frames count here.
  while (start > Math.max(0, last - MAX_LOOK_BACK) && sweptFrom(start) < SPIN_AREA - TURNING_AREA) start--;
  return start;
}

/** The mean over the frames on which the stick turned. */
function tiltWhileTurning(sticks: Int16Array, { anchor, frame }: JudgedWindow): number {
  const tilts: number[] = [];
  for (let at = anchor + 1; at <= frame; at++)
    if (Math.abs(stepArea(sticks, at)) >= TURNING_AREA)
      tilts.push(Math.hypot(tilt(sticks[2 * at]), tilt(sticks[2 * at + 1])));
  return tilts.reduce((sum, each) => sum + each, 0) / tilts.length;
}

function causeOf(sticks: Int16Array, window: JudgedWindow): [headline: string, advice: string] {
  if (window.lengthError > 0) return ["Too slow", "Finish the circles within about a second."];
  if (window.failed.includes("area")) {
    const reach = tiltWhileTurning(sticks, window);
    if (reach < FIRM_TILT)
      return [
        "Circles too small",
        `Keep the stick against the rim: it was ${Math.round(100 * reach)}% of the way out.`,
      ];
    const moreDegrees = (360 * -window.areaMargin) / (Math.PI * reach ** 2);
    return [
      "Not enough turning",
      `Turn at least ${10 * Math.ceil(moreDegrees / 10)}° further, and finish in the direction that you held first.`,
    ];
  }
  if (window.lengthError < 0 || window.angleMarginDegrees === null)
    return ["Began from neutral", "Hold a direction for half a second first, and finish in that direction."];
  return ["Ended in another direction", "Finish with the stick pointing where it was held before the circles."];
}

class SpinCoach implements Coach {
  progress = 0;
  private readonly analyzer = new SpinAnalyzer();
  /** The frames from `oldest` on, as x, y pairs. None is from before the last spin, as none of those can count. */
  private recent: number[] = [];
  private oldest = 0;
  private lastTurn = -Infinity;
  private tryStart?: number;
  /** Players keep turning after a spin, to be safe. That is no new try. */
  private isLeftover = false;

  feed(x: number, y: number): JudgedTry | undefined {
    this.analyzer.feed(x, y);
    this.recent.push(x, y);
    const sticks = Int16Array.from(this.recent);
    const last = sticks.length / 2 - 1;
    const frame = this.oldest + last;
    if (Math.abs(stepArea(sticks, last)) >= TURNING_AREA) {
      this.lastTurn = frame;
      if (!this.isLeftover) this.tryStart ??= frame - 1;
    }
    const rests = frame - this.lastTurn >= REST_FRAMES;
    if (rests) this.isLeftover = false;
    this.progress = Math.abs(sweptArea(sticks.subarray(-2 * (MAX_LOOK_BACK + 1)), []).at(-1) ?? 0);

    if (this.analyzer.validated) {
      const spin = this.isLeftover ? undefined : this.spin(sticks);
      [this.recent, this.oldest, this.tryStart, this.isLeftover, this.lastTurn] = [
        [],
        frame + 1,
        undefined,
        true,
        frame,
      ];
      return spin;
    }
    if (this.tryStart === undefined) {
      this.oldest += this.recent.splice(0, 2 * Math.max(0, last - NEAR_LOOK_BACK)).length / 2;
      return undefined;
    }
    // A stick that is still held may yet reach an earlier frame's direction, up to the shortest window after its turn.
    const mayValidate = (x !== 0 || y !== 0) && frame - this.lastTurn <= MIN_LOOK_BACK;
    if ((!rests || mayValidate) && frame - this.tryStart < LONGEST_ROTATION) return undefined;
    const failure = this.failure(sticks, this.tryStart - this.oldest);
    this.tryStart = undefined;
    return failure;
  }

  private stretch(sticks: Int16Array, start: number): Pick<JudgedTry, "from" | "start" | "end"> {
    return { from: this.oldest, start: this.oldest + start, end: this.oldest + sticks.length / 2 };
  }

  private spin(sticks: Int16Array): JudgedTry {
    const last = sticks.length / 2 - 1;
    const clockwise = this.analyzer.validated === "cw";
    const start = rotationStart(
      sticks,
      this.tryStart === undefined ? last : this.tryStart - this.oldest,
      clockwise ? -1 : 1,
    );
    const frames = last - start + 1;
    const details = [`${clockwise ? "Clockwise" : "Counter-clockwise"}, with an area of ${decimal(this.progress)}.`];
    return { ...this.stretch(sticks, start), frames, headline: `Spin in ${frames} frames`, details };
  }

  private failure(sticks: Int16Array, start: number): JudgedTry | undefined {
    const running = runningArea(sticks).subarray(start);
    const swept = Math.max(...running) - Math.min(...running);
    if (swept < TRY_AREA) return undefined;
    const finder = new AttemptFinder(sticks);
    const attempt = { first: start + 1, last: sticks.length / 2 - 1, oldest: 0 };
    const closest =
      finder.closestWindows(attempt, Math.min(NEAR_AREA, 0.9 * swept)).closest ??
      finder.closestWindows(attempt, 0).closest;
    if (!closest) return undefined;
    const window = judgeWindow(sticks, closest.anchor, closest.frame);
    // Enough area in all, and too little in any window, is a matter of speed.
    const isSlow =
      swept >= SPIN_AREA && window.failed.includes("area") && tiltWhileTurning(sticks, window) >= FIRM_TILT;
    const [headline, advice] = causeOf(sticks, isSlow ? { ...window, lengthError: 1 } : window);
    return { ...this.stretch(sticks, start), headline, details: [advice, ...failureLines(window)] };
  }
}

export const SPIN_PRACTICE: Practice = {
  move: "spin",
  instructions:
    "Hold a direction for half a second, then circle the left stick twice along its rim, back to that direction.",
  meter: { label: "Swept area", goal: SPIN_AREA },
  longestTry: LONGEST_TRY,
  graceFrames: REST_FRAMES,
  createCoach: () => new SpinCoach(),
  comesOut: ({ leftStick }) => findSpins(leftStick).length > 0,
};
