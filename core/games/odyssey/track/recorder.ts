// Writes what is known of Mario after each frame into a simulation's columns.
import { slideColumns } from "../../game.ts";
import { degreesOf } from "../angles.ts";
import { CapPhase } from "../mario/cap.ts";
import { Move } from "../mario/moves.ts";
import { Vector } from "../mario/vector.ts";
import { type CapColumns, type MarioColumns, unknownCap, unknownColumns } from "./columns.ts";
import type { Director } from "./director.ts";
import { State, stateOf } from "./states.ts";

enum Facing {
  /** A roll or a glide that goes straight changes his facing by rounding alone, and by less than this. */
  noise = 1e-12,
}

export class Recorder {
  readonly columns: MarioColumns;
  cap?: CapColumns;
  /** The latest facing that was turned into degrees. That costs half as much as a step, and most frames do not turn him. */
  private readonly facing = new Vector();
  private degrees = NaN;

  constructor(length: number) {
    this.columns = unknownColumns(length);
  }

  /** Takes on what another remembers, and none of its columns. */
  copy(other: Recorder): void {
    this.facing.copy(other.facing);
    this.degrees = other.degrees;
  }

  /** Forgets the columns' first frames, to make room for as many more. */
  slide(frames: number): void {
    for (const columns of [this.columns, this.cap ?? {}]) {
      const unknown = unknownColumns(1);
      slideColumns(columns, frames);
      for (const key of Object.keys(columns) as (keyof MarioColumns)[])
        (columns as MarioColumns)[key].fill(unknown[key][0], -frames);
    }
  }

  /** `frame` is its index in the columns. */
  record(director: Director, frame: number): void {
    const { columns } = this;
    const { mario, knowledge, placement, hadContact } = director;
    const { velocity, facing, position, ran } = mario;
    columns.certainty[frame] = knowledge.certainty === "known" ? 0 : 1;
    if (director.event?.kind === "land") columns.state[frame] = State.land;
    else {
      columns.state[frame] = placement === undefined ? stateOf(mario, hadContact) : State[placement];
      if (placement === undefined || placement === "dive") columns.move[frame] = ran;
    }
    if (knowledge.knowsFacing) {
      if (Math.abs(facing.x - this.facing.x) + Math.abs(facing.y - this.facing.y) > Facing.noise) {
        this.degrees = degreesOf(facing.x, facing.y);
        this.facing.copy(facing);
      }
      columns.facing[frame] = this.degrees;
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
    const isGrounded = mario.contact && (hadContact || ran === Move.spin);
    if (knowledge.knowsVerticalSpeed) columns.verticalSpeed[frame] = isGrounded ? 0 : mario.verticalSpeed;
    if (mario.cap.phase !== CapPhase.worn) this.recordCap(director, frame);
  }

  private recordCap({ mario: { cap }, knowledge: { knowsCap, knowsHeight } }: Director, frame: number): void {
    const hasFlown = cap.phase !== CapPhase.flying || cap.step >= 0;
    if (cap.phase === CapPhase.gone || !hasFlown || !knowsCap || !knowsHeight) return;
    this.cap ??= unknownCap(this.columns.x.length);
    this.cap.x[frame] = cap.position.x;
    this.cap.y[frame] = cap.position.y;
    this.cap.height[frame] = cap.height;
  }
}
