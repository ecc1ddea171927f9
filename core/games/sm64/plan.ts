// A plan for Super Mario 64, and how a movie is known to be one.

import type { N64Frames } from "../../plan/frames.ts";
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
}

export function asSm64Plan(plan: N64Plan): Sm64Plan {
  return { ...plan, game: "sm64" };
}

export function sm64Plan(frames: N64Frames): Sm64Plan {
  return asSm64Plan(n64Plan(frames));
}

const NORTH_AMERICAN = 0x635a2bff;
/** The first checksum in the ROM header of the North American, Japanese, European and Shindou cartridges. */
const CHECKSUMS = [NORTH_AMERICAN, 0x4eaa3d0e, 0xa03cf036, 0xd6fba4a8];
/** Most ROM hacks change the checksum, and keep the name. */
const ROM_NAME = /mario\s*64|sm64/i;

/** False only for a movie whose checksum and name are both another game's. */
export function mayBeSm64({ movie }: BasePlan): boolean {
  if (!movie || (movie.romName === "" && movie.checksum === 0)) return true;
  return CHECKSUMS.includes(movie.checksum) || ROM_NAME.test(movie.romName);
}

export function isForOtherRelease({ movie }: BasePlan): boolean {
  return movie !== undefined && movie.checksum !== 0 && movie.checksum !== NORTH_AMERICAN;
}
