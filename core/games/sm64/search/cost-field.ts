// How far each voxel is from the goal, by the ways that Mario can go: round walls, over gaps, up ledges and shafts.
// It is a fast marching from the goal outward. Costs are in units of level running.

import type { Point } from "../surface.ts";
import { MIDDLE, Voxel, type Voxels } from "./voxels.ts";

/** For each unit. */
const RISE_COST = 0.6;
const FALL_COST = 0.05;
const SWIM_COST = 1.7;
/** Each unit of flight uses up this much of a jump's height. */
const GLIDE_SLOPE = 0.3;
/** For each unit beyond an easy jump, and beyond a feat. Nothing is forbidden: he can often do more than voxels tell. */
const FEAT_COST = 1.5;
const OVERREACH_COST = 100;
/** For each unit of the way through where a search has been stuck, each time that it was. */
const SETBACK_COST = 6;
/** Up a shaft by wall kicks, and across it meanwhile, which he must do anyway. */
const KICKING_COST = 1.8;
const CROSSING_COST = 0.15;
/** In the air, he can still gain this much by a kick, a dive or a ledge grab. Each further unit makes a fall likelier. */
const AIR_RESERVE = 200;
const SURE_SHORTAGE = 300;
const MOST_FALL_CHANCE = 0.5;
const MOST_FALL_COST = 3000;
const DETOUR = 5000;
const VOXELS_A_STEP = 16_000;

/** What he is trusted to do. */
export interface Daring {
  /** The height that an easy jump gains, with a ledge grab at its end, and that a feat such as a triple jump does. */
  jump: number;
  feat: number;
  kicksUpShafts: boolean;
  /** For each voxel, how often a search has been stuck near it. */
  setbacks?: Uint8Array;
}

/** A binary heap of voxels, the cheapest first. */
class Frontier {
  private readonly voxels: number[] = [];
  private readonly costs: number[] = [];

  get isEmpty(): boolean {
    return this.voxels.length === 0;
  }

  get leastCost(): number {
    return this.costs[0];
  }

  add(voxel: number, cost: number): void {
    const { voxels, costs } = this;
    let at = voxels.length;
    for (let parent = (at - 1) >> 1; at > 0 && costs[parent] > cost; at = parent, parent = (at - 1) >> 1) {
      voxels[at] = voxels[parent];
      costs[at] = costs[parent];
    }
    voxels[at] = voxel;
    costs[at] = cost;
  }

  take(): number {
    const { voxels, costs } = this;
    const first = voxels[0];
    const last = voxels.length - 1;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && costs[child + 1] < costs[child]) child++;
      if (costs[child] >= costs[last]) break;
      voxels[at] = voxels[child];
      costs[at] = costs[child];
    }
    voxels[at] = voxels[last];
    costs[at] = costs[last];
    voxels.pop();
    costs.pop();
    return first;
  }
}

export class CostField {
  /** What `read` last found: the cost, and by how much it grows along each axis. */
  cost = NaN;
  slopeX = NaN;
  slopeY = NaN;
  slopeZ = NaN;
  /** Set before `read`: where his feet are, and how far he will drift if nothing stops him. */
  x = NaN;
  y = NaN;
  z = NaN;
  driftX = 0;
  driftY = 0;
  driftZ = 0;
  private readonly costs: Float32Array;

  constructor(readonly voxels: Voxels) {
    this.costs = new Float32Array(voxels.bits.length).fill(Infinity);
  }

  /** `goalCost` is infinite for a voxel that is not at the goal. Yields after each slice of the work. */
  *build(goalCost: (voxel: number) => number, daring: Daring, start: Point): Generator<undefined, void> {
    const { costs } = this;
    const { bits, strides, size } = this.voxels;
    /** The height that he must have in hand at each voxel, to get to his next footing on the cheapest way. */
    const needs = new Float32Array(costs.length);
    /** How far above each voxel that footing is. */
    const climbs = new Float32Array(costs.length);
    const isSettled = new Uint8Array(costs.length);
    const frontier = new Frontier();

    /** The cost of a voxel's cheaper settled neighbour along an axis. */
    function cheaperBeside(voxel: number, axis: number): number {
      const before = voxel - strides[axis];
      const after = voxel + strides[axis];
      return Math.min(
        isSettled[before] && !(bits[before] & (1 << axis)) ? costs[before] : Infinity,
        isSettled[after] && !(bits[voxel] & (1 << axis)) ? costs[after] : Infinity,
      );
    }

    /** Offers `from` the way through its settled neighbour `to`. */
    function relax(from: number, to: number, axis: number): void {
      const own = bits[from];
      if (isSettled[from] || !(own & Voxel.open) || bits[Math.min(from, to)] & (1 << axis)) return;
      const inWater = (own & Voxel.water) !== 0;
      const rise = axis !== 1 ? GLIDE_SLOPE : to > from ? 1 : -1;
      const inShaft = daring.kicksUpShafts && (own & Voxel.shaft) !== 0;
      const need = Math.max(0, needs[to] + rise * size);
      let step = size * (inWater ? SWIM_COST : axis !== 1 ? 1 : rise > 0 ? RISE_COST : FALL_COST);
      const beyond = (height: number): number => Math.max(0, need - Math.max(height, needs[to]));
      const kicks = inShaft && !inWater && climbs[to] > AIR_RESERVE;
      if (kicks) step = size * (axis !== 1 ? CROSSING_COST : rise > 0 ? KICKING_COST : FALL_COST);
      else if (!inWater) step += beyond(daring.jump) * FEAT_COST;
      if (!inWater && !(kicks && axis === 1)) step += beyond(daring.feat) * OVERREACH_COST;
      if (daring.setbacks && !(own & Voxel.footing && bits[to] & Voxel.footing))
        step += size * SETBACK_COST * daring.setbacks[from];
      let cost = costs[to] + step;
      if (inWater || axis !== 1) {
        // With settled neighbours on other axes too, the way runs between them. Only a swimmer is as free up and down.
        const level = axis === 1 ? cheaperBeside(from, 0) : cheaperBeside(from, 2 - axis);
        const third = inWater ? cheaperBeside(from, axis === 1 ? 2 : 1) : Infinity;
        const nearer = Math.min(level, third) - costs[to];
        const further = Math.max(level, third) - costs[to];
        if (Math.abs(nearer) < step) cost = costs[to] + (nearer + Math.sqrt(2 * step * step - nearer * nearer)) / 2;
        const sum = nearer + further;
        const root = sum * sum - 3 * (nearer * nearer + further * further - step * step);
        if (costs[to] + further < cost && root > 0) cost = costs[to] + Math.max(0, (sum + Math.sqrt(root)) / 3);
      }
      if (cost >= costs[from]) return;
      costs[from] = cost;
      const rests = (own & (Voxel.footing | Voxel.water)) !== 0;
      needs[from] = rests ? 0 : kicks && rise === 1 ? needs[to] : need;
      climbs[from] = rests ? 0 : Math.max(0, climbs[to] + (axis === 1 ? rise * size : 0));
      frontier.add(from, cost);
    }

    for (let voxel = 0; voxel < costs.length; voxel++) {
      if (bits[voxel] & Voxel.open) costs[voxel] = goalCost(voxel);
      if (costs[voxel] < Infinity) frontier.add(voxel, costs[voxel]);
      if (voxel % (4 * VOXELS_A_STEP) === 0) yield;
    }
    const settleSome = (): void => {
      for (let count = 0; count < VOXELS_A_STEP && !frontier.isEmpty; count++) {
        const voxel = frontier.take();
        if (isSettled[voxel]) continue;
        isSettled[voxel] = 1;
        for (let axis = 0; axis < 3; axis++) {
          relax(voxel - strides[axis], voxel, axis);
          relax(voxel + strides[axis], voxel, axis);
        }
      }
    };
    // What is much further from the goal than the start is, he need never know.
    Object.assign(this, start);
    while (!frontier.isEmpty && !(this.read() && frontier.leastCost > this.cost + DETOUR)) {
      settleSome();
      yield;
    }
    this.chargeShortages(needs);
  }

  /** A way through the air counts on a jump that he may not have. At worst, he lands and starts again. */
  private chargeShortages(needs: Float32Array): void {
    const { costs } = this;
    const { bits } = this.voxels;
    for (let voxel = 1, landing = Infinity; voxel < costs.length; voxel++) {
      const cost = costs[voxel];
      if (bits[voxel - 1] & Voxel.partedY || !(bits[voxel - 1] & Voxel.open) || bits[voxel] & Voxel.water)
        landing = bits[voxel] & (Voxel.footing | Voxel.water) ? cost : Infinity;
      const shortage = Math.min(1, (needs[voxel] - AIR_RESERVE) / SURE_SHORTAGE);
      if (shortage > 0 && landing > cost)
        costs[voxel] += MOST_FALL_CHANCE * shortage * Math.min(landing - cost, MOST_FALL_COST);
    }
  }

  /** Returns false where no way to the goal is known. */
  read(): boolean {
    const { costs } = this;
    const { bits, origin, counts, strides, size } = this.voxels;
    let x = (this.x - origin[0]) / size;
    let y = Math.min((this.y + MIDDLE - origin[1]) / size, counts[1] - 2);
    let z = (this.z - origin[2]) / size;
    if (!(x > 0 && y > 0.5 && z > 0 && x < counts[0] - 1 && z < counts[2] - 1)) return false;
    let voxel = ((x + 0.5) | 0) * strides[0] + ((y + 0.5) | 0) + ((z + 0.5) | 0) * strides[2];
    if (costs[voxel] === Infinity) voxel = this.dearestCorner((x | 0) * strides[0] + (y | 0) + (z | 0) * strides[2]);
    if (voxel < 0) return false;
    const i = (voxel / strides[0]) | 0;
    const k = ((voxel - i * strides[0]) / strides[2]) | 0;
    const j = voxel - i * strides[0] - k * strides[2];
    x += this.driftX / size - i;
    y += this.driftY / size - j;
    z += this.driftZ / size - k;
    for (;;) {
      const alongX = this.isFree(voxel, 0, x) ? Math.abs(x) : 0;
      const alongY = this.isFree(voxel, 1, y) ? Math.abs(y) : 0;
      const alongZ = this.isFree(voxel, 2, z) ? Math.abs(z) : 0;
      const furthest = Math.max(alongX, alongY, alongZ);
      if (furthest === 0) break;
      const way = (furthest === alongX ? x : furthest === alongY ? y : z) > 0 ? 1 : -1;
      voxel += way * strides[furthest === alongX ? 0 : furthest === alongY ? 1 : 2];
      if (furthest === alongX) x -= way;
      else if (furthest === alongY) y -= way;
      else z -= way;
    }

    let cost = costs[voxel];
    for (let axis = 0; axis < 3; axis++) {
      const stride = strides[axis];
      const offset = Math.max(-0.5, Math.min(axis === 0 ? x : axis === 1 ? y : z, 0.5));
      const ahead = bits[voxel] & (1 << axis) ? Infinity : costs[voxel + stride] - costs[voxel];
      const behind = bits[voxel - stride] & (1 << axis) ? Infinity : costs[voxel - stride] - costs[voxel];
      const downhill = Math.min(ahead, behind) >= 0 ? 0 : ahead < behind ? ahead : -behind;
      const toward = offset > 0 ? ahead : behind;
      cost += toward < Infinity ? toward * Math.abs(offset) : downhill * offset;
      if (axis === 0) this.slopeX = downhill / size;
      else if (axis === 1) this.slopeY = downhill / size;
      else this.slopeZ = downhill / size;
    }
    this.cost = cost;
    return true;
  }

  /**
   * A voxel's centre can lie in a wall or under a slope while he does not. Then one of the eight round him serves, or
   * failing that one of the four above those. A cheap one may be beyond the wall. Gives -1 if none has a cost.
   */
  private dearestCorner(first: number): number {
    const { costs } = this;
    const { strides } = this.voxels;
    let dearest = -1;
    for (let corner = 0; corner < 8 || (corner < 12 && dearest < 0); corner++) {
      const voxel = first + (corner & 1) * strides[0] + ((corner >> 1) & 1) * strides[2] + (corner >> 2);
      if (costs[voxel] < Infinity && (dearest < 0 || costs[voxel] > costs[dearest])) dearest = voxel;
    }
    return dearest;
  }

  /** Whether an offset, in voxels, leads into a neighbour that he can get to. */
  private isFree(voxel: number, axis: number, offset: number): boolean {
    if (!(Math.abs(offset) > 0.5)) return false;
    const { bits, strides } = this.voxels;
    const neighbour = offset > 0 ? voxel + strides[axis] : voxel - strides[axis];
    return !(bits[Math.min(voxel, neighbour)] & (1 << axis)) && this.costs[neighbour] < Infinity;
  }
}
