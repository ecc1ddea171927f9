// What a series has shown so far. It keeps one row for each set of values, however many attempts there are.

import type { VariableValues } from "../../plan/given-values.ts";
import { valuesText } from "../../plan/sweep.ts";
import type { Fact } from "../../plots.ts";
import type { Verdict } from "../../verify/findings.ts";
import { VERDICTS } from "../../verify/findings.ts";
import { counted, paragraphs, table } from "../../wording.ts";
import { withScriptLines } from "../script-lines.ts";
import { evidenceOf, setUpText, verdictLines } from "../text.ts";
import { type Attempt, attemptName, predictionOf, verdictText } from "./attempt.ts";

export interface SeriesRow {
  values: VariableValues;
  attempts: number;
  /** The first attempt's. After a short gap later ones may differ, and then `predictionVaries`. */
  prediction?: string;
  predictionVaries?: true;
  /** These three count attempts. */
  predictedToWork: number;
  worked: number;
  failed: number;
  /** How many attempts had each verdict, with its cause, such as `mismatch (dropped)`. */
  verdicts: Record<string, number>;
  /** How many rumbled otherwise than the first. */
  rumbleParts: number;
}

/** Neighbouring values of the last sweep that all work, while any others stay as in `values`. */
export interface SeriesWindow {
  values: VariableValues;
  name: string;
  from: number | string;
  to: number | string;
  count: number;
  /** No value was found to fail at one of its ends, so it may be wider. */
  isOpen: boolean;
}

export interface SeriesJson {
  verdict: Verdict;
  /** The least and the most frames between two attempts, counted in the trace. */
  gapFrames?: { least: number; most: number };
  table: SeriesRow[];
  windows: { predicted?: SeriesWindow[]; worked?: SeriesWindow[] };
  /** What the user should know of how the series was played, and how it ended. */
  notes: string[];
}

/** The series in words, to be laid out as text or on a page. */
export interface SeriesSummary extends Pick<SeriesJson, "verdict" | "notes"> {
  setUp: string;
  /** The table, with its heading first. */
  cells: string[][];
  facts: Fact[];
  /** The verdict, and then its reasons. */
  lines: string[];
}

const wasStopped = ({ problems }: Attempt["result"]): boolean => problems[0]?.kind === "stopped";

const RANKS_PER_VERDICT = 3;

/** Of mismatches, a fault in the playing says more than a value that fails an expectation, or the user's own stop. */
function rankOf({ result }: Attempt): number {
  const cause = wasStopped(result) ? 2 : result.isOnlyAboutGame ? 1 : 0;
  return RANKS_PER_VERDICT * VERDICTS.indexOf(result.verdict) + cause;
}

/** `works` is undefined for a row that does not tell. */
function windowsOf(rows: readonly SeriesRow[], works: (row: SeriesRow) => boolean | undefined): SeriesWindow[] {
  const name = Object.keys(rows[0].values).at(-1) as string;
  const othersOf = ({ values: { [name]: _, ...others } }: SeriesRow): VariableValues => others;
  const sameSweep = (one: SeriesRow, other?: SeriesRow): other is SeriesRow =>
    other !== undefined && valuesText(othersOf(one)) === valuesText(othersOf(other));
  const windows: SeriesWindow[] = [];
  for (const [index, row] of rows.entries()) {
    if (!works(row)) continue;
    const [before, value] = [rows[index - 1], row.values[name]];
    const endsAt = (other?: SeriesRow): boolean => sameSweep(row, other) && works(other) === false;
    if (!(sameSweep(row, before) && works(before)))
      windows.push({ values: othersOf(row), name, from: value, to: value, count: 0, isOpen: !endsAt(before) });
    const window = windows.at(-1) as SeriesWindow;
    window.to = value;
    window.count++;
    const after = rows[index + 1];
    window.isOpen ||= !(sameSweep(row, after) && works(after) !== undefined);
  }
  return windows;
}

function windowRows(label: string, windows?: SeriesWindow[]): Fact[] {
  const lines = windows?.map(({ values, name, from, to, count, isOpen }) => {
    const span = valuesText({ ...values, [name]: count > 1 ? `${from} to ${to}` : from });
    return `${span} (${counted(count, "value")}${isOpen ? "; it may be wider" : ""})`;
  });
  if (lines?.length === 0) lines.push("none of the values");
  return lines?.map((line, index) => [index === 0 ? label : "", line]) ?? [];
}

function rowCells({ values, attempts, verdicts, worked, failed, rumbleParts, ...row }: SeriesRow): string[] {
  const tally = Object.entries(verdicts).map(([verdict, count]) => (attempts > 1 ? `${count} ${verdict}` : verdict));
  const answers = worked + failed;
  return [
    ...Object.values(values).map(String),
    `${row.prediction ?? ""}${row.predictionVaries ? " (the first; others differ)" : ""}`,
    tally.join(", "),
    answers === 0 ? "" : attempts > 1 ? `${worked} of ${answers} worked` : worked ? "worked" : "failed",
    rumbleParts > 0 ? `desyncs in ${rumbleParts} of ${attempts}` : "",
  ];
}

export class SeriesTable {
  count = 0;
  /** The first attempt with the worst verdict. */
  worst?: Attempt;
  readonly notes: string[] = [];
  private readonly rows = new Map<string, SeriesRow>();
  private gapFrames?: SeriesJson["gapFrames"];
  private isWorkPredicted = false;

  /** The worst of its attempts'. With none, nothing is known. */
  get verdict(): Verdict {
    return this.worst?.result.verdict ?? "unverified";
  }

  add(attempt: Attempt): void {
    const { values, result, outcome, gapFrames: gap } = attempt;
    const prediction = predictionOf(result);
    const key = valuesText(values);
    const counts = { attempts: 0, predictedToWork: 0, worked: 0, failed: 0, rumbleParts: 0 };
    const row = this.rows.get(key) ?? { values, prediction: prediction?.text, verdicts: {}, ...counts };
    this.rows.set(key, row);
    row.attempts++;
    if (prediction?.text !== row.prediction) row.predictionVaries = true;
    if (prediction?.works) row.predictedToWork++;
    if (outcome) row[outcome]++;
    if (attempt.rumbleParts) row.rumbleParts++;
    const verdict = verdictText(result);
    row.verdicts[verdict] = (row.verdicts[verdict] ?? 0) + 1;

    this.count++;
    // A plan that expects nothing and never spins is after something else.
    this.isWorkPredicted ||=
      result.plan.expectations.length > 0 ? prediction?.works !== undefined : prediction?.works === true;
    if (!this.worst || rankOf(attempt) < rankOf(this.worst)) this.worst = attempt;
    if (gap === undefined) return;
    const { least = gap, most = gap } = this.gapFrames ?? {};
    this.gapFrames = { least: Math.min(least, gap), most: Math.max(most, gap) };
  }

  json(): SeriesJson {
    const rows = [...this.rows.values()];
    const isSweep = Object.keys(rows[0]?.values ?? {}).length > 0;
    const isAnswered = rows.some(({ worked, failed }) => worked + failed > 0);
    const windows = {
      predicted: isSweep && this.isWorkPredicted ? windowsOf(rows, (row) => row.predictedToWork > 0) : undefined,
      worked:
        isSweep && isAnswered
          ? windowsOf(rows, (row) => (row.worked + row.failed > 0 ? row.worked > 0 : undefined))
          : undefined,
    };
    return { verdict: this.verdict, gapFrames: this.gapFrames, table: rows, windows, notes: this.notes };
  }

  summary(): SeriesSummary {
    const { worst, count, notes, verdict } = this;
    const summary = { verdict, setUp: counted(count, "attempt"), cells: [], facts: [], notes };
    if (!worst) return { ...summary, lines: ["unverified: no attempt was played to its end"] };
    const { result } = worst;
    const { table: rows, windows } = this.json();
    const heading = [...Object.keys(worst.values), "Prediction", "Verdict", "Outcome", "Rumble"];
    const cells = rows.map(rowCells);
    const isUsed = heading.map((_, column) => cells.some((row) => row[column] !== ""));
    const reasons = verdictLines(result).slice(0, wasStopped(result) ? 1 : undefined);
    return {
      ...summary,
      setUp: setUpText(result, summary.setUp),
      cells: [heading, ...cells].map((row) => row.filter((_, column) => isUsed[column])),
      facts: [
        ...windowRows("Predicted to work", windows.predicted),
        ...windowRows("Worked", windows.worked),
        ...this.gapRows(worst),
        ["Evidence", evidenceOf(result)],
      ],
      lines:
        verdict === "match"
          ? ["match: every attempt is a match"]
          : [
              `${verdict} is the worst verdict. ${attemptName(worst)}:`,
              ...reasons.map((line) => withScriptLines(line, result.plan.scriptLines)),
            ],
    };
  }

  /** For a person to read, ending with the verdict. `name` is the plan's. */
  text(name: string): string {
    const { setUp, cells, facts, notes, lines } = this.summary();
    const body = this.worst
      ? [`${name}: ${setUp}`, table(cells), table(facts.map(([label, text]) => [`${label} `, text]))]
      : [];
    return paragraphs([...body, notes.join("\n"), lines.join("\n  ")]);
  }

  private gapRows({ result: { trace } }: Attempt): Fact[] {
    if (!this.gapFrames) return [];
    const { least, most } = this.gapFrames;
    const length = least === most ? `exactly ${counted(least, "frame")}` : `${least} to ${most} frames`;
    const pace =
      trace.clock === "internal" ? ", but on the board's own clock, so the game may count one more or less" : "";
    return [["Between attempts", `${length} in the trace${pace}`]];
  }
}
