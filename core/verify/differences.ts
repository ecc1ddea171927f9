import type { Console } from "../consoles/console.ts";
import type { Frames } from "../plan/plan.ts";
import { namesOfBits } from "../wording.ts";

type Parts = Record<string, string>;

function partsOf(console: Console, frames: Frames, frame: number): Parts {
  const parts: Parts = { buttons: namesOfBits(frames.buttons[frame], console.buttons).join("+") || "none" };
  for (const { word, values, rest } of console.axesOf(frames))
    parts[word] = `(${rest.map((resting, axis) => values?.[frame * rest.length + axis] ?? resting).join(", ")})`;
  return parts;
}

/** Such as `stick (0, 0) instead of (0, 32767)`. */
export function differenceText(console: Console, actual: Frames, due: Frames, frame: number): string {
  const [got, wanted] = [partsOf(console, actual, frame), partsOf(console, due, frame)];
  const differing = Object.keys(got).filter((part) => got[part] !== wanted[part]);
  const clauses = differing.map((part) => `${part} ${got[part]} instead of ${wanted[part]}`);
  return clauses.join(", and ") || "other bytes for the same input";
}

/** Where two simulations of one plan first part. */
export interface Divergence {
  frame: number;
  quantity: string;
  predicted: number;
  observed: number;
}

/** Compares columns of one value a frame, which begin with frame `origin`, from frame `from` up to `to`. Two unknowns are equal. */
export function firstDivergence<Columns extends { [Name in keyof Columns]: ArrayLike<number> }>(
  predicted: Columns,
  observed: Columns,
  origin = 0,
  from = origin,
  to = Infinity,
): Divergence | undefined {
  let first: Divergence | undefined;
  for (const quantity of Object.keys(predicted) as (keyof Columns & string)[]) {
    const [a, b] = [predicted[quantity], observed[quantity]];
    const end = Math.min(a.length, b.length, (first?.frame ?? to) - origin);
    let at = from - origin;
    while (at < end && (a[at] === b[at] || (Number.isNaN(a[at]) && Number.isNaN(b[at])))) at++;
    if (at < end) first = { frame: origin + at, quantity, predicted: a[at], observed: b[at] };
  }
  return first;
}
