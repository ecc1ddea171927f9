import { GESTURES, type Gesture } from "../consoles/switch/gestures.ts";
import { type MotionVector, motionSample } from "../consoles/switch/motion.ts";

/** What one Joy-Con gives the game. */
export interface Hand {
  acceleration: MotionVector;
  rotation: MotionVector;
}

export const ZERO: MotionVector = [0, 0, 0];

const equal = (a: MotionVector, b: MotionVector): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
const alike = (a: Hand, b: Hand): boolean => equal(a.acceleration, b.acceleration) && equal(a.rotation, b.rotation);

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
