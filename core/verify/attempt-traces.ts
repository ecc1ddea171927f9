// Parts the trace of one run into attempts, whose lengths their waits leave open until they have been played.

import { type Stretch, TraceCutter, type TraceSink } from "./stretches.ts";
import { FRAME_US } from "./time.ts";
import type { Trace, TracedWait, TraceFault } from "./trace.ts";
import { joinParts, withoutRecords } from "./trace-parts.ts";

/** An attempt as it is sent to the board, where each wait counts as one frame. */
export interface AttemptShape {
  frames: number;
  waits: number;
  /** The neutral frames that follow it, and the waits among those. */
  gap: number;
  gapWaits: number;
}

const addedBy = (waits: readonly TracedWait[]): number => waits.reduce((sum, { frames }) => sum + frames - 1, 0);

/** Faults after which the board plays on. */
const PASSING: readonly TraceFault["kind"][] = ["dropped", "missed-poll", "trace-full"];

/** Follows one attempt at a time, so nothing is kept for those that the board has only queued. */
export class AttemptTraces {
  /** Why the run ended early, if it did. */
  ending?: TraceFault;
  private readonly cutter = new TraceCutter<TraceSink>();
  private stretch: Required<Stretch> = { first: 0, frames: 0, gap: 0 };
  private shape: AttemptShape = { frames: 0, waits: 0, gap: 0, gapWaits: 0 };
  private parts: Trace[] = [];
  /** Those that have ended since the attempt began. */
  private waits: TracedWait[] = [];
  private latest?: Trace;
  private isWhole = false;
  private isOver = false;

  /** The run's frame on which the attempt begins. */
  get first(): number {
    return this.stretch.first;
  }

  /** Whether a wait that is on now comes after the attempt's own. */
  get isInGap(): boolean {
    return this.waits.length >= this.shape.waits;
  }

  /** Moves on to the next attempt. */
  begin(shape: AttemptShape): void {
    const { first, frames, gap } = this.stretch;
    this.waits.splice(0, this.shape.waits + this.shape.gapWaits);
    [this.shape, this.parts, this.isWhole] = [shape, [], false];
    this.stretch = { first: first + frames + gap, frames: 0, gap: 0 };
    this.measure();
    if (this.isOver) return;
    this.cutter.expect(this.stretch, { add: (part) => this.parts.push(part) });
    if (this.latest) this.isWhole = this.cutter.add(withoutRecords(this.latest)).length > 0;
  }

  add(part: Trace): void {
    this.latest = part;
    this.ending ??= part.faults.find(({ kind }) => !PASSING.includes(kind));
    this.waits.push(...(part.waits ?? []));
    this.measure();
    this.isWhole = this.cutter.add({ ...part, waits: undefined }).length > 0;
  }

  /** Call it when the run is over. From then on, every attempt has as much of a trace as it will get. */
  end(): void {
    this.isOver = true;
    this.cutter.end();
  }

  /** The attempt's trace, with its frames counted from 0. Undefined until it is whole. */
  take(): Trace | undefined {
    if (!this.latest || !(this.isWhole || this.isOver)) return undefined;
    const { latest, parts, shape } = this;
    const { first, frames, gap } = this.stretch;
    const own = <Item extends { frame: number }>(items: Item[]): Item[] =>
      items.map((item) => ({ ...item, frame: Math.max(0, item.frame - first) }));
    const lasting = latest.faults.filter((fault) => fault === this.ending || fault.kind === "trace-full");
    // With no parts, it never began, or the board had no more room for a trace.
    const trace = parts.length > 0 ? joinParts(parts) : { ...withoutRecords(latest), faults: own(lasting) };
    return {
      ...trace,
      faults: trace.faults.filter(({ frame }) => frame <= frames + gap),
      waits: shape.waits > 0 ? own(this.waits.slice(0, shape.waits)) : undefined,
    };
  }

  private measure(): void {
    const { stretch, shape, waits } = this;
    const lasts = (planned: number, from: number, to: number): number =>
      waits.length < to && from < to && !this.ending ? Infinity : planned + addedBy(waits.slice(from, to));
    stretch.frames = lasts(shape.frames, 0, shape.waits);
    stretch.gap = lasts(shape.gap, shape.waits, shape.waits + shape.gapWaits);
  }
}

/** The frames between two attempts of one run: by their edges' times, or else by the records that lie between them. */
export function measureGap(earlier: Trace, later: Trace, vsyncHz = 1e6 / FRAME_US): number | undefined {
  const isPlayed = (frame: number): boolean => frame >= 0;
  if (!later.outputs.frame.includes(0)) return undefined;
  const lastUs = earlier.edges.timeUs[earlier.edges.frame.findLastIndex(isPlayed)];
  const apartUs = later.edges.timeUs[later.edges.frame.indexOf(0)] - lastUs;
  if (earlier.clock !== "poll" && apartUs > 0) return Math.round((apartUs * vsyncHz) / 1e6) - 1;
  // The earlier trace ends with the later one's first frame.
  return earlier.outputs.frame.length - earlier.outputs.frame.findLastIndex(isPlayed) - 2;
}
