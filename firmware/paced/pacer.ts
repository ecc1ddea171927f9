// Paces frames in JavaScript. Nothing can interrupt the interpreter, so all other work is cut into slices, each begun
// by `makeRoom`. A slice that would not end before the next edge waits for that edge.

import { EventKind } from "../../core/link/events.ts";
import type { OutputStatus } from "../../core/link/messages.ts";
import { Ending } from "../../core/link/messages.ts";
import { IDLE_FRAME } from "../../core/verify/trace.ts";
import type { Output } from "../output.ts";
import { emptyRing, readRing, record, ringProgress } from "./event-ring.ts";

/** Every callback leaves this much room, for the event loop and the prompt, whose own work cannot ask for any. */
export const EVENT_LOOP_US = 5000;
/** Three frames are exactly 50,000 µs: every third is one shorter than this. */
const FRAME_US = 16667;
/** Outside these, the gap between two VSYNC edges is not one frame. */
const SHORTEST_GAP_US = FRAME_US - 1000;
const LONGEST_GAP_US = FRAME_US + 1000;
/** Edges are reported only between callbacks, so one long callback can make one check find none. */
const CHECKS_OF_SILENCE = 2;
const FIRST_EDGE_US = 3 * FRAME_US;
/**
 * All that a software-paced board adds: a clock, and somewhere to put a state. A state travels as the two words of its
 * span, so the lowest byte of the first is not part of it. Times are microseconds that wrap at 32 bits.
 */
export interface Sink {
  status(): OutputStatus;
  /** The two words of the neutral state. */
  readonly neutral: Int32Array;
  /** What the last `put` left at the output, as far as the chip can read it back. */
  readonly report: Int32Array;
  nowUs(): number;
  /** Waits for `dueUs`, puts the state out, and gives the time by which all of it was out. Undefined if refused. */
  put(first: number, second: number, dueUs: number): number | undefined;
}

const NO_SPANS = new Int32Array(0);

let sink: Sink;
let pacing = false;
let dueUs = 0;
let edges = 0;
let timer: number | undefined;

/** The next frame to go out, its number in the trace, and its state. */
let frame = 0;
let label = IDLE_FRAME;
let first = 0;
let second = 0;
let ending: number = Ending.none;

let framesLeftInSpan = 0;
let spans: Int32Array = NO_SPANS;
let spanAt = 0;
let nextSpans: Int32Array = NO_SPANS;

let locked = false;
let vsyncUs = 0;
let silentChecks = CHECKS_OF_SILENCE;
let vsyncGapUs = 0;
/** From VSYNC to the moment at which a frame must begin to go out. */
let startDelayUs = 0;

function stageNeutral(): void {
  label = IDLE_FRAME;
  first = sink.neutral[0];
  second = sink.neutral[1];
}

function end(reason: number): void {
  if (!ending) ending = reason;
  stageNeutral();
}

function takeNextSpans(): void {
  spans = nextSpans;
  nextSpans = NO_SPANS;
  spanAt = 0;
}

function stageSpan(): void {
  if (spanAt >= spans.length) takeNextSpans();
  first = spans[spanAt++];
  second = spans[spanAt++];
  framesLeftInSpan = first & 255;
  if (!framesLeftInSpan) end(spans.length ? Ending.finished : Ending.underrun);
}

function advance(): void {
  if (ending || ++frame < 0) return;
  label = frame;
  if (--framesLeftInSpan <= 0) stageSpan();
}

function edge(): void {
  const timeUs = sink.put(first, second, dueUs);
  if (timeUs === undefined) record(dueUs, (label << 8) | EventKind.dropped);
  else record(timeUs, (label << 8) | EventKind.emitted, sink.report);
  dueUs = (dueUs + (++edges % 3 ? FRAME_US : FRAME_US - 1)) | 0;
  advance();
}

/** Returns at once if there is time for that much work, and else after the next edge. */
export function makeRoom(workUs: number): void {
  if (pacing && ((dueUs - sink.nowUs()) | 0) < workUs) edge();
}

function keepPace(): void {
  makeRoom(EVENT_LOOP_US);
  timer = setTimeout(keepPace, (((dueUs - sink.nowUs()) | 0) - EVENT_LOOP_US) / 1000);
}

function halt(): void {
  if (timer !== undefined) clearTimeout(timer);
  timer = undefined;
  pacing = false;
  stageNeutral();
  sink.put(first, second, sink.nowUs());
}

function endOffBeat(): void {
  if (locked) end(vsyncGapUs > FRAME_US ? Ending.vsyncLost : Ending.vsyncExtra);
}

/** Takes a VSYNC edge, timed in seconds. It may be frames old, so it never sets off an edge of ours. */
export function seeVsync(event: { time: number }): void {
  vsyncGapUs = (event.time * 1e6 - vsyncUs) | 0;
  vsyncUs = (vsyncUs + vsyncGapUs) | 0;
  silentChecks = -1;
  if (!pacing) return;
  record(vsyncUs, EventKind.vsync);
  if (vsyncGapUs < SHORTEST_GAP_US || vsyncGapUs > LONGEST_GAP_US) endOffBeat();
  makeRoom(EVENT_LOOP_US);
}

/** Steers the deadlines by VSYNC, or notices that it has gone. Call it every few frames, once a turn of the event loop. */
export function followVsync(): void {
  silentChecks++;
  if (!pacing || !locked || ending) return;
  const offUs = (vsyncUs + startDelayUs - dueUs) | 0;
  dueUs = (dueUs + offUs - FRAME_US * Math.floor(offUs / FRAME_US + 0.5)) | 0;
  if (silentChecks >= CHECKS_OF_SILENCE) end(Ending.vsyncLost);
}

function lockToVsync(delayUs: number): void {
  // A state takes a while to go out, and must be whole at the delay.
  const trialUs = (sink.nowUs() + EVENT_LOOP_US) | 0;
  startDelayUs = delayUs - (((sink.put(first, second, trialUs) as number) - trialUs) | 0);
  const beatUs = vsyncUs + startDelayUs;
  dueUs = (beatUs + FRAME_US * Math.ceil(((trialUs + FIRST_EDGE_US - beatUs) | 0) / FRAME_US)) | 0;
}

export function pacedOutput(boardSink: Sink): Output {
  sink = boardSink;
  return {
    status: sink.status,
    setPad: () => undefined,
    reset(): void {
      halt();
      emptyRing();
      spans = nextSpans = NO_SPANS;
      frame = spanAt = framesLeftInSpan = 0;
      ending = Ending.none;
    },
    room: () => (nextSpans.length ? 0 : Infinity),
    feed(block: ArrayBuffer): void {
      nextSpans = new Int32Array(block);
    },
    start(leadInFrames, vsync, delayUs): ReturnType<Output["start"]> {
      locked =
        vsync && silentChecks < CHECKS_OF_SILENCE && vsyncGapUs >= SHORTEST_GAP_US && vsyncGapUs <= LONGEST_GAP_US;
      if (locked) lockToVsync(delayUs);
      else dueUs = (sink.nowUs() + FIRST_EDGE_US) | 0;
      frame = -leadInFrames - 1;
      advance();
      pacing = true;
      keepPace();
      return { clock: locked ? "vsync" : "internal", observes: "emitted", delayUs };
    },
    progress: () => Object.assign(ringProgress(), { frame, ending }),
    stop: end,
    finish: halt,
    readTrace: readRing,
  };
}
