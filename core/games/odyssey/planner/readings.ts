// Every way in which the game can get a window: each profile's values, on the frames that each phase lets through.
// Phases differ only in the few holds that they miss, so a phase's area is the whole window's plus its shortcuts'.
import { AREA_PER_CROSS } from "./chain.ts";

/** What ruled out one try is likely to rule out the next. */
function promote<Item>(items: Item[], index: number): void {
  const item = items[index];
  items[index] = items[index >> 2];
  items[index >> 2] = item;
}

export class Readings {
  /** The first frame of each hold: a stretch of frames with one value. Holds count from 1, between two neutral ones. */
  private readonly holdFrames: number[] = [];
  /** The two holds that each shortcut joins. */
  private readonly shortcutEnds: number[] = [];
  /** For each distinct phase, its shortcuts. */
  private readonly phases: Int32Array[];
  private readonly palettes: Int16Array[];
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly running: Float64Array;
  private readonly gains: Float64Array;

  /** `identities` and each of `skips` begin at the frame `first`. */
  constructor(first: number, identities: string[], skips: readonly boolean[][], palettes: readonly Int16Array[]) {
    const holdOf = identities.map((identity, index) =>
      identity === identities[index - 1] ? this.holdFrames.length : this.holdFrames.push(first + index),
    );
    const holds = this.holdFrames.length + 2;
    const shortcuts = new Map<number, number>();
    const phases = new Map<string, Int32Array>();
    for (const skipped of skips) {
      const taken: number[] = [];
      let from = 0;
      for (const to of [...holdOf.filter((_, index) => !skipped[index]), holds - 1]) {
        if (to > from + 1) {
          const key = from * holds + to;
          if (!shortcuts.has(key)) shortcuts.set(key, this.shortcutEnds.push(from, to) / 2 - 1);
          taken.push(shortcuts.get(key) as number);
        }
        from = to;
      }
      phases.set(taken.join(), Int32Array.from(taken));
    }
    this.phases = [...phases.values()];
    this.palettes = [...palettes];
    [this.xs, this.ys, this.running] = [0, 1, 2].map(() => new Float64Array(holds));
    this.gains = new Float64Array(shortcuts.size);
  }

  /** The least area, where `slots` gives each frame's place in the palettes. It stops at one that is under `floor`. */
  worstArea(slots: Int32Array, sign: number, floor: number): number {
    const { palettes, phases, gains } = this;
    let worst = Infinity;
    for (let palette = 0; palette < palettes.length; palette++) {
      const whole = this.weigh(slots, palettes[palette]);
      for (let phase = 0; phase < phases.length; phase++) {
        const shortcuts = phases[phase];
        let crosses = whole;
        for (let index = 0; index < shortcuts.length; index++) crosses += gains[shortcuts[index]];
        const area = sign * crosses * AREA_PER_CROSS;
        if (area < worst) worst = area;
        if (area >= floor) continue;
        promote(palettes, palette);
        promote(phases, phase);
        return area;
      }
    }
    return worst;
  }

  /** Works out what each shortcut gains with these values, and returns the sum of the cross products with none. */
  private weigh(slots: Int32Array, values: Int16Array): number {
    const { holdFrames, shortcutEnds, xs, ys, running, gains } = this;
    let sum = 0;
    for (let hold = 1; hold <= holdFrames.length; hold++) {
      const at = 2 * slots[holdFrames[hold - 1]];
      xs[hold] = values[at];
      ys[hold] = values[at + 1];
      sum += xs[hold - 1] * ys[hold] - ys[hold - 1] * xs[hold];
      running[hold] = sum;
    }
    running[holdFrames.length + 1] = sum;
    for (let shortcut = 0; shortcut < gains.length; shortcut++) {
      const from = shortcutEnds[2 * shortcut];
      const to = shortcutEnds[2 * shortcut + 1];
      gains[shortcut] = xs[from] * ys[to] - ys[from] * xs[to] - (running[to] - running[from]);
    }
    return sum;
  }
}
