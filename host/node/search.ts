// A search on every core.

import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { FramestickError } from "../../core/errors.ts";
import type { Plan } from "../../core/games/index.ts";
import type { Find } from "../../core/search/lane.ts";
import type { SearchResult } from "../../core/search/result.ts";
import type { LaneRunner, SearchOptions } from "../client/search.ts";
import { localLane, MAX_THREADS, searchWith } from "../client/search.ts";
import { packageFile } from "./files.ts";

const runHere = localLane(setImmediate);

const runInThread: LaneRunner = (job, lane, onFind, stop) =>
  new Promise((resolve, reject) => {
    // The caller's own flags, such as a loader, would only slow the thread's start.
    const worker = new Worker(packageFile("dist", "search-worker.cjs"), { workerData: { job, lane }, execArgv: [] });
    const end = (): void => void worker.terminate();
    if (stop.aborted) end();
    stop.addEventListener("abort", end);
    worker.on("message", (find: Find) => onFind(find)).on("exit", () => resolve());
    // An error loses its class on the way, and keeps its name.
    worker.on("error", (error) =>
      reject(error.name === "FramestickError" ? new FramestickError(error.message) : error),
    );
  });

/** Extends a plan until a goal holds. The first lane runs on the calling thread, which needs no time to start. */
export function search(plan: Plan, options: SearchOptions): Promise<SearchResult> {
  const threads = options.threads ?? Math.min(MAX_THREADS, availableParallelism());
  return searchWith((job, lane, ...rest) => (lane.index === 0 ? runHere : runInThread)(job, lane, ...rest), plan, {
    ...options,
    threads,
  });
}
