import { bisect } from "../numbers.ts";

type Value = number | string | boolean;

export interface ValueTest {
  isTrue(value: Value): boolean;
  /** Never falls as the number grows, takes few values, and is the same only for numbers that are equally true. */
  rank(value: number): number;
}

/** An index of one quantity, which finds the first frame that passes a test in logarithmic time. */
export class FirstFrames {
  /** `frameCount` stands for no frame, here and in every answer. */
  readonly firstUnknown: number;
  /** The first frame of each value that has no order. */
  private readonly words = new Map<Value, number>();
  private readonly sorted: Float64Array;
  /** A segment tree of minima, whose leaves are the first frames of `sorted`. */
  private readonly tree: Int32Array;

  constructor(
    valueAt: (frame: number) => Value | undefined,
    private readonly frameCount: number,
  ) {
    this.firstUnknown = frameCount;
    const numbers = new Float64Array(frameCount).fill(NaN);
    for (let frame = frameCount - 1; frame >= 0; frame--) {
      const value = valueAt(frame);
      if (value === undefined) this.firstUnknown = frame;
      else if (typeof value === "number" && !Number.isNaN(value)) numbers[frame] = value;
      else this.words.set(value, frame);
    }
    this.sorted = numbers
      .slice()
      .sort()
      .filter((value, at, all) => !Number.isNaN(value) && value !== all[at - 1]);
    const leaves = this.sorted.length;
    const tree = new Int32Array(2 * leaves);
    for (let frame = frameCount - 1; frame >= 0; frame--)
      if (!Number.isNaN(numbers[frame]))
        tree[leaves + bisect(0, this.sorted.length, (at) => this.sorted[at] >= numbers[frame])] = frame;
    for (let node = leaves - 1; node > 0; node--) tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
    this.tree = tree;
  }

  firstTrue(test: ValueTest): number {
    const { sorted } = this;
    let first = this.frameCount;
    for (const [word, frame] of this.words) if (test.isTrue(word)) first = Math.min(first, frame);
    for (let from = 0; from < sorted.length; ) {
      const rank = test.rank(sorted[from]);
      const to = bisect(from + 1, sorted.length, (at) => test.rank(sorted[at]) > rank);
      if (test.isTrue(sorted[from])) first = Math.min(first, this.firstAmong(from, to));
      from = to;
    }
    return first;
  }

  private firstAmong(from: number, to: number): number {
    const { tree, sorted } = this;
    let first = this.frameCount;
    for (let low = from + sorted.length, high = to + sorted.length; low < high; low >>= 1, high >>= 1) {
      if (low & 1) first = Math.min(first, tree[low++]);
      if (high & 1) first = Math.min(first, tree[--high]);
    }
    return first;
  }
}
