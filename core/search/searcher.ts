// What a game gives to the search, and what it is given.

import type { BasePlan, Frames, Shake } from "../plan/plan.ts";
import type { Goal } from "./goal.ts";

/** Lanes search side by side, one to a thread, and never hear of each other, so that an answer can be repeated. */
export interface Lane {
  index: number;
  count: number;
  seed: number;
}

/** Frames to add to a plan. They count from 0, as do their shakes. */
export interface Attempt<Input extends Frames = Frames> {
  frames: Input;
  shakes?: Shake[];
  /** Ranks attempts that miss, where the conditions' own values cannot: a platform's number says nothing of how near it is. */
  shortfall?: number;
  /** Sentences for the user. */
  notes?: string[];
  /** The fewest frames, or the most of the subject, that was seen with exact sticks. It tells what the pad costs. */
  exactBest?: number;
}

export interface Searcher<Plan extends BasePlan, Options> {
  /**
   * Each yield ends a step: a few milliseconds of work, which never depends on a clock. It gives the lane's best attempt
   * when that has changed, even one that misses. Every attempt is replayed, so a searcher's own score decides nothing.
   */
  search(plan: Plan, goal: Goal, options: Options, lane: Lane): Generator<Attempt<Plan["frames"]> | undefined, void>;
}

export interface GameSearch<Plan extends BasePlan, Options> {
  /** The subject whose words a goal's `moves` lists. */
  moveSubject: string;
  load(): Promise<Searcher<Plan, Options>>;
}
