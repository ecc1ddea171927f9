// The most area that a number of frames can sweep, plus the grid's error, less what a profile or phase must lose, is a
// bound. A plan is proven minimal when every shorter one's is under 5. This covers values within the stick's circle: its
// corners need only 9 frames, but no profile delivers them. Within a script it covers one stretch, for that validation
// frame, with an anchor that adds no area.

import { throughProfile } from "../../../consoles/switch/profiles.ts";
import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { degreesApart } from "../angles.ts";
import { SPIN_AREA } from "../spin-rule.ts";
import { runningArea } from "../swept-area.ts";
import type { Conditions } from "./conditions.ts";
import { MotionSearch } from "./motion-search.ts";
import type { SpinRequest } from "./request.ts";
import type { Site } from "./site.ts";

/** What a proof covers. Outside the circle, a step between two corners sweeps twice as much. */
export function boundText(request: SpinRequest, site: Site, { profiles, polling }: Conditions): string {
  const { script, sector, angles, finalDegrees, direction } = request;
  const demands = [
    `keep within the stick's circle${sector || angles || finalDegrees !== undefined ? " and the limits on angles" : ""}`,
    (profiles.length > 0 || polling) && `hold under the same ${polling ? "profiles and phases" : "profiles"}`,
    script && `validate on frame ${site.origin + site.target}`,
    script &&
      `rewrite one stretch${site.room && !site.blank ? " at the old motion" : ""}, besides an anchor that adds no area`,
  ].filter(Boolean);
  const last = demands.pop();
  return `${direction ? `${direction} ` : ""}spins that ${demands.length > 0 ? `${demands.join(", ")} and ` : ""}${last}`;
}

function isOnAxis(degrees: number): boolean {
  return degrees % 90 === 0;
}

/** A pad's rounding can take a value past an edge of what is allowed, and so gain area, unless that edge is an axis. */
function roundingCannotGain({ sector, finalDegrees = 0, angles }: SpinRequest, { choices }: MotionSearch): boolean {
  const { degrees } = choices;
  if (degrees.length === 2 && degreesApart(degrees[0], degrees[1]) === 90) return true;
  const edges = angles ? degrees : sector ? [...sector, finalDegrees] : [];
  return edges.every(isOnAxis);
}

/** What no motion of this many frames can exceed, under the worst of the conditions. */
export function areaBound(request: SpinRequest, search: MotionSearch, conditions: Conditions, frames: number): number {
  if (!search.site.blank) return search.upperBound(frames);
  const kept = roundingCannotGain(request, search) ? (conditions.shortest?.maxTilt ?? 1) ** 2 : 1;
  return kept * search.upperBound(frames - conditions.mostSkipped(frames));
}

/** The same search as the profile that shortens the stick most would deliver it, at its very best. */
function shortened({ site, choices, sign }: MotionSearch, { shortest }: Conditions): MotionSearch | undefined {
  if (!shortest) return undefined;
  const { maxTilt = 1 } = shortest;
  const sticks = throughProfile(site.sticks, shortest);
  const shortChoices = { ...choices, sticks: choices.sticks.map(([x, y]): Stick => [x * maxTilt, y * maxTilt]) };
  return new MotionSearch({ ...site, sticks, running: runningArea(sticks) }, shortChoices, sign, 0);
}

/**
 * Within a script, rules out more of the lengths from `least` to below `found`, and returns the least that remains.
 * It takes a second search, so it waits until there is a plan to prove.
 */
export function tightenLeast(
  request: SpinRequest,
  searches: readonly MotionSearch[],
  conditions: Conditions,
  [least, found]: [least: number, found: number],
): number {
  const { angles, sector = [], finalDegrees = 0 } = request;
  if (searches[0].site.blank || angles || ![finalDegrees, ...sector].every(isOnAxis)) return least;
  const bounds = searches.map((search) => shortened(search, conditions));
  let frames = least;
  while (frames < found && bounds.every((search) => search && search.upperBound(frames) < SPIN_AREA)) frames++;
  return frames;
}
