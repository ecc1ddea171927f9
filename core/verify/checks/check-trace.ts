// Holds a trace against the states that were to be played, whatever the game.
//
// The trace comes in parts of any size, and is checked in batches of a fixed number of frames. Where a batch ends
// depends only on the records, so the findings are the same however the trace was parted.

import { slicedStates } from "../../plan/sliced.ts";
import type { Findings } from "../findings.ts";
import { END, joinParts, placeAfter, START, sliceRecords, sliceTrace } from "../parts/trace-parts.ts";
import { FRAME_US } from "../time.ts";
import { highestFrame, IDLE_FRAME, type Trace } from "../trace.ts";
import { frameTimes, type Timing, TimingCheck } from "./check-timing.ts";
import {
  type Delivery,
  DeliveryCheck,
  type DeliveryMemory,
  deliveryOf,
  type Expected,
  pickRows,
  standingByFrame,
} from "./delivery.ts";
import { FaultCheck } from "./faults.ts";
import { ObservedStates } from "./observed-states.ts";
import type { Margin } from "./window.ts";

export interface TraceCheck {
  timing: Timing;
  margin?: Margin;
  /** The state that stood on each frame: as the game read it where there is a margin, and else as it was delivered. */
  states: ObservedStates;
}

const BATCH_FRAMES = 4096;
/** A batch also has the last reports of the one before, since one of them may stand on its first frames. */
const SHARED_REPORTS = 64;

export class TraceChecker {
  /** The records that are not yet checked. */
  private parts: Trace[] = [];
  private highestFrame = IDLE_FRAME;
  /** The next batch's first frame. */
  private first = 0;
  private shared?: Omit<Delivery, "discarded">;
  private readonly memory: DeliveryMemory = {};
  private readonly faults = new FaultCheck();
  private readonly timing = new TimingCheck();
  private readonly delivery: DeliveryCheck;
  private readonly observed: ObservedStates;

  constructor(
    private readonly expected: Expected,
    private readonly batchFrames: number = BATCH_FRAMES,
  ) {
    this.delivery = new DeliveryCheck(expected);
    this.observed = new ObservedStates(expected.pad, expected.states);
  }

  /** What is expected may still grow or change from frame `settled` on, so those frames are left for later. */
  add(part: Trace, settled = Infinity): void {
    const frames = this.expected.states.length;
    this.faults.add(part.faults, frames);
    this.parts.push(part.faults.length > 0 ? { ...part, faults: [] } : part);
    this.highestFrame = highestFrame(part.outputs.frame, this.highestFrame);
    const last = Math.min(this.highestFrame, frames - 1, settled - 1);
    while (this.first + this.batchFrames <= last) if (!this.checkBatch(false, Math.min(frames, settled))) return;
  }

  /** Call it once, after at least one part. */
  finish(findings: Findings): TraceCheck {
    const frames = this.expected.states.length;
    const facts = joinParts(this.parts);
    this.parts = [facts];
    do this.checkBatch(true, frames);
    while (this.first < frames);
    const { recorded, hasLostBoard } = this.faults;
    if (facts.isCutShort)
      findings.doubt(
        "incomplete",
        `the trace's file ends at frame ${Math.min(frames, recorded)}, before the run was over`,
        "The run was killed, the disk was full, or the copy is not whole. Run the plan again.",
      );
    else if (recorded <= frames && !hasLostBoard)
      findings.doubt(
        "incomplete",
        `the board had no room for the trace from frame ${recorded} on`,
        "Play it from a computer, which keeps a trace of any length.",
      );
    const { timing, margin } = this.timing.finish(facts);
    this.delivery.finish(recorded);
    for (const check of [this.faults, this.timing, this.delivery]) findings.addWitness(check.findings);
    this.observed.length = Math.min(frames, recorded);
    return { timing, margin, states: this.observed };
  }

  /** Returns false if it must wait for more of the trace. */
  private checkBatch(hasEnded: boolean, settled: number): boolean {
    const { first, expected } = this;
    const { pad, states } = expected;
    const frames = states.length;
    const end = Math.min(frames, first + this.batchFrames);
    const batch = this.takeBatch(end, settled, hasEnded);
    if (!batch) return false;
    const fresh = deliveryOf(batch, pad, frames, this.memory);
    const due = states.slice(first, end + 1);
    this.delivery.add(fresh, due, first);

    const { discarded, ...reports } = fresh;
    const delivered = this.shared ? joinParts([this.shared, reports]) : reports;
    const times = frameTimes(batch, pad, frames, { first, end, delivery: { ...delivered, discarded } });
    const closes = end === frames;
    this.faults.place(times.edgeUs, first, closes ? times.deliveredUs[end - first] : undefined);
    const goesOn = !closes && batch.edges.frame.some((frame) => frame >= end && frame < frames);
    const reads = this.timing.add(batch, times, { first, closes, goesOn });
    const before = this.shared?.frame ?? new Int32Array();
    const lastPlayed = before.findLastIndex((frame) => frame >= 0 && frame < first);
    const earlier = lastPlayed < 0 ? before.findLastIndex((frame) => frame < 0) : lastPlayed;
    const standing = reads ?? standingByFrame(delivered.frame, times.delivered, earlier);
    this.observed.add(pickRows(delivered.states, standing.subarray(0, -1), pad.neutralState), due);

    this.shared = sliceRecords(delivered, Math.max(0, delivered.frame.length - SHARED_REPORTS));
    this.first = end;
    return true;
  }

  /** The records up to those of frame `end`, or all that are left of a run that has ended without it. */
  private takeBatch(end: number, settled: number, hasEnded: boolean): Trace | undefined {
    const held = joinParts(this.parts);
    const cut = placeAfter(held, end, settled, hasEnded) ?? (hasEnded ? END : undefined);
    this.parts = [held];
    if (!cut) return undefined;
    // The cut's own edge and output stay, since they may lie past the next batch too, and so does VSYNC from `end` on.
    const { edges, outputs, timeUs } = cut;
    const dropped = Math.max(0, (held.edges.frame[edges - 1] ?? end) - end);
    const rest = { edges: Math.max(0, edges - 1), outputs: outputs - 1, timeUs: timeUs - (2 + dropped) * FRAME_US };
    const from = { ...START, outputs: this.first === 0 ? 0 : 1 };
    this.parts = [sliceTrace(held, rest)];
    return sliceTrace(held, from, cut);
  }
}

export function checkTrace(
  trace: Trace,
  expected: Omit<Expected, "states"> & { states: Uint8Array },
  findings: Findings,
): TraceCheck {
  const checker = new TraceChecker({ ...expected, states: slicedStates(expected.states, expected.pad.stateBytes) });
  checker.add(trace);
  return checker.finish(findings);
}
