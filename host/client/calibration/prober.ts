// Plays a game's probes, and gets the answer to each.

import { DEFAULT_CONSOLE } from "../../../core/consoles/index.ts";
import type { Pad, SwitchPad } from "../../../core/consoles/pad.ts";
import { CalibrationError, calibrationStopped, FramestickError } from "../../../core/errors.ts";
import { probesFor } from "../../../core/games/index.ts";
import type { Probes } from "../../../core/games/probes.ts";
import type { SwitchFrames } from "../../../core/plan/frames.ts";
import type { Period } from "../../../core/verify/calibration/deadline-drift.ts";
import { type ProbeRun, readProbeRun } from "../../../core/verify/calibration/probe-run.ts";
import type { Trace } from "../../../core/verify/trace.ts";
import type { Board, BoardStorage, PlayOptions } from "../boards/board.ts";
import { choosePad } from "../run-plan.ts";

export interface ProbeQuestion {
  /** From 1. */
  number: number;
  delayUs: number;
  trace: Trace;
  /** Present if it checks a calibration on that side of a run. */
  stage?: "before" | "after";
}

export interface Answering {
  /** Whether Mario spun in the probe that has just played; `again` plays it once more. */
  ask(question: ProbeQuestion): Promise<boolean | "again">;
  /** What to play, where `ask` needs other probes than a person does. */
  probes?: Probes;
}

/** Gets ready to answer probes, gives `work` the way to, and tidies up. It may begin `work` afresh in another way. */
export type Answerer = <Result>(work: (answering: Answering) => Promise<Result>) => Promise<Result>;

export interface ProbeOptions extends Answering, Pick<PlayOptions, "vsync" | "signal"> {
  pad?: Pad;
}

/** Its period holds the probe's frames, by `nowUs`. */
export interface Answer extends Period {
  run: ProbeRun;
  spun: boolean;
}

/** A probe whose own trace shows a fault is played again, up to this many times in all. */
const MAX_PLAYS = 3;

export const nowUs = ({ hostClock }: Board): number => 1000 * (hostClock?.nowMs() ?? NaN);

export class Prober {
  count = 0;
  readonly pad: SwitchPad;
  readonly probes: Probes;
  readonly storage: BoardStorage;

  /** Every probe must be on the connection of the `first`. */
  constructor(
    private readonly board: Board,
    private readonly options: ProbeOptions & Pick<ProbeQuestion, "stage">,
    private first?: ProbeRun,
  ) {
    const pad = choosePad(board, options.pad?.console ?? DEFAULT_CONSOLE, options.pad);
    const probes = options.probes ?? probesFor(pad.console);
    if (!board.storage || !probes || !pad.defaultProfile)
      throw new FramestickError(`the ${board.name} board cannot be calibrated for the ${pad.name} pad`);
    this.pad = pad;
    this.probes = probes;
    this.storage = board.storage;
  }

  async probe(frames: SwitchFrames, delayUs?: number): Promise<Answer> {
    const { board, pad } = this;
    const { vsync, signal, stage } = this.options;
    const { leadInFrames } = this.probes;
    const number = ++this.count;
    const states = pad.encode(frames, pad.defaultProfile);
    for (let failures = 0; ; ) {
      const beganUs = nowUs(board);
      const { trace } = await board.play(pad, states, { vsync, delayUs, leadInFrames, signal });
      const toUs = nowUs(board);
      if (signal?.aborted) throw calibrationStopped();
      const run = readProbeRun(trace, pad, states, this.probes);
      if ("obstacle" in run) {
        if (run.lasting || ++failures === MAX_PLAYS) throw new CalibrationError(run.obstacle);
        continue;
      }
      this.first ??= run;
      if (!run.sameConnectionAs(this.first))
        throw new CalibrationError("the console reconnected or changed its poll rate during the probes.");
      const leadInUs = trace.edges.timeUs[trace.edges.frame.indexOf(0)] - trace.edges.timeUs[0];
      const spun = await this.options.ask({ number, delayUs: trace.delayUs, trace, stage });
      if (spun !== "again") return { run, spun, fromUs: beganUs + leadInUs, toUs };
    }
  }
}
