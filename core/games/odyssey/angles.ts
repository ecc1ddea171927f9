// Degrees are the stick's: counter-clockwise from right, so 90 is forward. NaN stands for an unknown angle.

export const FORWARD = 90;

/** The same angle, from 0 to under 360. */
export function wrapDegrees(degrees: number): number {
  if (degrees >= 0 && degrees < 360) return degrees + 0;
  return ((degrees % 360) + 360) % 360;
}

/** NaN for a vector with no length. */
export function degreesOf(x: number, y: number): number {
  return x === 0 && y === 0 ? NaN : wrapDegrees((Math.atan2(y, x) * 180) / Math.PI);
}

/** The shorter turn between two angles. Counter-clockwise is positive, and so is half a turn. */
export function turnBetween(from: number, to: number): number {
  return 180 - wrapDegrees(180 - (to - from));
}

export function degreesApart(first: number, second: number): number {
  return Math.abs(turnBetween(first, second));
}

/** Exact on the axes. */
export function vectorAt(degrees: number, length: number): [x: number, y: number] {
  const radians = (degrees * Math.PI) / 180;
  const parts = [Math.cos(radians), Math.sin(radians)];
  const [x, y] = degrees % 90 === 0 ? parts.map(Math.round) : parts;
  return [x * length + 0, y * length + 0];
}
