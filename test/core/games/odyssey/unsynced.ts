/** What the game reads of x, y pairs played with no sync, worked out on a clock for a grid of phases. */
export function* unsyncedReads(pairs, { pollMs = 8, refreshMs = 4 } = {}, steps = 12) {
  const frameMs = 50 / 3;
  const latest = (time, phase, period) => (period ? phase + period * Math.floor((time - phase) / period) : time);
  const phases = (period, count) => Array.from({ length: count }, (_, n) => (period * (n + Math.SQRT1_2)) / count);
  for (const read of phases(frameMs, 2 * steps + 1))
    for (const poll of phases(pollMs, steps + 1))
      for (const refresh of phases(refreshMs, 3)) {
        const polledAt = (frame) => latest(latest(read + frame * frameMs, refresh, refreshMs), poll, pollMs);
        const sticks = new Int16Array(2 * (pairs.length + 4));
        for (let frame = 0; 2 * frame < sticks.length; frame++) {
          const pair = pairs[Math.floor(polledAt(frame) / frameMs)];
          if (!pair) continue;
          sticks[2 * frame] = pair[0];
          sticks[2 * frame + 1] = pair[1];
        }
        yield sticks;
      }
}
