import type { Plan } from "../../core/games/index.ts";
import type { Problem, ProblemKind } from "../../core/verify/findings.ts";
import type { Board } from "./boards/board.ts";
import { type RunOptions, type RunResult, runPlan } from "./run-plan.ts";

/** Neutral frames before each press, so that a menu sees two presses of one button as two. */
const GAP_FRAMES = 12;
/** A press by hand has only to arrive. */
const HARMLESS: readonly ProblemKind[] = ["poll-rate", "late", "pad"];

/** Plays input for a menu, which need not be frame-exact. `problem` is why it did not arrive. */
export async function press(plan: Plan, board: Board, options: RunOptions): Promise<RunResult & { problem?: Problem }> {
  const result = await runPlan(plan, board, { ...options, vsync: false, leadInFrames: GAP_FRAMES });
  return { ...result, problem: result.problems.find(({ kind }) => !HARMLESS.includes(kind)) };
}
