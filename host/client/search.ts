// Runs a search's lanes until its time or its steps are spent, and keeps the best find.

import { consoleOf } from "../../core/consoles/index.ts";
import { FramestickError } from "../../core/errors.ts";
import type { GameOptions, Plan } from "../../core/games/index.ts";
import { gameOf } from "../../core/games/index.ts";
import { isWholeIn } from "../../core/numbers.ts";
import { neutralSwitchFrames } from "../../core/plan/frames.ts";
import { switchPlan } from "../../core/plan/plan.ts";
import type { GoalRequest } from "../../core/search/goal.ts";
import type { Find, SearchJob } from "../../core/search/lane.ts";
import { isBetter, problemOf, startLane } from "../../core/search/lane.ts";
import type { SearchProblem } from "../../core/search/replay.ts";
import { assess } from "../../core/search/replay.ts";
import type { BestSoFar, SearchResult } from "../../core/search/result.ts";
import { resultOf } from "../../core/search/result.ts";
import type { Lane } from "../../core/search/searcher.ts";

export type SearchOptions = GoalRequest &
  GameOptions & {
    /** Default: 10, or no limit if `steps` is given. */
    seconds?: number;
    /** The work of each thread. With the same seed and threads, it gives the same answer. */
    steps?: number;
    /** Default: 1. */
    seed?: number;
    /** Default: one for each core in Node, and one elsewhere. */
    threads?: number;
    /** Ends the search with its best so far. */
    signal?: AbortSignal;
    /** Called a few times a second. */
    onProgress?: (progress: SearchProgress) => void;
  };

export interface SearchProgress {
  seconds: number;
  best?: BestSoFar;
}

/** Runs a lane to its end, or until `stop` aborts. */
export type LaneRunner = (job: SearchJob, lane: Lane, onFind: (find: Find) => void, stop: AbortSignal) => Promise<void>;

const DEFAULT_SECONDS = 10;
export const MAX_SEARCH_SECONDS = 86_400;
export const MAX_THREADS = 256;
const PROGRESS_MS = 200;
/** The longest that a lane keeps timers, signals and other threads' finds waiting. */
const SLICE_MS = 25;

/** Runs a lane on this thread. `pause` lets other work in. */
export function localLane(pause: () => Promise<unknown>): LaneRunner {
  return async (job, lane, onFind, stop) => {
    let pauseAt = performance.now() + SLICE_MS;
    for (const find of await startLane(job, lane)) {
      if (find) onFind(find);
      if (performance.now() < pauseAt) continue;
      await pause();
      if (stop.aborted) return;
      pauseAt = performance.now() + SLICE_MS;
    }
  };
}

/** For a browser, which has no `setImmediate`. */
export const timerLane: LaneRunner = localLane(() => new Promise((resolve) => setTimeout(resolve)));

function checkLimits({ seconds = 1, steps = 1, seed = 1, threads = 1 }: SearchOptions): void {
  if (!(seconds > 0 && seconds <= MAX_SEARCH_SECONDS))
    throw new FramestickError(`a search takes more than 0 seconds and at most ${MAX_SEARCH_SECONDS}, not ${seconds}`);
  if (!isWholeIn(steps, 1, Infinity) || !Number.isInteger(seed) || !isWholeIn(threads, 1, MAX_THREADS))
    throw new FramestickError(
      `steps, seed and threads are whole numbers, with at least one step and 1 to ${MAX_THREADS} threads`,
    );
}

/** A plan that already ends at the goal needs no frame, and none could do better. */
function emptyFind(problem: SearchProblem): Find | undefined {
  const { plan, goal } = problem;
  if (plan.frames.length === 0 || goal.maximize || goal.moves) return undefined;
  const attempt = consoleOf(plan).narrow(switchPlan(neutralSwitchFrames(0)));
  const assessment = assess(problem, attempt);
  return assessment.reached ? { attempt, assessment, lane: 0, step: 1 } : undefined;
}

export async function searchWith(runLane: LaneRunner, plan: Plan, given: SearchOptions): Promise<SearchResult> {
  checkLimits(given);
  const { goal, maximize, moves, pad, exact, shakes, maxFrames, seed = 1, threads = 1, signal, onProgress } = given;
  const { steps = Infinity, seconds = steps === Infinity ? DEFAULT_SECONDS : MAX_SEARCH_SECONDS } = given;
  const { optionNames } = gameOf(plan);
  const options = Object.fromEntries(Object.entries(given).filter(([name]) => optionNames.includes(name)));
  const job = { plan, request: { goal, maximize, moves, pad, exact, shakes, maxFrames }, options, steps };
  const problem = problemOf(job);
  let best = emptyFind(problem);
  if (best) return resultOf(problem, best, seed, threads);

  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  const startedMs = performance.now();
  const report = (): void =>
    onProgress?.({
      seconds: (performance.now() - startedMs) / 1000,
      best: best && { ...best.assessment, maximize: problem.goal.maximize, frames: best.attempt.frames.length },
    });
  const [deadline, ticker] = [setTimeout(stop, 1000 * seconds), setInterval(report, PROGRESS_MS)];
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  const onFind = (find: Find): void => {
    if (isBetter(find, best)) best = find;
  };
  try {
    // The first lane starts last, since it may be the one that keeps this thread busy.
    const lanes = Array.from({ length: threads }, (_, index) => ({ index, count: threads, seed })).reverse();
    await Promise.all(lanes.map((lane) => runLane(job, lane, onFind, stopper.signal)));
  } finally {
    stop();
    clearTimeout(deadline);
    clearInterval(ticker);
    signal?.removeEventListener("abort", stop);
  }
  if (!best) throw new FramestickError("the search ended before it had tried anything. Give it more time");
  return resultOf(problem, best, seed, threads);
}

/** Extends a plan until a goal holds. Its lanes take turns on the calling thread. */
export function search(plan: Plan, options: SearchOptions): Promise<SearchResult> {
  return searchWith(timerLane, plan, options);
}
