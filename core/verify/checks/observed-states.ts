import type { Pad } from "../../consoles/pad.ts";
import type { Sliced } from "../../plan/sliced.ts";

/** Stretches of one state that stood in place of those that were due. */
interface Differences {
  /** The first frame of each, and the frame after it. */
  bounds: Int32Array;
  states: Uint8Array;
}

/** The state that stood on each frame. Only those that were not due are kept, so a faultless run takes no memory. */
export class ObservedStates implements Sliced<Uint8Array> {
  length = 0;
  private readonly differences: Differences[] = [];

  constructor(
    private readonly pad: Pad,
    private readonly due: Sliced<Uint8Array>,
  ) {}

  /** Whether these are all the states that were due, and no others. */
  get isAsDue(): boolean {
    return this.length === this.due.length && this.differences.every(({ bounds }) => bounds[0] >= this.length);
  }

  /** Adds the next frames. */
  add(observed: Uint8Array, due: Uint8Array): void {
    const width = this.pad.stateBytes;
    const isSame = (at: number, other: Uint8Array, otherAt: number): boolean => {
      let byte = 0;
      while (byte < width && observed[at + byte] === other[otherAt + byte]) byte++;
      return byte === width;
    };
    const bounds: number[] = [];
    const states: number[] = [];
    for (let at = 0; at < observed.length; at += width, this.length++) {
      if (bounds.at(-1) === this.length && isSame(at, observed, at - width)) bounds[bounds.length - 1]++;
      else if (!isSame(at, due, at)) {
        bounds.push(this.length, this.length + 1);
        states.push(...observed.subarray(at, at + width));
      }
    }
    if (bounds.length > 0) this.differences.push({ bounds: Int32Array.from(bounds), states: Uint8Array.from(states) });
  }

  slice(first: number, end: number): Uint8Array {
    const width = this.pad.stateBytes;
    const last = Math.min(end, this.length);
    const observed = this.due.slice(first, Math.max(first, last)).slice();
    for (const { bounds, states } of this.differences) {
      if (bounds[0] >= last || bounds[bounds.length - 1] <= first) continue;
      for (let index = 0; 2 * index < bounds.length; index++) {
        const state = states.subarray(index * width, (index + 1) * width);
        for (let frame = Math.max(first, bounds[2 * index]); frame < Math.min(last, bounds[2 * index + 1]); frame++)
          observed.set(state, (frame - first) * width);
      }
    }
    return observed;
  }
}
