import type { OdysseyPlan } from "./plan.ts";
import type { OdysseySimulation } from "./simulate.ts";
import type { Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { MARIO_STATES, type MarioState } from "./subjects.ts";
import type { GroundSpin } from "./track/highlights.ts";

export interface SpinMotion extends Omit<GroundSpin, "validation"> {
  /** By its end the script has left the model, so these figures decide nothing. */
  assumed: boolean;
  /** After each frame, as far as they are known. */
  speeds: number[];
  /** His state on the frame after. Absent when the plan ends first. */
  next?: MarioState;
}

export interface SpinSummary extends Validation {
  /** One validation can start several spins, if the first is interrupted early. */
  spins: SpinMotion[];
  /** Why none starts: he never runs in the buffer, the plan ends before it closes, or the model cannot tell. */
  unused?: "expired" | "plan-ends" | "unknown";
}

/** What comes of each validation. */
export function summariseSpins(plan: OdysseyPlan, { validations, spins, mario }: OdysseySimulation): SpinSummary[] {
  const { length } = plan.frames;
  const isKnown = (frame: number, frames: number): boolean =>
    mario.certainty.subarray(frame, frame + frames).every((certainty) => certainty === 0);

  function motionOf({ frame, frames, entry }: GroundSpin): SpinMotion {
    const speeds = Array.from(mario.speed.subarray(frame, frame + frames)).filter((speed) => !Number.isNaN(speed));
    const next = MARIO_STATES[mario.state[frame + frames]];
    return { frame, frames, entry, assumed: !isKnown(frame - 1, frames + 1), speeds, next };
  }

  let cursor = 0;
  return validations.map((validation) => {
    const started: SpinMotion[] = [];
    for (; spins[cursor]?.validation === validation; cursor++)
      if (spins[cursor].frame < length) started.push(motionOf(spins[cursor]));
    if (started.length > 0) return { ...validation, spins: started };
    const ends = validation.frame + BUFFER_FRAMES >= length ? "plan-ends" : "expired";
    return { ...validation, spins: [], unused: isKnown(validation.frame, BUFFER_FRAMES) ? ends : "unknown" };
  });
}
