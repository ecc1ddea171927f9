// Cuts the trace of one run into stretches, each of which can be judged as a run of its own.

import { FRAME_US } from "../time.ts";
import { IDLE_FRAME, NEIGHBOUR_FRAME, type Trace } from "../trace.ts";
import { joinParts, type Place, placeAfter, START, sliceTrace } from "./trace-parts.ts";

/** By the run's frame numbers. */
export interface Stretch {
  first: number;
  frames: number;
  /** Frames that follow it and must be neutral. */
  gap: number;
}

/** Such as a `Judge`. */
export interface TraceSink {
  add(part: Trace): void;
}

/** A stretch also gets this many frames from before it, on which the console's poll period is measured. */
const CONTEXT_FRAMES = 80;
/** So many are held back, to be the context of a stretch that may begin soon. */
const HELD_FRAMES = 256;

/** The stretch's frames count from 0. What other stretches played around it is not held against it. */
function renumbered(trace: Trace, { first, frames, gap }: Stretch): Trace {
  const label = (outside: number) => (frame: number) => {
    if (frame === IDLE_FRAME) return frame;
    if (frame < first || frame >= first + frames + gap) return outside;
    return frame < first + frames ? frame - first : IDLE_FRAME;
  };
  const { edges, outputs, faults } = trace;
  return {
    ...trace,
    edges: { ...edges, frame: edges.frame.map(label(IDLE_FRAME)) },
    outputs: { ...outputs, frame: outputs.frame.map(label(NEIGHBOUR_FRAME)) },
    faults: faults.flatMap((fault) => {
      if (fault.frame === IDLE_FRAME) return fault;
      return fault.frame >= first ? { ...fault, frame: fault.frame - first } : [];
    }),
  };
}

function earlier({ edges, outputs, timeUs }: Place, frames: number): Place {
  return {
    edges: Math.max(0, edges - frames),
    outputs: Math.max(0, outputs - frames),
    timeUs: timeUs - frames * FRAME_US,
  };
}

interface Expected {
  stretch: Stretch;
  sink: TraceSink;
}

/** A long stretch need not be held whole. Gives what is left. */
function handOverEarly(held: Trace, end: number, { stretch, sink }: Expected): Trace {
  const { outputs, edges } = held;
  const count = outputs.frame.length;
  if (count < 2 * HELD_FRAMES || outputs.frame.some((frame) => frame >= end)) return held;
  const place = earlier({ outputs: count, edges: edges.frame.length, timeUs: outputs.timeUs[count - 1] }, HELD_FRAMES);
  const faults = held.faults.filter(({ frame }) => frame < end);
  sink.add(renumbered({ ...sliceTrace(held, START, place), faults }, stretch));
  return { ...sliceTrace(held, place), faults: held.faults.filter(({ frame }) => frame >= end) };
}

/** Gives one stretch after another its records as they come. The trace is held while no stretch is expected. */
export class TraceCutter {
  private expected?: Expected;
  private held?: Trace;

  /** Once the one before is whole. A stretch is read afresh with each part, so a wait may still lengthen it. */
  expect(stretch: Stretch, sink: TraceSink): void {
    this.expected = { stretch, sink };
  }

  /** Returns whether that made the stretch whole, which takes one frame after it and its gap. */
  add(part: Trace): boolean {
    const held = this.held ? joinParts([this.held, part]) : part;
    this.held = held;
    if (!this.expected) return false;
    const { stretch, sink } = this.expected;
    const end = stretch.first + stretch.frames + stretch.gap;
    const cut = placeAfter(held, end);
    if (!cut) {
      this.held = handOverEarly(held, end, this.expected);
      return false;
    }
    const faults = held.faults.filter(({ frame }) => frame <= end);
    sink.add(renumbered({ ...sliceTrace(held, START, cut), faults }, stretch));
    const later = held.faults.filter(({ frame, timeUs }) =>
      frame === IDLE_FRAME ? timeUs > cut.timeUs - FRAME_US : frame >= end,
    );
    this.held = { ...sliceTrace(held, earlier(cut, CONTEXT_FRAMES)), faults: later };
    this.expected = undefined;
    return true;
  }

  /** Call it when the run is over, to give the rest to a stretch that is not yet whole. */
  end(): void {
    const { held, expected } = this;
    if (held && expected) expected.sink.add(renumbered(held, expected.stretch));
  }
}
