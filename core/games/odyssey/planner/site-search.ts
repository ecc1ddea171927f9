// Tries ever longer motions at one site, so that the first that holds is the shortest found.
import { FramestickError } from "../../../errors.ts";
import { judgeWindow } from "../explain/windows.ts";
import { directionOf, MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_AREA, validatingWindow } from "../spin-rule.ts";
import { anneal, type Candidate } from "./anneal.ts";
import type { Conditions } from "./conditions.ts";
import { Draft } from "./draft.ts";
import { MotionSearch } from "./motion-search.ts";
import { areaBound, tightenLeast } from "./proof.ts";
import type { PlannedSpin, SpinRequest } from "./request.ts";
import type { Site } from "./site.ts";
import { stickChoices } from "./stick-choices.ts";

/** A plan in the site's own frames. */
type Found = Omit<PlannedSpin, "frame" | "provenMinimal" | "polling" | "leastPossibleFrames">;

/** How far the search got with a length that gave no plan, from least to furthest. */
const SETBACKS = ["reach", "anchor", "area", "too-soon"] as const;
type Setback = (typeof SETBACKS)[number];

/** A worst case above this is left as it is, in round angles. */
const COMFORTABLE_AREA = 5.1;
/** Longer motions only reach the area sooner still, and annealing each of them is slow. */
const TOO_SOON_PATIENCE = 6;
/** Motions to try for each length, and for each round of annealing its tries and the area that earns it. */
const EFFORT = {
  synced: { motions: 12, rounds: [{ tries: 1500, from: 4.5 }] },
  anyPhase: {
    motions: 4,
    rounds: [
      { tries: 3000, from: 0 },
      { tries: 20_000, from: 4.7 },
    ],
  },
};

function signsToTry({ direction, finalDegrees, angles }: SpinRequest, site: Site): number[] {
  if (direction) return [direction === "ccw" ? 1 : -1];
  const mirrorsItself = site.blank && finalDegrees === undefined && typeof angles !== "object";
  return mirrorsItself ? [1] : [1, -1];
}

function improved(draft: Draft, search: MotionSearch, conditions: Conditions): Candidate {
  let best = { choices: draft.initial, area: draft.worstArea(draft.initial) };
  // With exact values and a sync, dynamic programming has already found the best.
  if (conditions.profiles.length === 0 && !conditions.polling) return best;
  // A handful of angles leaves far less to try.
  const breadth = Math.min(1, search.choices.sticks.length / 30);
  for (const { tries, from } of EFFORT[conditions.polling ? "anyPhase" : "synced"].rounds) {
    if (best.area < from || best.area >= COMFORTABLE_AREA) break;
    const result = anneal(draft, search.choices, tries * breadth, COMFORTABLE_AREA);
    if (result.area > best.area) best = result;
  }
  return best;
}

function tryLength(
  request: SpinRequest,
  search: MotionSearch,
  conditions: Conditions,
  frames: number,
): Found | Setback {
  const { site, choices, sign } = search;
  const motions = search.motions(frames, EFFORT[conditions.polling ? "anyPhase" : "synced"].motions);
  if (motions.length === 0) return "anchor";
  const palettes = conditions.received(Int16Array.from([...choices.sticks.flat(), ...site.sticks]));
  const direction = directionOf(sign);
  let early: Found | undefined;
  for (const motion of motions) {
    const draft = new Draft(search, palettes, motion, conditions);
    const { choices: chosen, area } = improved(draft, search, conditions);
    // The other motions sweep less to begin with.
    if (area < SPIN_AREA - 0.1) break;
    const sticks = draft.sticks(chosen);
    const soonestFrame = conditions.soonestValidation(sticks, { frame: site.target, direction });
    if (soonestFrame === undefined) continue;
    const { anchor, start: motionStart } = motion;
    const areaMargin = Math.max(0, area - SPIN_AREA);
    const found = { sticks, soonestFrame, direction, anchor, motionStart, motionFrames: frames, areaMargin };
    if (soonestFrame === site.target) return found;
    if (soonestFrame >= motionStart) early ??= found;
  }
  if (!early) return "area";
  return request.frame === undefined ? early : "too-soon";
}

/** The script as it stands, if it already does what is asked. */
function unchanged(request: SpinRequest, { sticks, target }: Site, conditions: Conditions): Found | undefined {
  const window = validatingWindow(sticks, target, 0);
  if (!window || request.finalDegrees !== undefined) return undefined;
  const direction = request.direction ?? directionOf(window.area);
  if (conditions.soonestValidation(sticks, { frame: target, direction }) !== target) return undefined;
  const { anchor } = window;
  const margins = conditions.received(sticks).map((each) => judgeWindow(each, anchor, target).areaMargin);
  const areaMargin = Math.max(0, Math.min(...margins));
  return { sticks, soonestFrame: target, direction, anchor, motionStart: target, motionFrames: 0, areaMargin };
}

function whyNoPlan(site: Site, conditions: Conditions, bestBound: number, setback: Setback): string {
  const frame = site.origin + site.target;
  if (bestBound === -Infinity)
    return `No spin can validate on frame ${frame}: the frames that it needs are kept. Keep fewer, or choose another frame.`;
  if (bestBound < SPIN_AREA) {
    const window = site.blank
      ? `with these angles, ${site.target - site.firstAnchor + 1} frames`
      : `with these angles and kept frames, frames ${site.origin + site.firstAnchor}-${frame}`;
    return `No spin is possible: ${window} sweep an area of ${Math.max(0, bestBound).toFixed(2)} at most, and a spin needs ${SPIN_AREA}.`;
  }
  const demand = conditions.polling ? "at the worst phase" : "under the worst stick profile";
  const reasons: Record<Setback, string> = {
    reach: "the two angles that sweep most do not sweep enough here. Allow more angles or more frames",
    anchor: `no frame ${MIN_LOOK_BACK} to ${MAX_LOOK_BACK} frames before the validation can be its anchor. One must point the same way, or be free and clear of the motion`,
    area: `every motion tried falls short ${demand}. Allow more angles or more frames`,
    "too-soon": `every motion that sweeps enough validates before frame ${frame}, against an earlier anchor. Choose another frame, or keep fewer`,
  };
  return `No plan was found: ${reasons[setback]}.`;
}

export function searchSite(
  request: SpinRequest,
  site: Site,
  conditions: Conditions,
): Found & { leastPossibleFrames: number } {
  const asIs = unchanged(request, site, conditions);
  if (asIs) return { ...asIs, leastPossibleFrames: 0 };
  // Every place in a script needs a search of its own, so a script gets the coarser grid.
  const gridDegrees = site.blank ? 1 : 3;
  const searchFor = (asked: SpinRequest, sign: number): MotionSearch =>
    new MotionSearch(site, stickChoices(asked, sign, gridDegrees), sign, 2 * conditions.holdFrames);
  // Only with nothing else to fit are the two angles that were picked sure to be the best two.
  const pairMayNotBeBest =
    request.angles === "two" && (!site.blank || (request.sector && request.finalDegrees !== undefined));
  const searches = signsToTry(request, site).map((sign) => ({
    search: searchFor(request, sign),
    wider: pairMayNotBeBest ? searchFor({ ...request, angles: undefined }, sign) : undefined,
  }));
  let leastPossibleFrames = Infinity;
  let bestBound = -Infinity;
  let furthest = 0;
  let patience = conditions.polling ? TOO_SOON_PATIENCE : Infinity;
  for (let frames = 1; frames <= site.target - site.firstAnchor + 1 && patience > 0; frames++)
    for (const { search, wider } of searches) {
      const bound = areaBound(request, search, conditions, frames);
      const widerBound = wider && bestBound < SPIN_AREA ? wider.upperBound(frames) : bound;
      bestBound = Math.max(bestBound, widerBound);
      if (widerBound >= SPIN_AREA) leastPossibleFrames = Math.min(leastPossibleFrames, frames);
      if (bound < SPIN_AREA) continue;
      const outcome = tryLength(request, search, conditions, frames);
      if (typeof outcome === "object") {
        const all = searches.map((each) => each.search);
        return {
          ...outcome,
          leastPossibleFrames: tightenLeast(request, all, conditions, [leastPossibleFrames, frames]),
        };
      }
      furthest = Math.max(furthest, SETBACKS.indexOf(outcome));
      if (outcome === "too-soon") patience--;
    }
  throw new FramestickError(whyNoPlan(site, conditions, bestBound, SETBACKS[furthest]));
}
