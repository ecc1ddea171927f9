// The top of the page: what was judged, the verdict, and what it rests on.

import { framesText } from "../games/game.ts";
import { gameOf } from "../games/index.ts";
import type { Prediction } from "../games/predict.ts";
import type { Entry, Fact } from "../plots.ts";
import { counted, sentence } from "../wording.ts";
import type { PageData } from "./page-data.ts";
import { withScriptLines } from "./script-lines.ts";
import type { Reportable } from "./text.ts";
import { evidenceOf, evidenceRows, setUpText, verdictLines } from "./text.ts";

export interface Summary {
  setUp: string;
  verdict: string;
  tone: "good" | "bad" | "unsure" | "plain";
  evidence: string;
  lines: string[];
  facts: Fact[];
}

const TONES = { match: "good", mismatch: "bad", unverified: "unsure" } as const;

function countOf(entries: readonly Entry[], kind: Entry["kind"]): number {
  return entries.filter((entry) => entry.kind === kind).length;
}

function gameFacts(reported: Reportable, { marks, expectations }: PageData): Summary["facts"] {
  const facts = gameOf(reported).plots.facts(reported, marks);
  if (expectations.length > 0)
    facts.push(["Expectations", `${countOf(expectations, "held")} of ${expectations.length} hold`]);
  return facts;
}

function predictionSummary(prediction: Prediction, { expectations }: PageData): Omit<Summary, "facts"> {
  const { profile, shortfall } = prediction;
  const [failed, unknown] = [countOf(expectations, "fault"), countOf(expectations, "unknown")];
  const findings = [
    shortfall !== undefined && sentence(shortfall),
    failed > 0 && `${counted(failed, "expectation fails", "expectations fail")}.`,
    unknown > 0 && `The model cannot judge ${counted(unknown, "expectation")}.`,
    failed + unknown === 0 && expectations.length > 0 && "Every expectation holds.",
  ].filter((line) => line !== false);
  return {
    setUp: `${framesText(prediction)}${profile ? `, ${profile} stick profile` : ""}`,
    verdict: "prediction",
    tone: failed > 0 ? "bad" : unknown > 0 || shortfall ? "unsure" : "plain",
    evidence: "model",
    lines: [...findings, "Nothing was played: this is what the model of the game does with the script."],
  };
}

export function summaryOf(reported: Reportable, data: PageData): Summary {
  const facts = gameFacts(reported, data);
  const summary: Summary = reported.verdict
    ? {
        setUp: setUpText(reported),
        verdict: reported.verdict,
        tone: TONES[reported.verdict],
        evidence: evidenceOf(reported),
        // The verdict's own word stands beside these lines.
        lines: verdictLines(reported).map((line) => sentence(line.replace(new RegExp(`^${reported.verdict}:? `), ""))),
        facts: [...facts, ...evidenceRows(reported).filter(([label]) => label !== "Evidence")],
      }
    : { ...predictionSummary(reported, data), facts };
  const lines = summary.lines.map((line) => withScriptLines(line, reported.plan.scriptLines));
  return { ...summary, lines, setUp: `${gameOf(reported).title}, ${summary.setUp}` };
}
