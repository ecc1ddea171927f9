import type { Pad, ReportMemory } from "../../consoles/pad.ts";
import type { Sliced } from "../../plan/sliced.ts";
import { Findings } from "../findings.ts";
import { IDLE_FRAME, type Trace } from "../trace.ts";

/** The reports that the console kept, in order. */
export interface Delivery {
  timeUs: Float64Array;
  frame: Int32Array;
  states: Uint8Array;
  /** The plan's frames that it threw away instead; the plan's length stands for the closing neutral report. */
  discarded: number[];
}

/** What the outputs before have left. */
export interface DeliveryMemory extends ReportMemory {
  toggle?: number;
  frame?: number;
}

/** A USB host takes a packet with the same DATA toggle as the one before for a resend, and discards it. */
export function deliveryOf({ outputs }: Trace, pad: Pad, frames: number, memory: DeliveryMemory = {}): Delivery {
  const { timeUs, frame, reports, toggle } = outputs;
  const kept: number[] = [];
  const discarded: number[] = [];
  for (let index = 0; index < frame.length; index++) {
    if (!toggle || toggle[index] !== memory.toggle) kept.push(index);
    else if (frame[index] >= 0) discarded.push(frame[index]);
    else if (memory.frame === frames - 1) discarded.push(frames);
    memory.toggle = toggle?.[index];
    memory.frame = frame[index];
  }
  if (kept.length === frame.length) return { timeUs, frame, states: pad.statesOfReports(reports, memory), discarded };
  return {
    timeUs: Float64Array.from(kept, (index) => timeUs[index]),
    frame: Int32Array.from(kept, (index) => frame[index]),
    states: pad.statesOfReports(pickRows(reports, Int32Array.from(kept), new Uint8Array(pad.reportBytes)), memory),
    discarded,
  };
}

/** Rows of `fallback`'s width, by index; -1 picks the fallback. */
export function pickRows(rows: Uint8Array, indices: Int32Array, fallback: Uint8Array): Uint8Array {
  const width = fallback.length;
  const picked = new Uint8Array(indices.length * width);
  for (let row = 0, to = 0; row < indices.length; row++) {
    const source = indices[row] < 0 ? fallback : rows;
    const from = Math.max(0, indices[row]) * width;
    for (let byte = 0; byte < width; byte++) picked[to++] = source[from + byte];
  }
  return picked;
}

/**
 * For each frame from `first` to `last`, the index of its first record, or -1. Frame `frames` is the neutral one that
 * closes the plan. `labels` are the frame numbers of a trace's edges or outputs.
 */
export function indexByFrame(labels: Int32Array, frames: number, first = 0, last = frames): Int32Array {
  const indices = new Int32Array(last - first + 1).fill(-1);
  for (let index = labels.length - 1; index >= 0; index--) {
    const frame = labels[index];
    if (frame >= first && frame <= last && frame < frames) indices[frame - first] = index;
    else if (frame < 0 && last === frames && labels[index - 1] === frames - 1) indices[frames - first] = index;
  }
  return indices;
}

/** NaN for a frame that has no record. */
export function timesByFrame(timeUs: Float64Array, indices: Int32Array): Float64Array {
  const times = new Float64Array(indices.length);
  for (let frame = 0; frame < times.length; frame++) times[frame] = indices[frame] < 0 ? NaN : timeUs[indices[frame]];
  return times;
}

/**
 * For each frame, the delivered report that stood once it was due: its own, or else whatever came before.
 * `earlier` is the one that stood before them all.
 */
export function standingByFrame(labels: Int32Array, indices: Int32Array, earlier: number): Int32Array {
  const lastPlayed = labels.findLastIndex((frame) => frame >= 0);
  const standing = indices.slice();
  for (let frame = 0; frame < standing.length; frame++) {
    if (standing[frame] >= 0) continue;
    const before = standing[frame - 1] ?? earlier;
    // A run that was cut short goes on with neutral reports, which carry no frame number.
    standing[frame] = before === lastPlayed && before >= 0 && before + 1 < labels.length ? before + 1 : before;
  }
  return standing;
}

export interface Expected {
  pad: Pad;
  states: Sliced<Uint8Array>;
  /** Says how one state differs from the one that was due. */
  describe(actual: Uint8Array, due: Uint8Array): string;
}

/** Holds the order and the bytes of what was delivered against the plan. */
export class DeliveryCheck {
  readonly findings = new Findings();
  private next = 0;
  private lastLabel = IDLE_FRAME;
  private readonly unsent = new Set<number>();

  constructor(private readonly expected: Expected) {}

  /** Takes the next reports. `due` are the plan's states from frame `first` on, as far as they are at hand. */
  add({ frame: labels, states, discarded }: Delivery, due: Uint8Array, first: number): void {
    const { pad, states: planned, describe } = this.expected;
    const width = pad.stateBytes;
    const frames = planned.length;
    const checkBytes = (kind: "wrong" | "stuck", frame: number, index: number, bytes: Uint8Array, at: number): void => {
      let byte = 0;
      while (byte < width && states[index * width + byte] === bytes[at + byte]) byte++;
      if (byte === width) return;
      this.findings.problem(kind, frame, () => {
        const how = describe(states.slice(index * width, (index + 1) * width), bytes.slice(at, at + width));
        return kind === "wrong" ? how : `the pad was not neutral ${frame === 0 ? "before" : "after"} the plan: ${how}`;
      });
    };

    for (const frame of discarded) {
      this.report("toggle", frame, "the console discarded it as a duplicate USB packet (wrong DATA toggle)");
      this.unsent.add(frame);
    }
    for (let index = 0; index < labels.length; this.lastLabel = labels[index++]) {
      const { next } = this;
      const frame = labels[index];
      if (frame === IDLE_FRAME) checkBytes("stuck", next, index, pad.neutralState, 0);
      if (frame < 0) continue;
      if (frame >= frames) this.report("extra", frames, `the trace goes on past the plan's ${frames} frames`);
      else if (frame < next) this.report("repeated", next, `frame ${frame} went out again in its place`);
      else {
        if (next > 0 && this.lastLabel < 0) this.report("extra", next, "a neutral frame came in its place");
        this.skipTo(frame);
        const at = (frame - first) * width;
        if (at >= 0 && at < due.length) checkBytes("wrong", frame, index, due, at);
        else checkBytes("wrong", frame, index, planned.slice(frame, frame + 1), 0);
        this.next++;
      }
    }
  }

  /** The trace can speak of `recorded` frames, the closing neutral one included. */
  finish(recorded: number): void {
    const { next } = this;
    const frames = this.expected.states.length;
    this.skipTo(Math.min(frames, recorded));
    if (recorded > frames && next > 0 && this.lastLabel >= 0)
      this.report("stuck", next, "the pad did not go neutral after the last frame, so its input may still be held");
  }

  private skipTo(end: number): void {
    for (; this.next < end; this.next++)
      if (!this.unsent.delete(this.next)) this.report("dropped", this.next, "it never reached the console");
  }

  private report(kind: "dropped" | "repeated" | "extra" | "toggle" | "stuck", frame: number, message: string): void {
    this.findings.problem(kind, frame, () => message);
  }
}
