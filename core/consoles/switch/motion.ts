import { MOTION_AXES } from "../../plan/frames.ts";

/** A Pro Controller that lies face up: 1 g on z, and no rotation. */
export const RESTING_MOTION: readonly number[] = [0, 0, 4096, 0, 0, 0];

/** The motion column of a pad that lies still. */
export function restingMotion(frameCount: number): Int16Array {
  const motion = new Int16Array(MOTION_AXES * frameCount);
  for (let at = 2; at < motion.length; at += MOTION_AXES) motion[at] = RESTING_MOTION[2];
  return motion;
}

export function hasSample(motion: Int16Array, frame: number, sample: readonly number[]): boolean {
  for (let axis = 0; axis < MOTION_AXES; axis++) if (motion[MOTION_AXES * frame + axis] !== sample[axis]) return false;
  return true;
}

/** In the game's axes: x to the left, y up, z away from the player. */
export type MotionVector = readonly [x: number, y: number, z: number];

const COUNTS_PER_G = 4096;
/** The calibration that our pad reports makes 0x343B counts 936 degrees a second. */
const COUNTS_PER_TURN_PER_SECOND = (0x343b / 936) * 360;

const count = (value: number): number => Math.max(-32768, Math.min(32767, Math.round(value))) | 0;

/**
 * The sample that gives the game an acceleration in g and a rotation in turns a second. The pad's axes are
 * away, left and up, and it measures the force that holds it, where the game sees the opposite pull.
 * Scripts write an acceleration of zero for a pad at rest.
 */
export function motionSample(acceleration: MotionVector, rotation: MotionVector): number[] {
  const [left, up, away] = acceleration.some((part) => part !== 0) ? acceleration : [0, -1, 0];
  return [
    count(-away * COUNTS_PER_G),
    count(-left * COUNTS_PER_G),
    count(-up * COUNTS_PER_G),
    count(rotation[2] * COUNTS_PER_TURN_PER_SECOND),
    count(rotation[0] * COUNTS_PER_TURN_PER_SECOND),
    count(rotation[1] * COUNTS_PER_TURN_PER_SECOND),
  ];
}

/** The opposite of `motionSample`. */
export function motionOfSample(sample: ArrayLike<number>): { acceleration: MotionVector; rotation: MotionVector } {
  const inGameAxes = (at: number, unit: number): MotionVector => [
    sample[at + 1] / unit,
    sample[at + 2] / unit,
    sample[at] / unit,
  ];
  return { acceleration: inGameAxes(0, -COUNTS_PER_G), rotation: inGameAxes(3, COUNTS_PER_TURN_PER_SECOND) };
}
