// A plan whose waits have a length: each one's frame stands as many times as it lasted.

import { bisect } from "../numbers.ts";
import type { Piece } from "../plan/pieces.ts";
import type { PlanWait } from "../plan/waits.ts";
import { framesAddedBy } from "../plan/waits.ts";
import { gameOf, type Plan } from "./index.ts";

type Column = Uint8Array | Int8Array | Int16Array | Uint16Array | Uint32Array;

const addedBy = ({ frames = 1 }: PlanWait): number => frames - 1;

/** The values of `length` frames, with those of each wait repeated for its `frames`. */
export function stretchColumn<Values extends Column>(
  values: Values,
  length: number,
  waits: readonly PlanWait[],
): Values {
  const width = values.length / length;
  const added = framesAddedBy(waits);
  if (added === 0) return values;
  const stretched = new (values.constructor as new (length: number) => Values)((length + added) * width);
  let [from, to] = [0, 0];
  for (const wait of waits) {
    const end = (wait.frame + 1) * width;
    stretched.set(values.subarray(from, end), to);
    to += end - from;
    for (let left = addedBy(wait); left > 0; left--, to += width) stretched.copyWithin(to, to - width, to);
    from = end;
  }
  stretched.set(values.subarray(from), to);
  return stretched;
}

/** Every column of frames in an object, stretched. */
function stretchColumns<Whole extends object>(whole: Whole, length: number, waits: readonly PlanWait[]): Whole {
  const entries = Object.entries(whole).map(([key, value]) => [
    key,
    ArrayBuffer.isView(value) ? stretchColumn(value as Column, length, waits) : value,
  ]);
  return Object.fromEntries(entries);
}

/** The plan cut after each wait, with how much later each piece comes. */
function piecesOf(plan: Plan, waits: readonly PlanWait[]): Piece<Plan>[] {
  const pieces = [{ plan, first: 0, last: Infinity, shift: 0 }];
  for (const wait of waits) {
    const before = pieces[pieces.length - 1];
    before.last = wait.frame;
    pieces.push({ plan, first: wait.frame + 1, last: Infinity, shift: before.shift + addedBy(wait) });
  }
  return pieces;
}

/**
 * `waits` are the plan's own, with their `frames`. What stands on a wait's frame goes to its first, but an expectation
 * speaks of its last.
 */
export function stretchPlan<Stretched extends Plan>(plan: Stretched, waits: readonly PlanWait[]): Stretched {
  const { length } = plan.frames;
  const pieces = piecesOf(plan, waits);
  const moved = (frame: number): number =>
    frame + pieces[bisect(0, waits.length, (index) => waits[index].frame >= frame)].shift;
  const allMoved = <Item extends { frame: number }>(items: readonly Item[]): Item[] =>
    items.map((item) => ({ ...item, frame: moved(item.frame) }));
  const { scriptLines: lines, labels } = plan;
  const stretched = {
    ...plan,
    frames: { ...stretchColumns(plan.frames, length, waits), length: moved(length) },
    waits: allMoved(waits),
    shakes: allMoved(plan.shakes),
    comments: allMoved(plan.comments),
    labels: labels && allMoved(labels),
    expectations: plan.expectations.map((each) => ({
      ...each,
      frame: moved(each.frame + 1) - 1,
      since: each.since && moved(each.since),
    })),
    scriptLines: lines && {
      ...stretchColumns(lines, lines.ofFrame.length, waits),
      included: lines.included && stretchColumns(lines.included, lines.ofFrame.length, waits),
      files: lines.files && allMoved(lines.files),
    },
  };
  return (gameOf(plan).splice?.(stretched, pieces) ?? stretched) as Stretched;
}

/** From a moment, through the time for which the game remembers a stick, to long enough for anything to stop. */
const TRIAL_FRAMES = [2, 10, 80, 600];
/** A trial of a plan with very many waits keeps to about this many more frames. */
const MOST_TRIAL_FRAMES = 200_000;

/** The plan with its waits lasting a few other lengths, to show whether what follows them depends on that. */
export function* withLongerWaits(plan: Plan): Generator<Plan> {
  const { waits = [] } = plan;
  for (const length of TRIAL_FRAMES) {
    const frames = Math.min(length, 1 + Math.ceil(MOST_TRIAL_FRAMES / waits.length));
    const lasting = waits.map((wait) => ({ ...wait, frames: Math.min(frames, wait.limitFrames) }));
    yield stretchPlan(plan, lasting);
  }
}
