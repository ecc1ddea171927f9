// Judges an attempt by simulating the whole plan, as `simulate` does.

import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { withPieces } from "../formats/edit/splice.ts";
import type { GameOptions, Plan } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import { expectationsOf, predict } from "../games/predict.ts";
import type { SubjectValue } from "../plan/expectations.ts";
import type { Expectation } from "../plan/plan.ts";
import { conditionText, type Goal, shortfall, WRONG_MOVES } from "./goal.ts";
import type { Attempt } from "./searcher.ts";

export interface SearchProblem {
  /** With any steering turned into sticks. */
  plan: Plan;
  goal: Goal;
  options: GameOptions;
}

/** A part of the goal that an attempt does not meet. */
export interface Miss {
  /** As a user writes it. */
  condition: string;
  /** Absent where the model does not know. */
  actual?: number | string | boolean;
  /** For a number: how far it is from the goal's. */
  by?: number;
  /** The stick profile under which it is missed, if it holds with exact sticks. */
  profile?: string;
}

export interface Assessment {
  reached: boolean;
  misses: Miss[];
  /** Ranks attempts that miss. */
  shortfall: number;
  /** Of the subject to maximize: with exact sticks, and the least under any profile. */
  value?: number;
  worstValue?: number;
}

/** A replay of an attempt, which can judge the goal on any of its last few frames. */
type Replay = (frame: number) => Assessment;

export function extended(plan: Plan, { frames, shakes = [] }: Attempt): Plan {
  const added = { console: plan.console, frames, shakes };
  return withPieces(plan, [
    { plan, from: 0, to: plan.frames.length },
    { plan: added, from: 0, to: frames.length },
  ]);
}

/** The first wrong move. He may first finish the move that he is in, since a press takes a frame to act. */
function strayMove(made: readonly SubjectValue[], allowed: readonly string[]): Miss | undefined {
  const condition = `the moves ${allowed.join(", ")}`;
  const first = made.findIndex((move) => move !== made[0] || allowed.includes(move as string));
  let place = 0;
  for (const move of first < 0 ? [] : made.slice(first)) {
    place = allowed.indexOf(move as string, place);
    if (place < 0) return { condition, actual: move };
  }
  return made.at(-1) === allowed.at(-1) ? undefined : { condition, actual: made.at(-1) };
}

/** The goal can then be judged on `earliest`, and on each frame after it. */
export function replay(problem: SearchProblem, attempt: Attempt, earliest: number, profile?: StickProfile): Replay {
  const { plan, goal, options } = problem;
  const whole = extended(plan, attempt);
  const [start, end] = [plan.frames.length, whole.frames.length];
  const framesFrom = (first: number): number[] => Array.from({ length: end - first }, (_, index) => first + index);
  const asked = [...goal.conditions, ...(goal.maximize ? [{ subject: goal.maximize, negated: false }] : [])];
  const moveSubject = gameOf(plan).search?.moveSubject ?? "";
  const expectations: Expectation[] = [
    ...framesFrom(earliest).flatMap((frame) => asked.map((each) => ({ ...each, when: "at" as const, frame }))),
    ...(goal.moves ? framesFrom(start) : []).map((frame) => ({
      subject: moveSubject,
      negated: false,
      when: "at" as const,
      frame,
    })),
  ];
  const prediction = predict({ ...whole, expectations }, { ...options, profile });
  const results = expectationsOf(prediction, prediction.predicted);
  const made = results.slice((end - earliest) * asked.length).map(({ actual }) => actual);

  return (frame) => {
    const own = results.slice((frame - earliest) * asked.length, (frame - earliest + 1) * asked.length);
    const misses: Miss[] = [];
    let total = 0;
    for (const [index, condition] of goal.conditions.entries()) {
      const { outcome, actual } = own[index];
      if (outcome === "held") continue;
      const by = shortfall(condition, actual);
      total += by;
      misses.push({ condition: conditionText(condition), actual, by: typeof actual === "number" ? by : undefined });
    }
    const stray = goal.moves && strayMove(made.slice(0, Math.max(0, frame + 1 - start)), goal.moves);
    if (stray) {
      misses.push(stray);
      total += WRONG_MOVES;
    }
    const measured = goal.maximize ? own.at(-1)?.actual : undefined;
    const value = typeof measured === "number" ? measured : undefined;
    if (goal.maximize && value === undefined) {
      misses.push({ condition: `a known ${goal.maximize}` });
      total = Infinity;
    }
    return { reached: misses.length === 0, misses, shortfall: total, value, worstValue: value };
  };
}

/** How an attempt meets the goal on its last frame, with exact sticks and then under each of the goal's profiles. */
export function assess(problem: SearchProblem, attempt: Attempt): Assessment {
  const { plan, goal } = problem;
  const last = plan.frames.length + attempt.frames.length - 1;
  const exact = replay(problem, attempt, last)(last);
  for (const profile of exact.reached ? goal.profiles : []) {
    const through = replay(problem, attempt, last, profile)(last);
    if (!through.reached)
      return {
        ...through,
        value: exact.value,
        misses: through.misses.map((miss) => ({ ...miss, profile: profile.name })),
      };
    if (exact.worstValue !== undefined) exact.worstValue = Math.min(exact.worstValue, through.value ?? -Infinity);
  }
  return exact;
}
