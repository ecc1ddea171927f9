// Frames or states that are worked out a stretch at a time, so that a long plan is never held twice.

import { MOTION_AXES } from "./frames.ts";
import type { Frames } from "./plan.ts";
import type { PlanWait, StatePart } from "./waits.ts";

export interface Sliced<Part> {
  /** In frames. */
  readonly length: number;
  /** From `first` up to `end`, or up to `length`. It may share its memory. */
  slice(first: number, end: number): Part;
}

/** Small enough to cost no memory to speak of, and large enough to cost no time. */
const SLICE_FRAMES = 16_384;

const WIDTHS = { buttons: 1, aims: 1, stick: 2, leftStick: 2, rightStick: 2, stickBytes: 4, motion: MOTION_AXES };

export function slicedFrames<Some extends Frames>(frames: Some): Sliced<Some> {
  const { length } = frames;
  const slice = (first: number, wanted: number): Some => {
    const end = Math.min(wanted, length);
    if (first === 0 && end === length) return frames;
    const part: Record<string, unknown> = { length: Math.max(0, end - first) };
    for (const [key, width] of Object.entries(WIDTHS)) {
      const column = frames[key as keyof Some] as Uint8Array | undefined;
      if (column) part[key] = column.subarray(first * width, end * width);
    }
    return part as Some;
  };
  return { length, slice };
}

export function slicedStates(states: Uint8Array, stateBytes: number): Sliced<Uint8Array> {
  return {
    length: states.length / stateBytes,
    slice: (first, end) => states.subarray(first * stateBytes, end * stateBytes),
  };
}

export function mapSlices<From, To>(source: Sliced<From>, convert: (part: From) => To): Sliced<To> {
  return { length: source.length, slice: (first, end) => convert(source.slice(first, end)) };
}

/** Each stretch in turn, with its first frame. */
export function* slicesOf<Part>(source: Sliced<Part>): Generator<[part: Part, first: number]> {
  for (let first = 0; first < source.length; first += SLICE_FRAMES)
    yield [source.slice(first, first + SLICE_FRAMES), first];
}

/** A plan's states as a board takes them: a stretch at a time, with each wait after its frame. */
export function* partsOf(states: Sliced<Uint8Array>, waits: readonly PlanWait[] = []): Generator<StatePart> {
  let next = 0;
  for (const [slice, first] of slicesOf(states)) {
    const end = Math.min(first + SLICE_FRAMES, states.length);
    const width = slice.length / (end - first);
    let from = 0;
    for (; waits[next]?.frame < end; next++) {
      const to = (waits[next].frame + 1 - first) * width;
      yield* [slice.subarray(from, to), waits[next]];
      from = to;
    }
    if (from < slice.length) yield slice.subarray(from);
  }
}
