// biome-ignore-all lint/style/noRestrictedImports: only a type comes from the emulator.
// What a job is given in the worker, and what it gives to the page.

import type { Fact } from "../../../core/plots.ts";
import type { SeriesSummary } from "../../../core/results/series/table.ts";
import type { Board, Progress } from "../../client/boards/board.ts";
import type { Check } from "../../client/doctor.ts";
import type { RunResult } from "../../client/run-plan.ts";
import type { Rig } from "../../virtual/rig.ts";

export interface Question {
  text: string;
  /** The buttons' labels. Each one's first letter is its key. */
  answers: string[];
}

/** What the page shows while a job runs. */
export interface Activity {
  progress?: Progress;
  note?: string;
  question?: Question;
}

export interface JobContext {
  board: Board;
  /** Present when the board is virtual. Its time races, unless a question is open or the job keeps it to the wall clock. */
  rig?: Rig;
  /** Aborted by the Stop button. */
  signal: AbortSignal;
  show(change: Activity): void;
  onProgress(progress: Progress): void;
  /** Undefined if the job is stopped, or `over` aborts, before the user answers. */
  ask(question: Question, over?: AbortSignal): Promise<string | undefined>;
}

/** What the page shows once a job is over. */
export interface JobResult {
  lines?: string[];
  facts?: Fact[];
  checks?: Check[];
  run?: { name: string; result: RunResult };
  /** A series' last word on the attempts that it has told of. */
  summary?: SeriesSummary;
  /** What pass-through recorded, as a plan. */
  recording?: string;
  error?: string;
}
