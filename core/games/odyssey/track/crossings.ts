// Whether he makes a gap between platforms, and by how much.
import { decimal } from "../../../wording.ts";
import { CapPhase } from "../mario/cap.ts";
import type { Mario } from "../mario/mario.ts";
import { Contact, type Rectangle } from "../mario/stage.ts";
import { Vector } from "../mario/vector.ts";
import type { Knowledge } from "./knowledge.ts";

/**
 * The frame on which he comes down to the height of a platform that he did not take off from or, if he stays below
 * it, starts to come down.
 */
export interface Crossing {
  frame: number;
  /** From 1, in the plan's order. */
  platform: number;
  /** If he lands, how far past its edge, along his way there. If not, minus his distance from it. */
  margin: number;
  /** How far below it he peaks, if he never reaches its height. */
  tooLow?: number;
  assumed: boolean;
  /** He then flies on into its side. */
  hitsSide?: boolean;
}

/** With his feet less than this below a platform, he touches it, however thin it is. */
const MARIO_HEIGHT = 150;

function isInSide(platform: Rectangle, { position, height }: Pick<Mario, "position" | "height">): boolean {
  const below = platform.height - height;
  return below > Contact.tolerance && below < MARIO_HEIGHT && platform.covers(position);
}

/** How far back from `to`, toward `from`, the platform's edge lies. */
function depthInto({ left, right, near, far }: Rectangle, from: Vector, to: Vector): number {
  const share = (start: number, end: number, low: number, high: number): number =>
    start < low ? (end - low) / (end - start) : start > high ? (end - high) / (end - start) : 1;
  return (
    Math.hypot(to.x - from.x, to.y - from.y) *
    Math.min(share(from.x, to.x, left, right), share(from.y, to.y, near, far))
  );
}

export class Crossings {
  readonly list: Crossing[] = [];
  /** Where he last had contact, and on which platform. */
  private readonly takeOff = new Vector();
  private origin = 0;
  private height = 0;
  private isFalling = false;
  /** The first of the list that belongs to this flight. */
  private flightStart = 0;

  /** Before the first frame, and whenever he is on the ground or is put somewhere. */
  restart(mario: Mario): void {
    this.takeOff.copy(mario.position);
    this.origin = mario.contact ? mario.platform : 0;
    this.height = mario.height;
    this.isFalling = false;
    this.flightStart = this.list.length;
  }

  note(mario: Mario, knowledge: Knowledge): void {
    const { position, height, contact, stage, cap } = mario;
    const landedOn = contact ? mario.platform : 0;
    const hasPeaked = !contact && !this.isFalling && height < this.height;
    let nearest: Crossing | undefined;
    for (let index = 0; index < stage.platforms.length; index++) {
      const platform = stage.platforms[index];
      const below = platform.height - height;
      if (isInSide(platform, mario)) this.hitSide(index + 1, below, knowledge);
      if (cap.phase === CapPhase.flying && isInSide(platform, cap)) knowledge.knowsCap = false;
      const wasAbove = this.height >= platform.height - Contact.tolerance;
      const isTarget = landedOn === 0 ? below > 0 : landedOn === index + 1 && mario.justLanded;
      const staysBelow = hasPeaked && platform.height > mario.peak + Contact.tolerance;
      if (!(staysBelow || (wasAbove && isTarget)) || index + 1 === this.origin) continue;
      const distance = platform.distanceTo(position);
      if (landedOn === 0 && distance >= platform.distanceTo(this.takeOff)) continue;
      const tooLow = staysBelow ? platform.height - this.height : 0;
      const margin = landedOn === 0 ? -Math.hypot(distance, tooLow) : depthInto(platform, this.takeOff, position);
      if (nearest && margin <= nearest.margin) continue;
      nearest = { frame: knowledge.frame, platform: index + 1, margin, assumed: knowledge.certainty !== "known" };
      if (staysBelow) nearest.tooLow = tooLow;
    }
    if (nearest && knowledge.certainty !== "unknown") this.add(nearest);
    this.isFalling = height < this.height;
    this.height = height;
    if (contact) this.restart(mario);
  }

  copy(other: Crossings): void {
    this.list.splice(0, Infinity, ...other.list);
    this.takeOff.copy(other.takeOff);
    this.origin = other.origin;
    this.height = other.height;
    this.isFalling = other.isFalling;
    this.flightStart = other.flightStart;
  }

  /** He may dip below a platform and rise again, by a late jump or a bounce. His last pass counts, or his nearest peak. */
  private add(crossing: Crossing): void {
    const { list } = this;
    const earlier = list.findLastIndex(
      ({ platform }, index) => index < this.flightStart || platform === crossing.platform,
    );
    if (earlier >= this.flightStart) {
      if (crossing.tooLow && list[earlier].margin >= crossing.margin) return;
      list.splice(earlier, 1);
    }
    list.push(crossing);
  }

  private hitSide(platform: number, below: number, knowledge: Knowledge): void {
    if (knowledge.certainty !== "known") return;
    const { list } = this;
    const latest = list.at(-1);
    // Copies of the list share its entries, so this one is replaced and not changed.
    if (list.length > this.flightStart && latest?.platform === platform)
      list[list.length - 1] = { ...latest, hitsSide: true };
    knowledge.assume(
      `he meets platform ${platform}, ${decimal(below)} below its top; walls and ledge grabs are not modelled`,
    );
  }
}
