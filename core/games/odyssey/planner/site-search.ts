// Tries ever longer motions at one site, so that the first that holds is the shortest found.
import { FramestickError } from "../../../errors.ts";
import { degreesApart } from "../angles.ts";
import { judgeWindow, stickDegrees } from "../explain/windows.ts";
import { directionOf, MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_AREA, validatingWindow } from "../spin-rule.ts";
import { anneal, type Candidate } from "./anneal.ts";
import type { Conditions } from "./conditions.ts";
import { Draft } from "./draft.ts";
import { MotionSearch } from "./motion-search.ts";
import type { OtherSpins } from "./other-spins.ts";
import { areaBound, boundText, tightenLeast } from "./proof.ts";
import type { PlannedSpin, SpinRequest } from "./request.ts";
import { laidIn, type Site } from "./site.ts";
import { SAME_DEGREES, stickChoices } from "./stick-choices.ts";

/** A spin in the site's own frames. */
type Local = Pick<
  PlannedSpin,
  "sticks" | "soonestFrame" | "direction" | "anchor" | "motionStart" | "motionFrames" | "areaMargin"
>;
/** The same in the whole script. */
type Found = Local & Pick<PlannedSpin, "frame" | "displaced">;

/** A request, with what every plan for it is held against. */
export interface Task {
  request: SpinRequest;
  conditions: Conditions;
  others: OtherSpins;
}

/** How far the search got with a length that gave no plan, from least to furthest. */
const SETBACKS = ["reach", "anchor", "area", "too-soon"] as const;
type Setback = (typeof SETBACKS)[number];
/** Furthest of all: the spin holds, but not with the rest of the script. */
type Conflict = { conflict: string };

/** A worst case above this is left as it is, in round angles. */
const COMFORTABLE_AREA = 5.1;
/** Longer motions only reach the area sooner still, and annealing each of them is slow. */
const TOO_SOON_PATIENCE = 6;
/** A conflict mostly comes from frames that no motion touches. */
const CONFLICT_PATIENCE = 4;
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

function inScript(local: Local, site: Site, others: OtherSpins): Found | Conflict {
  const { origin } = site;
  const found = {
    ...local,
    sticks: laidIn(site, local.sticks),
    frame: origin + site.target,
    soonestFrame: origin + local.soonestFrame,
    anchor: origin + local.anchor,
    motionStart: origin + local.motionStart,
  };
  const effects = others.sideEffects(found);
  return "conflict" in effects ? effects : { ...found, ...effects };
}

function tryLength(
  { request, conditions, others }: Task,
  search: MotionSearch,
  frames: number,
): Found | Conflict | Setback {
  const { site, choices, sign } = search;
  const motions = search.motions(frames, EFFORT[conditions.polling ? "anyPhase" : "synced"].motions);
  if (motions.length === 0) return "anchor";
  const palettes = conditions.received(Int16Array.from([...choices.sticks.flat(), ...site.sticks]));
  const direction = directionOf(sign);
  let early: Found | undefined;
  let setback: Conflict | Setback = "area";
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
    const isEarly = soonestFrame < site.target;
    if (isEarly && (early || soonestFrame < motionStart)) continue;
    if (isEarly && request.frame !== undefined) {
      if (setback === "area") setback = "too-soon";
      continue;
    }
    const local = { sticks, soonestFrame, direction, anchor, motionStart, motionFrames: frames, areaMargin };
    const found = inScript(local, site, others);
    if ("conflict" in found) setback = found;
    else if (isEarly) early = found;
    else return found;
  }
  return early ?? setback;
}

/** The script as it stands, if it already does what is asked. */
export function asItStands(task: Task, site: Site): PlannedSpin | undefined {
  const { request, conditions, others } = task;
  const { sticks, target } = site;
  const window = validatingWindow(sticks, target, 0);
  const endDegrees = stickDegrees(sticks, target);
  if (!window || degreesApart(endDegrees, request.finalDegrees ?? endDegrees) >= SAME_DEGREES) return undefined;
  const direction = request.direction ?? directionOf(window.area);
  if (conditions.soonestValidation(sticks, { frame: target, direction }) !== target) return undefined;
  const { anchor } = window;
  const margins = conditions.received(sticks).map((each) => judgeWindow(each, anchor, target).areaMargin);
  const areaMargin = Math.max(0, Math.min(...margins));
  const local = { sticks, soonestFrame: target, direction, anchor, motionStart: target, motionFrames: 0, areaMargin };
  const found = inScript(local, site, others);
  if ("conflict" in found) return undefined;
  return { ...withProof(found, 0, task, site), provenMinimal: false, unchanged: true };
}

function withProof(found: Found, leastPossibleFrames: number, { request, conditions }: Task, site: Site): PlannedSpin {
  const provenMinimal = found.motionFrames === leastPossibleFrames;
  const bound = boundText(request, site, conditions);
  return { ...found, leastPossibleFrames, provenMinimal, bound, unchanged: false, polling: conditions.polling };
}

function whyNoPlan(site: Site, conditions: Conditions, bestBound: number, setback: Setback): string {
  const frame = site.origin + site.target;
  if (bestBound === -Infinity)
    return `No spin can validate on frame ${frame}: the frames that it needs are kept. Keep fewer, or choose another frame.`;
  if (bestBound < SPIN_AREA) {
    const window = site.blank
      ? `with these angles, ${site.target - site.firstAnchor + 1} frames`
      : `with these angles on the frames that are not kept, frames ${site.origin + site.firstAnchor}-${frame}`;
    const most = Math.ceil(100 * Math.max(0, bestBound)) / 100;
    return `No spin is possible within the stick's circle: ${window} sweep an area of ${most === SPIN_AREA ? `under ${SPIN_AREA}` : `${most.toFixed(2)} at most`}, and a spin needs ${SPIN_AREA}.`;
  }
  const demand = conditions.polling ? "at the worst timing with no frame lock" : "under the worst stick profile";
  const reasons: Record<Setback, string> = {
    reach: "the two angles that sweep most do not sweep enough here. Allow more angles or more frames",
    anchor: `no frame ${MIN_LOOK_BACK} to ${MAX_LOOK_BACK} frames before the validation can be its anchor. One must point the same way, or be free and clear of the motion`,
    area: `every motion tried falls short ${demand}. Allow more angles or more frames`,
    "too-soon": `every motion tried that sweeps enough validates before frame ${frame}, against an earlier anchor. Choose another frame, or keep fewer`,
  };
  return `No plan was found: ${reasons[setback]}.`;
}

export function searchSite(task: Task, site: Site): PlannedSpin {
  const { request, conditions } = task;
  const asIs = asItStands(task, site);
  if (asIs) return asIs;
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
  const conflicts: string[] = [];
  const goesOn = (): boolean => patience > 0 && conflicts.length < CONFLICT_PATIENCE;
  // With no motion at all, the script lacks only an anchor.
  for (let frames = site.blank ? 1 : 0; frames <= site.target - site.firstAnchor + 1 && goesOn(); frames++)
    for (const { search, wider } of searches) {
      const bound = areaBound(request, search, conditions, frames);
      const widerBound = wider && bestBound < SPIN_AREA ? wider.upperBound(frames) : bound;
      bestBound = Math.max(bestBound, widerBound);
      if (widerBound >= SPIN_AREA) leastPossibleFrames = Math.min(leastPossibleFrames, frames);
      if (bound < SPIN_AREA) continue;
      const outcome = tryLength(task, search, frames);
      if (typeof outcome === "string") {
        furthest = Math.max(furthest, SETBACKS.indexOf(outcome));
        if (outcome === "too-soon") patience--;
      } else if ("conflict" in outcome) conflicts.push(outcome.conflict);
      else {
        const all = searches.map((each) => each.search);
        const least = tightenLeast(request, all, conditions, [leastPossibleFrames, frames]);
        return withProof(outcome, least, task, site);
      }
    }
  if (conflicts.length === 0) throw new FramestickError(whyNoPlan(site, conditions, bestBound, SETBACKS[furthest]));
  throw new FramestickError(
    `No plan was found: with a spin on frame ${site.origin + site.target}, ${conflicts[0]}. Choose another frame, or keep fewer.`,
  );
}
