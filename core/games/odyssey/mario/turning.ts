// `PlayerActionTurnControl` [G, R], which turns him toward the stick on foot and in the air.
import type { Controls } from "./controls.ts";
import { clamp, Geometry, Vector } from "./vector.ts";

/** Angles and rates are in degrees and degrees a frame; ramps and the brake in frames. */
export interface TurnStyle {
  /** A smaller gap to the stick is left to close by itself. */
  least: number;
  /** The dot products of his facing and the stick at that gap, and at the one from which he turns fast. */
  leastDot: number;
  fastDot: number;
  limit: number;
  fastLimit: number;
  ramp: number;
  fastRamp: number;
  brake: number;
  /** He turns even to a stick that is pulled straight back. */
  forced: boolean;
}

/** A gap of exactly these degrees has this dot product or less, however it rounds. */
export function dotAt(degrees: number): number {
  return Math.cos(degrees * Geometry.radiansPerDegree) + 1e-14;
}

enum Stick {
  /** The dot product at 70 degrees. A larger change is a flick, and no part of a rotation. */
  flick = 0.34202,
  changesKept = 5,
  /** Average changes, in degrees. */
  still = 1,
  swinging = 10,
  swingingStep = 3,
  /** The sine within which the stick is straight behind him. */
  behind = 0.01,
  fullRateTilt = 0.8,
  leastRateShare = 0.25,
}

function sideOf(from: Vector, to: Vector): number {
  const sine = from.cross(to);
  return sine >= Geometry.tiny ? 1 : sine <= -Geometry.tiny ? -1 : 0;
}

export class Turning {
  /** Degrees a frame. It adds up in float32, since whether it reaches its goal exactly decides the next frame. */
  rate = -0;
  /** The stick was pulled back against his facing, and not rotated there. */
  reversal = false;
  /** 1 for counter-clockwise, -1 for clockwise, 0 for none. */
  private side = 0;
  /** The stick's direction on the frame before; zero for none. */
  private readonly previous = new Vector();
  /** The sizes of the stick's latest changes, newest first. */
  private change1 = -0;
  private change2 = -0;
  private change3 = -0;
  private change4 = -0;
  private change5 = -0;

  reset(): void {
    this.rate = 0;
    this.forgetStick();
  }

  update(facing: Vector, controls: Controls, style: TurnStyle): void {
    const { direction } = controls;
    if (!controls.held) {
      this.reversal = false;
      this.forgetStick();
      this.rate = Math.max(0, Math.fround(this.rate - Math.fround(style.limit / style.brake)));
      return;
    }
    const { previous } = this;
    const isSteady = previous.x === direction.x && previous.y === direction.y;
    const along = previous.dot(direction);
    const sine = previous.cross(direction);
    // A flick's size is beyond every limit below.
    let change = 180;
    if (along < Stick.flick) this.change1 = this.change2 = this.change3 = this.change4 = this.change5 = 0;
    else {
      change = isSteady ? 0 : Math.atan(Math.abs(sine) / along) / Geometry.radiansPerDegree;
      this.change5 = this.change4;
      this.change4 = this.change3;
      this.change3 = this.change2;
      this.change2 = this.change1;
      this.change1 = change;
    }
    const average = (this.change1 + this.change2 + this.change3 + this.change4 + this.change5) / Stick.changesKept;
    this.reversal = facing.opposes(direction) && average <= Stick.still;
    if (this.reversal && !style.forced) {
      this.rate = 0;
      return;
    }

    const stickSide = sideOf(previous, direction);
    const shortSide = sideOf(facing, direction);
    let swings = false;
    let keepsSide = false;
    if (this.side !== 0 && stickSide !== this.side) {
      this.rate = Math.max(0, Math.fround(this.rate - change));
      keepsSide = change < style.least;
    } else if (this.side !== 0 && shortSide === -this.side) {
      swings = average > Stick.swinging || change > Stick.swingingStep;
      keepsSide = !swings;
    }
    previous.copy(direction);
    this.turn(facing, controls, style, swings, stickSide, keepsSide);
  }

  private turn(
    facing: Vector,
    controls: Controls,
    style: TurnStyle,
    swings: boolean,
    stickSide: number,
    keepsSide: boolean,
  ): void {
    const { direction } = controls;
    const shortSide = sideOf(facing, direction);
    const ahead = facing.dot(direction);
    const share = clamp(controls.tilt / Stick.fullRateTilt, Stick.leastRateShare, 1);
    const isFast = ahead <= style.fastDot;
    const goal = Math.fround(isFast ? style.fastLimit : style.limit * share);
    let { rate } = this;
    if (ahead > style.leastDot) rate -= Math.fround(style.limit / style.brake);
    else if (rate < goal) rate = Math.min(goal, rate + Math.fround(goal / (isFast ? style.fastRamp : style.ramp)));
    else if (!isFast) rate -= Math.fround(style.fastLimit / style.brake);
    rate = Math.max(0, Math.fround(rate));
    this.rate = rate;

    const goesRound = swings || (ahead < 0 && Math.abs(facing.cross(direction)) <= Stick.behind);
    const side = goesRound ? stickSide || -1 : shortSide;
    if (goesRound || !keepsSide || side === 0) this.side = side;
    if (side === 0) return;
    const cosine = Math.cos(rate * Geometry.radiansPerDegree);
    if (!goesRound && ahead >= cosine) facing.copy(direction);
    else facing.setParts(facing, cosine, side * Math.sqrt(1 - cosine * cosine));
  }

  /** The next direction is then a flick, which forgets the changes. */
  private forgetStick(): void {
    this.side = 0;
    this.previous.clear();
  }

  copy(other: Turning): void {
    this.rate = other.rate;
    this.reversal = other.reversal;
    this.side = other.side;
    this.previous.copy(other.previous);
    this.change1 = other.change1;
    this.change2 = other.change2;
    this.change3 = other.change3;
    this.change4 = other.change4;
    this.change5 = other.change5;
  }
}
