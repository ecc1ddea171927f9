import { planThroughProfile } from "../consoles/switch/profiles.ts";
import { simulateOdyssey } from "../games/odyssey/simulate.ts";
import type { SpinOptions } from "../games/odyssey/spin.ts";
import { simulateSm64Plan } from "../games/sm64/simulate-plan.ts";
import type { Plan } from "../plan/plan.ts";
import type { JudgeOptions } from "../verify/judge.ts";
import type { OdysseyOutcome, Sm64Outcome } from "../verify/judgement.ts";
import type { Result } from "./text.ts";

/** A simulation that nothing was held against. */
export type Prediction = (Omit<OdysseyOutcome, "scripted"> | Sm64Outcome) &
  SpinOptions & { profile?: string; verdict?: undefined };

/** What a report or a CSV tells of. */
export type ReportSubject = Prediction | Result;

export type SubjectOf<Game extends Plan["game"]> = Extract<ReportSubject, { game: Game }>;

export type PredictOptions = SpinOptions & Pick<JudgeOptions, "profile" | "scene">;

/** Simulates a plan of either game, for a report of a plan that was not played. */
export function predict(plan: Plan, { profile, scene, fresh }: PredictOptions = {}): Prediction {
  if (plan.game === "sm64") {
    const simulation = scene && simulateSm64Plan(plan, scene);
    return { game: "sm64", plan, scene, predicted: { input: plan.frames, simulation } };
  }
  const received = profile ? planThroughProfile(plan, profile) : plan;
  const predicted = { input: received.frames, simulation: simulateOdyssey(received, { fresh }) };
  return { game: "odyssey", plan, predicted, fresh, profile: profile?.name };
}
