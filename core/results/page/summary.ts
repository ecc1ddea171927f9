// The top of the page: what was judged, the verdict, and what it rests on.

import { framesText } from "../../games/game.ts";
import { gameOf } from "../../games/index.ts";
import type { Prediction } from "../../games/predict.ts";
import { unknownWaitLines } from "../../plan/waits.ts";
import type { Entry, Fact, Mark } from "../../plots.ts";
import { counted, sentence } from "../../wording.ts";
import { withScriptLines } from "../script-lines.ts";
import type { Reportable, Result } from "../text.ts";
import { evidenceOf, evidenceRows, setUpText, verdictLines } from "../text.ts";
import type { PageData, Summary, SummaryLine } from "./page-data.ts";

/** The page's lists have the rest. */
const MOST_FINDINGS = 3;

export const VERDICT_TONES = { match: "good", mismatch: "bad", unverified: "unsure" } as const;

function countOf(entries: readonly Entry[], kind: Entry["kind"]): number {
  return entries.filter((entry) => entry.kind === kind).length;
}

function gameFacts(reported: Reportable, { marks, expectations }: PageData): Fact[] {
  const facts = gameOf(reported).plots.facts(reported, marks);
  if (expectations.length > 0)
    facts.push(["Expectations", `${countOf(expectations, "held")} of ${expectations.length} hold`]);
  return facts;
}

/** Any crash; then, up to `most` in all, failed expectations and the near misses that those do not tell of. */
function findingsOf({ marks }: PageData, most: number): SummaryLine[] {
  const lines: SummaryLine[] = [];
  const add = (mark: Mark): void => {
    const text = mark.headline;
    if (text && !lines.some((line) => line.text.includes(text))) lines.push({ text, mark });
  };
  marks.filter(({ isFatal }) => isFatal).forEach(add);
  for (const kind of ["fault", "near-miss"])
    for (const mark of marks) if (mark.kind === kind && lines.length < most) add(mark);
  return lines;
}

/** With the script's line after each frame that they name. */
function placed(lines: readonly SummaryLine[], { plan }: Reportable): SummaryLine[] {
  return lines.map(({ text, mark }) => ({ text: withScriptLines(text, plan.scriptLines), mark }));
}

function predictionSummary(prediction: Prediction, data: PageData): Summary {
  const { profile, shortfall } = prediction;
  const { marks, expectations } = data;
  const [failed, unknown] = [countOf(expectations, "fault"), countOf(expectations, "unknown")];
  const misses = countOf(marks, "near-miss");
  const findings = findingsOf(data, MOST_FINDINGS);
  // A crash that stops the simulation has said why already.
  const reason = shortfall?.slice(shortfall.indexOf(":")) ?? "";
  if (shortfall && !findings.some(({ text }) => text.includes(reason))) findings.push({ text: sentence(shortfall) });
  const gist = (): string => (data.end === 0 ? "The script has no frames." : gameOf(prediction).plots.gist(prediction));
  const lines = [
    ...(findings.length > 0 ? placed(findings, prediction) : [{ text: gist() }]),
    ...placed(
      unknownWaitLines(prediction.plan).map((text) => ({ text })),
      prediction,
    ),
  ];
  const tally = [
    misses > 1 && `${misses} near misses.`,
    failed > 0 && `${counted(failed, "expectation fails", "expectations fail")}.`,
    unknown > 0 && `The model cannot judge ${counted(unknown, "expectation")}.`,
    failed + unknown === 0 && expectations.length > 0 && "Every expectation holds.",
    "Nothing was played.",
  ];
  return {
    setUp: `${framesText(prediction)}${profile ? `, ${profile} stick profile` : ""}`,
    verdict: "prediction",
    tone: countOf(marks, "fault") > 0 ? "bad" : unknown + misses > 0 || shortfall ? "unsure" : "plain",
    evidence: "model",
    lines,
    tally: tally.filter(Boolean).join(" "),
    facts: gameFacts(prediction, data),
  };
}

function runSummary(result: Result, data: PageData): Summary {
  // The verdict's own word stands beside these lines.
  const reasons = verdictLines(result).map((line) => sentence(line.replace(new RegExp(`^${result.verdict}:? `), "")));
  return {
    setUp: setUpText(result),
    verdict: result.verdict,
    tone: VERDICT_TONES[result.verdict],
    evidence: evidenceOf(result),
    lines: placed([...reasons.map((text) => ({ text })), ...findingsOf(data, 1)], result),
    tally: "",
    facts: [...gameFacts(result, data), ...evidenceRows(result).filter(([label]) => label !== "Evidence")],
  };
}

/** `reword` may put advice in other words. */
export function summaryOf(reported: Reportable, data: PageData, reword = (text: string): string => text): Summary {
  const summary = reported.verdict ? runSummary(reported, data) : predictionSummary(reported, data);
  return {
    ...summary,
    setUp: `${gameOf(reported).title}, ${summary.setUp}`,
    lines: summary.lines.map(({ text, mark }) => ({ text: reword(text), mark })),
    facts: summary.facts.map(([label, text]) => [label, reword(text)]),
  };
}
