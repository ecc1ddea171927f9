// For a number of frames: the motions that sweep most with exact values, and a bound on what any motion can sweep.

import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { degreesApart, FORWARD } from "../angles.ts";
import { stickDegrees } from "../explain/windows.ts";
import { MIN_LOOK_BACK, SPIN_ANGLE_DEGREES, SPIN_AREA } from "../spin-rule.ts";
import { areaBetween, Chain } from "./chain.ts";
import { type Site, stickOn } from "./site.ts";
import type { StickChoices } from "./stick-choices.ts";

export interface Motion {
  start: number;
  /** An index into the stick choices for each frame. It means nothing on a kept frame. */
  path: number[];
  anchor: number;
  /** The script has no anchor to offer, so this frame is to be written. */
  writesAnchor: boolean;
}

interface Ending extends Omit<Motion, "path"> {
  last: number;
  area: number;
  rank: number;
}

/** Leaves room for a pad's rounding. */
const ANCHOR_DEGREES = SPIN_ANGLE_DEGREES - 0.5;
/** Motions whose last angles are this close tend to fail together, so only the best of them is tried. */
const ALIKE_DEGREES = 30;

export class MotionSearch {
  private readonly chains = new Map<string, Chain>();
  private readonly siteDegrees: number[];

  /** `anchorGap` is the least distance from a written anchor to the motion. */
  constructor(
    readonly site: Site,
    readonly choices: StickChoices,
    readonly sign: number,
    private readonly anchorGap: number,
  ) {
    this.siteDegrees = site.free.map((_, frame) => stickDegrees(site.sticks, frame));
  }

  /** Without `linked`, the step into the motion is outside the window. */
  private chainFrom(start: number, linked = true): Chain {
    const { site, choices } = this;
    const key = site.blank ? "blank" : `${start} ${linked}`;
    const choicesAt = (step: number): Stick[] =>
      site.blank || site.free[start + step] ? choices.sticks : [stickOn(site, start + step)];
    const before: Stick = linked && !site.blank ? stickOn(site, start - 1) : [0, 0];
    const chain = this.chains.get(key) ?? new Chain(before, choicesAt, this.sign);
    this.chains.set(key, chain);
    return chain;
  }

  /** Where a motion of this length can start. It may end early only if the script's own stick can end the window. */
  private starts(frames: number): number[] {
    const { target, firstAnchor, free } = this.site;
    const latest = target - frames + 1;
    const mayEndEarly = this.choices.final === undefined && !Number.isNaN(this.siteDegrees[target]);
    const starts: number[] = [];
    for (let start = latest; start >= (mayEndEarly ? firstAnchor : Math.max(latest, firstAnchor)); start--)
      if (free[start] && free[start + frames - 1]) starts.push(start);
    return starts;
  }

  private scriptArea(from: number, to: number): number {
    return to > from ? this.sign * (this.site.running[to] - this.site.running[from]) : 0;
  }

  /** For each choice of last frame, the area from the frame before the motion to the target. */
  private areasToTarget(start: number, frames: number, linked = true): Float64Array {
    const { site, choices } = this;
    const after = start + frames;
    return this.chainFrom(start, linked)
      .bestAreas(frames)
      .map((area, last) => {
        if (after <= site.target)
          return (
            area +
            this.sign * areaBetween(choices.sticks[last], stickOn(site, after)) +
            this.scriptArea(after, site.target)
          );
        return last < choices.degrees.length && last === (choices.final ?? last) ? area : -Infinity;
      });
  }

  /** When this is under 5, no motion of this many frames can sweep 5, even with a free choice of anchor. */
  upperBound(frames: number): number {
    const { site } = this;
    const lastAnchor = site.target - MIN_LOOK_BACK;
    let bound = -Infinity;
    for (const start of this.starts(frames)) {
      let lead = -Infinity;
      for (let from = site.firstAnchor; from <= Math.min(start - 1, lastAnchor + 1); from++)
        lead = Math.max(lead, this.scriptArea(from, start - 1));
      const linked = Math.max(...this.areasToTarget(start, frames));
      bound = Math.max(bound, lead + linked);
      // A window may also begin with the motion itself, which saves it at most one backward step.
      if (start <= lastAnchor + 1 && (linked + 1 >= SPIN_AREA || lead === -Infinity))
        bound = Math.max(bound, ...this.areasToTarget(start, frames, false));
    }
    return bound + frames * this.choices.slackPerStep;
  }

  /** The anchor that adds most to a motion that ends on `end`. The script's own frames win a tie, then later ones. */
  private bestAnchor(start: number, end: Stick, endDegrees: number): Omit<Ending, "start" | "last"> | undefined {
    const { site } = this;
    let best: Omit<Ending, "start" | "last"> | undefined;
    for (let anchor = Math.min(start - 1, site.target - MIN_LOOK_BACK); anchor >= site.firstAnchor; anchor--) {
      const writesAnchor = !(degreesApart(this.siteDegrees[anchor], endDegrees) < ANCHOR_DEGREES);
      if (writesAnchor && (!site.free[anchor] || anchor > start - this.anchorGap)) continue;
      const area = writesAnchor
        ? Math.min(0, this.sign * areaBetween(end, stickOn(site, anchor + 1))) + this.scriptArea(anchor + 1, start - 1)
        : this.scriptArea(anchor, start - 1);
      const rank = area - (writesAnchor ? 0.01 : 0);
      if (!best || rank > best.rank + 1e-9) best = { anchor, writesAnchor, area, rank };
    }
    return best;
  }

  private endings(start: number, frames: number): Ending[] {
    const { site, choices } = this;
    const endsOnTarget = start + frames > site.target;
    const scriptAnchor = endsOnTarget
      ? undefined
      : this.bestAnchor(start, stickOn(site, site.target), this.siteDegrees[site.target]);
    const best = new Map<number, Ending>();
    for (const [last, swept] of this.areasToTarget(start, frames).entries()) {
      if (swept === -Infinity) continue;
      const anchor = endsOnTarget ? this.bestAnchor(start, choices.sticks[last], choices.degrees[last]) : scriptAnchor;
      if (!anchor || swept + anchor.area < SPIN_AREA - 1e-6) continue;
      // Among equals, people like a motion that ends on an axis, and forward most of all.
      const degrees = choices.degrees[last] ?? FORWARD;
      const taste = (degrees % 90 === 0 ? 2e-3 : 0) - degreesApart(degrees, FORWARD) * 1e-6;
      const ending = { ...anchor, start, last, area: swept + anchor.area, rank: swept + anchor.rank + taste };
      const kind = endsOnTarget ? Math.round(degrees / ALIKE_DEGREES) : 0;
      if (ending.rank > (best.get(kind)?.rank ?? -Infinity)) best.set(kind, ending);
    }
    return [...best.values()];
  }

  /** Up to `count` different motions that sweep enough with exact values, the best first. */
  motions(frames: number, count: number): Motion[] {
    return this.starts(frames)
      .flatMap((start) => this.endings(start, frames))
      .sort((a, b) => b.rank - a.rank)
      .slice(0, count)
      .map(({ start, last, anchor, writesAnchor }) => ({
        start,
        anchor,
        writesAnchor,
        path: this.chainFrom(start).path(frames, last),
      }));
  }
}
