import { FramestickError } from "../../../errors.ts";
import { MAX_FRAMES } from "../../../plan/plan.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK } from "../spin-rule.ts";
import { Conditions } from "./conditions.ts";
import type { PlannedSpin, SpinRequest, StickScript } from "./request.ts";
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

/** Frames worth trying to validate on, in each stretch that the script leaves free. */
function promisingFrames({ sticks, keep }: StickScript, alone: PlannedSpin): number[] {
  const stretchStarts = [0, ...keep.map(([, last]) => last + 1)].sort((a, b) => a - b);
  return stretchStarts.flatMap((start) => {
    const end = Math.min(MAX_FRAMES - 1, ...keep.filter(([, last]) => last >= start).map(([first]) => first));
    if (end - start < alone.motionFrames - 2) return [];
    // The step out of the script's own stick can save a frame.
    const soonest = Math.max(start + alone.motionFrames - 2, oldestUsable(sticks, start) + MIN_LOOK_BACK);
    // By this frame the plan needs nothing from the script, not even an anchor.
    const surest = Math.max(soonest + 3, start + alone.frame + 1);
    return [soonest, soonest + 1, soonest + 2, Math.min(surest, end)].filter((frame) => frame <= end);
  });
}

function assertSound({ frame, finalDegrees, sector, angles }: SpinRequest): void {
  if (frame !== undefined && !(Number.isInteger(frame) && frame >= 0 && frame < MAX_FRAMES))
    throw new FramestickError(`The frame to validate on must be a whole number from 0 to ${MAX_FRAMES - 1}.`);
  const listed = typeof angles === "object" ? angles : [0];
  if (listed.length === 0 || ![finalDegrees ?? 0, ...(sector ?? []), ...listed].every(Number.isFinite))
    throw new FramestickError("Angles must be numbers of degrees, and a list of them must not be empty.");
}

/**
 * Searches for the fewest frames of stick motion that validate a spin. With no `frame`, the spin comes early in the
 * first free stretch that has room. Throws a `FramestickError` that says why, when there is no plan.
 */
export function planSpin(request: SpinRequest = {}): PlannedSpin {
  assertSound(request);
  const { frame, script } = request;
  if (frame !== undefined) return planAt(request, frame, false);
  const alone = planAt({ ...request, script: undefined }, 2 * MAX_LOOK_BACK, true);
  if (!script) return alone;

  let best: PlannedSpin | undefined;
  let failure = new FramestickError(`The kept frames leave no room for ${alone.motionFrames} frames of motion.`);
  for (const candidate of promisingFrames(script, alone))
    try {
      const planned = planAt(request, candidate, false);
      if (planned.motionFrames <= alone.motionFrames) return planned;
      if (!best || planned.motionFrames < best.motionFrames) best = planned;
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
      failure = error;
    }
  if (!best) throw failure;
  return best;
}
