import { FramestickError } from "../errors.ts";

/** Full tilt of a Switch stick, as the game receives it. */
export const STICK_MAX = 32767;

/** Values in one motion sample: acceleration x, y, z, then rotation x, y, z. */
export const MOTION_AXES = 6;

export type StickName = "leftStick" | "rightStick";

/**
 * For each frame, the direction in the world that the plan steers toward, in its game's own code, or else 0.
 * The left stick of such a frame is unknown until `resolveSteering` has replaced this column.
 */
export type Aims = Uint32Array;

/** Input for the Switch, one column per quantity. Frames count from 0. */
export interface SwitchFrames {
  length: number;
  /** `SwitchButton` bits. */
  buttons: Uint32Array;
  /** x, y pairs in game values; x grows to the right and y upward. */
  leftStick: Int16Array;
  rightStick: Int16Array;
  /**
   * LX, LY, RX, RY for each frame of a script that is written in an 8-bit pad's bytes, many of which share a game value.
   * Such a pad sends a pair as it is, as long as the stick's game value is still the one that the pair gives.
   */
  stickBytes?: Uint8Array;
  /** `MOTION_AXES` values a frame, in the Pro Controller's counts and axes. Absent when the pad lies still. */
  motion?: Int16Array;
  aims?: Aims;
}

/** Input for the N64: one frame per poll. */
export interface N64Frames {
  length: number;
  /** `N64Button` bits. The two spare bits pass through. */
  buttons: Uint16Array;
  /** Raw x, y pairs; x grows to the right and y upward. */
  stick: Int8Array;
  aims?: Aims;
}

/** An aim's stick would pass for a neutral one. */
export function assertResolved({ aims }: { aims?: Aims }): void {
  if (aims) throw new FramestickError("the plan steers by world direction: turn it into sticks with `resolveSteering`");
}

export function neutralSwitchFrames(length: number): SwitchFrames {
  return {
    length,
    buttons: new Uint32Array(length),
    leftStick: new Int16Array(2 * length),
    rightStick: new Int16Array(2 * length),
  };
}

export function neutralN64Frames(length: number): N64Frames {
  return { length, buttons: new Uint16Array(length), stick: new Int8Array(2 * length) };
}

/** Buttons and sticks from `offset` on. Frames out of range are neutral. */
export function excerpt(frames: SwitchFrames, offset: number, length: number): SwitchFrames {
  const part = neutralSwitchFrames(length);
  const [from, to] = [Math.max(0, offset), Math.max(0, -offset)];
  part.buttons.set(frames.buttons.subarray(from, offset + length), to);
  for (const stick of ["leftStick", "rightStick"] as const)
    part[stick].set(frames[stick].subarray(2 * from, 2 * (offset + length)), 2 * to);
  return part;
}

export const STICK_BYTE_CENTRE = 128;

/** Where each stick's pair lies among a frame's four `stickBytes`. */
export const STICK_BYTE_OFFSETS: Record<StickName, number> = { leftStick: 0, rightStick: 2 };
