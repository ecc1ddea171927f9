import { ADVICE } from "../../advice.ts";
import type { SwitchFrames } from "../../plan/frames.ts";
import { excerpt } from "../../plan/frames.ts";
import { firstDivergence } from "../../verify/differences.ts";
import type { Findings } from "../../verify/findings.ts";
import { PHASE_DOUBTS } from "../../verify/phase.ts";
import { counted } from "../../wording.ts";
import type { DraftOptions } from "../checkpoints.ts";
import type { Effect, Inputs, Observation, Outcome, Side } from "../game.ts";
import { simulateSides } from "../game.ts";
import { compareMario, knownMisses, type MarioComparison, mainChanges } from "./compare.ts";
import { phaseSurvival } from "./phases.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { OdysseySimulation } from "./simulate.ts";
import { simulateOdyssey } from "./simulate.ts";
import { findSpins, type Validation } from "./spin.ts";
import { changedSpins, frameOfPair, spinChangeText } from "./spin-pairs.ts";
import { BUFFER_FRAMES, MAX_LOOK_BACK } from "./spin-rule.ts";
import type { DirectorOptions } from "./track/director.ts";

export type OdysseySide = Side<SwitchFrames, OdysseySimulation>;

/** What came before frame 0. */
export interface History extends DirectorOptions {
  /** For how many frames the input is known. Default: longer than the game remembers. */
  leadInFrames?: number;
}

export interface OdysseyOutcome extends Outcome<OdysseyPlan, OdysseySimulation>, History {
  /** The spins of the script as it is written, before any pad rounds it. */
  scripted: Validation[];
  /** Mario from what the pad can send, against Mario from the script as it is written. Absent when no pad rounds it. */
  padCost?: MarioComparison;
  /** The observed Mario against the predicted one. */
  agreement?: MarioComparison;
  /** When the game's read is unknown: for each predicted spin, the share of phases at which it survives. */
  survival?: number[];
}

export interface OdysseyOptions extends History, DraftOptions {
  /** For `explain`: the console's poll period and the system's refresh period, in milliseconds. */
  poll?: number;
  refresh?: number;
}

export function odysseyOutcome(
  plan: OdysseyPlan,
  inputs: Inputs<SwitchFrames>,
  { fresh, earlier, leadInFrames, draft }: OdysseyOptions,
): OdysseyOutcome {
  const { range } = inputs;
  const before = draft?.before?.game === plan.game ? (draft.before as OdysseyOutcome) : undefined;
  const resumed = draft && {
    end: range ? range[1] + 1 : plan.frames.length,
    before: before && { plan: before.plan, track: before.predicted.simulation },
  };
  const sides = simulateSides(plan, inputs, (each) => simulateOdyssey(each, { fresh, earlier, range, draft: resumed }));
  const { predicted, observed } = sides;
  const isAsWritten = predicted.input === plan.frames;
  const written = isAsWritten
    ? predicted.simulation
    : simulateOdyssey({ ...plan, expectations: [] }, { fresh, earlier });
  return {
    ...sides,
    fresh,
    earlier,
    leadInFrames,
    scripted: written.validations,
    padCost: isAsWritten ? undefined : compareMario(plan, written, predicted.simulation, inputs.range),
    agreement: observed && compareMario(plan, predicted.simulation, observed.simulation),
    divergence: observed && firstDivergence(predicted.simulation.mario, observed.simulation.mario),
  };
}

function spinChanges(due: readonly Validation[], actual: readonly Validation[]): Effect[] {
  return changedSpins(due, actual).map((pair) => ({
    frame: frameOfPair(pair),
    title: pair.actual ? (pair.due ? "Spin moved" : "Unplanned spin") : "Spin lost",
    missed: pair.actual ? undefined : "spin",
    text: spinChangeText(pair),
  }));
}

/** Every pad moves a landing a little, so that is only told. An expectation says how much is too much. */
export function lostToPad({ scripted, predicted, padCost }: OdysseyOutcome): Effect[] {
  return [...spinChanges(scripted, predicted.simulation.validations), ...knownMisses(padCost)];
}

/** The spins that the observed input changed, as far as it goes. */
export function observedSpinChanges({ predicted, observed }: OdysseyOutcome): Effect[] {
  if (!observed) return [];
  const { frames, validations } = observed.simulation;
  const due = predicted.simulation.validations.filter(({ frame }) => frame < frames);
  return spinChanges(due, validations);
}

export function observedChanges(outcome: OdysseyOutcome): Effect[] {
  return [...observedSpinChanges(outcome), ...mainChanges(outcome.agreement)];
}

/** The game saw the whole recording, so stick motion before the plan counts toward its first spin. */
function checkRecordedSpins(
  outcome: OdysseyOutcome,
  { frames, offset }: Required<Observation>["recording"],
  findings: Findings,
): void {
  if (findings.problems.every(({ kind }) => kind !== "wrong"))
    for (const { frame, text } of [...observedSpinChanges(outcome), ...knownMisses(outcome.agreement)])
      findings.problem("wrong", frame, () => `with the sticks as recorded, ${text}`);
  if (offset <= 0) return;
  const withHistory = findSpins(excerpt(frames, 0, offset + outcome.plan.frames.length).leftStick)
    .filter(({ frame }) => frame >= offset)
    .map((spin) => ({ ...spin, frame: spin.frame - offset }));
  for (const { frame, text } of spinChanges(outcome.observed?.simulation.validations ?? [], withHistory))
    findings.problem("history", frame, () => `after the stick motion before the plan, ${text}`);
}

/** A spin may begin, or even validate, in input that came before a short lead-in. */
function doubtShortLeadIn({ predicted: { input }, leadInFrames = Infinity }: OdysseyOutcome, findings: Findings): void {
  const reach = (frames: number): number => Math.max(0, frames - leadInFrames);
  const isExposed =
    input.leftStick.subarray(0, 2 * reach(MAX_LOOK_BACK)).some(Boolean) ||
    input.buttons.subarray(0, reach(BUFFER_FRAMES)).some(Boolean);
  if (!isExposed) return;
  findings.doubt(
    "lead-in",
    `the game remembers the stick for ${MAX_LOOK_BACK} frames, and the input is known for only ${counted(leadInFrames, "frame")} before the plan, so earlier input may add or move a spin`,
    ADVICE.keepLeadIn,
  );
}

export function checkOdyssey(outcome: OdysseyOutcome, { pollMs, recording }: Observation, findings: Findings): void {
  if (recording) checkRecordedSpins(outcome, recording, findings);
  doubtShortLeadIn(outcome, findings);
  const { input, simulation } = outcome.predicted;
  if (findings.verdict === "unverified" && findings.doubts.some(({ kind }) => PHASE_DOUBTS.includes(kind)))
    outcome.survival = phaseSurvival(input.leftStick, simulation.validations, { pollMs });
}
