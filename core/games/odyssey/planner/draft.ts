import type { Conditions } from "./conditions.ts";
import type { Motion, MotionSearch } from "./motion-search.ts";
import { Readings } from "./readings.ts";

/** A motion laid into its site with its anchor and holds, whose free frames can still be changed. */
export class Draft {
  /** A stick choice for each free frame of the motion. */
  readonly initial: number[] = [];
  /** Whether the last of them has to stay, for the final angle, for an anchor in the script, or as any other is no better. */
  readonly lastIsFixed: boolean;
  /** The frames that take each of those choices: its own, a hold, perhaps the anchor. */
  private readonly framesOf: number[][] = [];
  /** For each frame of the site, an index into the palette. */
  private readonly slots: Int32Array;
  private readonly readings: Readings;

  /** Each palette holds the stick choices and then the site's own frames, as exact values or through a profile. */
  constructor(
    private readonly search: MotionSearch,
    private readonly palettes: Int16Array[],
    motion: Motion,
    conditions: Conditions,
  ) {
    const { site, choices } = search;
    const { start, path, anchor, anchorChoice } = motion;
    const writesAnchor = anchorChoice !== undefined;
    const own = (frame: number): number => choices.sticks.length + frame;
    this.slots = Int32Array.from(site.free, (_, frame) => own(frame));
    for (const [step, choice] of path.entries())
      if (site.free[start + step]) {
        this.initial.push(choice);
        this.framesOf.push([start + step]);
      }

    // With no sync the game can miss a frame, so both ends and the anchor are held.
    const extra = conditions.holdFrames - 1;
    const freeRun = (from: number, step: number, count: number): number[] =>
      count > 0 && site.free[from] ? [from, ...freeRun(from + step, step, count - 1)] : [];
    const isNeutral = (frame: number): boolean => site.sticks[2 * frame] === 0 && site.sticks[2 * frame + 1] === 0;
    const endsOnTarget = start + path.length > site.target;
    const anchorFrames = writesAnchor ? freeRun(anchor, -1, conditions.holdFrames) : [anchor];
    if (writesAnchor) anchorFrames.push(...freeRun(anchor + 1, 1, conditions.holdFrames - anchorFrames.length));
    const endHold = endsOnTarget && extra > 0 ? freeRun(site.target + 1, 1, extra + 1) : [];
    const lastFrames = this.framesOf.at(-1) ?? [];
    this.framesOf.at(0)?.push(...freeRun(start - 1, -1, extra).filter(isNeutral));
    lastFrames.push(...endHold);
    if (writesAnchor && endsOnTarget) lastFrames.push(...anchorFrames);
    else if (writesAnchor) for (const frame of anchorFrames) this.slots[frame] = anchorChoice;
    this.lastIsFixed = endsOnTarget && (choices.final !== undefined || !writesAnchor || (site.blank && choices.wraps));

    const [first, last] = [Math.min(...anchorFrames), site.target + endHold.length];
    this.readings = new Readings(first, this.identities().slice(first, last + 1), conditions.skips, palettes);
  }

  /** For each frame of the site, a name that is the same for frames whose values always are. */
  private identities(): string[] {
    const [exact] = this.palettes;
    const identities = Array.from(this.slots, (slot) => `${exact[2 * slot]};${exact[2 * slot + 1]}`);
    for (const [index, frames] of this.framesOf.entries()) for (const frame of frames) identities[frame] = `${index}`;
    return identities;
  }

  private choose(choices: readonly number[]): void {
    for (let index = 0; index < choices.length; index++)
      for (const frame of this.framesOf[index]) this.slots[frame] = choices[index];
  }

  /** The least area over every profile and phase. It stops at the first that is under `floor`. */
  worstArea(choices: readonly number[], floor = -Infinity): number {
    this.choose(choices);
    return this.readings.worstArea(this.slots, this.search.sign, floor);
  }

  /** The whole site with these choices in it. */
  sticks(choices: readonly number[]): Int16Array {
    this.choose(choices);
    const [exact] = this.palettes;
    return Int16Array.from({ length: 2 * this.slots.length }, (_, at) => exact[2 * this.slots[at >> 1] + (at & 1)]);
  }
}
