// The moments that a result points out: ground spins, landings against the stick, and sideways rolls.
import { degreesOf } from "../angles.ts";
import { Throw } from "../mario/cap.ts";
import type { Mario } from "../mario/mario.ts";
import { isRunning, Move } from "../mario/moves.ts";
import { Run } from "../mario/running.ts";
import { Foot } from "../mario/transitions.ts";
import { Geometry, Vector } from "../mario/vector.ts";
import type { Validation } from "../spin.ts";
import type { Velocity } from "../spin-speed.ts";
import type { Knowledge } from "./knowledge.ts";

export interface GroundSpin {
  validation: Validation;
  frame: number;
  /** 91 unless something interrupts it. 0 when he jumps or throws on the frame that would have chosen it. */
  frames: number;
  /** The velocity before its first update. Absent when unknown. */
  entry?: Velocity;
}

/** A landing with the stick held against his facing or his motion. */
export interface Reversal {
  frame: number;
  speed: number;
  facingToHeadingDegrees: number;
  facingToStickDegrees: number;
  movingPivot: boolean;
  /** The speed that a moving pivot keeps, or would have kept. */
  speedWithPivot: number;
  /** The speed that turning round without one leaves. */
  speedWithoutPivot: number;
}

/** A roll out of a crouch that interrupted a moving pivot. */
export interface SidewaysRoll {
  frame: number;
  facingDegrees: number;
  /** His motion when he crouched. */
  headingDegrees: number;
  speed: number;
}

/** A moving pivot needs him to face more than these angles from his motion and from the stick. */
export const MOVING_PIVOT_DEGREES = { motion: 90, stick: Math.acos(Geometry.opposed) / Geometry.radiansPerDegree };

/** Apart from a spin's length, everything here happens as a move is chosen or starts. Other frames need no `note`. */
export function mayHighlight({ step, ran }: Mario): boolean {
  return step <= 0 || ran === Move.spin;
}

export class Highlights {
  readonly spins: GroundSpin[] = [];
  readonly reversals: Reversal[] = [];
  readonly sidewaysRolls: SidewaysRoll[] = [];
  /** After the frame before. */
  private ran: Move = Move.unknown;
  private hadLanded = false;
  private readonly velocity = new Vector();
  private readonly facing = new Vector();

  private slide?: Pick<SidewaysRoll, "headingDegrees" | "speed">;
  private latestValidation = -1;

  constructor(private readonly validations: readonly Validation[]) {}

  note(mario: Mario, knowledge: Knowledge, hasLanded: boolean): void {
    const { frame, certainty, knowsSpeed } = knowledge;
    if (certainty !== "unknown") this.noteSpin(mario, knowledge);
    if (certainty === "known" && knowsSpeed && knowledge.knowsFacing) {
      if (this.hadLanded && mario.ran === Move.run) this.noteReversal(mario, frame - 1);
      this.noteSidewaysRoll(mario, frame);
    }
    this.ran = mario.ran;
    this.hadLanded = hasLanded || (mario.ran === Move.throwGround && mario.move === Move.run);
    this.velocity.copy(mario.velocity);
    this.facing.copy(mario.facing);
  }

  /** Whether the latest spin may go on in this frame. */
  isSpinning(frame: number): boolean {
    const latest = this.spins.at(-1);
    return latest !== undefined && latest.frame + latest.frames >= frame;
  }

  /** Takes on what another remembers of the frame before, and none of its lists. */
  copy(other: Highlights): void {
    this.ran = other.ran;
    this.hadLanded = other.hadLanded;
    this.velocity.copy(other.velocity);
    this.facing.copy(other.facing);
    this.slide = other.slide;
  }

  private noteSpin({ ran, move, step, velocity, cap, controls }: Mario, { frame, knowsSpeed }: Knowledge): void {
    const { spins, validations } = this;
    const latest = ran === Move.spin ? spins.at(-1) : undefined;
    if (latest && latest.frame + latest.frames === frame) latest.frames++;
    const isSpinMove = move === Move.spinJump || (move === Move.throwGround && cap.kind === Throw.spin);
    const isLeftAtOnce = isSpinMove && controls.spin.buffer > 0 && ran !== Move.spin && isRunning(ran);
    if (step >= 0 || !(move === Move.spin || isLeftAtOnce)) return;
    while (validations[this.latestValidation + 1]?.frame <= frame) this.latestValidation++;
    const entry = knowsSpeed ? { x: velocity.x + 0, y: velocity.y + 0 } : undefined;
    spins.push({ validation: validations[this.latestValidation], frame: frame + 1, frames: 0, entry });
  }

  private noteReversal({ controls, move }: Mario, frame: number): void {
    const { velocity, facing } = this;
    const speed = velocity.length;
    const isAgainst =
      facing.opposes(controls.direction) || velocity.dot(controls.direction) / speed <= Geometry.opposed;
    if (speed <= Foot.walkSpeed || !isAgainst) return;
    const facingToHeadingDegrees = Math.abs(facing.degreesTo(velocity));
    const movingPivot = facingToHeadingDegrees > MOVING_PIVOT_DEGREES.motion && facing.opposes(controls.direction);
    if (movingPivot && move !== Move.pivot) return;
    this.reversals.push({
      frame,
      speed,
      facingToHeadingDegrees,
      facingToStickDegrees: Math.abs(facing.degreesTo(controls.direction)),
      movingPivot,
      speedWithPivot: speed - Run.braking,
      speedWithoutPivot: Math.max(0, speed - Foot.runSpeed),
    });
  }

  private noteSidewaysRoll({ ran, move, velocity }: Mario, frame: number): void {
    if (ran === Move.pivot && move === Move.crouchSlide && velocity.length > 0)
      this.slide = { headingDegrees: degreesOf(velocity.x, velocity.y), speed: velocity.length };
    else if (this.slide && ran !== Move.crouchSlide) {
      if (ran === Move.rollStart && this.ran === Move.crouchSlide)
        this.sidewaysRolls.push({ frame, facingDegrees: degreesOf(this.facing.x, this.facing.y), ...this.slide });
      this.slide = undefined;
    }
  }
}
