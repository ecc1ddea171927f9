// One lane of a search, and how the finds of all lanes are ranked.

import { FramestickError } from "../errors.ts";
import type { GameOptions, Plan } from "../games/index.ts";
import { gameOf, resolveSteering } from "../games/index.ts";
import type { GoalRequest } from "./goal.ts";
import { goalOf } from "./goal.ts";
import type { Assessment, SearchProblem } from "./replay.ts";
import { assess } from "./replay.ts";
import type { Attempt, Lane } from "./searcher.ts";

/** All that a lane needs, as plain data that can be sent to a thread. */
export interface SearchJob {
  plan: Plan;
  request: GoalRequest;
  options: GameOptions;
  /** For each lane. */
  steps: number;
}

export interface Find {
  attempt: Attempt;
  assessment: Assessment;
  lane: number;
  /** From 1. */
  step: number;
}

export function problemOf({ plan, request, options }: Omit<SearchJob, "steps">): SearchProblem {
  const game = gameOf(plan);
  if (!game.search) throw new FramestickError("a search needs a game to simulate, and this plan has none");
  const goal = goalOf(request, plan, game.planWords.subjects, game.search.moveSubject);
  return { plan: resolveSteering(plan, options), goal, options };
}

function rankOf({ attempt, assessment: { reached, shortfall, worstValue = 0 }, step, lane }: Find): number[] {
  // The step and the lane settle a tie, so that the order in which threads report does not.
  return [
    reached ? 0 : 1,
    reached ? 0 : (attempt.shortfall ?? shortfall),
    -worstValue,
    attempt.frames.length,
    step,
    lane,
  ];
}

export function isBetter(find: Find, than: Find | undefined): boolean {
  if (!than) return true;
  const [one, other] = [rankOf(find), rankOf(than)];
  const differs = one.findIndex((value, index) => value !== other[index]);
  return one[differs] < other[differs];
}

/** Yields after each step, with a find if the lane has bettered itself. */
export async function startLane(job: SearchJob, lane: Lane): Promise<Generator<Find | undefined, void>> {
  const problem = problemOf(job);
  const searcher = await gameOf(job.plan).search?.load();
  return (function* (): Generator<Find | undefined, void> {
    let best: Find | undefined;
    let step = 0;
    for (const attempt of searcher?.search(problem.plan, problem.goal, job.options, lane) ?? []) {
      step++;
      const fits = attempt && attempt.frames.length > 0 && attempt.frames.length <= problem.goal.maxFrames;
      const find = fits ? { attempt, assessment: assess(problem, attempt), lane: lane.index, step } : undefined;
      const isBest = find && isBetter(find, best);
      if (isBest) best = find;
      yield isBest ? find : undefined;
      if (step >= job.steps) return;
    }
  })();
}
