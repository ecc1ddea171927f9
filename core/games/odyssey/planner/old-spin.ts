// The spin that a plan replaces: which it is, which frames are its motion, and the script without them.

import { stepArea } from "../../../consoles/switch/stick-area.ts";
import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { clamp } from "../../../numbers.ts";
import { STICK_MAX } from "../../../plan/frames.ts";
import { findSpins, type Validation } from "../spin.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_AREA, validatingWindow } from "../spin-rule.ts";
import type { Conditions } from "./conditions.ts";
import type { OtherSpins } from "./other-spins.ts";
import type { PlannedSpin, ReplacedSpin, SpinRequest, StickScript } from "./request.ts";
import { isFree, stickOn } from "./site.ts";
import { obeysAngles } from "./stick-choices.ts";

export interface OldSpin extends Validation {
  /** The frames of its rotation, with any that runs on before or after its window. */
  motion: number[];
  /** Those of them that are not kept. */
  free: number[];
  /** Where the next spin's window begins. */
  nextAnchor: number;
}

/** A step that sweeps less is steering: 3.5 degrees at full tilt. The slowest spin averages twice as much. */
const LEAST_STEP = 0.03;
/** Frames from one step of a rotation to the next, with holds and neutral between. */
const LONGEST_PAUSE = 4;
/** Two quarter turns sweep this much, and may be steering too. */
const MOST_STEERING = 1;

/** Whether the stick is tilted on this frame, and the same on the next. */
function holdsOn(script: StickScript, frame: number): boolean {
  const stick = stickOn(script, frame);
  return stick.some(Boolean) && `${stick}` === `${stickOn(script, frame + 1)}`;
}

function framesFrom(first: number, last: number): number[] {
  return Array.from({ length: last + 1 - first }, (_, index) => first + index);
}

/** The frames from `first` to `last` that belong to a rotation which reaches into the window. */
function rotationIn(script: StickScript, spin: Validation, anchor: number, first: number, last: number): number[] {
  const areaOf = (step: number): number => stepArea(script.sticks, step) * (spin.direction === "ccw" ? 1 : -1);
  const areaOfAll = (steps: number[]): number => steps.reduce((sum, step) => sum + areaOf(step), 0);
  const isInWindow = (step: number): boolean => step > anchor && step <= spin.frame;
  const steps = framesFrom(first + 1, last).filter((step) => areaOf(step) > LEAST_STEP);
  const bursts: number[][] = [];
  for (const [index, step] of steps.entries())
    if (step - steps[index - 1] <= LONGEST_PAUSE) bursts[bursts.length - 1].push(step);
    else bursts.push([step]);
  const brisk = bursts.filter((burst) => burst.some(isInWindow) && areaOfAll(burst) > MOST_STEERING);
  // A spin that holds each angle for long has no bursts to tell it from steering.
  const rotations = areaOfAll(brisk.flat()) > SPIN_AREA / 2 ? brisk : [steps.filter(isInWindow)];
  return rotations.flatMap((rotation) => {
    const [from, to] = [rotation[0] - 1, rotation[rotation.length - 1]];
    return framesFrom(holdsOn(script, from - 1) ? from + 1 : from, holdsOn(script, to) ? to - 1 : to);
  });
}

/**
 * With a `frame`, the nearest spin that could not stay beside one on that frame. With none, the spin whose motion is
 * least kept, and the first of equals.
 */
export function spinToReplace({ script, frame: target }: SpinRequest): OldSpin | undefined {
  if (!script) return undefined;
  const spins = findSpins(script.sticks);
  const oldest = (index: number): number => (spins[index - 1]?.frame ?? -1) + 1;
  const anchorOf = (index: number): number =>
    (spins[index] && validatingWindow(script.sticks, spins[index].frame, oldest(index))?.anchor) ?? Infinity;
  let best: { spin: OldSpin; rank: number } | undefined;
  for (const [index, spin] of spins.entries()) {
    const { frame } = spin;
    if (target !== undefined && Math.abs(frame - target) > MIN_LOOK_BACK) continue;
    if (script.keep.some(([first, last]) => first <= Math.max(0, frame - MAX_LOOK_BACK) && last >= frame)) continue;
    const nextAnchor = anchorOf(index + 1);
    const first = Math.max(oldest(index), frame - 2 * MAX_LOOK_BACK);
    const last = Math.min(nextAnchor - 1, frame + 2 * MAX_LOOK_BACK, script.sticks.length / 2 - 1);
    const motion = rotationIn(script, spin, anchorOf(index), first, last);
    const free = motion.filter((each) => isFree(script.keep, each));
    const countSoFar = (frames: number[]): number => frames.filter((each) => each <= frame).length;
    if (countSoFar(free) === 0) continue;
    const rank = target === undefined ? countSoFar(free) / countSoFar(motion) : -Math.abs(frame - target);
    if (!best || rank > best.rank) best = { spin: { ...spin, motion, free, nextAnchor }, rank };
    if (rank === 1) break;
  }
  return best?.spin;
}

/** The stick that the script holds on a frame and the one beyond it, if the planner may write it. Else neutral. */
function steering(request: SpinRequest, script: StickScript, frame: number, beyond: number): Stick {
  const stick = stickOn(script, frame);
  const mayWrite = request.angles !== "two" && obeysAngles(request, [stick]) && Math.hypot(...stick) < STICK_MAX + 1;
  return mayWrite && holdsOn(script, Math.min(frame, beyond)) ? stick : [0, 0];
}

/** Rotation that is kept after `target` would validate again, against any anchor there. This makes those neutral. */
function clearStrayAnchors(script: StickScript, old: OldSpin, target: number, others: OtherSpins): void {
  const oldest = target + 1;
  const end = Math.min(old.nextAnchor, Math.max(old.frame, target) + MAX_LOOK_BACK);
  for (const [reading, stretch] of others.readingsOf(script.sticks).entries()) {
    const sticks = stretch
      .subarray(2 * (oldest - others.stretch.first))
      .subarray(0, 2 * (end + MAX_LOOK_BACK - oldest));
    for (let [spin] = findSpins(sticks); spin; [spin] = findSpins(sticks)) {
      const anchor = oldest + (validatingWindow(sticks, spin.frame, 0)?.anchor ?? Infinity);
      const isKnown = others.isKnown(reading, { ...spin, frame: oldest + spin.frame });
      if (isKnown || anchor >= end || !isFree(script.keep, anchor)) break;
      sticks.set([0, 0], 2 * (anchor - oldest));
      script.sticks.set([0, 0], 2 * anchor);
    }
  }
}

/**
 * The script without the old motion, for a spin on `target`. First the steering on either side goes on through the
 * frames. That can offer an anchor too early, so they are then neutral.
 */
export function* withoutMotion(
  request: SpinRequest & { script: StickScript },
  old: OldSpin,
  target: number,
  others: OtherSpins,
): Generator<StickScript> {
  const { script } = request;
  const edgeFrom = (frame: number, step: number): number =>
    old.free.includes(frame) ? edgeFrom(frame + step, step) : frame;
  const steered = old.free.map((frame) => {
    const step = frame < target ? -1 : 1;
    const edge = edgeFrom(frame, step);
    return steering(request, script, edge, edge + step);
  });
  const neutral = steered.map((): Stick => [0, 0]);
  for (const fill of steered.flat().some(Boolean) ? [steered, neutral] : [neutral]) {
    const cleared = { ...script, sticks: script.sticks.slice() };
    for (const [index, frame] of old.free.entries()) cleared.sticks.set(fill[index], 2 * frame);
    clearStrayAnchors(cleared, old, target, others);
    yield cleared;
  }
}

/** What has become of the frames that the planned spin does not use. */
export function framesLeft(
  script: StickScript,
  old: OldSpin,
  planned: PlannedSpin,
  { holdFrames }: Conditions,
): Pick<ReplacedSpin, "freed" | "clearedAnchors"> {
  const { frame: target, anchor, motionStart, motionFrames } = planned;
  // With no sync, the anchor and both ends of the motion are held.
  const held = 2 * (holdFrames - 1);
  const isPartOf = (first: number, last: number, frame: number): boolean => {
    const nearest = clamp(frame, first, last);
    const isHold = `${stickOn(planned, frame)}` === `${stickOn(planned, nearest)}`;
    return first <= last && isHold && Math.abs(frame - nearest) <= held;
  };
  const isUsed = (frame: number): boolean =>
    frame === target || isPartOf(anchor, anchor, frame) || isPartOf(motionStart, motionStart + motionFrames - 1, frame);
  const isCleared = (frame: number): boolean =>
    !old.free.includes(frame) && stickOn(script, frame).some(Boolean) && !stickOn(planned, frame).some(Boolean);
  return {
    freed: old.free.filter((frame) => !isUsed(frame)),
    clearedAnchors: framesFrom(target + 1, target + 2 * MAX_LOOK_BACK).filter(isCleared),
  };
}
