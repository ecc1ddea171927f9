import { degreesApart, turnBetween, wrapDegrees } from "../angles.ts";
import type { Controls } from "./controls.ts";
import type { Mario } from "./mario.ts";

/** The game tests for a dot product of -0.087156 or less, which is a hair past 95 degrees. */
export const PIVOT_DEGREES = (Math.acos(-0.087156) * 180) / Math.PI;
const WAIT_FRAMES = 2;
const MAX_FRAMES = 10;
const SNAP_DEGREES = 5;

/** `PlayerConst::mNormalMaxSpeed`. */
export const RUN_SPEED = 14;
/** Lost on each frame of braking: his running speed over `mNormalBrakeFrame`, ten frames. */
export const BRAKING = RUN_SPEED / 10;

/** `isOppositeDir`. */
export function opposes(first: number, second: number): boolean {
  return degreesApart(first, second) >= PIVOT_DEGREES;
}

export function beginPivot(mario: Mario, { stickDegrees }: Controls): void {
  mario.enter("pivot-wait");
  mario.pivotTarget = stickDegrees;
}

/** On the frame of landing: aims a moving pivot when both of its conditions hold. */
export function judgeLanding(mario: Mario, { stickDegrees }: Controls): void {
  const { facing, heading, speed } = mario;
  const movingPivot = opposes(facing, heading) && opposes(facing, stickDegrees);
  if (movingPivot) mario.pivotTarget = stickDegrees;
  if (Number.isNaN(facing + heading) || !(opposes(facing, stickDegrees) || opposes(heading, stickDegrees))) return;
  mario.reversals.push({
    frame: mario.frame,
    speed,
    facingToHeadingDegrees: degreesApart(facing, heading),
    facingToStickDegrees: degreesApart(facing, stickDegrees),
    movingPivot,
    speedWithPivot: Math.max(0, speed - BRAKING),
    speedWithoutPivot: Math.max(0, speed - RUN_SPEED),
  });
}

export function brakeOnce(mario: Mario): void {
  // Ten float32 steps of 1.4 must bring 14 to a stop.
  const left = mario.speed - BRAKING;
  mario.move(mario.heading, left < 1e-4 ? 0 : left);
}

/** One frame of a pivot or of what leads up to it. The target is cleared once he reaches it. */
export function stepPivot(mario: Mario, controls: Controls): void {
  if (controls.held) mario.pivotTarget = controls.stickDegrees;
  if (mario.state === "land") {
    mario.enter("brake");
    brakeOnce(mario);
    return;
  }
  if (mario.state === "pivot-wait" && mario.step < WAIT_FRAMES) return;
  if (mario.state !== "pivot") mario.enter("pivot");

  const target = mario.pivotTarget;
  const share = (mario.step + 1) / MAX_FRAMES;
  mario.facing = wrapDegrees(mario.facing + share * turnBetween(mario.facing, target));
  if (degreesApart(mario.facing, target) > SNAP_DEGREES) return;
  mario.facing = target;
  mario.move(target, mario.speed);
  mario.pivotTarget = NaN;
}
