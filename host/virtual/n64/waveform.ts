// Joybus timing, in nanoseconds, and a strict reading of a controller's reply.

/** The console sends 244,141 bits a second, and a controller 250,000. */
export const CONSOLE_BIT = 4096;
export const PAD_BIT = 4000;
export const REPLY_WINDOW = { earliest: 2000, latest: 6000 };
const TOLERANCE = 100;
const LOW = { one: 1000, zero: 3000, stop: 2000 };

/** When the controller pulled the line low and let go of it, in turn. */
export type Edges = readonly number[];

const micros = (nanos: number): string => `${(nanos / 1000).toFixed(2)} µs`;
const isNear = (nanos: number, due: number): boolean => Math.abs(nanos - due) <= TOLERANCE;

/** The reply's bits as a number, first bit highest; or what is wrong with it. */
export function readReply(edges: Edges, stopEndedAt: number, bytes: number): number | string {
  const bits = 8 * bytes;
  const delay = edges[0] - stopEndedAt;
  if (delay < 0) return "the reply began before the console's stop bit had ended";
  if (delay < REPLY_WINDOW.earliest || delay > REPLY_WINDOW.latest)
    return `the reply began ${micros(delay)} after the stop bit`;
  if (edges.length !== 2 * (bits + 1)) return `the reply has ${edges.length / 2} pulses in place of ${bits + 1}`;
  let value = 0;
  for (let bit = 0; bit < bits; bit++) {
    const low = edges[2 * bit + 1] - edges[2 * bit];
    const length = edges[2 * bit + 2] - edges[2 * bit];
    if (!isNear(low, LOW.one) && !isNear(low, LOW.zero)) return `bit ${bit} is low for ${micros(low)}`;
    if (!isNear(length, PAD_BIT)) return `bit ${bit} lasts ${micros(length)}`;
    value = 2 * value + (isNear(low, LOW.one) ? 1 : 0);
  }
  const stop = edges[2 * bits + 1] - edges[2 * bits];
  return isNear(stop, LOW.stop) ? value : `the stop bit is low for ${micros(stop)}`;
}
