// One attempt of a series, as a line of text, JSON and a row of CSV.

import type { Brief } from "../../games/game.ts";
import { gameOf } from "../../games/index.ts";
import type { VariableValues } from "../../plan/given-values.ts";
import { valuesText } from "../../plan/sweep.ts";
import { partingText, type RumbleParting } from "../../verify/rumble/compare.ts";
import type { Trace } from "../../verify/trace.ts";
import { textCell } from "../csv.ts";
import { type ResultJson, resultJson } from "../json.ts";
import { type Result, verdictLines } from "../text.ts";

/** Whether the trick came out, by a person's answer or by rumble. */
export type Outcome = "worked" | "failed";

export interface Attempt {
  /** From 1. */
  number: number;
  values: VariableValues;
  /** Its frames count from 0, in its trace too. */
  result: Result & { trace: Trace };
  /** The frames between the attempt before and this one, counted in the trace. Absent where no trace shows them. */
  gapFrames?: number;
  outcome?: Outcome;
  /** Where its rumble differs from that of the first attempt with the same values. */
  rumbleParts?: RumbleParting & { fromAttempt: number };
}

/** A plan with expectations works if they all hold. Any other is left to its game. */
export function predictionOf(result: Result): Brief | undefined {
  const brief = gameOf(result).text.brief?.(result);
  const expectations = result.predicted.simulation?.expectations ?? [];
  if (expectations.length === 0) return brief;
  const held = expectations.filter(({ outcome }) => outcome === "held").length;
  const isUnknown = held < expectations.length && expectations.every(({ outcome }) => outcome !== "failed");
  return {
    text: [`${held} of ${expectations.length} expectations hold`, brief?.text ?? []].flat().join("; "),
    works: isUnknown ? undefined : held === expectations.length,
  };
}

/** Such as `mismatch (expectation)`, which tells a wrong value from a fault in the playing. */
export function verdictText({ verdict, problems, doubts }: Result): string {
  const cause = problems.find(({ kind }) => kind !== "expectation") ?? problems.at(0) ?? doubts.at(0);
  return cause ? `${verdict} (${cause.kind})` : verdict;
}

/** Such as `Attempt 3 (gap=12)`. */
export function attemptName({ number, values }: Pick<Attempt, "number" | "values">): string {
  const text = valuesText(values);
  return `Attempt ${number}${text && ` (${text})`}`;
}

export function attemptText(attempt: Attempt): string {
  const { result, outcome, rumbleParts } = attempt;
  const prediction = predictionOf(result);
  const parts = [
    [verdictText(result), outcome ?? []].flat().join(", "),
    prediction && `Predicted: ${prediction.text}`,
    rumbleParts && `By their rumble, ${partingText(rumbleParts)}`,
  ];
  return `${attemptName(attempt)}: ${parts.filter(Boolean).join(". ")}`;
}

export type AttemptJson = Omit<Attempt, "result"> & { prediction?: Brief } & ResultJson;

/** `name` is the plan's. */
export function attemptJson({ result, ...attempt }: Attempt, name: string): AttemptJson {
  return { ...attempt, prediction: predictionOf(result), ...resultJson(result, name) };
}

/** A plain word needs no quotes. */
const cell = (value: string | number | boolean = ""): string =>
  typeof value === "string" && !/^[\p{L}\w]*$/u.test(value) ? textCell(value) : `${value}`;

/** Its row, after the heading if it is the first. */
export function attemptCsv({ number, values, result, gapFrames, outcome, rumbleParts }: Attempt): string {
  const prediction = predictionOf(result);
  const columns = [
    ["attempt", number],
    ...Object.entries(values),
    ["prediction", prediction?.text],
    ["predicted_to_work", prediction?.works],
    ["verdict", result.verdict],
    ["outcome", outcome],
    ["gap_frames", gapFrames],
    ["rumble_parts_from", rumbleParts?.fromAttempt],
    ["reason", result.verdict === "match" ? "" : verdictLines(result)[0]],
  ] as const;
  const line = (side: 0 | 1): string => `${columns.map((column) => cell(column[side])).join()}\n`;
  return number === 1 ? line(0) + line(1) : line(1);
}
