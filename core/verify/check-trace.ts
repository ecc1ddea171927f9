import { ADVICE } from "../advice.ts";
import type { Pad } from "../consoles/pad.ts";
import {
  checkDelivery,
  type Delivery,
  deliveryOf,
  type Expected,
  indexByFrame,
  pickRows,
  standingByFrame,
  timesByFrame,
} from "./delivery.ts";
import { checkEdges, MAX_LATENESS_US } from "./edges.ts";
import { checkFaults, recordedFrames } from "./faults.ts";
import type { Findings } from "./findings.ts";
import { checkPolls, findLagFrames, measurePollUs } from "./polls.ts";
import { FRAME_US } from "./time.ts";
import { IDLE_FRAME, type Trace } from "./trace.ts";
import { followVsync, type VideoFrames, VSYNC_TOLERANCE_US } from "./vsync.ts";
import {
  checkWindow,
  currentCalibration,
  doubtThinMargin,
  hasUsableWindow,
  type Margin,
  NO_WINDOW_ADVICE,
  noWindowText,
  readsAt,
  STALE_CALIBRATION,
  STALE_CALIBRATION_ADVICE,
  safeWindow,
} from "./window.ts";

/** Whatever of these the evidence shows. */
export interface Timing {
  /** The frame edges' peak-to-peak error against VSYNC, or against the board's own clock without it. */
  jitterUs?: number;
  worstLatenessUs?: number;
  /** From a frame's edge to its collection. */
  meanLatencyMs?: number;
  pollMs?: number;
  vsyncHz?: number;
  /** On the N64: the frames for which the game polled late. */
  lagFrames?: number[];
}

export interface TraceCheck {
  timing: Timing;
  margin?: Margin;
  /** The state that stood on each frame: as the game read it where there is a margin, and else as it was delivered. */
  states: Uint8Array;
}

/** A trace, sorted by frame. Every array has one entry past the plan, for the neutral frame that closes it. */
export interface FrameTimes {
  delivery: Delivery;
  /** Indices into `delivery`. */
  delivered: Int32Array;
  edgeUs: Float64Array;
  deliveredUs: Float64Array;
}

/** The poll period is measured over about this many collections before frame 0. */
const POLL_SAMPLE = 72;

export function frameTimes(trace: Trace, pad: Pad, frames: number): FrameTimes {
  const delivery = deliveryOf(trace, pad, frames);
  const delivered = indexByFrame(delivery.frame, frames);
  // The neutral report after a discarded one belongs to a later edge.
  if (delivery.discarded.includes(frames)) delivered[frames] = -1;
  const edgeUs = timesByFrame(trace.edges.timeUs, indexByFrame(trace.edges.frame, frames));
  return { delivery, delivered, edgeUs, deliveredUs: timesByFrame(delivery.timeUs, delivered) };
}

/** The console's poll period as the plan began. */
function pollAtStartUs({ outputs }: Trace): number | undefined {
  const start = Math.max(0, outputs.frame.findIndex((frame) => frame !== IDLE_FRAME) - POLL_SAMPLE);
  return measurePollUs(outputs.timeUs.subarray(start, start + POLL_SAMPLE));
}

/** Undefined unless VSYNC paced frames that were timed. */
export function videoFramesOf(trace: Trace, edgeUs: Float64Array, findings: Findings): VideoFrames | undefined {
  const first = edgeUs.findIndex(Number.isFinite);
  if (trace.clock !== "vsync" || first < 0) return undefined;
  const run = {
    vsyncUs: trace.vsyncUs,
    firstUs: edgeUs[first] - trace.delayUs - first * FRAME_US,
    played: edgeUs.findLastIndex(Number.isFinite) + 1,
    length: edgeUs.length,
    toleranceUs: trace.observes === "collected" ? VSYNC_TOLERANCE_US : MAX_LATENESS_US,
  };
  return followVsync(run, findings);
}

function checkPace(trace: Trace, edgeUs: Float64Array, video: VideoFrames | undefined, findings: Findings): Timing {
  if (!video) return { ...checkEdges(edgeUs, (frame) => frame * FRAME_US, undefined, findings) };
  const edges = checkEdges(edgeUs.subarray(0, video.intact), (frame) => video.startUs[frame], trace.delayUs, findings);
  return { ...edges, vsyncHz: 1e6 / video.periodUs };
}

function doubtUnsafePhase(trace: Trace, pollUs: number | undefined, findings: Findings): void {
  if (trace.observes !== "collected") {
    const seen = trace.observes === "emitted" ? "when it put each frame out" : "the order of the frames that it played";
    const advice = "A Raspberry Pi Pico times each report that the console collects, and can give a match.";
    findings.doubt("unobserved", `this board sees only ${seen}, and not what the console took`, advice);
  } else if (pollUs !== undefined && !hasUsableWindow(pollUs))
    findings.doubt("no-window", noWindowText(pollUs), NO_WINDOW_ADVICE);
  else if (trace.clock === "internal")
    findings.doubt(
      "no-vsync",
      "VSYNC did not pace the frames, so the game may have skipped some and read others twice",
      ADVICE.wireVsync,
    );
  else if (!trace.calibration)
    findings.doubt(
      "no-calibration",
      "the board is not calibrated, so when the game reads is unknown",
      ADVICE.calibrate,
    );
  else if (!currentCalibration(trace)) findings.doubt("no-calibration", STALE_CALIBRATION, STALE_CALIBRATION_ADVICE);
}

interface TimingCheck extends Pick<TraceCheck, "timing" | "margin"> {
  /** For each frame, the delivered report that the game read. */
  reads?: Int32Array;
}

function checkTiming(trace: Trace, times: FrameTimes, findings: Findings): TimingCheck {
  const { delivery, edgeUs, deliveredUs } = times;
  const pollUs = pollAtStartUs(trace);
  if (trace.clock !== "poll" || trace.observes !== "collected") doubtUnsafePhase(trace, pollUs, findings);
  if (trace.clock === "poll") return { timing: { lagFrames: findLagFrames(deliveredUs.subarray(0, -1)) } };
  const video = videoFramesOf(trace, edgeUs, findings);
  const timing = checkPace(trace, trace.observes === "emitted" ? deliveredUs : edgeUs, video, findings);
  if (trace.observes !== "collected") return { timing };

  const waitUs = pollUs === undefined ? undefined : checkPolls(edgeUs, deliveredUs, pollUs, findings);
  const untimed = times.delivered.some(
    (index, frame) => index >= 0 && Number.isNaN(deliveredUs[frame] - edgeUs[frame]),
  );
  if (pollUs === undefined || waitUs === undefined || untimed) {
    findings.doubt("incomplete", "the trace has too few timed collections to judge them", "Run the plan again.");
    return { timing };
  }
  Object.assign(timing, { pollMs: pollUs / 1000, meanLatencyMs: waitUs / 1000 });
  const calibration = currentCalibration(trace);
  if (!video || !calibration) return { timing };
  const window = safeWindow(calibration, { delayUs: trace.delayUs, pollUs, periodUs: video.periodUs });
  const margin = checkWindow(deliveredUs, video, window, findings);
  if (margin && hasUsableWindow(pollUs)) doubtThinMargin(margin, findings);
  return { timing, margin, reads: margin && readsAt(delivery.timeUs, video.startUs, window.deadlineUs) };
}

/** Holds a trace against the states that were to be played, whatever the game. */
export function checkTrace(trace: Trace, expected: Omit<Expected, "recorded">, findings: Findings): TraceCheck {
  const { pad, states } = expected;
  const frames = states.length / pad.stateBytes;
  const times = frameTimes(trace, pad, frames);
  const recorded = recordedFrames(trace, frames);
  if (recorded <= frames && !trace.faults.some(({ kind }) => kind === "board-lost"))
    findings.doubt(
      "incomplete",
      `the board had no room for the trace from frame ${recorded} on`,
      "Play it with a host attached, so that the trace streams back.",
    );
  checkFaults(trace, times.edgeUs, times.deliveredUs[frames], findings.anotherWitness());
  const { timing, margin, reads } = checkTiming(trace, times, findings);
  checkDelivery(times.delivery, { ...expected, recorded }, findings);

  const length = Math.min(frames, recorded);
  const standing = reads?.subarray(0, length) ?? standingByFrame(times.delivery, times.delivered, length);
  return { timing, margin, states: pickRows(times.delivery.states, standing, pad.neutralState) };
}
