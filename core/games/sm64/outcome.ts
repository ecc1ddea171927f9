import { ADVICE } from "../../advice.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { firstDivergence } from "../../verify/differences.ts";
import type { Findings } from "../../verify/findings.ts";
import type { Inputs, Observation, Outcome, Side } from "../game.ts";
import { simulateSides } from "../game.ts";
import type { Sm64Plan } from "./plan.ts";
import type { Sm64Scene } from "./scene.ts";
import { type Sm64Simulation, simulateSm64Plan } from "./simulate-plan.ts";

export interface Sm64Options {
  /** Where the plan is simulated. Without one, nothing is predicted, and a run compares only the input. */
  scene?: Sm64Scene;
}

export type Sm64Side = Side<N64Frames, Sm64Simulation | undefined>;
export interface Sm64Outcome extends Outcome<Sm64Plan, Sm64Simulation | undefined>, Sm64Options {}

function comparedColumns({
  action,
  x,
  y,
  z,
  speed,
  verticalSpeed,
  yaw,
}: Sm64Simulation): Record<string, ArrayLike<number>> {
  return { action, x, y, z, speed, verticalSpeed, yaw };
}

export function sm64Outcome(plan: Sm64Plan, inputs: Inputs<N64Frames>, { scene }: Sm64Options): Sm64Outcome {
  const outcome: Sm64Outcome = {
    ...simulateSides(plan, inputs, (each) => scene && simulateSm64Plan(each, scene)),
    scene,
  };
  const [predicted, observed] = [outcome.predicted.simulation, outcome.observed?.simulation];
  if (predicted && observed) {
    const divergence = firstDivergence(comparedColumns(predicted), comparedColumns(observed));
    if (divergence && divergence.frame < Math.min(predicted.length, observed.length)) outcome.divergence = divergence;
  }
  return outcome;
}

export function checkSm64({ plan, scene }: Sm64Outcome, _observation: Observation, findings: Findings): void {
  if (!scene && plan.expectations.length > 0)
    findings.doubt("expectation", "the plan's expectations cannot be judged without a scene", `${ADVICE.giveScene}.`);
}
