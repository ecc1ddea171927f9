// The cost fields of one search. The first trusts Mario with every feat. Where that leads to a cliff which he cannot
// climb after all, later ones trust him less, and shun the places where he was stuck.

import type { Mario } from "../mario/mario.ts";
import type { Point } from "../surface.ts";
import { CostField, type Daring } from "./cost-field.ts";
import type { Target } from "./target.ts";
import { Voxels } from "./voxels.ts";

const BOLD: Daring = { jump: 500, feat: 850, kicksUpShafts: true };
/** Taken in turn. */
const AFTER_SETBACKS: readonly Daring[] = [
  { jump: 400, feat: 600, kicksUpShafts: false },
  { jump: 250, feat: 400, kicksUpShafts: false },
  BOLD,
];
const SETBACK_REACH = 600;
const MOST_SETBACKS = 255;

export class Atlas {
  /** Both are absent where the goal names no place, or the scene has no way to it. Then the straight line guides him. */
  first: CostField | undefined;
  latest: CostField | undefined;
  private readonly start: Point;
  private readonly voxels: Voxels;
  private readonly setbacks: Uint8Array;

  constructor(
    { x, y, z, probe }: Mario,
    private readonly target: Target,
    /** Lanes that begin at different turns try different ways. */
    private turn: number,
  ) {
    this.start = { x, y, z };
    this.voxels = new Voxels(probe, this.start);
    this.setbacks = new Uint8Array(this.voxels.bits.length);
  }

  *draw(): Generator<undefined, void> {
    if (!this.target.hasPlace) return;
    yield* this.voxels.build();
    this.first = this.latest = yield* this.fieldWith(BOLD);
  }

  *redraw(stuckAt: Point): Generator<undefined, void> {
    const { setbacks } = this;
    if (!this.first) return;
    this.voxels.around(stuckAt, SETBACK_REACH, (voxel) => {
      setbacks[voxel] = Math.min(MOST_SETBACKS, setbacks[voxel] + 1);
    });
    this.latest = yield* this.fieldWith({ ...AFTER_SETBACKS[this.turn++ % AFTER_SETBACKS.length], setbacks });
  }

  private *fieldWith(daring: Daring): Generator<undefined, CostField | undefined> {
    const field = new CostField(this.voxels);
    yield* field.build(this.target.costOfEndingIn(this.voxels), daring, this.start);
    return field.read() ? field : undefined;
  }
}
