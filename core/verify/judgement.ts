import { ADVICE } from "../advice.ts";
import { consoleOf } from "../consoles/index.ts";
import { inputOf, type Observation } from "../games/game.ts";
import type { GameOutcome } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import { type ExpectationResult, expectationText, lineText } from "../plan/expectations.ts";
import type { Frames } from "../plan/plan.ts";
import { slicedFrames, slicesOf } from "../plan/sliced.ts";
import type { CaptureTiming } from "./checks/capture.ts";
import type { Timing } from "./checks/check-timing.ts";
import { PHASE_DOUBTS, weighPhase } from "./checks/phase.ts";
import type { Margin } from "./checks/window.ts";
import { differenceText } from "./differences.ts";
import type { Doubt, Finding, Findings, Problem, Verdict } from "./findings.ts";
import type { RumbleComparison } from "./rumble/compare.ts";
import type { RunRumble } from "./rumble/events.ts";
import type { Confirmation, Trace } from "./trace.ts";

export interface RecordingMatch {
  /** The recording's frame that holds the plan's frame 0. Absent when no place resembles the plan. */
  offset?: number;
  /** The greatest difference on any axis between a recorded stick and the predicted one. */
  stickError: number;
}

/** What a verdict rests on. */
export interface Grounds {
  timing: Timing;
  margin?: Margin;
  /** The stick profile of the prediction; absent when the script's own values were used. */
  profile?: string;
  trace?: Trace;
  capture?: CaptureTiming;
  recording?: RecordingMatch;
  /** Absent for a pad that gets none. */
  rumble?: RunRumble;
  /** Against another attempt. */
  rumbleComparison?: RumbleComparison;
}

export type Judgement = GameOutcome &
  Grounds & {
    verdict: Verdict;
    frames: number;
    problems: Problem[];
    doubts: Doubt[];
    /** A mismatch that is only about what the game makes of the input: the console got all of it. */
    isOnlyAboutGame: boolean;
  };

/** Begins a `pad` problem that is about the sticks, and not the buttons. */
export const STICK_LOSS = "at the pad's stick resolution";

/** Reports buttons that the pad cannot press together, or at all. Returns whether it sends any motion. */
function checkSentInput({ plan, predicted }: GameOutcome, findings: Findings): boolean {
  let hasMotion = false;
  for (const [input, first] of slicesOf(inputOf<Frames>(predicted))) {
    const due = slicedFrames<Frames>(plan.frames).slice(first, first + input.length);
    const sent = { ...due, buttons: input.buttons } as Frames;
    const report = (frame: number): void =>
      findings.problem(
        "pad",
        first + frame,
        () => `the pad can only send ${differenceText(consoleOf(plan), sent, due, frame)}`,
      );
    for (let frame = 0; frame < input.length; frame++) if (input.buttons[frame] !== due.buttons[frame]) report(frame);
    hasMotion ||= "motion" in input && input.motion !== undefined;
  }
  return hasMotion;
}

/** Adds what the game makes of the plan to the findings on the evidence, and gives the verdict. */
export function conclude(
  outcome: GameOutcome,
  grounds: Grounds,
  findings: Findings,
  observation: Observation = {},
): Judgement {
  const { plan, predicted, observed } = outcome;
  const game = gameOf(plan);
  const hasMotion = checkSentInput(outcome, findings);
  const wasDelivered = findings.problems.length === 0;
  for (const { frame, text } of game.padLosses(outcome)) findings.problem("pad", frame, () => `${STICK_LOSS}, ${text}`);
  if (outcome.shortfall) findings.doubt("prediction", outcome.shortfall, ADVICE.verifyInputOnly);
  if (predicted.simulation)
    checkExpectations(predicted.simulation.expectations, observed?.simulation?.expectations, findings);
  if (plan.shakes.length > 0 || hasMotion)
    findings.doubt(
      "shakes",
      "the script shakes the controller, and nothing shows whether the game took the motion for a shake",
      "Watch the screen to confirm each shake.",
    );
  game.check(outcome, observation, findings);
  const { verdict, problems, doubts } = findings;
  const isOnlyAboutGame = wasDelivered && verdict === "mismatch";
  return { ...outcome, ...grounds, verdict, frames: plan.frames.length, problems, doubts, isOnlyAboutGame };
}

/** The judgement with one more finding, such as one that was stored with its plan. A doubt replaces any of its kind. */
export function withFinding(judgement: Judgement, finding?: Finding): Judgement {
  if (!finding) return judgement;
  if ("problem" in finding) {
    const problems = [...judgement.problems, finding.problem].sort((a, b) => a.frame - b.frame);
    return { ...judgement, verdict: "mismatch", problems };
  }
  const doubts = [...judgement.doubts.filter(({ kind }) => kind !== finding.doubt.kind), finding.doubt];
  return { ...judgement, verdict: judgement.verdict === "match" ? "unverified" : judgement.verdict, doubts };
}

/** The judgement as it would have been, had its trace come with that confirmation. */
export function withConfirmation<Judged extends Judgement & { trace: Trace }>(
  judged: Judged,
  confirmation: Confirmation,
): Judged {
  const trace = { ...judged.trace, confirmation };
  const { pollMs } = judged.timing;
  const phase = weighPhase(trace, pollMs && 1000 * pollMs, judged.margin);
  const doubts = [...phase.doubts, ...judged.doubts.filter(({ kind }) => !PHASE_DOUBTS.includes(kind))];
  const verdict = judged.verdict === "mismatch" ? "mismatch" : doubts.length > 0 ? "unverified" : "match";
  // A game's chances at an unknown phase are of no use once it is known.
  const chances = phase.doubts.length === 0 && { survival: undefined };
  return { ...judged, ...chances, trace, margin: phase.margin, doubts, verdict };
}

export function failureText({ expectation, actual }: ExpectationResult): string {
  const line = expectation.line === undefined ? "" : ` on line ${lineText(expectation)}`;
  const value = typeof actual === "number" ? Number(actual.toFixed(3)) : actual;
  const found = expectation.when === "at" && value !== false ? `: it is ${value}` : "";
  return `\`expect ${expectationText(expectation)}\`${line} fails${found}`;
}

/** An expectation must hold in the prediction and in what was observed. */
function checkExpectations(
  predicted: readonly ExpectationResult[],
  observed: readonly ExpectationResult[] | undefined,
  findings: Findings,
): void {
  for (const [index, result] of predicted.entries()) {
    const failed = [result, observed?.[index]].find((each) => each?.outcome === "failed");
    if (failed) findings.problem("expectation", failed.frame, () => failureText(failed));
  }
  const unknown = predicted.find(({ outcome }) => outcome === "unknown");
  if (unknown)
    findings.doubt(
      "expectation",
      `the model cannot tell whether \`expect ${expectationText(unknown.expectation)}\` holds`,
      ADVICE.simulate,
    );
}
