// Words for how one simulation of Mario differs from another, and for the moves that did not come out.
import type { Fact } from "../../../plots.ts";
import { counted, decimal, sentence } from "../../../wording.ts";
import { type MarioComparison, mainChanges, type Spread } from "../compare.ts";
import type { MissedMove } from "../explain/missed-moves.ts";
import type { OdysseyOutcome } from "../outcome.ts";

/** A difference that would print as 0.000 is rounded up. */
const atMost = (units: number): string => decimal(Math.max(0.001, units));

function spreadText({ frames, position, speed, otherMoves }: Spread, certainty: string): string {
  const differences = [
    position && `position by up to ${atMost(position.units)} units (frame ${position.frame})`,
    speed && `speed by up to ${atMost(speed.units)} (frame ${speed.frame})`,
    otherMoves > 0 && `move on ${counted(otherMoves, "frame")}`,
  ].filter(Boolean);
  const what =
    differences.length > 0 ? `Mario differs in ${differences.join(", ")}` : "none in position, speed or move";
  return `${what}, over ${counted(frames, certainty === "known" ? "frame" : `${certainty} frame`)}`;
}

function comparisonLines(comparison: MarioComparison): string[] {
  const spreads = (["known", "assumed"] as const).filter((certainty) => comparison[certainty].frames > 0);
  const lines = spreads.map((certainty) => spreadText(comparison[certainty], certainty));
  return [...mainChanges(comparison).map(({ text }) => text), ...lines];
}

/** A label and its lines, for each comparison that was made and had frames to compare. */
function comparisonsOf({ padCost, agreement }: OdysseyOutcome): [label: string, lines: string[]][] {
  return Object.entries({
    "Effect of the pad's stick resolution": padCost,
    "Difference from the prediction": agreement,
  })
    .map(([label, comparison]): [string, string[]] => [label, comparison ? comparisonLines(comparison) : []])
    .filter(([, lines]) => lines.length > 0);
}

export function comparisonsText(outcome: OdysseyOutcome): string {
  return comparisonsOf(outcome)
    .map(([label, lines]) => `${label}:${lines.length > 1 ? ["", ...lines].join("\n  ") : ` ${lines[0]}`}`)
    .join("\n");
}

export function comparisonFacts(outcome: OdysseyOutcome): Fact[] {
  return comparisonsOf(outcome).map(([label, lines]) => [label, lines.map(sentence).join(" ")]);
}

export function missedMoveReason({ reason, shift }: MissedMove): string {
  if (shift === undefined) return sentence(reason);
  return `The press is ${counted(Math.abs(shift), "frame")} ${shift > 0 ? "early" : "late"}. ${sentence(reason)}`;
}

export function missedMoveText(miss: MissedMove): string {
  return `Frame ${miss.frame}: no ${miss.move}. ${missedMoveReason(miss)}`;
}
