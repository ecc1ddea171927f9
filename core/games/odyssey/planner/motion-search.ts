// For a number of frames: the motions that sweep most with exact values, and a bound on what any motion can sweep.

import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { degreesApart, FORWARD } from "../angles.ts";
import { stickDegrees } from "../explain/windows.ts";
import { MIN_LOOK_BACK, SPIN_ANGLE_DEGREES, SPIN_AREA } from "../spin-rule.ts";
import { areaBetween, Chain } from "./chain.ts";
import { type Site, stickOn } from "./site.ts";
import { SAME_DEGREES, type StickChoices } from "./stick-choices.ts";

export interface Motion {
  start: number;
  /** An index into the stick choices for each frame. It means nothing on a kept frame. */
  path: number[];
  anchor: number;
  /** The choice to write on the anchor's frame, when the script has no anchor to offer. */
  anchorChoice?: number;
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

/** Spreading a typed array into `Math.max` takes several times as long. */
function largest(values: Float64Array): number {
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) if (values[index] > most) most = values[index];
  return most;
}

export class MotionSearch {
  private readonly chains = new Map<string, Chain>();
  private readonly siteDegrees: number[];
  /** Whether the script's own stick can end the window, so that a motion may end before it. */
  private readonly mayEndEarly: boolean;
  /** The choice that points most nearly as that stick does, if it is near enough to be its anchor. */
  private readonly earlyAnchorChoice?: number;

  /** `anchorGap` is the least distance from a written anchor to the motion. */
  constructor(
    readonly site: Site,
    readonly choices: StickChoices,
    readonly sign: number,
    private readonly anchorGap: number,
  ) {
    this.siteDegrees = site.free.map((_, frame) => stickDegrees(site.sticks, frame));
    const apart = choices.degrees.map((degrees) => degreesApart(degrees, this.siteDegrees[site.target]));
    const least = Math.min(...apart);
    this.mayEndEarly = choices.final === undefined ? !Number.isNaN(least) : apart[choices.final] < SAME_DEGREES;
    if (least < ANCHOR_DEGREES) this.earlyAnchorChoice = apart.indexOf(least);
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

  /** Where a motion of this length can start. */
  private starts(frames: number): number[] {
    const { target, firstAnchor, free, room: [from, to] = [firstAnchor, target] } = this.site;
    const latest = target - frames + 1;
    const starts: number[] = [];
    for (let start = latest; start >= (this.mayEndEarly ? firstAnchor : Math.max(latest, firstAnchor)); start--) {
      const end = start + frames - 1;
      const fitsRoom = (start >= from && end <= to) || (start <= from && end >= to) || start === latest;
      if (fitsRoom && free[start] && free[end]) starts.push(start);
    }
    return starts;
  }

  private scriptArea(from: number, to: number): number {
    return to > from ? this.sign * (this.site.running[to] - this.site.running[from]) : 0;
  }

  /** For each choice of last frame, the area from the frame before the motion to the target. */
  private areasToTarget(start: number, frames: number, linked = true): Float64Array {
    const { site, choices } = this;
    const after = start + frames;
    const areas = this.chainFrom(start, linked).bestAreas(frames).slice();
    if (after > site.target) {
      for (let last = 0; last < areas.length; last++)
        if (last >= choices.degrees.length || last !== (choices.final ?? last)) areas[last] = -Infinity;
      return areas;
    }
    const [next, rest] = [stickOn(site, after), this.scriptArea(after, site.target)];
    for (let last = 0; last < areas.length; last++)
      areas[last] = areas[last] + this.sign * areaBetween(choices.sticks[last], next) + rest;
    return areas;
  }

  /** The most that the script sweeps from any anchor to this frame. */
  private mostLead(frame: number): number {
    const { firstAnchor, target } = this.site;
    let lead = -Infinity;
    for (let from = firstAnchor; from <= Math.min(frame, target - MIN_LOOK_BACK + 1); from++)
      lead = Math.max(lead, this.scriptArea(from, frame));
    return lead;
  }

  /** When this is under 5, no motion of this many frames can sweep 5, with any anchor that sweeps nothing itself. */
  upperBound(frames: number): number {
    const { site } = this;
    if (frames === 0) return this.mayEndEarly ? this.mostLead(site.target) + this.choices.slackPerStep : -Infinity;
    const lastAnchor = site.target - MIN_LOOK_BACK;
    let bound = -Infinity;
    for (const start of this.starts(frames)) {
      const lead = this.mostLead(start - 1);
      const linked = largest(this.areasToTarget(start, frames));
      bound = Math.max(bound, lead + linked);
      // A window may also begin with the motion itself, which saves it at most one backward step.
      if (start <= lastAnchor + 1 && (linked + 1 >= SPIN_AREA || lead === -Infinity))
        bound = Math.max(bound, largest(this.areasToTarget(start, frames, false)));
    }
    return bound + frames * this.choices.slackPerStep;
  }

  /**
   * The anchor that adds most to a window that ends at `endDegrees`. One that has to be written takes `choice`.
   * The script's own frames win a tie, then later ones.
   */
  private bestAnchor(start: number, endDegrees: number, choice?: number): Omit<Ending, "start" | "last"> | undefined {
    const { site, choices } = this;
    let best: Omit<Ending, "start" | "last"> | undefined;
    for (let anchor = Math.min(start - 1, site.target - MIN_LOOK_BACK); anchor >= site.firstAnchor; anchor--) {
      const isOwn = degreesApart(this.siteDegrees[anchor], endDegrees) < ANCHOR_DEGREES;
      let area = this.scriptArea(isOwn ? anchor : anchor + 1, start - 1);
      if (!isOwn) {
        if (choice === undefined || !site.free[anchor] || anchor > start - this.anchorGap) continue;
        area += Math.min(0, this.sign * areaBetween(choices.sticks[choice], stickOn(site, anchor + 1)));
      }
      const rank = area - (isOwn ? 0 : 0.01);
      if (!best || rank > best.rank + 1e-9) best = { anchor, anchorChoice: isOwn ? undefined : choice, area, rank };
    }
    return best;
  }

  /** For a window that ends on the script's own stick. */
  private earlyAnchor(start: number): Omit<Ending, "start" | "last"> | undefined {
    return this.bestAnchor(start, this.siteDegrees[this.site.target], this.earlyAnchorChoice);
  }

  private endings(start: number, frames: number): Ending[] {
    const { site, choices } = this;
    const endsOnTarget = start + frames > site.target;
    const scriptAnchor = endsOnTarget ? undefined : this.earlyAnchor(start);
    const best = new Map<number, Ending>();
    for (const [last, swept] of this.areasToTarget(start, frames).entries()) {
      if (swept === -Infinity) continue;
      const anchor = endsOnTarget ? this.bestAnchor(start, choices.degrees[last], last) : scriptAnchor;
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
    if (frames === 0) {
      const { target } = this.site;
      const anchor = this.earlyAnchor(target + 1);
      return anchor && anchor.area >= SPIN_AREA - 1e-6 ? [{ ...anchor, start: target, path: [] }] : [];
    }
    return this.starts(frames)
      .flatMap((start) => this.endings(start, frames))
      .sort((a, b) => b.rank - a.rank)
      .slice(0, count)
      .map(({ start, last, anchor, anchorChoice }) => ({
        start,
        anchor,
        anchorChoice,
        path: this.chainFrom(start).path(frames, last),
      }));
  }
}
