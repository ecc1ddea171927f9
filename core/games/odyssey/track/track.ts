import type { Mario } from "../mario/mario.ts";
import { Move } from "../mario/moves.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { Validation } from "../spin.ts";
import type { CapColumns, MarioColumns } from "./columns.ts";
import { type Crossing, Crossings } from "./crossings.ts";
import { Director, type DirectorOptions } from "./director.ts";
import { type GroundSpin, Highlights, mayHighlight, type Reversal, type SidewaysRoll } from "./highlights.ts";
import type { Knowledge, ModelGap } from "./knowledge.ts";
import { Recorder } from "./recorder.ts";
import { isLanding } from "./states.ts";

export interface MarioTrack {
  validations: Validation[];
  mario: MarioColumns;
  /** Absent if he never throws it. */
  cap?: CapColumns;
  /** On a stage with platforms: the one that he stands on after each frame, from 1; 0 for the floor; -1 for none. */
  platform?: Int16Array;
  gaps: ModelGap[];
  spins: GroundSpin[];
  reversals: Reversal[];
  sidewaysRolls: SidewaysRoll[];
  crossings: Crossing[];
}

export interface TrackOptions extends DirectorOptions {
  /** Is shown the live model after each frame, for what the columns leave out: buffers, the jump chain. */
  watch?(mario: Readonly<Mario>, knowledge: Readonly<Knowledge>): void;
}

/** Follows Mario through a plan. Unless a world event says otherwise, he starts at rest and facing forward. */
export function trackMario(plan: OdysseyPlan, options: TrackOptions): MarioTrack {
  const { length } = plan.frames;
  const recorder = new Recorder(length);
  const director = new Director(plan, options);
  const { mario, knowledge } = director;
  const { spin } = mario.controls;
  const validations: Validation[] = [];
  const highlights = new Highlights(validations);
  const crossings = new Crossings();
  const platform = mario.stage.platforms.length > 0 ? new Int16Array(length) : undefined;
  for (let frame = 0; frame < length; frame++) {
    director.prepare(frame);
    if (platform && (frame === 0 || director.event)) crossings.restart(mario);
    director.play(frame);
    if (spin.validated) validations.push({ frame, direction: spin.validated });
    if (platform) {
      crossings.note(mario, knowledge);
      platform[frame] = mario.contact || (director.hadContact && mario.move === Move.spin) ? mario.platform : -1;
    }
    if (mayHighlight(mario))
      highlights.note(mario, knowledge, isLanding(mario, director.hadContact) || director.event?.kind === "land");
    if (knowledge.certainty !== "unknown") recorder.record(director);
    options.watch?.(mario, knowledge);
  }
  const { spins, reversals, sidewaysRolls } = highlights;
  return {
    validations,
    mario: recorder.columns,
    cap: recorder.cap,
    platform,
    gaps: knowledge.gaps,
    spins,
    reversals,
    sidewaysRolls,
    crossings: crossings.list,
  };
}
