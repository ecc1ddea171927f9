// A plot draws at most two points a pixel, however many frames are in view, and loses no peak.
import type { Column } from "../../core/plots.ts";

export interface Buckets {
  /** Each bucket's first frame, and then the end of the last. */
  starts: number[];
  isExact: boolean;
}

export function bucketsOf({ first, end }: { first: number; end: number }, pixels: number): Buckets {
  const count = Math.min(end - first, Math.ceil(pixels));
  const starts = Array.from({ length: count + 1 }, (_, index) => first + Math.floor((index * (end - first)) / count));
  return { starts, isExact: count === end - first };
}

export function framesOf({ starts, isExact }: Buckets): number[] {
  return starts.slice(0, -1).flatMap((start, index) => (isExact ? start : [start, (start + starts[index + 1]) / 2]));
}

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
    const extremes = column[starts[bucket]] > column[end - 1] ? [most, least] : [least, most];
    for (const value of isExact ? [least] : extremes) values.push(Number.isFinite(value) ? value : null);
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
    const [value, open] = [valueAt(bucket), stretches.at(-1)];
    if (open && open.value === value) open.end = starts[bucket + 1];
    else stretches.push({ first: starts[bucket], end: starts[bucket + 1], value });
  }
  return stretches;
}
