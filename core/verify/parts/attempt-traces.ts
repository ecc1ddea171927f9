// Parts the trace of one run into attempts, whose lengths their waits leave open until they have been played.

import { framesAddedBy } from "../../plan/waits.ts";
import { FRAME_US } from "../time.ts";
import type { Trace, TracedWait, TraceFault } from "../trace.ts";
import { type Stretch, TraceCutter, type TraceSink } from "./stretches.ts";
import { withoutRecords } from "./trace-parts.ts";

/** An attempt as it is sent to the board, where each wait counts as one frame. */
export interface AttemptShape {
  frames: number;
  waits: number;
  /** The neutral frames that follow it, and the waits among those. */
  gap: number;
  gapWaits: number;
}

/** Faults after which the board plays on. */
const PASSING: readonly TraceFault["kind"][] = ["dropped", "missed-poll", "trace-full"];

/** What shows of the gap after an attempt: its last edge, the latest one, and how many outputs have come since its last. */
interface Tail {
  lastUs: number;
  latestUs: number;
  outputs: number;
}

/** Follows one attempt at a time, so nothing is kept for those that the board has only queued. */
export class AttemptTraces {
  /** Why the run ended early, if it did. */
  ending?: TraceFault;
  private readonly cutter = new TraceCutter();
  private stretch: Stretch = { first: 0, frames: 0, gap: 0 };
  private shape: AttemptShape = { frames: 0, waits: 0, gap: 0, gapWaits: 0 };
  private sink?: TraceSink;
  /** Absent until the attempt has had a part. */
  private tail?: Tail;
  /** Those that have ended since the attempt began, and how many of them its sink has had. */
  private waits: TracedWait[] = [];
  private waitsGiven = 0;
  private latest?: Trace;
  /** Whether the trace has come to the next attempt. */
  private isFollowed = false;
  private isOver = false;

  /** The run's frame on which the attempt begins. */
  get first(): number {
    return this.stretch.first;
  }

  /** The one on which the next begins. */
  get next(): number {
    return this.stretch.first + this.stretch.frames + this.stretch.gap;
  }

  /** Whether a wait that is on now comes after the attempt's own. */
  get isInGap(): boolean {
    return this.waits.length >= this.shape.waits;
  }

  /** Whether the sink has all of the attempt's trace that it will get. */
  get isWhole(): boolean {
    return this.isFollowed || this.isOver;
  }

  /** Moves on to the next attempt. `sink` gets its trace, with its frames counted from 0. */
  begin(shape: AttemptShape, sink: TraceSink): void {
    this.waits.splice(0, this.shape.waits + this.shape.gapWaits);
    [this.shape, this.sink, this.tail, this.waitsGiven, this.isFollowed] = [shape, sink, undefined, 0, false];
    this.stretch = { first: this.next, frames: 0, gap: 0 };
    this.measure();
    if (this.isOver) this.giveFaults();
    else {
      this.cutter.expect(this.stretch, { add: (part) => this.give(part) });
      if (this.latest) this.isFollowed = this.cutter.add(withoutRecords(this.latest));
    }
  }

  add(part: Trace): void {
    this.latest = part;
    this.ending ??= part.faults.find(({ kind }) => !PASSING.includes(kind));
    this.waits.push(...(part.waits ?? []));
    this.measure();
    this.isFollowed = this.cutter.add({ ...part, waits: undefined });
  }

  /** Call it when the run is over. */
  end(): void {
    this.isOver = true;
    this.cutter.end();
  }

  /** The frames from this attempt to the next, if that has begun: by their edges' times, or else by the outputs between. */
  gapAfter(vsyncHz = 1e6 / FRAME_US): number | undefined {
    if (!this.isFollowed || !this.tail) return undefined;
    const { lastUs, latestUs, outputs } = this.tail;
    const isTimed = this.latest?.clock !== "poll" && latestUs > lastUs;
    // The attempt's trace ends with the next one's first frame.
    return (isTimed ? Math.round(((latestUs - lastUs) * vsyncHz) / 1e6) : outputs) - 1;
  }

  private give(part: Trace): void {
    const { edges, outputs, faults } = part;
    const { lastUs = NaN, latestUs = NaN, outputs: earlier = 0 } = this.tail ?? {};
    const lastOutput = outputs.frame.findLastIndex((frame) => frame >= 0);
    this.tail = {
      lastUs: edges.timeUs[edges.frame.findLastIndex((frame) => frame >= 0)] ?? lastUs,
      latestUs: edges.timeUs.at(-1) ?? latestUs,
      outputs: outputs.frame.length + (lastOutput < 0 ? earlier : -1 - lastOutput),
    };
    const waits = this.own(this.waits.slice(this.waitsGiven, this.shape.waits));
    this.waitsGiven += waits.length;
    const { frames, gap } = this.stretch;
    const inReach = faults.filter(({ frame }) => frame <= frames + gap);
    this.sink?.add({ ...part, faults: inReach, waits: waits.length > 0 ? waits : undefined });
  }

  /** For an attempt that never began, or for which the board had no more room in its trace. */
  private giveFaults(): void {
    if (!this.latest) return;
    const lasting = this.latest.faults.filter((fault) => fault === this.ending || fault.kind === "trace-full");
    this.give({ ...withoutRecords(this.latest), faults: this.own(lasting) });
  }

  private own<Item extends { frame: number }>(items: Item[]): Item[] {
    return items.map((item) => ({ ...item, frame: Math.max(0, item.frame - this.first) }));
  }

  private measure(): void {
    const { stretch, shape, waits } = this;
    const lasts = (planned: number, from: number, to: number): number =>
      waits.length < to && from < to && !this.ending ? Infinity : planned + framesAddedBy(waits.slice(from, to));
    stretch.frames = lasts(shape.frames, 0, shape.waits);
    stretch.gap = lasts(shape.gap, shape.waits, shape.waits + shape.gapWaits);
  }
}
