/** One frame at 60.000 Hz. */
export const FRAME_US = 50_000 / 3;

export function msText(us: number): string {
  return `${(us / 1000).toFixed(2)} ms`;
}

/** `value` brought into [0, period). */
export function wrap(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

/** Enough for a steady signal's period, and quick however long the run was. */
const MAX_INTERVALS = 4096;

/** The gaps between the first few thousand times, shortest first. */
export function sortedIntervals(timesUs: Float64Array): Float64Array {
  return timesUs
    .slice(1, 1 + MAX_INTERVALS)
    .map((time, index) => time - timesUs[index])
    .filter(Number.isFinite)
    .sort();
}

/** The index of the time nearest to `wantedUs`, among times that rise; -1 when there are none. */
export function nearestIndex(timesUs: Float64Array, wantedUs: number): number {
  const after = timesUs.findIndex((time) => time >= wantedUs);
  if (after < 0) return timesUs.length - 1;
  return after > 0 && wantedUs - timesUs[after - 1] < timesUs[after] - wantedUs ? after - 1 : after;
}
