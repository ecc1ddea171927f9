// One clock's rate against another's, from the times at which each began its frames.

export interface ClockRatio {
  /** How much faster the first runs. */
  ppm: number;
  /** Either way. It takes the worst stamps for an error of rate, so it is wider than their scatter alone would give. */
  uncertaintyPpm: number;
}

/** A stamp is a whole microsecond. */
const TICK_US = 1;

/** The least-squares period of times that are one period apart, and the share by which it may be off. */
function fitPeriod(timesUs: Float64Array): { periodUs: number; error: number } {
  const count = timesUs.length;
  const middle = (count - 1) / 2;
  const moment = timesUs.reduce((sum, time, index) => sum + (index - middle) * (time - timesUs[0]), 0);
  const periodUs = (12 * moment) / (count * (count ** 2 - 1));
  const offsetsUs = timesUs.map((time, index) => time - index * periodUs).sort();
  return { periodUs, error: Math.max(TICK_US, offsetsUs[count - 1] - offsetsUs[0]) / (periodUs * (count - 1)) };
}

/** Neither may lack a beat. Both are stamped by the board's crystal, which cancels. */
export function clockRatio(firstUs: Float64Array, secondUs: Float64Array): ClockRatio {
  const [first, second] = [firstUs, secondUs].map(fitPeriod);
  return { ppm: 1e6 * (second.periodUs / first.periodUs - 1), uncertaintyPpm: 1e6 * (first.error + second.error) };
}
