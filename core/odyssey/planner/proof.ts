import { degreesApart } from "../angles.ts";
import type { Conditions } from "./conditions.ts";
import type { MotionSearch } from "./motion-search.ts";
import type { SpinRequest } from "./request.ts";

/** A pad's rounding can take a value past an edge of what is allowed, and so gain area, unless that edge is an axis. */
function roundingCannotGain({ sector, finalDegrees = 0, angles }: SpinRequest, { choices }: MotionSearch): boolean {
  const { degrees } = choices;
  if (degrees.length === 2 && degreesApart(degrees[0], degrees[1]) === 90) return true;
  const edges = angles ? degrees : sector ? [...sector, finalDegrees] : [];
  return edges.every((edge) => edge % 90 === 0);
}

/** What no motion of this many frames can exceed, under the worst of the conditions. */
export function areaBound(request: SpinRequest, search: MotionSearch, conditions: Conditions, frames: number): number {
  if (!search.site.blank) return search.upperBound(frames);
  const kept = roundingCannotGain(request, search) ? conditions.areaKept : 1;
  return kept * search.upperBound(frames - conditions.mostSkipped(frames));
}
