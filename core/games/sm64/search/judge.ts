// Looks at every frame that a search tries: whether it may be gone on from, and whether it is the best ending so far.

import { type Goal, WRONG_MOVES } from "../../../search/goal.ts";
import { Sm64Flag } from "../events.ts";
import { Action, isDying, type Sm64Action } from "../mario/action.ts";
import type { World } from "../world.ts";
import type { Target } from "./target.ts";

/** A state's stage is its place in the goal's moves, or one of these. */
export const NO_MOVE_YET = -1;
export const DEAD_END = -2;

/** The miss of a condition that fails only on its very edge. */
const LEAST_MISS = 1e-6;

export class Judge {
  /** The inputs of the best ending. */
  best: Int32Array | undefined;
  /** Whether the frame last considered ends better. If so, its inputs must be given to `keep`. */
  isRecord = false;
  private miss = Infinity;
  private value = -Infinity;
  private readonly moves: Action[] | undefined;
  /** He may finish this before the goal's moves. */
  private readonly firstAction: Action;

  constructor(
    private readonly world: World,
    private readonly goal: Goal,
    private readonly target: Target,
  ) {
    this.moves = goal.moves?.map((move) => Action[move as Sm64Action]);
    this.firstAction = world.mario.action;
  }

  get isReached(): boolean {
    return this.miss === 0;
  }

  /** No longer route can be a better one. */
  get usefulFrames(): number {
    return this.best && this.isReached && !this.goal.maximize ? this.best.length - 1 : this.goal.maxFrames;
  }

  /** After a frame has been run from a state at a stage, as the last of so many. Gives the new stage. */
  consider(before: number, frames: number): number {
    const { world, target, moves } = this;
    const { mario, stop } = world;
    const { action } = mario;
    this.isRecord = false;
    if (stop !== undefined) {
      // Nothing else is known of a frame that was not finished.
      const { conditions, maximize } = this.goal;
      if (stop.kind === "crash" && target.wantsCrash && conditions.length === 1 && !maximize && !moves)
        this.offer(0, 0, frames);
      return DEAD_END;
    }
    const crashes = (mario.probe.flags & Sm64Flag.crash) !== 0;
    if ((crashes && !target.wantsCrash) || (isDying(action) && !target.namesAction)) return DEAD_END;
    let stage = before;
    target.measure(mario);
    let { miss } = target;
    if (moves !== undefined) {
      stage = moves.indexOf(action, Math.max(0, before));
      if (stage < 0) stage = before === NO_MOVE_YET && action === this.firstAction ? NO_MOVE_YET : DEAD_END;
      if (stage < 0 || action !== moves[moves.length - 1]) miss += WRONG_MOVES;
    }
    const value = target.maximized?.value ?? 0;
    // Nothing follows a crash, an object or a warp. Only the goal itself may lie there.
    const isEnd = crashes || mario.isOverWarp || world.met !== undefined;
    if (miss <= this.miss && (miss === 0 || !isEnd)) this.offer(miss, Number.isNaN(value) ? -Infinity : value, frames);
    return isEnd ? DEAD_END : stage;
  }

  keep(inputs: Int32Array): void {
    this.best = inputs;
  }

  private offer(seeming: number, value: number, frames: number): void {
    const beats = (miss: number): boolean =>
      miss !== this.miss
        ? miss < this.miss
        : value !== this.value
          ? value > this.value
          : frames < (this.best?.length ?? 0);
    if (!beats(seeming)) return;
    const miss = seeming === 0 && !this.world.stop && !this.target.holds ? LEAST_MISS : seeming;
    this.isRecord = beats(miss);
    if (this.isRecord) [this.miss, this.value] = [miss, value];
  }
}
