import { assertPadFits, codecOf } from "../../core/consoles/codec.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import type { StickProfile } from "../../core/consoles/switch/stick-profile.ts";
import type { Plan } from "../../core/games/index.ts";
import { partsOf, slicedStates } from "../../core/plan/sliced.ts";
import type { StatePart } from "../../core/plan/waits.ts";
import type { EncodedPlan } from "../../core/verify/script-findings.ts";

const sources = new WeakMap<Uint8Array, EncodedPlan>();

/** What `encodePlan` made those states from, so that storing them cannot lose what the plan expects. */
export function sourceOf(states: Uint8Array): EncodedPlan | undefined {
  return sources.get(states);
}

/** The states with the waits of the plan that `encodePlan` made them from, so that playing them loses none. */
export function withWaits(states: Uint8Array): StatePart[] {
  const plan = sourceOf(states)?.plan;
  return plan?.waits ? [...partsOf(slicedStates(states, states.length / plan.frames.length), plan.waits)] : [states];
}

/** The states that play a plan on a pad. `profile` defaults to the pad's own. */
export function encodePlan(plan: Plan, pad: Pad, profile?: StickProfile): Uint8Array {
  assertPadFits(plan, pad);
  const states = codecOf(pad, profile).encode(plan.frames);
  sources.set(states, { plan, profile });
  return states;
}
