import type { Validation } from "./spin.ts";
import { MIN_LOOK_BACK } from "./spin-rule.ts";

/** One spin in two accounts of a run; it is missing from at most one. */
export interface SpinPair<Spin extends Validation = Validation> {
  due?: Spin;
  actual?: Spin;
}

/** Validations lie more than twice this far apart, so each has at most one partner. */
export const SAME_SPIN_FRAMES = MIN_LOOK_BACK / 2;

export function pairSpins<Spin extends Validation>(due: readonly Spin[], actual: readonly Spin[]): SpinPair<Spin>[] {
  const pairs: SpinPair<Spin>[] = [];
  let next = 0;
  for (const spin of due) {
    while (actual[next]?.frame < spin.frame - SAME_SPIN_FRAMES) pairs.push({ actual: actual[next++] });
    const isSame = actual[next]?.frame <= spin.frame + SAME_SPIN_FRAMES && actual[next].direction === spin.direction;
    pairs.push(isSame ? { due: spin, actual: actual[next++] } : { due: spin });
  }
  return pairs.concat(actual.slice(next).map((spin) => ({ actual: spin })));
}

export function changedSpins(due: readonly Validation[], actual: readonly Validation[]): SpinPair[] {
  return pairSpins(due, actual).filter((pair) => pair.due?.frame !== pair.actual?.frame);
}

/** The earlier of a pair's frames. */
export function frameOfPair({ due, actual }: SpinPair): number {
  return Math.min(due?.frame ?? Infinity, actual?.frame ?? Infinity);
}

export function spinChangeText({ due, actual }: SpinPair): string {
  if (!due) return `an unplanned ${actual?.direction} spin validates on frame ${actual?.frame}`;
  return `the ${due.direction} spin of frame ${due.frame} ${actual ? `moves to frame ${actual.frame}` : "is lost"}`;
}
