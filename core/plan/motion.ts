import { MOTION_AXES } from "./frames.ts";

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
