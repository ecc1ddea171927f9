// Guesses how many frames Mario still needs, and which way he should go.

import { HALF_TURN, yawOf } from "../arithmetic.ts";
import { isAirborne, isSwimming } from "../mario/action.ts";
import { LEAST_SWIM_STRENGTH, type Mario } from "../mario/mario.ts";
import type { CostField } from "./cost-field.ts";
import { type Target, USUAL_SPEED } from "./target.ts";

/** How the guess weighs its parts. No one weighting suits every goal, so each pass of a search draws its own. */
export interface Weights {
  /** The frames for which he is taken to keep his velocity. */
  momentum: number;
  /** The share of a jump's coming height that counts already. */
  rise: number;
  /** The frames for which a swimmer is taken to keep his. */
  heading: number;
  /** The frames that each unit of speed is worth, whichever way it points: a wall or a turn may yet make use of it. */
  pace: number;
  /** Of the conditions other than position, and of the subject to maximize. */
  conditions: number;
  value: number;
}

const GRAVITY = 4;
/** The frames of a fall that count already. */
const FALL_FRAMES = 2;
/** Added where the field knows no way, so that any known way is better. */
const LOST_COST = 100_000;
/** The share of his speed that each well-timed stroke is worth later. */
const STROKE_WORTH = 0.04;

/** More speed than this is worth only what it closes, and so is any speed within this of the goal. */
const TOP_SPEED = 50;
const PACE_REACH = 500;

const CLOSE = 48;

export class Guide {
  /** What `estimate` last found. The way is a vector of any length. */
  frames = NaN;
  /** How many times finer than usual his position matters. */
  closeness = 1;
  wayX = NaN;
  wayY = NaN;
  wayZ = NaN;
  private cost = NaN;

  constructor(
    private readonly target: Target,
    private readonly field: CostField | undefined,
  ) {}

  /** The yaw in which to go, or that of his motion where none is better. */
  yawFor(mario: Mario): number {
    this.findWay(mario, 0, 0);
    if (this.wayX !== 0 || this.wayZ !== 0) return yawOf(this.wayZ, this.wayX) & 0xffff;
    return mario.speed < 0 ? mario.yaw ^ HALF_TURN : mario.yaw;
  }

  /** After the target has measured him. */
  estimate(mario: Mario, weights: Weights): void {
    const { target } = this;
    const { momentum } = weights;
    this.findWay(mario, weights.rise, 0);
    const { wayX, wayZ, cost } = this;
    const closing = (mario.velX * wayX + mario.velZ * wayZ) / Math.max(1, Math.sqrt(wayX * wayX + wayZ * wayZ));
    const coasted = closing * momentum;
    let travel = cost <= 0 ? 0 : coasted >= cost ? cost / closing : momentum + (cost - coasted) / USUAL_SPEED;
    if (isSwimming(mario.action)) {
      // A swimmer turns so slowly that where he is heading matters as much as where he is.
      const frames = Math.min(weights.heading, cost / USUAL_SPEED);
      this.findWay(mario, 0, frames);
      const strokes = STROKE_WORTH * (mario.swimStrength - LEAST_SWIM_STRENGTH);
      travel = (frames * (1 - strokes) + (cost + this.cost) / USUAL_SPEED) / 2;
    }
    travel -= weights.pace * Math.min(Math.abs(mario.speed), TOP_SPEED) * Math.min(1, cost / PACE_REACH);
    // The last few units take as much care as a long way does.
    travel += Math.log2(1 + Math.min(Math.max(0, cost), CLOSE));
    this.closeness = cost > CLOSE || cost <= 0 ? 1 : cost > CLOSE / 8 ? 4 : 32;
    // The other conditions can mostly be met on the way, so they count little until he is near.
    const others = weights.conditions * target.frames;
    this.frames = travel <= 0 ? travel + others : Math.sqrt(travel * travel + others * others);
    const { maximized } = target;
    if (maximized !== undefined) this.frames -= (weights.value * (maximized.value || 0)) / maximized.rate;
  }

  private findWay(mario: Mario, rise: number, frames: number): void {
    const { field } = this;
    const { low, high } = this.target;
    const { x, y, z, velY } = mario;
    const lift = !isAirborne(mario.action) ? 0 : rise * velY * (velY > 0 ? velY / (2 * GRAVITY) : FALL_FRAMES);
    const driftX = frames * mario.velX;
    const driftY = isSwimming(mario.action) ? frames * velY : lift;
    const driftZ = frames * mario.velZ;
    const toX = Math.max(low[0] - x - driftX, 0) + Math.min(high[0] - x - driftX, 0);
    const toY = Math.max(low[1] - y - Math.max(0, driftY), 0) + Math.min(high[1] - y - Math.min(0, driftY), 0);
    const toZ = Math.max(low[2] - z - driftZ, 0) + Math.min(high[2] - z - driftZ, 0);
    const straight = Math.sqrt(toX * toX + (toY * toY) / 4 + toZ * toZ);
    this.cost = straight;
    this.wayX = toX / (straight || 1);
    this.wayY = toY / (2 * straight || 1);
    this.wayZ = toZ / (straight || 1);
    if (field === undefined) return;
    field.x = x;
    field.y = y;
    field.z = z;
    field.driftX = driftX;
    field.driftY = driftY;
    field.driftZ = driftZ;
    if (!field.read()) this.cost += LOST_COST;
    // Within a voxel of the goal, the straight line is the more exact.
    else if (field.cost > Math.max(straight, field.voxels.size)) {
      this.cost = field.cost;
      this.wayX = -field.slopeX;
      this.wayY = -field.slopeY;
      this.wayZ = -field.slopeZ;
    }
  }
}
