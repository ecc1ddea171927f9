import { countUpTo } from "../../plots.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { MARIO_STATES, type MarioState } from "./subjects.ts";
import type { GroundSpin } from "./track/highlights.ts";
import type { MarioTrack } from "./track/track.ts";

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

/** What comes of each validation from frame `first` up to `end`. The columns must reach to the end of its spins. */
export function summariseWindow(track: MarioTrack, first: number, end: number): SpinSummary[] {
  // A script that repeats itself has the same speeds again and again, and they take most of the room.
  const known = new Map<string, number[]>();
  const { validations, spins, mario, origin, frames: length } = track;
  const part = <Column extends Uint8Array | Float32Array>(column: Column, frame: number, frames: number): Column =>
    column.subarray(frame - origin, Math.min(length, frame + frames) - origin) as Column;
  const isKnown = (frame: number, frames: number): boolean =>
    part(mario.certainty, frame, frames).every((certainty) => certainty === 0);

  function motionOf({ frame, frames, entry }: GroundSpin): SpinMotion {
    const values = part(mario.speed, frame, frames).filter((speed) => !Number.isNaN(speed));
    const key = String.fromCharCode(...new Uint16Array(values.buffer));
    const speeds = known.get(key) ?? Array.from(values);
    known.set(key, speeds);
    const next = MARIO_STATES[part(mario.state, frame + frames, 1)[0]];
    return { frame, frames, entry, assumed: !isKnown(frame - 1, frames + 1), speeds, next };
  }

  let cursor = spins.findLastIndex(({ validation }) => validation?.frame < first) + 1;
  return validations.slice(countUpTo(validations, first - 1), countUpTo(validations, end - 1)).map((validation) => {
    const started: SpinMotion[] = [];
    for (; spins[cursor]?.validation === validation; cursor++)
      if (spins[cursor].frame < length) started.push(motionOf(spins[cursor]));
    if (started.length > 0) return { ...validation, spins: started };
    const ends = validation.frame + BUFFER_FRAMES >= length ? "plan-ends" : "expired";
    return { ...validation, spins: [], unused: isKnown(validation.frame, BUFFER_FRAMES) ? ends : "unknown" };
  });
}

/** What comes of each validation. */
export function summariseSpins(
  _plan: OdysseyPlan,
  simulation: MarioTrack & { summaries?: SpinSummary[] },
): SpinSummary[] {
  return simulation.summaries ?? summariseWindow(simulation, 0, Infinity);
}
