import type { Stick } from "../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../plan/frames.ts";

export interface Polar {
  degrees: number;
  radius: number;
}

const DEGREES_PER_RADIAN = 180 / Math.PI;

/** The middle of the arc of this length whose values, cut toward zero, are x and y. It is in the first quadrant. */
function middleOfArc(x: number, y: number, length: number): number | undefined {
  const least = Math.max(Math.acos(Math.min(1, (x + 1) / length)), Math.asin(y / length));
  const most = Math.min(Math.acos(x / length), Math.asin(Math.min(1, (y + 1) / length)));
  return least <= most ? ((least + most) / 2) * DEGREES_PER_RADIAN : undefined;
}

/** The roundest angle and radius from which `toStick` makes exactly this stick, if there is a round one. */
export function roundPolar(x: number, y: number, toStick: (polar: Polar) => Stick): Polar | undefined {
  const length = Math.sqrt(x * x + y * y);
  const radius = Math.round((length / STICK_MAX) * 100) / 100;
  if (radius > 1 || Math.abs(radius * STICK_MAX - length) > 1.5) return undefined;
  const across = Math.abs(x);
  const along = Math.abs(y);
  const inQuadrant = middleOfArc(across, along, radius * STICK_MAX) ?? Math.atan2(along, across) * DEGREES_PER_RADIAN;
  const inHalf = x < 0 ? 180 - inQuadrant : inQuadrant;
  const exact = y < 0 ? 360 - inHalf : inHalf;
  for (let scale = 1; scale <= 10_000; scale *= 10) {
    const degrees = Math.round(exact * scale) / scale;
    if (Math.abs(degrees - exact) * length > 1.5 * DEGREES_PER_RADIAN) continue;
    const polar = { degrees: degrees % 360, radius };
    const made = toStick(polar);
    if (made[0] === x && made[1] === y) return polar;
  }
  return undefined;
}
