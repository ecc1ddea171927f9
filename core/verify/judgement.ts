import type { OdysseySimulation } from "../games/odyssey/simulate.ts";
import type { Validation } from "../games/odyssey/spin.ts";
import type { Sm64Scene } from "../games/sm64/scene.ts";
import type { Sm64Simulation } from "../games/sm64/simulate-plan.ts";
import { type ExpectationResult, expectationText } from "../plan/expectations.ts";
import type { N64Frames, SwitchFrames } from "../plan/frames.ts";
import type { OdysseyPlan, Sm64Plan } from "../plan/plan.ts";
import type { CaptureTiming } from "./capture.ts";
import type { Timing } from "./check-trace.ts";
import type { Divergence } from "./differences.ts";
import type { Doubt, Findings, Problem, Verdict } from "./findings.ts";
import type { Trace } from "./trace.ts";
import type { Margin } from "./window.ts";

/** One account of a run: the input, and what the game does with it. */
export interface Side<Frames, Simulation> {
  input: Frames;
  simulation: Simulation;
}

export type OdysseySide = Side<SwitchFrames, OdysseySimulation>;
export type Sm64Side = Side<N64Frames, Sm64Simulation | undefined>;

export interface OdysseyOutcome {
  game: "odyssey";
  plan: OdysseyPlan;
  /** The spins of the script as it is written, before any pad rounds it. */
  scripted: Validation[];
  /** From what the pad can send. */
  predicted: OdysseySide;
  /** Simulated from the input that was observed. Absent when only the timing was. */
  observed?: OdysseySide;
  divergence?: Divergence;
  /** When the game's read is unknown: for each predicted spin, the share of phases at which it survives. */
  survival?: number[];
}

export interface Sm64Outcome {
  game: "sm64";
  plan: Sm64Plan;
  scene?: Sm64Scene;
  /** Simulated only on a scene. */
  predicted: Sm64Side;
  observed?: Sm64Side;
  divergence?: Divergence;
}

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
}

export type Judgement = (OdysseyOutcome | Sm64Outcome) &
  Grounds & { verdict: Verdict; frames: number; problems: Problem[]; doubts: Doubt[] };

export function conclude(outcome: OdysseyOutcome | Sm64Outcome, grounds: Grounds, findings: Findings): Judgement {
  const { verdict, problems, doubts } = findings;
  return { ...outcome, ...grounds, verdict, frames: outcome.plan.frames.length, problems, doubts };
}

function failureText({ expectation, actual }: ExpectationResult): string {
  const line = expectation.line === undefined ? "" : ` on line ${expectation.line}`;
  const value = typeof actual === "number" ? Number(actual.toFixed(3)) : actual;
  const found = expectation.when === "at" && value !== false ? `: it is ${value}` : "";
  return `\`expect ${expectationText(expectation)}\`${line} fails${found}`;
}

/** An expectation must hold in the prediction and in what was observed. */
export function checkExpectations(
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
      "`framestick simulate` says where the plan leaves the model.",
    );
}
