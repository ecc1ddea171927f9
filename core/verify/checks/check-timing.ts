// When each frame went out and was collected, against VSYNC, the console's polls and the safe window.

import type { Pad } from "../../consoles/pad.ts";
import { Findings } from "../findings.ts";
import { FRAME_US } from "../time.ts";
import type { Trace } from "../trace.ts";
import { type Delivery, deliveryOf, indexByFrame, timesByFrame } from "./delivery.ts";
import { EdgeCheck, MAX_LATENESS_US } from "./edges.ts";
import { weighPhase } from "./phase.ts";
import { LagFinder, measurePollUs, PollCheck } from "./polls.ts";
import { beatsOf, followVsync, type VideoFrames, VSYNC_TOLERANCE_US } from "./vsync.ts";
import { checkWindow, currentCalibration, type Margin, readsAt, safeWindow } from "./window.ts";

/** Whatever of these the evidence shows. */
export interface Timing {
  /** The frame edges' peak-to-peak error against the clock that paced them. */
  jitterUs?: number;
  worstLatenessUs?: number;
  /** From a frame's edge to its collection. */
  meanLatencyMs?: number;
  pollMs?: number;
  vsyncHz?: number;
  /** On the N64: the frames for which the game polled late. */
  lagFrames?: number[];
}

/** A trace, sorted by frame. Every array has one entry more, for the frame after: at the plan's end, the neutral one. */
export interface FrameTimes {
  delivery: Delivery;
  /** Indices into `delivery`. */
  delivered: Int32Array;
  edgeUs: Float64Array;
  deliveredUs: Float64Array;
}

/** The poll period is measured over about this many collections before frame 0. */
const POLL_SAMPLE = 72;

/** Of the frames from `first` up to `end`. Default: the whole plan. */
export function frameTimes(
  trace: Trace,
  pad: Pad,
  frames: number,
  { first, end, delivery } = { first: 0, end: frames, delivery: deliveryOf(trace, pad, frames) },
): FrameTimes {
  const delivered = indexByFrame(delivery.frame, frames, first, end);
  // The neutral report after a discarded one belongs to a later edge.
  if (end === frames && delivery.discarded.includes(frames)) delivered[end - first] = -1;
  const edgeUs = timesByFrame(trace.edges.timeUs, indexByFrame(trace.edges.frame, frames, first, end));
  return { delivery, delivered, edgeUs, deliveredUs: timesByFrame(delivery.timeUs, delivered) };
}

/** The console's poll period as the plan began. */
function pollAtStartUs({ outputs }: Trace): number | undefined {
  const start = Math.max(0, outputs.frame.findIndex((frame) => frame >= 0) - POLL_SAMPLE);
  return measurePollUs(outputs.timeUs.subarray(start, start + POLL_SAMPLE));
}

/** Where a stretch of frames stands in its run. */
export interface Neighbours {
  /** The stretch before, whose last entry is this one's first. */
  before?: VideoFrames;
  /** Whether frames after it had an edge. */
  goesOn?: boolean;
}

/** Undefined unless VSYNC or the USB clock paced frames that were timed. */
export function videoFramesOf(
  trace: Trace,
  edgeUs: Float64Array,
  findings: Findings,
  { before, goesOn }: Neighbours = {},
): VideoFrames | undefined {
  const first = edgeUs.findIndex(Number.isFinite);
  const vsyncUs = beatsOf(trace);
  if (!vsyncUs || (first < 0 && !before)) return undefined;
  const isBroken = before && before.intact < before.startUs.length;
  // A file may end between an edge and its VSYNC, which some boards record late.
  const untilUs = trace.isCutShort ? (vsyncUs.at(-1) ?? 0) + trace.delayUs + FRAME_US / 2 : Infinity;
  const isWhole = goesOn && !(edgeUs[edgeUs.length - 1] >= untilUs);
  const played = isWhole ? edgeUs.length : edgeUs.findLastIndex((time) => time < untilUs) + 1;
  const run = {
    vsyncUs,
    isUsb: trace.clock === "usb",
    firstUs: before?.startUs.at(-1) ?? edgeUs[first] - trace.delayUs - first * FRAME_US,
    played: isBroken ? 0 : played,
    length: edgeUs.length,
    toleranceUs: trace.observes === "collected" ? VSYNC_TOLERANCE_US : MAX_LATENESS_US,
    periodUs: before?.periodUs,
  };
  return followVsync(run, findings);
}

/** Takes a run's frames a stretch at a time. The periods of polls and VSYNC are those of the first. */
export class TimingCheck {
  readonly findings = new Findings();
  private readonly freeEdges = new EdgeCheck();
  private pacedEdges?: EdgeCheck;
  private readonly lag = new LagFinder();
  private pollUs?: number;
  private polls?: PollCheck;
  private video?: VideoFrames;
  private margin?: Margin;
  private hasUntimed = false;
  /** Some frames were not held against a safe window. */
  private hasUnchecked = false;

  /**
   * Checks frames from `first` on; their extra entry only if it `closes` the plan. Returns, for each, the delivered report
   * that the game read, where that is known.
   */
  add(
    trace: Trace,
    times: FrameTimes,
    at: { first: number; closes: boolean; goesOn: boolean },
  ): Int32Array | undefined {
    const { first, closes, goesOn } = at;
    if (trace.clock === "poll") return void this.lag.add(times.deliveredUs.subarray(0, -1));
    const findings = this.findings.from(first);
    const [edgeUs, deliveredUs] = [times.edgeUs, times.deliveredUs].map((all) => (closes ? all : all.subarray(0, -1)));
    if (first === 0) this.pollUs = pollAtStartUs(trace);
    const video = videoFramesOf(trace, times.edgeUs, findings, { before: this.video, goesOn });
    this.video = video;

    const wentOutUs = trace.observes === "emitted" ? deliveredUs : edgeUs;
    this.pacedEdges ??= new EdgeCheck(trace.delayUs);
    if (video) this.pacedEdges.add(wentOutUs.subarray(0, video.intact), (frame) => video.startUs[frame], findings);
    else this.freeEdges.add(wentOutUs, (frame) => (first + frame) * FRAME_US, findings);

    const { pollUs } = this;
    if (trace.observes !== "collected" || pollUs === undefined) return undefined;
    this.polls ??= new PollCheck(pollUs);
    this.polls.add(edgeUs, deliveredUs, findings);
    for (let frame = 0; frame < edgeUs.length; frame++)
      if (times.delivered[frame] >= 0 && Number.isNaN(deliveredUs[frame] - edgeUs[frame])) this.hasUntimed = true;
    const calibration = currentCalibration(trace);
    this.hasUnchecked ||= !video || !calibration;
    if (!video || !calibration || this.hasUntimed) return undefined;
    const window = safeWindow(calibration, { delayUs: trace.delayUs, pollUs, periodUs: video.periodUs });
    const margin = checkWindow(deliveredUs, video, window, findings);
    if (margin && margin.worstUs < (this.margin?.worstUs ?? Infinity))
      this.margin = { ...margin, frame: first + margin.frame };
    return this.margin && readsAt(times.delivery.timeUs, video.startUs, window.deadlineUs);
  }

  /** `trace` need have no records. */
  finish(trace: Trace): { timing: Timing; margin?: Margin } {
    const { findings, pollUs, video } = this;
    const { margin, doubts } = weighPhase(trace, pollUs, this.hasUntimed ? undefined : this.margin);
    findings.doubts.push(...doubts);
    if (trace.clock === "poll") return { timing: { lagFrames: this.lag.lagFrames } };
    const timing: Timing = { ...(video ? this.pacedEdges : this.freeEdges)?.timing };
    if (video && trace.clock === "vsync") timing.vsyncHz = 1e6 / video.periodUs;
    if (trace.observes !== "collected") return { timing };
    const isUnchecked = this.hasUnchecked && currentCalibration(trace) !== undefined;
    const waitUs = this.polls?.meanWaitUs;
    if (pollUs === undefined || waitUs === undefined || this.hasUntimed || isUnchecked) {
      findings.doubt("incomplete", "the trace has too few timed frames to judge their timing", "Run the plan again.");
      return { timing };
    }
    return { timing: { ...timing, pollMs: pollUs / 1000, meanLatencyMs: waitUs / 1000 }, margin };
  }
}
