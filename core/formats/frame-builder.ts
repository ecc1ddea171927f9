import type { Gesture } from "../consoles/switch/gestures.ts";
import { hasSample, RESTING_MOTION } from "../consoles/switch/motion.ts";
import { stickOfBytes } from "../consoles/switch/profiles.ts";
import {
  MOTION_AXES,
  neutralSwitchFrames,
  STICK_BYTE_CENTRE,
  STICK_BYTE_OFFSETS,
  type StickName,
  type SwitchFrames,
} from "../plan/frames.ts";
import type { NoGamePlan, SwitchPlan } from "../plan/plan.ts";
import { MAX_FRAMES, type Shake, switchPlan } from "../plan/plan.ts";

/**
 * Past this many frames a column gets room for the longest plan, and is never copied again. The system gives it memory
 * only as it is written to.
 */
const MOST_COPIED_FRAMES = 2 ** 19;

/** The next size of a column that has `room` frames and needs more. */
export function roomFor(frames: number, room: number): number {
  const doubled = Math.max(frames, 2 * room);
  return doubled > MOST_COPIED_FRAMES ? Math.max(frames, MAX_FRAMES) : doubled;
}

/** Copying more frames than this takes longer than their spare room is worth. */
const MOST_TRIMMED_FRAMES = 2 ** 16;

/** The first frames of such a column. */
export function trimmed<Values extends Uint8Array | Int16Array | Uint32Array>(
  values: Values,
  frames: number,
  width: number,
): Values {
  return values[frames > MOST_TRIMMED_FRAMES ? "subarray" : "slice"](0, frames * width) as Values;
}

/** Frames of a script whose length is not yet known. Readers check `MAX_FRAMES`, since they know the line. */
export class FrameBuilder {
  length = 0;
  /** Replaced as it grows, and longer than `length`. */
  frames = neutralSwitchFrames(1024);
  private readonly shakes: Shake[] = [];
  /** The frames of the motion column that have been filled. */
  private motionFrames = 0;

  extendTo(length: number): void {
    this.length = Math.max(this.length, length);
    const old = this.frames;
    if (length <= old.length) return;
    this.frames = neutralSwitchFrames(roomFor(length, old.length));
    for (const column of ["buttons", "leftStick", "rightStick"] as const) this.frames[column].set(old[column]);
    if (old.motion) this.motion(0).set(old.motion);
    if (old.stickBytes) this.stickBytes().set(old.stickBytes);
    if (old.aims) this.aims().set(old.aims);
  }

  press(buttons: number, from: number, to: number): void {
    const column = this.frames.buttons;
    for (let frame = from; buttons !== 0 && frame < to; frame++) column[frame] |= buttons;
  }

  tilt(stick: StickName, x: number, y: number, from: number, to: number): void {
    const column = this.frames[stick];
    for (let frame = from; frame < to; frame++) {
      // A stick that is never touched then takes no memory.
      if (column[2 * frame] === x && column[2 * frame + 1] === y) continue;
      column[2 * frame] = x;
      column[2 * frame + 1] = y;
    }
  }

  /** Tilts a stick by an 8-bit pad's own bytes. */
  tiltBytes(stick: StickName, x: number, y: number, from: number, to: number): void {
    const value = stickOfBytes(x, y);
    this.tilt(stick, value[0], value[1], from, to);
    const column = this.stickBytes();
    for (let at = 4 * from + STICK_BYTE_OFFSETS[stick]; at < 4 * to; at += 4) {
      column[at] = x;
      column[at + 1] = y;
    }
  }

  aim(aim: number, from: number, to: number): void {
    this.aims().fill(aim, from, to);
  }

  /** Each frame of a gesture gets its own entry in `shakes`, so that writers can spell it again. */
  shake({ name, sample }: Gesture, frame: number, line?: number): void {
    this.motion(frame + 1).set(sample, MOTION_AXES * frame);
    this.shakes.push({ frame, gesture: name, line });
  }

  /** Motion given as numbers gets one entry in `shakes` for each stretch of frames. */
  move(sample: readonly number[], frame: number, line?: number): void {
    const motion = this.motion(frame + 1);
    motion.set(sample, MOTION_AXES * frame);
    if (hasSample(motion, frame, RESTING_MOTION)) return;
    const goesOn = frame > 0 && this.shakes.at(-1)?.gesture === "raw" && !hasSample(motion, frame - 1, RESTING_MOTION);
    if (!goesOn) this.shakes.push({ frame, gesture: "raw", line });
  }

  finish(): NoGamePlan<SwitchPlan> {
    const { length, shakes } = this;
    const { buttons, leftStick, rightStick, stickBytes, motion, aims } = this.frames;
    const frames: SwitchFrames = {
      length,
      buttons: trimmed(buttons, length, 1),
      leftStick: trimmed(leftStick, length, 2),
      rightStick: trimmed(rightStick, length, 2),
    };
    if (stickBytes?.some((byte) => byte !== STICK_BYTE_CENTRE)) frames.stickBytes = trimmed(stickBytes, length, 4);
    if (motion && shakes.length > 0) frames.motion = trimmed(this.motion(length), length, MOTION_AXES);
    if (aims) frames.aims = trimmed(aims, length, 1);
    return { ...switchPlan(frames), shakes: shakes.sort((a, b) => a.frame - b.frame) };
  }

  private stickBytes(): Uint8Array {
    this.frames.stickBytes ??= new Uint8Array(4 * this.frames.length).fill(STICK_BYTE_CENTRE);
    return this.frames.stickBytes;
  }

  private aims(): Uint32Array {
    this.frames.aims ??= new Uint32Array(this.frames.length);
    return this.frames.aims;
  }

  /** At rest up to that frame, where nothing else was written. */
  private motion(end: number): Int16Array {
    this.frames.motion ??= new Int16Array(MOTION_AXES * this.frames.length);
    const { motion } = this.frames;
    for (; this.motionFrames < end; this.motionFrames++)
      for (let axis = 0; axis < MOTION_AXES; axis++)
        motion[MOTION_AXES * this.motionFrames + axis] = RESTING_MOTION[axis];
    return motion;
  }
}
