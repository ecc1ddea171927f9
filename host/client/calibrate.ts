import type { Pad, SwitchPad } from "../../core/consoles/pad.ts";
import { CalibrationError, FramestickError } from "../../core/errors.ts";
import { controlProbe, timingProbe } from "../../core/games/odyssey/probes.ts";
import type { SwitchFrames } from "../../core/plan/frames.ts";
import { type DeadlineEstimate, DeadlineSearch } from "../../core/verify/deadline-search.ts";
import { centredCalibration, type ProbeRun, readProbeRun } from "../../core/verify/probe-run.ts";
import { msText } from "../../core/verify/time.ts";
import type { Calibration, Trace } from "../../core/verify/trace.ts";
import { windowWidthUs } from "../../core/verify/window.ts";
import type { Board } from "./boards/board.ts";
import { choosePad } from "./run-plan.ts";

export interface ProbeQuestion {
  /** From 1, which is the control. */
  number: number;
  delayUs: number;
  trace: Trace;
}

export interface CalibrateOptions {
  /** Whether Mario spun in the probe that has just played; `again` plays it once more. */
  ask(question: ProbeQuestion): Promise<boolean | "again">;
  pad?: Pad;
  signal?: AbortSignal;
}

export interface CalibrationResult {
  calibration: Calibration;
  /** The width of the range of delays that are certain to be clean. */
  cleanUs: number;
  probes: number;
  /** Answers that the result takes to be wrong. */
  wrongAnswers: number;
}

/** The control included. */
export const MAX_PROBES = 20;
const MAX_WRONG_ANSWERS = 2;
/** Close enough that the window still holds when a reconnection moves it by a whole refresh. */
const PRECISE_US = 200;
/** A probe whose own trace shows a fault is played again, up to this many times in all. */
const MAX_PLAYS = 3;
const MIN_CLEAN_US = 1000;

const NO_FIT = "the answers fit no window. Calibrate in a quiet place, where the game does not lag.";

class Prober {
  count = 0;

  constructor(
    private readonly board: Board,
    private readonly pad: SwitchPad,
    private readonly options: CalibrateOptions,
  ) {}

  async probe(frames: SwitchFrames, delayUs?: number): Promise<{ run: ProbeRun; spun: boolean }> {
    const { board, pad, options } = this;
    const number = ++this.count;
    const states = pad.encode(frames, pad.defaultProfile);
    for (let failures = 0; ; ) {
      const { trace } = await board.play(pad, states, { delayUs, signal: options.signal });
      if (options.signal?.aborted) throw new CalibrationError("calibration was stopped.");
      const run = readProbeRun(trace, pad, states);
      if ("obstacle" in run) {
        if (run.lasting || ++failures === MAX_PLAYS) throw new CalibrationError(run.obstacle);
        continue;
      }
      const spun = await options.ask({ number, delayUs: trace.delayUs, trace });
      if (spun !== "again") return { run, spun };
    }
  }
}

async function searchDeadline(prober: Prober, control: ProbeRun): Promise<[DeadlineEstimate, number]> {
  const search = new DeadlineSearch(control.periodUs);
  const answers = { true: 0, false: 0 };
  let latest = control;
  // Any string of answers fits some deadline, so the result must also foresee one probe that fails and one that spins.
  let foreseen = 0;
  while (prober.count < MAX_PROBES && foreseen < 2) {
    const { wrongAnswers } = search;
    const estimate = search.estimate(wrongAnswers + 1);
    const choice = estimate.uncertaintyUs > PRECISE_US ? search.bestChoice(latest.choices()) : undefined;
    const deadlineUs = estimate.deadlineUs + (foreseen === 0 ? control.periodUs / 2 : 0);
    const { delayUs } = choice ?? centredCalibration({ ...estimate, deadlineUs }, control);
    const { run, spun } = await prober.probe(timingProbe(prober.count), delayUs);
    if (!run.sameLinkAs(control))
      throw new CalibrationError("the console reconnected or changed its poll rate meanwhile.");
    search.answer(run.spinsAt, spun);
    if (search.wrongAnswers > MAX_WRONG_ANSWERS) throw new CalibrationError(NO_FIT);
    answers[`${spun}`]++;
    foreseen = !choice && search.wrongAnswers === wrongAnswers ? foreseen + 1 : 0;
    latest = run;
  }
  if (answers.true === 0 || answers.false === 0) throw new CalibrationError(NO_FIT);
  // When the probes run out, the estimate still holds if no more than one answer was wrong.
  const mostWrong = foreseen === 2 ? search.wrongAnswers + 1 : Math.max(1, search.wrongAnswers);
  return [search.estimate(mostWrong), search.wrongAnswers];
}

/** Finds when the game reads its pad from whether probes spin, and stores the middle of the clean delays on the board. */
export async function calibrate(board: Board, options: CalibrateOptions): Promise<CalibrationResult> {
  const pad = choosePad(board, "switch", options.pad);
  if (!board.storage || pad.console !== "switch")
    throw new FramestickError(`the ${board.name} board cannot be calibrated for the ${pad.name} pad`);
  const prober = new Prober(board, pad, options);
  let control = await prober.probe(controlProbe());
  if (!control.spun) control = await prober.probe(controlProbe());
  if (!control.spun)
    throw new CalibrationError(
      "the control spins at any delay, so the game is not getting this pad's stick, or Mario is not free to run on the ground.",
    );

  const [estimate, wrongAnswers] = await searchDeadline(prober, control.run);
  const cleanUs = windowWidthUs(control.run.pollUs, control.run.periodUs) - 2 * estimate.uncertaintyUs;
  if (cleanUs < MIN_CLEAN_US)
    throw new CalibrationError(`the answers show no range of clean delays as wide as ${msText(MIN_CLEAN_US)}.`);
  const calibration = centredCalibration(estimate, control.run);
  await board.storage.saveCalibration(calibration);
  return { calibration, cleanUs, probes: prober.count, wrongAnswers };
}
