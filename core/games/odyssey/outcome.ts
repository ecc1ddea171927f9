import { ADVICE } from "../../advice.ts";
import type { SwitchFrames } from "../../plan/frames.ts";
import { excerpt } from "../../plan/frames.ts";
import { slicedFrames } from "../../plan/sliced.ts";
import { countUpTo } from "../../plots.ts";
import { PHASE_DOUBTS } from "../../verify/checks/phase.ts";
import { firstDivergence } from "../../verify/differences.ts";
import type { Findings } from "../../verify/findings.ts";
import { counted } from "../../wording.ts";
import type { DraftOptions } from "../checkpoints.ts";
import type { Effect, Inputs, Observation, Outcome, Side } from "../game.ts";
import { forBothSides, inputOf, isSliced, outcomeOf, windowsOf } from "../game.ts";
import { knownMisses, MarioComparer, type MarioComparison, mainChanges } from "./compare.ts";
import { phaseSurvival } from "./phases.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { OdysseySimulation } from "./simulate.ts";
import { startSimulation } from "./simulate.ts";
import { findSpins, type Validation } from "./spin.ts";
import { changedSpins, frameOfPair, spinChangeText } from "./spin-pairs.ts";
import { BUFFER_FRAMES, MAX_LOOK_BACK } from "./spin-rule.ts";
import { type MarioFrame, marioAt } from "./track/columns.ts";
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
  /** The predicted Mario and the observed one, on the frame of the divergence. */
  diverged?: MarioFrame[];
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
  const [due, actual] = forBothSides(inputs, (input) =>
    startSimulation(plan, input, { fresh, earlier, range, draft: resumed }),
  );
  const asWritten = isSliced(inputs.predicted) ? slicedFrames(plan.frames) : plan.frames;
  const written =
    inputs.predicted === asWritten
      ? due
      : startSimulation({ ...plan, expectations: [] }, asWritten, { fresh, earlier });
  if (written !== due) written.simulation.summaries = undefined;
  const [predicted, observed] = [due.simulation, actual?.simulation];
  const padCost = written === due ? undefined : new MarioComparer(plan, written.simulation, predicted, range);
  const agreement = observed && new MarioComparer(plan, predicted, observed);
  const outcome: OdysseyOutcome = {
    ...outcomeOf(plan, inputs, predicted, observed),
    ...{ fresh, earlier, leadInFrames },
    scripted: written.simulation.validations,
    divergence: undefined,
  };

  for (const [first, end] of windowsOf(inputs)) {
    for (const simulator of new Set([written, due, actual])) simulator?.advance(first, end);
    padCost?.add(first, end);
    agreement?.add(first, end);
    if (!observed || observed === predicted || outcome.divergence) continue;
    const { origin } = predicted;
    const found = firstDivergence(predicted.mario, observed.mario, origin, first, Math.min(end, observed.frames));
    outcome.divergence = found;
    outcome.diverged = found && [predicted, observed].map(({ mario }) => marioAt(mario, found.frame - origin));
  }
  return { ...outcome, padCost: padCost?.comparison, agreement: agreement?.comparison };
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
function doubtShortLeadIn({ predicted, leadInFrames = Infinity }: OdysseyOutcome, findings: Findings): void {
  const input = inputOf(predicted).slice(0, Math.max(MAX_LOOK_BACK, BUFFER_FRAMES));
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

/** More than a spin's survival depends on, to either side of it. */
const SURVIVAL_REACH_FRAMES = 256;

function survivalOf(side: OdysseySide, pollMs: number | undefined): number[] {
  const input = inputOf(side);
  const { validations } = side.simulation;
  return [...windowsOf({ predicted: input })].flatMap(([first, end]) => {
    const from = Math.max(0, first - SURVIVAL_REACH_FRAMES);
    const [before, own, after] = [from, first, end].map((frame) => countUpTo(validations, frame - 1));
    const near = validations.slice(before, after).map((spin) => ({ ...spin, frame: spin.frame - from }));
    const { leftStick } = input.slice(from, own < after ? end + SURVIVAL_REACH_FRAMES : from);
    return phaseSurvival(leftStick, near, { pollMs }).slice(own - before);
  });
}

export function checkOdyssey(outcome: OdysseyOutcome, { pollMs, recording }: Observation, findings: Findings): void {
  if (recording) checkRecordedSpins(outcome, recording, findings);
  doubtShortLeadIn(outcome, findings);
  if (findings.verdict === "unverified" && findings.doubts.some(({ kind }) => PHASE_DOUBTS.includes(kind)))
    outcome.survival = survivalOf(outcome.predicted, pollMs);
}
