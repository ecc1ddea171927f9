import type { Findings } from "../findings.ts";
import { FRAME_US, msText } from "../time.ts";
import { EdgeCheck } from "./edges.ts";
import { followVsync, VSYNC_TOLERANCE_US } from "./vsync.ts";

/** What a logic analyser saw, in microseconds on its own clock. */
export interface Capture {
  /** Each change of the marker pin: one for every frame of the plan, and one for the neutral frame that closes it. */
  markerUs: Float64Array;
  /** Rising edges. Empty when VSYNC was not captured. */
  vsyncUs: Float64Array;
  startUs: number;
  endUs: number;
}

export interface CaptureTiming {
  /** Marker edges seen. */
  edges: number;
  jitterUs?: number;
  vsyncHz?: number;
  /** From VSYNC to frame 0's edge. */
  delayUs?: number;
  /** The greatest difference between the analyser and the board over an edge's delay, or else its interval. */
  disagreementUs?: number;
}

/** The board's own times for the same edges. `startUs` are their VSYNCs, where those paced them. */
export interface BoardEdges {
  edgeUs: Float64Array;
  startUs?: Float64Array;
}

/** Two crystals differ by less than this share. */
const CLOCK_TOLERANCE = 200e-6;
/** Covers an analyser that samples at 20 kHz, which is about the least that catches every VSYNC pulse. */
const AGREEMENT_US = 110;

/** A frame as the analyser's clock measures the board's. */
function measuredFrameUs(markerUs: Float64Array): number {
  const mean = ((markerUs.at(-1) as number) - markerUs[0]) / (markerUs.length - 1);
  return Math.abs(mean / FRAME_US - 1) < CLOCK_TOLERANCE ? mean : FRAME_US;
}

function checkCount({ markerUs, startUs, endUs }: Capture, frames: number, findings: Findings): void {
  const edges = markerUs.length;
  const counts = `the analyser saw ${edges} marker edges, where ${frames} frames make ${frames + 1}`;
  const cutShort = Math.min(markerUs[0] - startUs, endUs - markerUs[edges - 1]) < FRAME_US;
  if (edges <= frames && cutShort)
    findings.doubt(
      "incomplete",
      `${counts}: it missed an end of the run`,
      "Capture from before the run until after it.",
    );
  else if (edges !== frames + 1) findings.problem("marker", Math.min(edges, frames), () => counts);
}

function disagreement(analyser: BoardEdges, board: BoardEdges, findings: Findings): number {
  const onVsync = analyser.startUs !== undefined;
  const measure = ({ edgeUs, startUs }: BoardEdges, frame: number): number =>
    edgeUs[frame] - (onVsync && startUs ? startUs[frame] : edgeUs[frame - 1]);
  let worst = 0;
  for (let frame = 0; frame < analyser.edgeUs.length; frame++) {
    const difference = Math.abs(measure(analyser, frame) - measure(board, frame));
    if (difference > worst) worst = difference;
    if (difference > AGREEMENT_US)
      findings.problem("marker", frame, () => `the analyser and the board differ by ${msText(difference)} on its edge`);
  }
  return worst;
}

/** Holds a capture against a plan of that many frames, and against the board's own account where there is one. */
export function checkCapture(
  capture: Capture,
  frames: number,
  board: BoardEdges | undefined,
  findings: Findings,
): CaptureTiming {
  const { vsyncUs } = capture;
  const edgeUs = capture.markerUs.subarray(0, frames + 1);
  const { length } = edgeUs;
  const firstUs = board && !board.startUs ? undefined : vsyncUs.findLast((time) => time < edgeUs[0]);
  const run = { vsyncUs, played: length, length, toleranceUs: VSYNC_TOLERANCE_US };
  const video = firstUs === undefined ? undefined : followVsync({ ...run, firstUs }, findings);
  const frameUs = measuredFrameUs(edgeUs);
  const beatUs = (frame: number): number => (video ? video.startUs[frame] : frame * frameUs);
  const pace = new EdgeCheck().add(edgeUs.subarray(0, video?.intact), beatUs, findings).timing;
  checkCount(capture, frames, findings);
  // A capture that began late numbers its edges wrongly.
  const fromTheStart = length > frames || edgeUs[0] - capture.startUs >= FRAME_US;
  return {
    edges: capture.markerUs.length,
    jitterUs: pace?.jitterUs,
    vsyncHz: video && 1e6 / video.periodUs,
    delayUs: video && edgeUs[0] - video.startUs[0],
    disagreementUs:
      board && fromTheStart ? disagreement({ edgeUs, startUs: video?.startUs }, board, findings) : undefined,
  };
}
