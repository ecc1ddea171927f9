// What a search found, for programs and in words.

import type { Plan } from "../games/index.ts";
import { unknownWaitLines } from "../plan/waits.ts";
import { counted, decimal, frameRange, paragraphs, table } from "../wording.ts";
import type { Find } from "./lane.ts";
import type { Miss, SearchProblem } from "./replay.ts";
import { extended } from "./replay.ts";
import type { PressWindow } from "./windows.ts";
import { MAX_SHIFT, pressWindows } from "./windows.ts";

export interface SearchResult {
  /** Whether the goal holds. If not, this is the closest attempt. */
  reached: boolean;
  /** The plan with the frames added. */
  plan: Plan;
  /** How many were added. */
  frames: number;
  maximize?: string;
  /** Of the subject to maximize: with exact sticks, and the least under any of `profiles`. */
  value?: number;
  worstValue?: number;
  /** The stick profiles under which it was replayed too. */
  profiles: string[];
  /** The fewest frames, or the most of the subject, that was seen with exact sticks. */
  exactBest?: number;
  misses: Miss[];
  presses: PressWindow[];
  notes: string[];
  /** With these, a search gives this answer again, or a better one that a slower thread had not yet come to. */
  repeat: { seed: number; steps: number; threads: number };
}

export function resultOf(
  problem: SearchProblem,
  { attempt, assessment, step }: Find,
  seed: number,
  threads: number,
): SearchResult {
  const { reached, value, worstValue, misses } = assessment;
  const { maximize, profiles } = problem.goal;
  const { length } = attempt.frames;
  return {
    reached,
    plan: extended(problem.plan, attempt),
    frames: length,
    maximize,
    value,
    worstValue,
    profiles: profiles.map(({ name }) => name),
    exactBest: attempt.exactBest,
    misses,
    presses: reached && length > 0 ? pressWindows(problem, attempt) : [],
    notes: [...(attempt.notes ?? []), ...unknownWaitLines(problem.plan)],
    repeat: { seed, steps: step, threads },
  };
}

function missText({ condition, actual, by, profile }: Miss): string {
  const under = profile ? ` under the ${profile} stick profile` : "";
  if (actual === undefined) return `the model cannot tell whether it has ${condition}${under}`;
  if (typeof actual === "boolean") return `it misses ${condition}${under}`;
  const found = typeof actual === "number" ? decimal(actual) : actual;
  return `it misses ${condition}${by === undefined ? "" : ` by ${decimal(by)}`}${under}, with ${found}`;
}

export type BestSoFar = Pick<SearchResult, "reached" | "frames" | "maximize" | "value" | "misses">;

/** A clause, for progress and for the result. */
export function bestText({ reached, frames, maximize, value, misses }: BestSoFar): string {
  const length = counted(frames, "frame");
  if (!reached) return `${length}, and ${misses.map(missText).join("; ")}`;
  return value === undefined ? length : `${maximize} ${decimal(value)}, in ${length}`;
}

function padText({ profiles, frames, value, worstValue, exactBest, maximize }: SearchResult): string[] {
  if (profiles.length === 0) return [];
  const least = worstValue === undefined ? "" : `, with a ${maximize} of at least ${decimal(worstValue)}`;
  const holds = `It works under the stick profiles ${profiles.join(", ")}${least}.`;
  if (exactBest === undefined) return [holds];
  const cost = worstValue === undefined ? frames - exactBest : Math.max(exactBest, value ?? exactBest) - worstValue;
  const amount = worstValue === undefined ? counted(cost, "frame") : decimal(cost);
  return [`${holds} That costs ${cost > 0 ? amount : "nothing"}, against the best that was seen with exact sticks.`];
}

function pressTable(presses: readonly PressWindow[]): string {
  const rows = presses.map(({ input, frame, earliest, latest }) => {
    const isOpen = frame - earliest === MAX_SHIFT || latest - frame === MAX_SHIFT;
    return [
      input,
      `${frame}`,
      frameRange(earliest, latest),
      `${counted(latest - earliest + 1, "frame")}${isOpen ? " or more" : ""}`,
    ];
  });
  return table([["Press", "Frame", "Still reaches the goal on", "Window"], ...rows]);
}

export function searchText(result: SearchResult): string {
  const { reached, frames, presses, notes } = result;
  if (reached && frames === 0) return "The plan already ends at the goal, so nothing was added.";
  const lines = reached
    ? [
        `Reached the goal: ${bestText(result)}. It is the best that was found, and is not proven best.`,
        ...padText(result),
      ]
    : [`The goal was not reached. The closest attempt has ${bestText(result)}.`];
  return paragraphs([[...lines, ...notes].join("\n"), presses.length > 0 && pressTable(presses)]);
}
