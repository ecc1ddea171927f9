// How near he came to a hovering cap that he never jumped off.
import { counted, decimal } from "../../../wording.ts";
import { CapPhase } from "../mario/cap.ts";
import { capClearance, isReadyToBounce } from "../mario/cap-contact.ts";
import { Mario } from "../mario/mario.ts";
import { isJumping, isRunning, Move } from "../mario/moves.ts";
import { Foot } from "../mario/transitions.ts";

export interface CapMiss {
  frame: number;
  move: "bounce" | "vault";
  reason: string;
  /** How far out of reach the cap was. */
  units?: number;
}

/** Further off than this, he was not aiming at it. A dive commits him, so it shows more of an aim. */
const NEAR_UNITS = { dive: 400, other: 60 };
const LATE_FRAMES = 15;

export class CapApproach {
  readonly misses: CapMiss[] = [];
  /** Mario as the touch is tested: before his own step, beside the cap where it hovers or hovered. */
  private readonly tested: Mario;
  private lastHover = -Infinity;
  private best?: { miss: CapMiss; rank: number };

  constructor({ stage }: Mario) {
    this.tested = new Mario(stage);
  }

  /** Each frame, in order. A frame that is not known spoils the throw's account. */
  note(frame: number, before: Mario, after: Mario, isKnown: boolean): void {
    const { phase } = after.cap;
    if (!isKnown || phase === CapPhase.bounced) {
      if (!isKnown) this.finish(frame - 1);
      this.best = undefined;
      this.lastHover = -Infinity;
    } else if (phase === CapPhase.hovering) {
      this.lastHover = frame;
      this.tested.cap.copy(after.cap);
      this.consider(frame, before, after);
    } else if (frame - this.lastHover <= LATE_FRAMES) this.consider(frame, before, after);
    else this.finish(frame);
  }

  /** If he was nearest on the last frame that is known, he may have been about to touch it. */
  finish(lastFrame: number): void {
    const { miss } = this.best ?? {};
    if (miss && (miss.frame < lastFrame || miss.units === undefined)) this.misses.push(miss);
    this.best = undefined;
  }

  private consider(frame: number, before: Mario, { controls: { capHeld } }: Mario): void {
    const { tested } = this;
    const dives = before.move === Move.dive;
    // One who is faster than a run has come out of a roll cancel, and passes the cap with no thought of it.
    const runs = isRunning(before.move) && before.velocity.length <= Foot.runSpeed + 0.01;
    const holdsOn = capHeld && (before.contact ? before.velocity.length > 0 : isJumping(before.move));
    if (!dives && !runs && !holdsOn) return;
    tested.position.copy(before.position);
    tested.height = before.height;
    tested.move = before.move;
    const units = capClearance(tested, true);
    const isReady = isReadyToBounce(before);
    const offer = (rank: number, reason: string, by?: number): void => {
      const move = before.contact ? "vault" : "bounce";
      if (rank < (this.best?.rank ?? Infinity)) this.best = { rank, miss: { frame, move, reason, units: by } };
    };
    const late = frame - this.lastHover;
    if (units >= 0) {
      if (late === 0 && capHeld && isReady && units <= (dives ? NEAR_UNITS.dive : NEAR_UNITS.other))
        offer(units, `at his nearest the cap is ${decimal(units)} units out of reach`, units);
    } else if (late > 0) {
      if (isReady && (dives || capHeld))
        offer(-1, `the cap left ${counted(late, "frame")} too soon. It waits while X or Y is held`);
    } else if (isReady) offer(-2, "the cap is in reach, but neither X nor Y is down");
    else if (capHeld) offer(-2, "he has had one since he left the ground");
  }
}
