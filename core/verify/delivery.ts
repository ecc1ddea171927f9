import type { Pad } from "../consoles/pad.ts";
import type { Findings } from "./findings.ts";
import { IDLE_FRAME, type Trace } from "./trace.ts";

/** The reports that the console kept, in order. */
export interface Delivery {
  timeUs: Float64Array;
  frame: Int32Array;
  states: Uint8Array;
  /** The plan's frames that it threw away instead; the plan's length stands for the closing neutral report. */
  discarded: number[];
}

/** A USB host takes a packet with the same DATA toggle as the one before for a resend, and discards it. */
export function deliveryOf({ outputs }: Trace, pad: Pad, frames: number): Delivery {
  const { timeUs, frame, reports, toggle } = outputs;
  const kept: number[] = [];
  const discarded: number[] = [];
  for (let index = 0; index < frame.length; index++) {
    if (!toggle || index === 0 || toggle[index] !== toggle[index - 1]) kept.push(index);
    else if (frame[index] !== IDLE_FRAME) discarded.push(frame[index]);
    else if (frame[index - 1] === frames - 1) discarded.push(frames);
  }
  if (kept.length === frame.length) return { timeUs, frame, states: pad.statesOfReports(reports), discarded };
  return {
    timeUs: Float64Array.from(kept, (index) => timeUs[index]),
    frame: Int32Array.from(kept, (index) => frame[index]),
    states: pad.statesOfReports(pickRows(reports, Int32Array.from(kept), new Uint8Array(pad.reportBytes))),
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
 * For each frame of the plan, and then for the neutral one that closes it, the index of its first record, or -1.
 * `labels` are the frame numbers of a trace's edges or outputs.
 */
export function indexByFrame(labels: Int32Array, frames: number): Int32Array {
  const indices = new Int32Array(frames + 1).fill(-1);
  for (let index = labels.length - 1; index >= 0; index--) {
    const frame = labels[index];
    if (frame >= 0 && frame < frames) indices[frame] = index;
    else if (frame === IDLE_FRAME && labels[index - 1] === frames - 1) indices[frames] = index;
  }
  return indices;
}

/** NaN for a frame that has no record. */
export function timesByFrame(timeUs: Float64Array, indices: Int32Array): Float64Array {
  const times = new Float64Array(indices.length);
  for (let frame = 0; frame < times.length; frame++) times[frame] = indices[frame] < 0 ? NaN : timeUs[indices[frame]];
  return times;
}

/** For each frame, the delivered report that stood once it was due: its own, or else whatever came before. */
export function standingByFrame({ frame: labels }: Delivery, indices: Int32Array, length: number): Int32Array {
  const lastPlayed = labels.findLastIndex((frame) => frame !== IDLE_FRAME);
  const standing = indices.slice(0, length);
  for (let frame = 0; frame < length; frame++) {
    if (standing[frame] >= 0 || frame === 0) continue;
    const before = standing[frame - 1];
    // A run that was cut short goes on with neutral reports, which carry no frame number.
    standing[frame] = before === lastPlayed && before + 1 < labels.length ? before + 1 : before;
  }
  return standing;
}

export interface Expected {
  pad: Pad;
  states: Uint8Array;
  /** Frames that the trace can speak of, the closing neutral one included. */
  recorded: number;
  /** Says how one state differs from the one that was due. */
  describe(actual: Uint8Array, due: Uint8Array): string;
}

/** Holds the order and the bytes of what was delivered against the plan. */
export function checkDelivery(delivery: Delivery, expected: Expected, findings: Findings): void {
  const { pad, states, recorded } = expected;
  const width = pad.stateBytes;
  const frames = states.length / width;
  const checkBytes = (kind: "wrong" | "stuck", frame: number, index: number, due: Uint8Array, at: number): void => {
    let byte = 0;
    while (byte < width && delivery.states[index * width + byte] === due[at + byte]) byte++;
    if (byte === width) return;
    findings.problem(kind, frame, () => {
      const how = expected.describe(
        delivery.states.slice(index * width, (index + 1) * width),
        due.slice(at, at + width),
      );
      return kind === "wrong" ? how : `the pad was not neutral ${frame === 0 ? "before" : "after"} the plan: ${how}`;
    });
  };
  const report = (kind: "dropped" | "repeated" | "extra" | "toggle", frame: number, message: string): void =>
    findings.problem(kind, frame, () => message);

  for (const frame of delivery.discarded)
    report("toggle", frame, "it went out with the wrong DATA toggle, so the console discarded it");
  const unsent = new Set(delivery.discarded);
  const skipTo = (next: number, end: number): void => {
    for (let frame = next; frame < end; frame++)
      if (!unsent.has(frame)) report("dropped", frame, "it never reached the console");
  };
  let next = 0;
  for (let index = 0; index < delivery.frame.length; index++) {
    const frame = delivery.frame[index];
    if (frame === IDLE_FRAME) checkBytes("stuck", next, index, pad.neutralState, 0);
    else if (frame >= frames) report("extra", frames, `the trace goes on past the plan's ${frames} frames`);
    else if (frame < next) report("repeated", next, `frame ${frame} went out again in its place`);
    else {
      if (next > 0 && delivery.frame[index - 1] === IDLE_FRAME)
        report("extra", next, "a neutral report came in its place");
      skipTo(next, frame);
      checkBytes("wrong", frame, index, states, frame * width);
      next = frame + 1;
    }
  }
  skipTo(next, Math.min(frames, recorded));
  if (recorded > frames && next > 0 && delivery.frame.at(-1) !== IDLE_FRAME)
    findings.problem("stuck", next, () => "no neutral report followed the last frame, so its input may still be held");
}
