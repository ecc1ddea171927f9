// Joybus timing, in nanoseconds, a strict check of what a controller sends, and what a console reads from the wire.

/** The console sends 244,141 bits a second, and a controller 250,000. */
export const CONSOLE_BIT = 4096;
export const PAD_BIT = 4000;
export const REPLY_WINDOW = { earliest: 2000, latest: 6000 };
const TOLERANCE = 100;
const LOW = { one: 1000, zero: 3000, stop: 2000 };
/** A console reads each bit this long after its fall. */
const READ_AT = 2000;
/** A console's input does not follow a level that is over sooner. */
const SHORTEST_LEVEL = 50;

/** When the line went low and was let go, in turn. */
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

/** The low pulses that an input follows. One that has not ended lasts for ever. */
function pulsesOf(edges: Edges): { fell: number; rose: number }[] {
  const pulses: { fell: number; rose: number }[] = [];
  for (let index = 0; index < edges.length; index += 2) {
    const fell = edges[index];
    const rose = edges[index + 1] ?? Infinity;
    const last = pulses.at(-1);
    if (last && fell - last.rose < SHORTEST_LEVEL) last.rose = rose;
    else pulses.push({ fell, rose });
  }
  return pulses.filter(({ fell, rose }) => rose - fell >= SHORTEST_LEVEL);
}

/** The reply on the wire after that time, noise and all. Every fall is a bit, so one too many or too few spoils it. */
export function readWire(edges: Edges, after: number, bytes: number): number | undefined {
  const pulses = pulsesOf(edges).filter(({ fell }) => fell > after);
  if (pulses.length !== 8 * bytes + 1) return undefined;
  let value = 0;
  for (let bit = 0, latest = 0; bit < 8 * bytes; bit++) {
    const readAt = pulses[bit].fell + READ_AT;
    while (pulses[latest + 1]?.fell <= readAt) latest++;
    value = 2 * value + (pulses[latest].rose < readAt ? 1 : 0);
  }
  return value;
}
