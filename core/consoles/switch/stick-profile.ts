import { STICK_MAX } from "../../plan/frames.ts";

export type Stick = readonly [x: number, y: number];

/**
 * A guess at how the console turns a pad's stick into game values; the true mapping is unpublished.
 * Pad values are steps from the centre, x to the right and y upward, and always fit a report of that many bits.
 */
export interface StickProfile {
  name: string;
  description: string;
  bits: 8 | 12;
  /**
   * No value that comes through is longer than this share of full tilt, or crosses an axis.
   * It lets the planner prove that a shorter plan cannot exist.
   */
  maxTilt?: number;
  toPad(x: number, y: number): Stick;
  toGame(x: number, y: number): Stick;
}

/** A mapping that keeps the stick's direction, and is linear in its radius from a dead zone to saturation. */
export interface LinearMapping extends Pick<StickProfile, "name" | "description" | "bits"> {
  /** Steps that the console counts as a radius of 1, to the right and downward. */
  rightDownSpan: number;
  leftUpSpan: number;
  /** The radius below which the game gets nothing. */
  deadZone: number;
  /** The radius from which the game gets full tilt. */
  saturation: number;
  /** The radius that the pad sends for full tilt. */
  reach: number;
}

/** Cutting toward zero leaves full tilt short of the circle by less than this many game values. */
const RIM = 1.5;
/** Below this length a game value is too coarse to tell which way the pad's stick points. */
const COARSE_LENGTH = 16;

/** Never -0, and quicker than Math.round. */
function nearest(value: number): number {
  return Math.floor(value + 0.5) | 0;
}

export function linearProfile(mapping: LinearMapping): StickProfile {
  const { name, description, bits, rightDownSpan, leftUpSpan, deadZone, saturation, reach } = mapping;
  const nearlySaturated = saturation * (1 - (2 * RIM) / STICK_MAX);
  const spanX = (x: number): number => (x > 0 ? rightDownSpan : leftUpSpan);
  const spanY = (y: number): number => (y > 0 ? leftUpSpan : rightDownSpan);

  function radiusOf(x: number, y: number): number {
    const u = x / spanX(x);
    const v = y / spanY(y);
    return Math.sqrt(u * u + v * v);
  }

  function toGame(x: number, y: number): Stick {
    const radius = radiusOf(x, y);
    if (radius <= deadZone) return [0, 0];
    const divisor = radius / Math.min(1, (radius - deadZone) / (saturation - deadZone));
    return [((x / spanX(x) / divisor) * STICK_MAX) | 0, ((y / spanY(y) / divisor) * STICK_MAX) | 0];
  }

  function gives(padX: number, padY: number, x: number, y: number): boolean {
    // Never past what rounding would send, since a console may not limit the radius.
    const u = Math.max(0, Math.abs(padX) - 0.5) / spanX(padX);
    const v = Math.max(0, Math.abs(padY) - 0.5) / spanY(padY);
    if (u * u + v * v > reach * reach) return false;
    const game = toGame(padX, padY);
    return game[0] === x && game[1] === y;
  }

  /** Rounding moves a value along its ray by less than a step, so a value that was read back came from one of two. */
  function onRim(rayX: number, rayY: number, x: number, y: number): Stick {
    const major = Math.max(Math.abs(rayX), Math.abs(rayY));
    const tolerance = (2 * RIM * major * major) / STICK_MAX;
    for (let steps = Math.floor(major); steps <= Math.ceil(major); steps++) {
      const padX = nearest((steps * rayX) / major);
      const padY = nearest((steps * rayY) / major);
      if (Math.abs(padX * rayY - padY * rayX) < tolerance && gives(padX, padY, x, y)) return [padX, padY];
    }
    return [nearest(rayX), nearest(rayY)];
  }

  function exactBeside(padX: number, padY: number, x: number, y: number): Stick | undefined {
    for (let nearX = padX - 2; nearX <= padX + 2; nearX++)
      for (let nearY = padY - 2; nearY <= padY + 2; nearY++) if (gives(nearX, nearY, x, y)) return [nearX, nearY];
    return undefined;
  }

  /** Rounds to the nearest step, unless another step gives the value exactly: a value that was read back is stable. */
  function toPad(x: number, y: number): Stick {
    const length = Math.sqrt(x * x + y * y);
    if (length === 0) return [0, 0];
    const wanted = deadZone + (length / STICK_MAX) * (saturation - deadZone);
    const rayX = (x / length) * spanX(x);
    const rayY = (y / length) * spanY(y);
    if (length > STICK_MAX - RIM || wanted > reach) return onRim(rayX * reach, rayY * reach, x, y);
    const padX = nearest(rayX * wanted);
    const padY = nearest(rayY * wanted);
    // Whatever would saturate goes all the way out, in case the console saturates later than this profile says.
    if (saturation < reach && radiusOf(padX, padY) >= nearlySaturated) return onRim(rayX * reach, rayY * reach, x, y);
    if (length >= COARSE_LENGTH || gives(padX, padY, x, y)) return [padX, padY];
    return exactBeside(padX, padY, x, y) ?? [padX, padY];
  }

  const farthest = reach + Math.SQRT1_2 / Math.min(rightDownSpan, leftUpSpan);
  const maxTilt = Math.min(1, (farthest - deadZone) / (saturation - deadZone));
  return { name, description, bits, maxTilt, toPad, toGame };
}
