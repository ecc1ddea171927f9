import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../../plan/frames.ts";

export const AREA_PER_CROSS = 0.5 / STICK_MAX ** 2;

/** The counter-clockwise area of one step, in doubles. */
export function areaBetween(from: Stick, to: Stick): number {
  return (from[0] * to[1] - from[1] * to[0]) * AREA_PER_CROSS;
}

/** Dynamic programming: the most area that a motion can sweep, for each value that its latest frame can take. */
export class Chain {
  /** By frame of the motion, then by choice. */
  private readonly areas: Float64Array[] = [];
  private readonly previous: Uint16Array[] = [];

  /** `before` is the stick on the frame before the motion, and `sign` is 1 for counter-clockwise. */
  constructor(
    private readonly before: Stick,
    private readonly choicesAt: (step: number) => readonly Stick[],
    private readonly sign: number,
  ) {}

  private extend(): void {
    const step = this.areas.length;
    const from = step === 0 ? [this.before] : this.choicesAt(step - 1);
    const sofar = this.areas[step - 1] ?? new Float64Array(1);
    const fromX = new Float64Array(from.length);
    const fromY = new Float64Array(from.length);
    for (let index = 0; index < from.length; index++) {
      fromX[index] = from[index][0] * this.sign * AREA_PER_CROSS;
      fromY[index] = from[index][1] * this.sign * AREA_PER_CROSS;
    }
    const choices = this.choicesAt(step);
    const areas = new Float64Array(choices.length);
    const previous = new Uint16Array(choices.length);
    for (let to = 0; to < choices.length; to++) {
      const x = choices[to][0];
      const y = choices[to][1];
      let best = -Infinity;
      let bestFrom = 0;
      // Backward, so that neutral, which is last, wins a tie.
      for (let index = fromX.length - 1; index >= 0; index--) {
        const area = sofar[index] + fromX[index] * y - fromY[index] * x;
        if (area > best) {
          best = area;
          bestFrom = index;
        }
      }
      areas[to] = best;
      previous[to] = bestFrom;
    }
    this.areas.push(areas);
    this.previous.push(previous);
  }

  /** For each choice of last frame. */
  bestAreas(frames: number): Float64Array {
    while (this.areas.length < frames) this.extend();
    return this.areas[frames - 1];
  }

  /** The choice on each frame of the best motion that ends on `last`. */
  path(frames: number, last: number): number[] {
    const path = [last];
    for (let step = frames - 1; step > 0; step--) path.unshift(this.previous[step][path[0]]);
    return path;
  }
}
