// Finds the stretches that look like a try at a spin, and the windows in each that come closest.
import type { Validation } from "../spin.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_ANGLE_DEGREES, SPIN_AREA } from "../spin-rule.ts";
import { runningArea } from "../swept-area.ts";
import { lengthError, stickDegrees } from "./windows.ts";

/** A stick that sweeps this much was probably meant to spin. */
export const NEAR_AREA = 4;
/** Longer than the game's longest window, to catch a rotation that is too slow. */
export const NEAR_LOOK_BACK = MAX_LOOK_BACK + 21;

/** A longer pause between promising frames starts another attempt. */
const PAUSE_FRAMES = 20;
/** A rotation has ended once this many steps in a row add nothing to it. `two-angle` has two such in every three. */
const IDLE_STEPS = 3;

/** Frames on which a window with a promising area ends. */
export interface Attempt {
  first: number;
  last: number;
  /** The first frame that can be an anchor. */
  oldest: number;
}

export interface WindowEnds {
  anchor: number;
  frame: number;
}

export interface ClosestWindows {
  /** The one that misses the conditions by least. */
  closest?: WindowEnds;
  /** Of a legal length, the best whose ends agree, whose ends need one change, and whose ends are both neutral. */
  fixable: WindowEnds[];
}

export class AttemptFinder {
  private readonly running: Float64Array;
  /** The frames of the least and the greatest running area in the latest window, or of a bound from before it. */
  private lowest = 0;
  private highest = 0;

  constructor(private readonly sticks: Int16Array) {
    this.running = runningArea(sticks);
  }

  /** Frames are asked about in order. */
  private isPromising(frame: number, oldest: number): boolean {
    const { running } = this;
    const first = Math.max(oldest, frame - NEAR_LOOK_BACK);
    const sum = running[frame];
    if (sum <= running[this.lowest]) this.lowest = frame;
    if (sum >= running[this.highest]) this.highest = frame;
    // An extreme that has left the window is still a bound, so it is sought anew only when it would count.
    if (this.lowest < first && sum - running[this.lowest] >= NEAR_AREA) this.lowest = this.extreme(first, frame, -1);
    if (this.highest < first && running[this.highest] - sum >= NEAR_AREA) this.highest = this.extreme(first, frame, 1);
    return sum - running[this.lowest] >= NEAR_AREA || running[this.highest] - sum >= NEAR_AREA;
  }

  private extreme(first: number, last: number, sign: number): number {
    const { running } = this;
    let best = last;
    for (let frame = last - 1; frame >= first; frame--) if (sign * running[frame] > sign * running[best]) best = frame;
    return best;
  }

  /**
   * The first frame that is not left over from a spin. Authors keep the stick turning to be safe, and a rotation that
   * stops before it could validate again was no second try.
   */
  private afterLeftover({ frame, direction }: Validation): number {
    const { running } = this;
    const sign = direction === "ccw" ? 1 : -1;
    let last = frame;
    for (let next = frame + 1; next < running.length && next - last <= IDLE_STEPS; next++) {
      if (sign * (running[next] - running[next - 1]) > 0) last = next;
      if (last > frame + MIN_LOOK_BACK) return frame + 1;
    }
    return Math.max(last, frame + 1);
  }

  /** The attempts that no validation ends. */
  failedAttempts(validations: readonly Validation[], firstAnchor: number): Attempt[] {
    const attempts: Attempt[] = [];
    let open: Attempt | undefined;
    let triesFrom = firstAnchor;
    for (let frame = 0, next = 0, oldest = firstAnchor; frame < this.running.length; frame++) {
      if (open && frame - open.last > PAUSE_FRAMES) open = undefined;
      if (next < validations.length && validations[next].frame === frame) {
        if (open) attempts.pop();
        open = undefined;
        oldest = frame + 1;
        triesFrom = this.afterLeftover(validations[next++]);
      } else if (frame >= triesFrom && this.isPromising(frame, triesFrom)) {
        if (!open) attempts.push({ first: frame, last: frame, oldest });
        open = attempts[attempts.length - 1];
        open.last = frame;
      }
    }
    return attempts;
  }

  /** The closest window sweeps `leastArea` or more. One with half of that may still be the easiest to fix. */
  closestWindows({ first, last, oldest }: Attempt, leastArea: number): ClosestWindows {
    const { running, sticks } = this;
    const base = Math.max(oldest, first - NEAR_LOOK_BACK);
    const degrees = new Float64Array(last + 1 - base);
    for (let frame = base; frame <= last; frame++) degrees[frame - base] = stickDegrees(sticks, frame);
    const closestKind = 3;
    const costs = [Infinity, Infinity, Infinity, Infinity];
    const best: (WindowEnds | undefined)[] = [];
    const offer = (kind: number, cost: number, anchor: number, frame: number): void => {
      if (cost >= costs[kind]) return;
      costs[kind] = cost;
      best[kind] = { anchor, frame };
    };

    for (let frame = first; frame <= last; frame++)
      for (let anchor = frame - 1; anchor >= Math.max(base, frame - NEAR_LOOK_BACK); anchor--) {
        const area = Math.abs(running[frame] - running[anchor]);
        if (area < leastArea / 2) continue;
        const turn = Math.abs(degrees[frame - base] - degrees[anchor - base]);
        const excess = Math.max(0, Math.min(turn, 360 - turn) - SPIN_ANGLE_DEGREES);
        const neutralEnds = Number(Number.isNaN(degrees[frame - base])) + Number(Number.isNaN(degrees[anchor - base]));
        const framesOff = Math.abs(lengthError(frame - anchor));
        // A step's worth of area, 45 degrees, a missing end and 15 frames weigh the same. More area breaks a tie.
        const cost = 2 * Math.max(0, SPIN_AREA - area) + (neutralEnds || excess / 45) + framesOff / 15 - area / 1000;
        if (area >= leastArea) offer(closestKind, cost, anchor, frame);
        if (framesOff === 0) offer(excess === 0 ? 0 : Math.max(1, neutralEnds), cost, anchor, frame);
      }
    return { closest: best[closestKind], fixable: best.slice(0, closestKind).flatMap((window) => window ?? []) };
  }
}
