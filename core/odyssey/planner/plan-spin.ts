import { FramestickError } from "../../errors.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK } from "../spin-rule.ts";
import { Conditions } from "./conditions.ts";
import type { PlannedSpin, SpinRequest } from "./request.ts";
import { oldestUsable, siteAt } from "./site.ts";
import { searchSite } from "./site-search.ts";

/** With `trim`, the result starts on its first tilted frame. */
function planAt(request: SpinRequest, frame: number, trim: boolean): PlannedSpin {
  const conditions = new Conditions(request);
  const site = siteAt(frame, request.script);
  const found = searchSite(request, site, conditions);
  const isTilted = (value: number): boolean => value !== 0;
  const first = trim ? found.sticks.findIndex(isTilted) >> 1 : 0;
  const end = (found.sticks.findLastIndex(isTilted) >> 1) + 1;
  const shift = trim ? -first : site.origin;
  const script = request.script?.sticks ?? new Int16Array();
  const sticks = new Int16Array(Math.max(script.length, 2 * (end + shift)));
  sticks.set(script);
  sticks.set(found.sticks.subarray(2 * first, 2 * end), 2 * (first + shift));
  return {
    ...found,
    sticks,
    frame: site.target + shift,
    soonestFrame: found.soonestFrame + shift,
    anchor: found.anchor + shift,
    motionStart: found.motionStart + shift,
    provenMinimal: found.motionFrames === found.leastPossibleFrames,
    polling: conditions.polling,
  };
}

/**
 * Searches for the fewest frames of stick motion that validate a spin. With no `frame`, the spin comes as soon as it
 * can after the last kept frame. Throws a `FramestickError` that says why, when there is no plan.
 */
export function planSpin(request: SpinRequest = {}): PlannedSpin {
  const { frame, script } = request;
  if (frame !== undefined) return planAt(request, frame, false);
  const alone = planAt({ ...request, script: undefined }, 2 * MAX_LOOK_BACK, true);
  if (!script) return alone;

  const firstFree = script.keep.reduce((after, [, last]) => Math.max(after, last + 1), 0);
  // The step out of the script's own stick can save a frame.
  const soonest = Math.max(firstFree + alone.motionFrames - 2, oldestUsable(script.sticks, firstFree) + MIN_LOOK_BACK);
  // By this frame the plan needs nothing from the script, not even an anchor.
  const surest = Math.max(soonest, firstFree + alone.frame + 1);
  for (const candidate of [soonest, soonest + 1, soonest + 2].filter((each) => each < surest))
    try {
      const planned = planAt(request, candidate, false);
      if (planned.motionFrames <= alone.motionFrames) return planned;
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
    }
  return planAt(request, surest, false);
}
