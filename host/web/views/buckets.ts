// A plot draws at most two points a pixel, however many frames are in view, and loses no peak.
import { type Column, itemsOn, type Mark, type MarkKind } from "../../../core/plots.ts";
import type { Frames } from "./playhead.ts";

export interface Buckets {
  /** Each bucket's first frame, and then the end of the last. */
  starts: number[];
  isExact: boolean;
}

export function bucketsOf({ first, end }: Frames, pixels: number): Buckets {
  const count = end - first <= 2 * pixels ? end - first : Math.ceil(pixels);
  const starts: number[] = [];
  for (let index = 0; index <= count; index++) starts.push(first + Math.floor((index * (end - first)) / count));
  return { starts, isExact: count === end - first };
}

export function framesOf({ starts, isExact }: Buckets): number[] {
  if (isExact) return starts.slice(0, -1);
  return Array.from({ length: 2 * starts.length - 2 }, (_, at) => (starts[at >> 1] + starts[(at + 1) >> 1]) / 2);
}

const known = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** A value for each of `framesOf`: a frame's own, or a bucket's least and greatest. Null where none is known. */
export function valuesOf(column: Column, { starts, isExact }: Buckets): (number | null)[] {
  const values: (number | null)[] = [];
  for (let bucket = 0; bucket + 1 < starts.length; bucket++) {
    let least = Infinity;
    let most = -Infinity;
    const end = Math.min(starts[bucket + 1], column.length);
    for (let frame = starts[bucket]; frame < end; frame++) {
      const value = column[frame];
      if (value < least) least = value;
      if (value > most) most = value;
    }
    const falls = column[starts[bucket]] > column[end - 1];
    values.push(known(falls ? most : least));
    if (!isExact) values.push(known(falls ? least : most));
  }
  return values;
}

export interface Stretch<Value> {
  first: number;
  end: number;
  value: Value;
}

/** Joins neighbouring buckets that have the same value. */
export function stretchesOf<Value>({ starts }: Buckets, valueAt: (bucket: number) => Value): Stretch<Value>[] {
  const stretches: Stretch<Value>[] = [];
  for (let bucket = 0; bucket + 1 < starts.length; bucket++) {
    const value = valueAt(bucket);
    const open = stretches.at(-1);
    if (open && open.value === value) open.end = starts[bucket + 1];
    else stretches.push({ first: starts[bucket], end: starts[bucket + 1], value });
  }
  return stretches;
}

/** Where marks share a pixel, the later of these shows, and any of them over another kind. */
const LEAST_FIRST: readonly MarkKind[] = ["event", "spin", "lag", "near-miss", "doubt", "fault"];

const rankOf = (kind: MarkKind): number => LEAST_FIRST.indexOf(kind);

export function marksIn(marks: readonly Mark[], { first, end }: Frames): Mark[] {
  return itemsOn(marks, first, end - 1);
}

/** The marks on these frames, at most one for each whole `xOf(frame)`, with the gravest last. */
export function marksByPixel(
  marks: readonly Mark[],
  frames: Frames,
  xOf: (frame: number) => number,
): [x: number, kind: MarkKind][] {
  const shown: [number, MarkKind][] = [];
  for (const { frame, kind } of marksIn(marks, frames)) {
    const x = Math.round(xOf(frame));
    const last = shown.at(-1);
    if (last?.[0] !== x) shown.push([x, kind]);
    else if (rankOf(kind) > rankOf(last[1])) last[1] = kind;
  }
  return shown.sort((a, b) => rankOf(a[1]) - rankOf(b[1]));
}
