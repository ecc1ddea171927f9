import { IDLE_FRAME, type Trace, type TraceFault } from "../../../../core/verify/trace.ts";
import type { SwiccModel } from "./models.ts";
import type { RecordedSpan, RecordedSpans } from "./recording.ts";

/** The lead-in in a recording is never shorter than the one sent by more than this, unless a line was damaged. */
const LEAD_IN_SLACK = 4;

export interface Fed {
  /** How many of the plan's frames were sent, and how many of those have certainly been played. */
  sent: number;
  played: number;
  /** Its frame is the earliest that can be affected: the queue is looked at only now and then. */
  fault?: TraceFault;
}

export type TraceFacts = Omit<Trace, "vsyncUs" | "edges" | "outputs" | "faults">;

/**
 * Turns what the board recorded into a trace, a part at a time. No state in it comes from the plan.
 *
 * A recording has no frame numbers, and its lead-in has no exact length. So its first input is taken for the plan's
 * first input, and the rest are counted from there: whatever was lost or repeated later shows as a wrong frame.
 */
export class RecordedTrace {
  private readonly neutral: string;
  /** Those that are not yet in the trace. */
  private spans: RecordedSpan[] = [];
  /** The frames that the board had counted before them. A recording opens with a count of 1, before any frame. */
  private tick = -1;
  /** The tick of the plan's frame 0. */
  private start?: number;
  private neutralFrames = 0;
  private hasInput = false;
  private last = { digits: "", frame: IDLE_FRAME };

  constructor(
    private readonly model: SwiccModel,
    private readonly facts: TraceFacts,
    private readonly leadInFrames: number,
  ) {
    this.neutral = model.spell(model.pad.neutralState, 0);
  }

  /** Is shown the plan's states in order, to find its first input. */
  expect(states: Uint8Array): void {
    if (this.hasInput) return;
    const { neutralState, stateBytes } = this.model.pad;
    const firstByte = states.findIndex((byte, at) => byte !== neutralState[at % stateBytes]);
    this.hasInput = firstByte >= 0;
    this.neutralFrames += Math.floor((this.hasInput ? firstByte : states.length) / stateBytes);
  }

  /** The next part, as far as the frames that have certainly been played. */
  add(spans: RecordedSpan[], played: number): Trace {
    this.spans = this.spans.concat(spans);
    this.start ??= this.findStart();
    let [count, end] = [0, this.tick - (this.start ?? -Infinity)];
    while (end + this.spans[count]?.frames <= played) end += this.spans[count++].frames;
    return this.partOf(this.spans.splice(0, count), played);
  }

  /** The last part. */
  finish({ spans, complete }: RecordedSpans, fed: Fed): Trace {
    this.spans = this.spans.concat(spans);
    // A board that has restarted has an empty queue too, but its recording's first count is 0.
    const hasRestarted = this.tick < 0 && this.spans[0]?.frames === 0;
    this.start ??= this.findStart() ?? this.leadInFrames;
    // A run that was cut short went on for a moment after the host last looked.
    const afterLastInput = this.tickOf(this.spans.findLastIndex(({ digits }) => digits !== this.neutral) + 1);
    const end = Math.min(fed.sent, Math.max(fed.played, afterLastInput - this.start));
    const part = this.partOf(this.spans, end);
    const { fault } = fed;
    if (hasRestarted)
      part.faults.push({ kind: "board-lost", frame: fault?.kind === "board-lost" ? fed.played : 0, timeUs: NaN });
    else if (fault) part.faults.push(fault.kind === "stopped" ? { ...fault, frame: end } : fault);
    if (!complete || hasRestarted)
      part.faults.push({ kind: "trace-full", frame: Math.max(0, this.tick - this.start), timeUs: NaN });
    return part;
  }

  private tickOf(span: number): number {
    return this.spans.slice(0, span).reduce((tick, { frames }) => tick + frames, this.tick);
  }

  /** Undefined until the recording has an input. */
  private findStart(): number | undefined {
    const first = this.spans.findIndex(({ digits }) => digits !== this.neutral);
    if (first < 0) return undefined;
    const start = this.tickOf(first) - this.neutralFrames;
    return this.hasInput && start >= this.leadInFrames - LEAD_IN_SLACK ? start : this.leadInFrames;
  }

  /** One record for each frame that the board counted. Those from frame `end` on are not the plan's. */
  private partOf(spans: RecordedSpan[], end: number): Trace {
    const { model, last, start = 0 } = this;
    const count = Math.max(
      0,
      spans.reduce((sum, { frames }) => sum + frames, Math.min(0, this.tick)),
    );
    const reports = new Uint8Array(count * model.pad.reportBytes);
    const frame = new Int32Array(count);
    let index = 0;
    for (const { digits, frames } of spans) {
      const report = Uint8Array.from(model.reportOf(digits));
      for (const spanEnd = this.tick + frames; this.tick < spanEnd; this.tick++) {
        if (this.tick < 0) continue;
        const isHeld = digits !== this.neutral && digits === last.digits;
        if (this.tick >= start && this.tick - start < end) last.frame = this.tick - start;
        else if (!isHeld) last.frame = IDLE_FRAME;
        last.digits = digits;
        reports.set(report, index * model.pad.reportBytes);
        frame[index++] = last.frame;
      }
    }
    const timeUs = new Float64Array(count).fill(NaN);
    const records = { edges: { timeUs, frame }, outputs: { timeUs, frame, reports } };
    return { ...this.facts, vsyncUs: new Float64Array(), ...records, faults: [] };
  }
}
