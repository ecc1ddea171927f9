/** Where the bounds cross, `least` wins. */
export const clamp = (value: number, least: number, most: number): number => Math.max(Math.min(value, most), least);

/** Whether it is a whole number from `least` to `most`. */
export function isWholeIn(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

/** The first index from `low` up to `high` at which `isPast` is true, or else `high`. It must stay true from there. */
export function bisect(low: number, high: number, isPast: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
