import type { N64Frames } from "../../plan/frames.ts";
import type { Sm64Plan } from "../../plan/plan.ts";
import { firstDivergence } from "../../verify/differences.ts";
import type { Findings } from "../../verify/findings.ts";
import { checkExpectations, type Sm64Outcome, type Sm64Side } from "../../verify/judgement.ts";
import type { Sm64Scene } from "./scene.ts";
import { type Sm64Simulation, simulateSm64Plan } from "./simulate-plan.ts";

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

/** Simulates both sides if there is a scene, and reports what the game makes of the plan. */
export function sm64Outcome(
  plan: Sm64Plan,
  seen: N64Frames,
  scene: Sm64Scene | undefined,
  findings: Findings,
): Sm64Outcome {
  const side = (input: N64Frames): Sm64Side => ({
    input,
    simulation: scene && simulateSm64Plan({ ...plan, frames: input }, scene),
  });
  const outcome: Sm64Outcome = { game: "sm64", plan, scene, predicted: side(plan.frames), observed: side(seen) };
  const [predicted, observed] = [outcome.predicted.simulation, outcome.observed?.simulation];
  if (predicted && observed) {
    const divergence = firstDivergence(comparedColumns(predicted), comparedColumns(observed));
    if (divergence && divergence.frame < Math.min(predicted.length, observed.length)) outcome.divergence = divergence;
    checkExpectations(predicted.expectations, observed.expectations, findings);
  } else if (plan.expectations.length > 0)
    findings.doubt("expectation", "the plan's expectations cannot be judged without a scene", "Give one with --scene.");
  return outcome;
}
