import { FramestickError } from "../../../errors.ts";
import { isWholeIn } from "../../../numbers.ts";
import { MAX_FRAMES } from "../../../plan/plan.ts";
import { listed } from "../../../wording.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK } from "../spin-rule.ts";
import { Conditions } from "./conditions.ts";
import { framesLeft, type OldSpin, spinToReplace, withoutMotion } from "./old-spin.ts";
import { OtherSpins } from "./other-spins.ts";
import type { PlannedSpin, SpinRequest, StickScript } from "./request.ts";
import { oldestUsable, siteAt, stickOn } from "./site.ts";
import { asItStands, searchSite, type Task } from "./site-search.ts";
import { obeysAngles } from "./stick-choices.ts";

function taskOf(request: SpinRequest, frame: number, replacedFrame?: number): Task {
  const conditions = new Conditions(request);
  const others = new OtherSpins(request.script?.sticks ?? new Int16Array(), conditions, frame, replacedFrame);
  return { request, conditions, others };
}

function planOn(request: SpinRequest, frame: number): PlannedSpin {
  return searchSite(taskOf(request, frame), siteAt(frame, request.script));
}

/** It starts on its first tilted frame. */
function planAlone(request: SpinRequest): PlannedSpin {
  const planned = planOn({ ...request, script: undefined }, 2 * MAX_LOOK_BACK);
  const first = planned.sticks.findIndex(Boolean) >> 1;
  return {
    ...planned,
    sticks: planned.sticks.slice(2 * first),
    frame: planned.frame - first,
    soonestFrame: planned.soonestFrame - first,
    anchor: planned.anchor - first,
    motionStart: planned.motionStart - first,
  };
}

/** The plan that costs the fewest other spins, and then the shortest. Without any, the first attempt's refusal. */
function bestOf<Attempt>(
  attempts: Iterable<Attempt>,
  plan: (attempt: Attempt) => PlannedSpin,
  isEnough: (planned: PlannedSpin) => boolean,
): PlannedSpin | string {
  const plans: PlannedSpin[] = [];
  const refusals: string[] = [];
  for (const attempt of attempts)
    try {
      const planned = plan(attempt);
      plans.push(planned);
      if (planned.displaced.length === 0 && isEnough(planned)) break;
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
      refusals.push(error.message);
    }
  plans.sort((a, b) => a.displaced.length - b.displaced.length || a.motionFrames - b.motionFrames);
  return plans[0] ?? refusals[0];
}

function replaceSpin(asked: SpinRequest, script: StickScript, old: OldSpin): PlannedSpin {
  const { frame = old.frame, direction = old.direction } = asked;
  const request = { ...asked, script, frame, direction };
  const task = taskOf(request, frame, old.frame);
  const best = bestOf(
    withoutMotion(request, old, frame, task.others),
    (cleared) => searchSite(task, siteAt(frame, cleared, old.free)),
    ({ provenMinimal }) => provenMinimal,
  );
  const { motion, free } = old;
  const replaced = {
    frame: old.frame,
    direction: old.direction,
    motion: [motion[0], motion[motion.length - 1]] as const,
    motionFrames: motion.length,
    replaceableFrames: free.length,
    freed: [],
    clearedAnchors: [],
  };
  const isGain = typeof best === "object" && best.motionFrames < free.length && best.displaced.length === 0;
  const oldSticks = free.map((each) => stickOn(script, each));
  const mayStay = !isGain && frame === old.frame && obeysAngles(request, oldSticks);
  const asIs = mayStay && asItStands(task, siteAt(frame, script));
  if (asIs) {
    const { bound, leastPossibleFrames } = typeof best === "object" ? best : asIs;
    return { ...asIs, bound, provenMinimal: leastPossibleFrames >= free.length, replaced };
  }
  if (typeof best === "string")
    throw new FramestickError(`The script's spin of frame ${old.frame} cannot be replaced. ${best}`);
  const provenMinimal = best.motionFrames === best.leastPossibleFrames;
  return {
    ...best,
    provenMinimal,
    unchanged: false,
    replaced: { ...replaced, ...framesLeft(script, old, best, task.conditions) },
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
  if (frame !== undefined && !isWholeIn(frame, 0, MAX_FRAMES - 1))
    throw new FramestickError(`The frame to validate on must be a whole number from 0 to ${MAX_FRAMES - 1}.`);
  const given = typeof angles === "object" ? angles : [0];
  if (given.length === 0 || ![finalDegrees ?? 0, ...(sector ?? []), ...given].every(Number.isFinite))
    throw new FramestickError("Angles must be numbers of degrees, and a list of them must not be empty.");
}

/**
 * Searches for the fewest frames of stick motion that validate a spin, and adds no other. With no `frame`, it shortens
 * a spin whose motion is not kept, or else puts one early in the first free stretch that has room.
 * Throws a `FramestickError` that says why, when there is no plan.
 */
export function planSpin(request: SpinRequest = {}): PlannedSpin {
  assertSound(request);
  const { frame, script } = request;
  const old = spinToReplace(request);
  if (script && old) return replaceSpin(request, script, old);
  if (frame !== undefined) return planOn(request, frame);
  if (!script) return planAlone(request);

  const alone = bestOf([request], planAlone, () => true);
  if (typeof alone === "string")
    throw new FramestickError(`${alone} That is for a spin alone: name a frame to build on the script's own motion.`);
  const frames = [...new Set(promisingFrames(script, alone))];
  if (frames.length === 0)
    throw new FramestickError(`The kept frames leave no room for ${alone.motionFrames} frames of motion.`);
  const best = bestOf(
    frames,
    (candidate) => planOn(request, candidate),
    ({ motionFrames }) => motionFrames <= alone.motionFrames,
  );
  if (typeof best === "object") return best;
  throw new FramestickError(
    `No place for a spin was found among the frames that are not kept. It tried ${listed("frame", frames)}. For frame ${frames[0]}: ${best}`,
  );
}
