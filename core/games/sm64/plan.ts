// A plan for Super Mario 64, and how a movie is known to be one.

import { isOfSm64 } from "../../consoles/n64/movie.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { type Piece, placed } from "../../plan/pieces.ts";
import type { BasePlan, N64Plan } from "../../plan/plan.ts";
import { n64Plan } from "../../plan/plan.ts";
import type { Sm64Start } from "./scene.ts";

/** Mario just before a frame. Whatever it leaves out is as the scene starts. */
export interface Sm64PlanStart extends Partial<Sm64Start> {
  frame: number;
  cameraYaw?: number;
}

export interface Sm64Plan extends N64Plan {
  game: "sm64";
  /** Where the simulation begins. Default: on frame 0, as the scene starts. */
  start?: Sm64PlanStart;
  /** The buttons that are down before frame 0. Default: none. */
  heldButtons?: number;
}

export function asSm64Plan(plan: N64Plan): Sm64Plan {
  return { ...plan, game: "sm64" };
}

export function spliceSm64(plan: Sm64Plan, pieces: readonly Piece<Sm64Plan>[]): Sm64Plan {
  return { ...plan, start: pieces.flatMap((piece) => placed(piece.plan.start && [piece.plan.start], piece))[0] };
}

export function sm64Plan(frames: N64Frames): Sm64Plan {
  return asSm64Plan(n64Plan(frames));
}

const NORTH_AMERICAN = 0x635a2bff;
/** False only for a movie whose checksum and name are both another game's. */
export function mayBeSm64({ movie }: BasePlan): boolean {
  if (!movie || (movie.romName === "" && movie.checksum === 0)) return true;
  return isOfSm64(movie);
}

export function isForOtherRelease({ movie }: BasePlan): boolean {
  return movie !== undefined && movie.checksum !== 0 && movie.checksum !== NORTH_AMERICAN;
}
