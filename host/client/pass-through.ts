// A person's pad, played through a board, and a recording of what the console collected.

import { codecOf } from "../../core/consoles/codec.ts";
import { padNamed } from "../../core/consoles/index.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import { FramestickError } from "../../core/errors.ts";
import type { SwitchFrames } from "../../core/plan/frames.ts";
import { MAX_FRAMES } from "../../core/plan/plan.ts";
import { nearestDelay } from "../../core/verify/calibration/probe-run.ts";
import { currentCalibration, windowWidthUs } from "../../core/verify/checks/window.ts";
import { FRAME_US, wrap } from "../../core/verify/time.ts";
import { type Calibration, IDLE_FRAME, type Trace, type TraceFault } from "../../core/verify/trace.ts";
import type { Board, PlayOptions } from "./boards/board.ts";
import { choosePad } from "./run-plan.ts";

/** Gives `send` one frame each time that the pad is read, until the function that it returns is called. */
export type PadInput = (send: (frame: SwitchFrames) => void) => () => void;

export interface PassThroughOptions extends Pick<PlayOptions, "vsync" | "delayUs" | "signal" | "onTrace"> {
  /** Default: the board's first pad for the Switch. */
  pad?: Pad;
}

/** A person's input goes out later in the frame than a script's, so that it is fresher when the game reads it. */
const LATER_BY_US = 2000;
const LEAST_SPARE_US = 500;

function lateDelay({ delayUs, pollUs, uncertaintyUs }: Calibration): number {
  const roomUs = windowWidthUs(pollUs) / 2 - uncertaintyUs - LEAST_SPARE_US;
  return nearestDelay(delayUs + Math.max(0, Math.min(LATER_BY_US, roomUs)));
}

/**
 * Plays the pad until `signal` aborts, the pad is not read for a quarter of a second, or something fails. It always ends
 * neutral, and gives the cause.
 */
export async function passThrough(
  board: Board,
  input: PadInput,
  options: PassThroughOptions = {},
): Promise<TraceFault | undefined> {
  if (!board.passThrough)
    throw new FramestickError(`the ${board.name} board cannot pass a pad through; a Raspberry Pi Pico can`);
  const pad = choosePad(board, "switch", options.pad);
  const { encode } = codecOf(pad);
  const { calibration } = await board.status();
  let ending: TraceFault | undefined;
  await board.passThrough(pad, (send) => input((frame) => send(encode(frame))), {
    ...options,
    delayUs: options.delayUs ?? (calibration && lateDelay(calibration)),
    frames: Infinity,
    leadInFrames: 0,
    onTrace(part): void | Promise<void> {
      ending = part.faults.findLast(({ kind }) => kind !== "dropped") ?? ending;
      return options.onTrace?.(part);
    },
  });
  return ending;
}

/** A board's clock wraps after this many microseconds, and a trace's times go on from wherever it stood. */
const CLOCK_PERIOD_US = 2 ** 32;

/**
 * Joins the traces of runs that follow one another on one pad, passed through or scripted, into the frames that the console
 * collected. The board is neutral between runs, and its clock tells for how many frames.
 */
export class PassThroughRecorder {
  /** Whether each run was locked to the console and calibrated, without which the game may have read other frames. */
  wasInStep = true;
  private pad?: Pad;
  private states = new Uint8Array();
  private length = 0;
  /** Where frame 0 of the present run lies in the recording. */
  private runStart = 0;
  private lastEdge?: { frame: number; timeUs: number };
  private isNewRun = false;

  /** Takes each part of each run's trace, in order. */
  add(part: Trace): void {
    const { edges, outputs } = part;
    this.pad ??= padNamed(part.pad);
    const { stateBytes, neutralState } = this.pad;
    this.wasInStep &&= currentCalibration(part) !== undefined;
    edges.frame.forEach((frame, index) => void (frame !== IDLE_FRAME && this.follow(frame, edges.timeUs[index])));
    const collected = this.pad.statesOfReports(outputs.reports);
    outputs.frame.forEach((frame, index) => {
      if (frame === IDLE_FRAME) return;
      // Within a run, a frame that was dropped leaves the one before it standing.
      const between = this.isNewRun
        ? neutralState
        : this.states.slice((this.length - 1) * stateBytes, this.length * stateBytes);
      while (this.length < Math.min(this.runStart + frame, MAX_FRAMES)) this.append(between);
      if (this.length < MAX_FRAMES) this.append(collected.subarray(index * stateBytes, (index + 1) * stateBytes));
      this.isNewRun = false;
    });
  }

  /** Undefined if nothing was collected. */
  frames(): SwitchFrames | undefined {
    if (!this.pad || this.length === 0) return undefined;
    return codecOf(this.pad).decode(this.states.subarray(0, this.length * this.pad.stateBytes)) as SwitchFrames;
  }

  private follow(frame: number, timeUs: number): void {
    const { lastEdge } = this;
    if (!lastEdge || frame <= lastEdge.frame) {
      const sinceUs = lastEdge && wrap(timeUs - lastEdge.timeUs, CLOCK_PERIOD_US);
      this.runStart += (lastEdge?.frame ?? 0) + Math.round((sinceUs ?? 0) / FRAME_US) - frame;
      this.isNewRun = true;
    }
    this.lastEdge = { frame, timeUs };
  }

  private append(state: Uint8Array): void {
    const at = this.length++ * state.length;
    if (at === this.states.length) {
      const grown = new Uint8Array(2 * at + state.length);
      grown.set(this.states);
      this.states = grown;
    }
    this.states.set(state, at);
  }
}
