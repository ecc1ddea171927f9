import { GESTURES, type Gesture } from "../consoles/switch/gestures.ts";
import {
  hasSample,
  type MotionVector,
  motionOfSample,
  motionSample,
  RESTING_MOTION,
} from "../consoles/switch/motion.ts";
import { MOTION_AXES } from "../plan/frames.ts";
import type { SwitchPlan } from "../plan/plan.ts";
import { gesturesByFrame } from "./losses.ts";

/** What one Joy-Con gives the game. */
export interface Hand {
  acceleration: MotionVector;
  rotation: MotionVector;
}

export const ZERO: MotionVector = [0, 0, 0];

const equal = (a: MotionVector, b: MotionVector): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
export const alike = (a: Hand, b: Hand): boolean =>
  equal(a.acceleration, b.acceleration) && equal(a.rotation, b.rotation);

export const STILL_HAND: Hand = { acceleration: ZERO, rotation: ZERO };

/** `m` and `m-u` have the same values, and the one that names its direction is chosen. */
export function gestureOf(left: Hand, right: Hand): Gesture | undefined {
  return GESTURES.findLast((each) => alike(left, each) && alike(right, each.twoHanded ? each : STILL_HAND));
}

function motionStrength({ acceleration, rotation }: Hand): number {
  const linear = equal(acceleration, ZERO) ? 0 : Math.hypot(acceleration[0], acceleration[1] + 1, acceleration[2]);
  return linear + Math.hypot(...rotation);
}

/** A Pro Controller has one sensor, so it follows the hand that moves more. */
export function sampleOfHands(left: Hand, right: Hand): number[] {
  const { acceleration, rotation } = motionStrength(right) > motionStrength(left) ? right : left;
  return motionSample(acceleration, rotation);
}

export const isStill = (hand: Hand): boolean => alike(hand, STILL_HAND);

/** Less than a count. An acceleration of exactly zero would be read as lying still. */
const WEIGHTLESS: MotionVector = [0, 0.00001, 0];

/** The left hand that gives a frame's sample, while the right is still. */
export function handOfSample(motion: Int16Array | undefined, frame: number): Hand {
  if (!motion || MOTION_AXES * frame >= motion.length || hasSample(motion, frame, RESTING_MOTION)) return STILL_HAND;
  const { acceleration, rotation } = motionOfSample(motion.subarray(MOTION_AXES * frame));
  return { acceleration: acceleration.some(Boolean) ? acceleration : WEIGHTLESS, rotation };
}

/** Gives the left and the right hand on any frame. */
export function handsByFrame(plan: SwitchPlan): (frame: number) => Hand[] {
  const gestures = gesturesByFrame(plan);
  return (frame) => {
    const gesture = gestures.get(frame);
    return [gesture ?? handOfSample(plan.frames.motion, frame), gesture?.twoHanded ? gesture : STILL_HAND];
  };
}
