import type { SwitchFrames } from "../../plan/frames.ts";
import type { OdysseyPlan } from "../../plan/plan.ts";
import { differenceText, firstDivergence } from "../../verify/differences.ts";
import type { DoubtKind, Findings } from "../../verify/findings.ts";
import { checkExpectations, type OdysseyOutcome, type OdysseySide } from "../../verify/judgement.ts";
import { phaseSurvival } from "./phases.ts";
import { simulateOdyssey } from "./simulate.ts";
import { findSpins, type Validation } from "./spin.ts";
import { changedSpins, frameOfPair, spinChangeText } from "./spin-pairs.ts";

const UNKNOWN_PHASE: readonly DoubtKind[] = ["no-vsync", "no-window", "no-calibration", "margin", "unobserved"];

/** What the pad itself takes from a script: spins by its resolution, and buttons that it cannot press together. */
export function* padLosses(
  { frames }: OdysseyPlan,
  { buttons, leftStick }: SwitchFrames,
  scripted: Validation[] = findSpins(frames.leftStick),
  kept: Validation[] = findSpins(leftStick),
): Generator<{ frame: number; describe: () => string }> {
  for (const pair of changedSpins(scripted, kept))
    yield { frame: frameOfPair(pair), describe: () => `at the pad's stick resolution, ${spinChangeText(pair)}` };
  const sent = { ...frames, buttons };
  for (let frame = 0; frame < buttons.length; frame++)
    if (buttons[frame] !== frames.buttons[frame])
      yield { frame, describe: () => `the pad can only send ${differenceText(sent, frames, frame)}` };
}

export interface OdysseyInputs {
  predicted: SwitchFrames;
  observed?: SwitchFrames;
  /** The console's poll period, where it was measured. */
  pollMs?: number;
}

/** Simulates both sides, and reports what the game makes of the plan. Call it after the evidence has been checked. */
export function odysseyOutcome(plan: OdysseyPlan, inputs: OdysseyInputs, findings: Findings): OdysseyOutcome {
  const side = (input: SwitchFrames): OdysseySide => ({
    input,
    simulation: simulateOdyssey({ ...plan, frames: input }),
  });
  const predicted = side(inputs.predicted);
  const observed = inputs.observed && side(inputs.observed);
  const scripted: Validation[] = findSpins(plan.frames.leftStick);
  const outcome: OdysseyOutcome = { game: "odyssey", plan, scripted, predicted, observed };
  outcome.divergence = observed && firstDivergence(predicted.simulation.mario, observed.simulation.mario);

  for (const { frame, describe } of padLosses(plan, predicted.input, scripted, predicted.simulation.validations))
    findings.problem("pad", frame, describe);
  checkExpectations(predicted.simulation.expectations, observed?.simulation.expectations, findings);
  if (plan.shakes.length > 0 || predicted.input.motion)
    findings.doubt(
      "shakes",
      "the script shakes the controller, and nothing shows whether the game took the motion for a shake",
      "Watch the screen to confirm each shake.",
    );
  if (findings.verdict === "unverified" && findings.doubts.some(({ kind }) => UNKNOWN_PHASE.includes(kind)))
    outcome.survival = phaseSurvival(predicted.input.leftStick, predicted.simulation.validations, {
      pollMs: inputs.pollMs,
    });
  return outcome;
}
