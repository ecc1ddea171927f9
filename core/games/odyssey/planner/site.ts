import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { FramestickError } from "../../../errors.ts";
import { type FrameRange, isWithin } from "../../../plan/range.ts";
import { findSpins } from "../spin.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK } from "../spin-rule.ts";
import { runningArea } from "../swept-area.ts";
import type { StickScript } from "./request.ts";

/** Frames after the validation that a plan may hold the stick for, or that a late validation may need. */
const FRAMES_AFTER = 6;

/** The stretch of a script around the frame to validate on. Its own frame numbers count from `origin`. */
export interface Site {
  origin: number;
  /** The frame to validate on. */
  target: number;
  /** The earliest frame that can be its anchor. */
  firstAnchor: number;
  sticks: Int16Array;
  running: Float64Array;
  /** Whether each frame may be changed. */
  free: boolean[];
  /** All neutral and all free, so that a motion is worth the same wherever it lies. */
  blank: boolean;
  /** The frames of a motion that is being replaced. The new one keeps to them as far as it can. */
  room?: FrameRange;
  /** The whole script. */
  script: Int16Array;
}

export function stickOn({ sticks }: Pick<Site, "sticks">, frame: number): Stick {
  return [sticks[2 * frame] ?? 0, sticks[2 * frame + 1] ?? 0];
}

export function isFree(keep: readonly FrameRange[], frame: number): boolean {
  return !keep.some((range) => isWithin(frame, range));
}

/** The whole script with other sticks in the site's place. It grows only as far as they are tilted. */
export function laidIn({ script, origin }: Site, sticks: Int16Array): Int16Array {
  const tiltedEnd = 2 * (origin + (sticks.findLastIndex(Boolean) >> 1) + 1);
  const whole = new Int16Array(Math.max(script.length, tiltedEnd));
  whole.set(script);
  whole.set(sticks.subarray(0, whole.length - 2 * origin), 2 * origin);
  return whole;
}

/** The first frame that a spin on `frame` can use, given the spins that the script has already. */
export function oldestUsable(script: Int16Array, frame: number): number {
  return (findSpins(script.subarray(0, 2 * frame)).at(-1)?.frame ?? -1) + 1;
}

export function siteAt(frame: number, script: StickScript | undefined, replaced: readonly number[] = []): Site {
  const { sticks: whole = new Int16Array(), keep = [] } = script ?? {};
  const oldest = oldestUsable(whole, frame);
  if (frame < oldest + MIN_LOOK_BACK) {
    const cause = oldest > 0 ? `the script validates one on frame ${oldest - 1}, and ` : "";
    throw new FramestickError(
      `No spin can validate on frame ${frame}: ${cause}a window takes ${MIN_LOOK_BACK + 1} frames. The earliest is frame ${oldest + MIN_LOOK_BACK}.`,
    );
  }
  // Two windows back, to see a validation that a change would bring too early.
  const origin = Math.max(oldest, frame - 2 * MAX_LOOK_BACK);
  const length = frame - origin + 1 + FRAMES_AFTER;
  const sticks = new Int16Array(2 * length);
  sticks.set(whole.subarray(2 * origin, 2 * (origin + length)));
  const free = Array.from({ length }, (_, at) => isFree(keep, origin + at));
  const target = frame - origin;
  const firstAnchor = Math.max(0, target - MAX_LOOK_BACK);
  const blank = free
    .slice(firstAnchor, target + 1)
    .every((isFree, at) => isFree && sticks[2 * (firstAnchor + at)] === 0 && sticks[2 * (firstAnchor + at) + 1] === 0);
  const usable = replaced.map((each) => each - origin).filter((at) => at >= firstAnchor && at <= target);
  const room = usable.length > 0 ? ([usable[0], usable[usable.length - 1]] as const) : undefined;
  return { origin, target, firstAnchor, sticks, running: runningArea(sticks), free, blank, room, script: whole };
}
