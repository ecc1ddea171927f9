import { type ControlsReader, controlsReader } from "./mario/controls.ts";
import type { GroundSpin } from "./mario/mario.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { OdysseySimulation } from "./simulate.ts";
import type { Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { SPIN_FRAMES, spinSpeeds } from "./spin-speed.ts";
import { MARIO_STATES, type MarioState } from "./subjects.ts";

export interface SpinMotion extends Omit<GroundSpin, "validation"> {
  /** The model does not know how he enters: these figures hold only if he is on the ground and at rest. */
  assumed: boolean;
  /** After each frame, as far as they are known. */
  speeds: number[];
  /** His state on the frame after. Absent when the plan ends first, or the spin is assumed. */
  next?: MarioState;
}

export interface SpinSummary extends Validation {
  /** One validation can start several spins, if the first is interrupted early. */
  spins: SpinMotion[];
  /** Why none starts: he never runs in the buffer, the plan ends before it closes, or the model has lost him. */
  unused?: "expired" | "plan-ends" | "unknown";
}

function fromRest(plan: OdysseyPlan, controlsAt: ControlsReader, frame: number): SpinMotion {
  let end = frame;
  for (; end < Math.min(plan.frames.length, frame + SPIN_FRAMES); end++) {
    const { jumpPressed, throwPressed, crouchHeld } = controlsAt(end);
    if (jumpPressed || throwPressed || crouchHeld) break;
  }
  const speeds = spinSpeeds([0, 0], plan.frames.leftStick.subarray(2 * frame, 2 * end));
  return { frame, frames: end - frame, entry: { x: 0, y: 0 }, assumed: true, speeds };
}

/**
 * What comes of each validation. A script with no world events rarely tells how Mario enters a spin, so there the
 * entry is assumed to be from rest, and marked so.
 */
export function summariseSpins(plan: OdysseyPlan, { validations, spins, mario }: OdysseySimulation): SpinSummary[] {
  const controlsAt = controlsReader(plan);
  const mayAssume = plan.world.length === 0;

  function motionOf({ frame, frames, entry }: GroundSpin): SpinMotion {
    const speeds = Array.from(mario.speed.subarray(frame, frame + frames)).filter((speed) => !Number.isNaN(speed));
    const modelled = { frame, frames, entry, assumed: false, speeds, next: MARIO_STATES[mario.state[frame + frames]] };
    return entry || !mayAssume || frames === 0 ? modelled : fromRest(plan, controlsAt, frame);
  }

  let cursor = 0;
  return validations.map((validation) => {
    const started: SpinMotion[] = [];
    while (spins[cursor]?.validation === validation) started.push(motionOf(spins[cursor++]));
    if (started.length > 0) return { ...validation, spins: started };

    const states = mario.state.subarray(validation.frame, validation.frame + BUFFER_FRAMES);
    if (!states.includes(0))
      return { ...validation, spins: [], unused: states.length < BUFFER_FRAMES ? "plan-ends" : "expired" };
    const assumed = mayAssume ? fromRest(plan, controlsAt, validation.frame) : undefined;
    return assumed?.frames ? { ...validation, spins: [assumed] } : { ...validation, spins: [], unused: "unknown" };
  });
}
