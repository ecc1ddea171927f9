// The prediction beside what was observed.
import { type MarioColumns, marioAt } from "../games/odyssey/mario/track.ts";
import { frameOfPair, pairSpins, type SpinPair } from "../games/odyssey/spin-pairs.ts";
import { type SpinSummary, summariseSpins } from "../games/odyssey/spin-summary.ts";
import { entryText, speedsText } from "../games/odyssey/text/spins.ts";
import type { Sm64Simulation } from "../games/sm64/simulate-plan.ts";
import { point, stopText } from "../games/sm64/text/findings.ts";
import { sm64RowAt } from "../games/sm64/timeline.ts";
import type { ExpectationResult } from "../plan/expectations.ts";
import type { Judgement, OdysseyOutcome, OdysseySide, Sm64Outcome } from "../verify/judgement.ts";
import { decimal, degrees, frameRange, paragraphs, table } from "../wording.ts";

/** Spins that are shown in full; those that differ come first. */
const SHOWN_SPINS = 3;

export function spinsOf({ plan }: OdysseyOutcome, { input, simulation }: OdysseySide): SpinSummary[] {
  return summariseSpins({ ...plan, frames: input }, simulation);
}

function expectationRows(sides: readonly (readonly ExpectationResult[])[]): string[][] {
  const held = (results: readonly ExpectationResult[]): string =>
    `${results.filter(({ outcome }) => outcome === "held").length} of ${results.length} hold`;
  return sides[0].length === 0 ? [] : [["Expectations", ...sides.map(held)]];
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

function marioRows(sides: readonly MarioColumns[], frame: number): string[][] {
  if (sides.some(({ state }) => frame >= state.length) || sides.every(({ state }) => state[frame] === 0)) return [];
  const marios = sides.map((columns) => marioAt(columns, frame));
  return [
    [`Mario on frame ${frame}`, ...marios.map(({ state, facing }) => `${state}, facing ${degrees(facing)}`)],
    ["  velocity", ...marios.map((mario) => point([mario.velocityX, mario.velocityY]))],
    ["  displacement", ...marios.map(({ x, y }) => point([x, y]))],
  ];
}

function odysseyRows(outcome: OdysseyOutcome): string[][] {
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
  const simulations = sides.map(({ simulation }) => simulation);
  const frame = outcome.divergence?.frame ?? outcome.plan.frames.length - 1;
  return [
    ...rows,
    ...marioRows(
      simulations.map(({ mario }) => mario),
      frame,
    ),
    ...expectationRows(simulations.map(({ expectations }) => expectations)),
  ];
}

function sm64Rows({ predicted, observed, divergence }: Sm64Outcome): string[][] {
  const sides = [predicted.simulation, observed?.simulation].filter(
    (side): side is Sm64Simulation => side !== undefined,
  );
  if (sides.length === 0) return [];
  const frame = divergence?.frame ?? Math.min(...sides.map(({ length }) => length)) - 1;
  const marios = sides.map((side) => sm64RowAt(side, frame));
  const rows = [
    [`Mario on frame ${frame}`, ...marios.map(({ action }) => action)],
    ["  position", ...marios.map(({ position }) => point(position))],
    ["  speed", ...marios.map(({ speed }) => decimal(speed))],
  ];
  return [...(frame < 0 ? [] : rows), ...expectationRows(sides.map(({ expectations }) => expectations))];
}

/** Empty when nothing was simulated. */
export function sidesText(result: Judgement): string {
  const rows = result.game === "odyssey" ? odysseyRows(result) : sm64Rows(result);
  const stop = result.game === "sm64" && result.predicted.simulation?.stop;
  if (rows.length === 0) return stop ? stopText(stop) : "";
  const source = result.recording ? "recorded" : result.trace?.observes;
  const header = ["", "Predicted", ...(result.observed ? [`Observed (simulated from the ${source} input)`] : [])];
  const sides = table([header, ...rows].map(([label, ...cells]) => [`${label} `, ...cells.map((cell) => `${cell} `)]));
  const assumed = sides.includes("*") && "* The script does not tell how Mario enters the spin.";
  return paragraphs([sides, stop && stopText(stop), assumed]);
}
