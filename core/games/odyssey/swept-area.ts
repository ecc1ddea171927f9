import { stepArea } from "../../consoles/switch/stick-area.ts";
import type { Validation } from "./spin.ts";
import { MAX_LOOK_BACK } from "./spin-rule.ts";

/** The signed area swept from frame 0 to each frame. Differences are close to the game's sums, not equal to them. */
export function runningArea(sticks: Int16Array): Float64Array {
  const running = new Float64Array(sticks.length >> 1);
  for (let frame = 1; frame < running.length; frame++) running[frame] = running[frame - 1] + stepArea(sticks, frame);
  return running;
}

enum Ring {
  /** More than the longest window. */
  size = 128,
  mask = size - 1,
}

/** The frame of the least value, or with `sign` -1 the greatest, in a window that moves on. The earliest wins a tie. */
class SlidingExtreme {
  /** A ring of the frames that may yet be the one. */
  private readonly frames = new Int32Array(Ring.size);
  private head = 0;
  private tail = 0;

  constructor(
    private readonly values: Float64Array,
    private readonly sign: number,
  ) {}

  /** `last` must be one more on each call. */
  within(first: number, last: number): number {
    const { frames, values, sign } = this;
    const value = sign * values[last];
    while (this.tail > this.head && sign * values[frames[(this.tail - 1) & Ring.mask]] > value) this.tail--;
    frames[this.tail++ & Ring.mask] = last;
    while (frames[this.head & Ring.mask] < first) this.head++;
    return frames[this.head & Ring.mask];
  }
}

/**
 * On each frame, the largest signed area that a window ending there holds, however short the window.
 * It starts again after each validation, as the game does. For plots: a spin needs 5 or -5.
 * `known` has the first frames' values, if those have been worked out.
 */
export function sweptArea(sticks: Int16Array, validations: readonly Validation[], known?: Float32Array): Float32Array {
  const running = runningArea(sticks);
  const swept = new Float32Array(running.length);
  const [lowest, highest] = [new SlidingExtreme(running, 1), new SlidingExtreme(running, -1)];
  const start = Math.max(0, (known?.length ?? 0) - MAX_LOOK_BACK);
  let next = validations.findLastIndex(({ frame }) => frame < start) + 1;
  for (let frame = start, oldest = start; frame < swept.length; frame++) {
    const first = Math.max(oldest, frame - MAX_LOOK_BACK);
    const low = lowest.within(first, frame);
    const high = highest.within(first, frame);
    const rise = running[frame] - running[low];
    const fall = running[frame] - running[high];
    swept[frame] = rise > -fall || (rise === -fall && low < high) ? rise : fall;
    if (next < validations.length && validations[next].frame === frame) oldest = validations[next++].frame + 1;
  }
  if (known) swept.set(known);
  return swept;
}
