// Odyssey's part of a run's result.

import type { ExpectationResult } from "../../../plan/expectations.ts";
import { isWithin } from "../../../plan/range.ts";
import { decimal, degrees, frameRange, listed, point } from "../../../wording.ts";
import type { Brief } from "../../game.ts";
import type { MarioComparison } from "../compare.ts";
import type { OdysseyOutcome, OdysseySide } from "../outcome.ts";
import type { Validation } from "../spin.ts";
import type { SpinPair } from "../spin-pairs.ts";
import { frameOfPair, pairSpins } from "../spin-pairs.ts";
import type { SpinSummary } from "../spin-summary.ts";
import { summariseSpins } from "../spin-summary.ts";
import type { MarioFrame } from "../track/columns.ts";
import { marioAt } from "../track/columns.ts";
import { comparisonsText } from "./changes.ts";
import { assumptionsText } from "./mario.ts";
import { entryText, speedsText } from "./spins.ts";

/** Spins that are shown in full; those that differ come first. */
const SHOWN_SPINS = 3;

export function spinsOf({ plan, range }: OdysseyOutcome, { simulation }: OdysseySide): SpinSummary[] {
  // A spin that was validated just before a range may start in it.
  return summariseSpins(plan, simulation).filter((summary) =>
    [summary, ...summary.spins].some(({ frame }) => isWithin(frame, range)),
  );
}

function spinRows(spins: readonly (SpinSummary | undefined)[]): string[][] {
  const rows = [["Spin", ...spins.map((spin) => (spin ? `${spin.direction}, on frame ${spin.frame}` : "none"))]];
  const motions = spins.map((spin) => spin?.spins.find(({ frames }) => frames > 0));
  if (!motions.some(Boolean)) return rows;
  return rows.concat([
    ["  spinning on", ...motions.map((spin) => (spin ? frameRange(spin.frame, spin.frame + spin.frames - 1) : ""))],
    ["  entry velocity", ...motions.map((spin) => (spin ? entryText(spin) : ""))],
    ["  speed: first, top, last", ...motions.map((spin) => (spin ? speedsText(spin) : ""))],
  ]);
}

function moveText({ state, move, facing, certainty }: MarioFrame): string {
  return `${move === "unknown" ? state : move}, facing ${degrees(facing)}${certainty === "assumed" ? " (assumed)" : ""}`;
}

/** Where the sides part, or else at the plan's end. */
function marioRows({ plan, predicted, observed, divergence, diverged }: OdysseyOutcome): string[][] {
  const frame = divergence?.frame ?? plan.frames.length - 1;
  const sides = [predicted, observed].flatMap((side) => side?.simulation ?? []);
  if (sides.some(({ frames }) => frame >= frames)) return [];
  const marios = diverged ?? sides.map(({ mario, origin }) => marioAt(mario, frame - origin));
  if (marios.every(({ state = "unknown" }) => state === "unknown")) return [];
  return [
    [`Mario on frame ${frame}`, ...marios.map(moveText)],
    ["  velocity", ...marios.map((mario) => point([mario.velocityX, mario.velocityY]))],
    ["  displacement", ...marios.map(({ x, y }) => point([x, y]))],
    ["  height", ...marios.map(({ height }) => decimal(height))],
  ];
}

export function odysseyRows(outcome: OdysseyOutcome): string[][] {
  const sides = outcome.observed ? [outcome.predicted, outcome.observed] : [outcome.predicted];
  const summaries = sides.map((side) => spinsOf(outcome, side));
  const pairs = pairSpins(summaries[0], summaries[1] ?? summaries[0]);
  const differs = ({ due, actual }: SpinPair): number => Number(due?.frame !== actual?.frame);
  const shown = pairs
    .toSorted((a, b) => differs(b) - differs(a))
    .slice(0, SHOWN_SPINS)
    .sort((a, b) => frameOfPair(a) - frameOfPair(b));
  const rows = shown.flatMap(({ due, actual }) => spinRows([due, actual].slice(0, sides.length)));
  if (pairs.length !== 1) rows.push(["Spins in all", ...summaries.map(({ length }) => `${length}`)]);
  return [...rows, ...marioRows(outcome)];
}

export function odysseyBrief({ predicted: { simulation } }: OdysseyOutcome): Brief {
  const frames = simulation.validations.map(({ frame }) => frame);
  const spins = frames.length > 0 ? `spin on ${listed("frame", frames)}` : "no spin";
  const { move, x, y, certainty } = marioAt(simulation.mario, simulation.frames - 1 - simulation.origin);
  const distance = Math.hypot(x, y);
  const end = certainty === "known" && distance >= 0 ? `; ends in ${move}, ${distance.toFixed(1)} units away` : "";
  return { text: spins + end, works: frames.length > 0 };
}

export function odysseyNotes(outcome: OdysseyOutcome, rows: string[][]): string[] {
  const comparisons = comparisonsText(outcome);
  const isAssumed = [...rows.flat(), comparisons].some((text) => text.includes("assumed"));
  const caveat = isAssumed
    ? ["Assumed values are a best guess, after something that is not modelled. They do not count toward the verdict."]
    : [];
  return [[comparisons, assumptionsText(outcome.predicted.simulation.assumptions), ...caveat].join("\n").trim()];
}

export function survivalLines({ survival = [], predicted }: OdysseyOutcome): string[] {
  return survival
    .map((share, index) => ({ share, frame: predicted.simulation.validations[index].frame }))
    .sort((a, b) => a.share - b.share)
    .map(
      ({ frame, share }) =>
        `With the timing left to chance, the spin of frame ${frame} works ${Math.floor(100 * share + 1e-6)}% of the time.`,
    );
}

export interface OdysseySideJson {
  validations: Validation[];
  spins: SpinSummary[];
  expectations: ExpectationResult[];
}

export interface OdysseyJson {
  game: "odyssey";
  scripted: { validations: Validation[] };
  assumptions: string[];
  padCost?: MarioComparison;
  agreement?: MarioComparison;
  survival?: number[];
  predicted: OdysseySideJson;
  observed?: OdysseySideJson;
}

export function odysseyJson(outcome: OdysseyOutcome): OdysseyJson {
  const { game, scripted, padCost, agreement, survival, predicted, observed } = outcome;
  const sideJson = (side: OdysseySide): OdysseySideJson => {
    const { validations, expectations } = side.simulation;
    return { validations, spins: spinsOf(outcome, side), expectations };
  };
  return {
    game,
    scripted: { validations: scripted },
    assumptions: predicted.simulation.assumptions,
    padCost,
    agreement,
    survival,
    predicted: sideJson(predicted),
    observed: observed && sideJson(observed),
  };
}
