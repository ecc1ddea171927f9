// Pass-through. JavaScript on a board is too slow to be in the path of a person's pad, so the host sends each state as a
// small binary packet between its request lines, and the interrupt handler takes the newest at each frame's edge.
// A packet is `LIVE_MARK`, the state, and the low bytes of Fletcher's two sums. None is acknowledged or sent again.

/** No request line has this byte. */
export const LIVE_MARK = 0xff;
export const LIVE_EXTRA_BYTES = 3;
/** So that a line stuck at zero makes no packet. */
export const LIVE_FIRST_SUM = 1;
/** After this many frames with no good packet, the board ends the run with the pad neutral. */
export const LIVE_SILENCE_FRAMES = 15;

export function livePacket(state: Uint8Array): Uint8Array {
  let sum = LIVE_FIRST_SUM;
  let sumOfSums = 0;
  for (const byte of state) {
    sum += byte;
    sumOfSums += sum;
  }
  return Uint8Array.of(LIVE_MARK, ...state, sum, sumOfSums);
}
