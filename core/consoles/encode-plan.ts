import { FramestickError } from "../errors.ts";
import type { Plan } from "../plan/plan.ts";
import type { Pad } from "./pad.ts";
import type { StickProfile } from "./switch/stick-profile.ts";

export function wrongPad({ game }: Plan, pad: Pad): FramestickError {
  return new FramestickError(
    `the plan is for the ${game === "sm64" ? "N64" : "Switch"}, and the ${pad.name} pad is not`,
  );
}

export interface PlanSource {
  plan: Plan;
  profile?: StickProfile;
}

const sources = new WeakMap<Uint8Array, PlanSource>();

/** What `encodePlan` made those states from, so that storing them cannot lose what the plan expects. */
export function sourceOf(states: Uint8Array): PlanSource | undefined {
  return sources.get(states);
}

/** The states that play a plan on a pad. `profile` defaults to the pad's own. */
export function encodePlan(plan: Plan, pad: Pad, profile?: StickProfile): Uint8Array {
  const states = statesOf(plan, pad, profile);
  sources.set(states, { plan, profile });
  return states;
}

function statesOf(plan: Plan, pad: Pad, profile?: StickProfile): Uint8Array {
  if (plan.game === "sm64" && pad.console === "n64") return pad.encode(plan.frames);
  if (plan.game !== "odyssey" || pad.console !== "switch") throw wrongPad(plan, pad);
  if (plan.shakes.length > 0 && !pad.hasMotion)
    throw new FramestickError(
      `the plan shakes on frame ${plan.shakes[0].frame}, and the ${pad.name} pad has no motion. The pro pad has`,
    );
  return pad.encode(plan.frames, profile ?? pad.defaultProfile);
}
