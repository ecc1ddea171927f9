import { degreesOf } from "../angles.ts";
import type { Mario } from "../mario/mario.ts";
import { Move } from "../mario/moves.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { SpinOptions, Validation } from "../spin.ts";
import { type MarioColumns, unknownColumns } from "./columns.ts";
import { type Crossing, Crossings } from "./crossings.ts";
import { Director } from "./director.ts";
import { type GroundSpin, Highlights, type Reversal, type SidewaysRoll } from "./highlights.ts";
import type { Knowledge, ModelGap } from "./knowledge.ts";
import { isLanding, State, stateOf } from "./states.ts";

export interface MarioTrack {
  mario: MarioColumns;
  /** On a stage with platforms: the one that he stands on after each frame, from 1; 0 for the floor; -1 for none. */
  platform?: Int16Array;
  gaps: ModelGap[];
  spins: GroundSpin[];
  reversals: Reversal[];
  sidewaysRolls: SidewaysRoll[];
  crossings: Crossing[];
}

export interface TrackOptions extends SpinOptions {
  /** Is shown the live model after each frame, for what the columns leave out: buffers, the jump chain, the cap. */
  watch?(mario: Readonly<Mario>, knowledge: Readonly<Knowledge>): void;
}

function shownState({ mario, placement, event, hadContact }: Director): number {
  if (event?.kind === "land") return State.land;
  return placement === undefined ? stateOf(mario, hadContact) : State[placement];
}

/** The latest facing that was turned into degrees. */
const measured = { x: NaN, y: NaN, degrees: NaN };

function record(columns: MarioColumns, director: Director): void {
  const { mario, knowledge, placement } = director;
  const { frame } = knowledge;
  const { velocity, facing, position } = mario;
  columns.certainty[frame] = knowledge.certainty === "known" ? 0 : 1;
  columns.state[frame] = shownState(director);
  const isNamed = director.event?.kind !== "land" && (placement === undefined || placement === "dive");
  columns.move[frame] = isNamed ? mario.ran : Move.unknown;
  if (knowledge.knowsFacing) {
    // The angle costs as much as the rest of a frame, and most frames do not turn him.
    const hasTurned = facing.x !== measured.x || facing.y !== measured.y;
    if (hasTurned) measured.degrees = degreesOf(facing.x, facing.y);
    measured.x = facing.x;
    measured.y = facing.y;
    columns.facing[frame] = measured.degrees;
  }
  if (knowledge.knowsSpeed) {
    columns.speed[frame] = velocity.length;
    columns.velocityX[frame] = velocity.x + 0;
    columns.velocityY[frame] = velocity.y + 0;
  }
  if (knowledge.knowsPosition) {
    columns.x[frame] = position.x + 0;
    columns.y[frame] = position.y + 0;
  }
  if (knowledge.knowsHeight) columns.height[frame] = mario.height;
  // The game's push into the floor moves him nowhere.
  const isGrounded = mario.contact && (director.hadContact || mario.ran === Move.spin);
  if (knowledge.knowsVerticalSpeed) columns.verticalSpeed[frame] = isGrounded ? 0 : mario.verticalSpeed;
}

/** Follows Mario through a plan. Unless a world event says otherwise, he starts at rest and facing forward. */
export function trackMario(plan: OdysseyPlan, validations: readonly Validation[], options: TrackOptions): MarioTrack {
  const { length } = plan.frames;
  const columns = unknownColumns(length);
  const director = new Director(plan, options);
  const { mario, knowledge } = director;
  const highlights = new Highlights(validations);
  const crossings = new Crossings();
  const platform = mario.stage.platforms.length > 0 ? new Int16Array(length) : undefined;
  for (let frame = 0; frame < length; frame++) {
    director.prepare(frame);
    if (platform && (frame === 0 || director.event)) crossings.restart(mario);
    director.play(frame);
    if (platform) {
      crossings.note(mario, knowledge);
      platform[frame] = mario.contact || (director.hadContact && mario.move === Move.spin) ? mario.platform : -1;
    }
    highlights.note(mario, knowledge, isLanding(mario, director.hadContact) || director.event?.kind === "land");
    if (knowledge.certainty !== "unknown") record(columns, director);
    options.watch?.(mario, knowledge);
  }
  const { spins, reversals, sidewaysRolls } = highlights;
  return { mario: columns, platform, gaps: knowledge.gaps, spins, reversals, sidewaysRolls, crossings: crossings.list };
}
