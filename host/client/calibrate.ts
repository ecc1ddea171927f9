import { DEFAULT_CONSOLE } from "../../core/consoles/index.ts";
import type { Pad, SwitchPad } from "../../core/consoles/pad.ts";
import { CalibrationError, FramestickError } from "../../core/errors.ts";
import { probesFor } from "../../core/games/index.ts";
import type { Probes } from "../../core/games/probes.ts";
import type { SwitchFrames } from "../../core/plan/frames.ts";
import { type DeadlineEstimate, DeadlineSearch } from "../../core/verify/deadline-search.ts";
import { centredCalibration, type ProbeRun, readProbeRun } from "../../core/verify/probe-run.ts";
import { FRAME_US, msText } from "../../core/verify/time.ts";
import type { Calibration, Trace } from "../../core/verify/trace.ts";
import { currentCalibration, safeWindow, windowWidthUs } from "../../core/verify/window.ts";
import type { Board } from "./boards/board.ts";
import { choosePad } from "./run-plan.ts";

export interface ProbeQuestion {
  /** From 1. */
  number: number;
  delayUs: number;
  trace: Trace;
}

export interface CalibrateOptions {
  /** Whether Mario spun in the probe that has just played; `again` plays it once more. */
  ask(question: ProbeQuestion): Promise<boolean | "again">;
  pad?: Pad;
  /** What to play, where `ask` needs other probes than a person does. */
  probes?: Probes;
  /**
   * Whether to try the stored calibration first, and search only if it fails.
   * Default: when it is from another connection.
   */
  confirm?: boolean;
  signal?: AbortSignal;
}

export interface CalibrationResult {
  calibration: Calibration;
  /** The width of the range of delays that are certain to be clean. */
  cleanUs: number;
  probes: number;
  /** Whether the stored delay held, so that no search was needed. */
  confirmed: boolean;
  /** Answers that the result takes to be wrong. */
  wrongAnswers: number;
}

/** The control included. */
export const MAX_PROBES = 20;
const MAX_WRONG_ANSWERS = 2;
/** The search stops at this uncertainty: a few times the step between the delays that it can try. */
const PRECISE_US = 200;
/** A probe whose own trace shows a fault is played again, up to this many times in all. */
const MAX_PLAYS = 3;
const MIN_CLEAN_US = 1000;
/** Leaves `MIN_CLEAN_US` between two probes, each of which may miss the worst phase of the polls by 0.67 ms. */
const FLANK_US = 1300;
/**
 * Shifts from the stored delay, and whether each must spin. The delays between two clean ones are clean. Both are
 * played twice, so that one wrong answer proves nothing, and one probe must fail, so that neither does "yes" to all.
 */
const CONFIRMING: readonly (readonly [shiftUs: number, spins: boolean])[] = [
  [-FLANK_US, true],
  [FLANK_US, true],
  [FRAME_US / 2, false],
  [-FLANK_US, true],
  [FLANK_US, true],
];

const NO_FIT = "the answers fit no window. Calibrate in a quiet place, where the game does not lag.";

interface Answer {
  run: ProbeRun;
  spun: boolean;
}

class Prober {
  count = 0;
  private first?: ProbeRun;

  constructor(
    private readonly board: Board,
    private readonly pad: SwitchPad,
    readonly probes: Probes,
    private readonly options: CalibrateOptions,
  ) {}

  async probe(frames: SwitchFrames, delayUs?: number): Promise<Answer> {
    const { board, pad, options } = this;
    const { leadInFrames } = this.probes;
    const number = ++this.count;
    const states = pad.encode(frames, pad.defaultProfile);
    for (let failures = 0; ; ) {
      const { trace } = await board.play(pad, states, { delayUs, leadInFrames, signal: options.signal });
      if (options.signal?.aborted) throw new CalibrationError("calibration was stopped.");
      const run = readProbeRun(trace, pad, states, this.probes);
      if ("obstacle" in run) {
        if (run.lasting || ++failures === MAX_PLAYS) throw new CalibrationError(run.obstacle);
        continue;
      }
      this.first ??= run;
      if (!run.sameConnectionAs(this.first))
        throw new CalibrationError("the console reconnected or changed its poll rate meanwhile.");
      const spun = await options.ask({ number, delayUs: trace.delayUs, trace });
      if (spun !== "again") return { run, spun };
    }
  }
}

interface Found {
  estimate: DeadlineEstimate;
  wrongAnswers: number;
  /** Any probe's run, which tells of the link. */
  run: ProbeRun;
}

function searchOf({ periodUs }: ProbeRun, answers: readonly Answer[]): DeadlineSearch {
  const search = new DeadlineSearch(periodUs);
  for (const { run, spun } of answers) search.answer(run.spinsAt, spun);
  return search;
}

/** Undefined unless the answers, which it adds to `answers`, prove the stored delay clean on this connection. */
async function confirmDeadline(prober: Prober, stored: Calibration, answers: Answer[]): Promise<Found | undefined> {
  const link = { periodUs: FRAME_US, pollUs: stored.pollUs, connectionId: stored.connectionId };
  for (const [shiftUs, spins] of CONFIRMING) {
    const { delayUs } = centredCalibration({ ...stored, deadlineUs: stored.deadlineUs + shiftUs }, link);
    const answer = await prober.probe(prober.probes.timing(prober.count), delayUs);
    answers.push(answer);
    if (answer.spun !== spins) return undefined;
  }
  const [{ run }] = answers;
  const search = searchOf(run, answers);
  const estimate = search.estimate(1);
  const { allowanceUs } = safeWindow(centredCalibration(estimate, run), run);
  const holds = search.wrongAnswers === 0 && windowWidthUs(run.pollUs, run.periodUs) - 2 * allowanceUs >= MIN_CLEAN_US;
  return holds ? { estimate, wrongAnswers: 0, run } : undefined;
}

async function playControl(prober: Prober): Promise<ProbeRun> {
  let control = await prober.probe(prober.probes.control());
  if (!control.spun) control = await prober.probe(prober.probes.control());
  if (control.spun) return control.run;
  throw new CalibrationError(
    "the control spins at any delay, so the game is not getting this pad's stick, or Mario is not free to run on the ground.",
  );
}

async function searchDeadline(prober: Prober, earlier: readonly Answer[]): Promise<Found> {
  const control = await playControl(prober);
  const search = searchOf(control, earlier);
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
    const { run, spun } = await prober.probe(prober.probes.timing(prober.count), delayUs);
    search.answer(run.spinsAt, spun);
    if (search.wrongAnswers > MAX_WRONG_ANSWERS) throw new CalibrationError(NO_FIT);
    answers[`${spun}`]++;
    foreseen = !choice && search.wrongAnswers === wrongAnswers ? foreseen + 1 : 0;
    latest = run;
  }
  if (answers.true === 0 || answers.false === 0) throw new CalibrationError(NO_FIT);
  // When the probes run out, the estimate still holds if no more than one answer was wrong.
  const mostWrong = foreseen === 2 ? search.wrongAnswers + 1 : Math.max(1, search.wrongAnswers);
  return { estimate: search.estimate(mostWrong), wrongAnswers: search.wrongAnswers, run: control };
}

/** Finds when the game reads its pad from whether probes spin, and stores the middle of the clean delays on the board. */
export async function calibrate(board: Board, options: CalibrateOptions): Promise<CalibrationResult> {
  const pad = choosePad(board, options.pad?.console ?? DEFAULT_CONSOLE, options.pad);
  const probes = options.probes ?? probesFor(pad.console);
  if (!board.storage || !probes || !pad.defaultProfile)
    throw new FramestickError(`the ${board.name} board cannot be calibrated for the ${pad.name} pad`);
  const status = await board.status();
  const stored = status.calibration;
  // Becoming another pad reconnects.
  const { confirm = status.pad !== pad.name || !currentCalibration(status) } = options;
  const prober = new Prober(board, pad, probes, options);
  const answers: Answer[] = [];
  const confirmed = confirm && stored ? await confirmDeadline(prober, stored, answers) : undefined;
  const { estimate, wrongAnswers, run } = confirmed ?? (await searchDeadline(prober, answers));

  const cleanUs = windowWidthUs(run.pollUs, run.periodUs) - 2 * estimate.uncertaintyUs;
  if (cleanUs < MIN_CLEAN_US)
    throw new CalibrationError(`the answers show no range of clean delays as wide as ${msText(MIN_CLEAN_US)}.`);
  const calibration = centredCalibration(estimate, run);
  await board.storage.saveCalibration(calibration);
  return { calibration, cleanUs, probes: prober.count, confirmed: confirmed !== undefined, wrongAnswers };
}
