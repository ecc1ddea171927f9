import type { Mark, MarkKind } from "../../core/plots.ts";
import { entriesUpTo } from "./data.ts";

/** Where marks share a pixel, the later kind shows. */
const LEAST_FIRST: readonly MarkKind[] = ["unknown", "event", "spin", "lag", "near-miss", "fault"];

/** The marks on the frames from `first` to before `end`, at most one for each whole `xOf(frame)`. */
export function marksByPixel(
  marks: readonly Mark[],
  { first, end }: { first: number; end: number },
  xOf: (frame: number) => number,
): [x: number, kind: MarkKind][] {
  const ranks = new Map<number, number>();
  for (const { frame, kind } of marks.slice(entriesUpTo(marks, first - 1), entriesUpTo(marks, end - 1))) {
    const x = Math.round(xOf(frame));
    ranks.set(x, Math.max(ranks.get(x) ?? 0, LEAST_FIRST.indexOf(kind)));
  }
  return [...ranks].sort((a, b) => a[1] - b[1]).map(([x, rank]) => [x, LEAST_FIRST[rank]]);
}
