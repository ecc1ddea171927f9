import { CalibrationError } from "../../../core/errors.ts";
import { type DeadlineEstimate, DeadlineSearch } from "../../../core/verify/calibration/deadline-search.ts";
import { centredCalibration, centredDelay, type ProbeRun } from "../../../core/verify/calibration/probe-run.ts";
import { safeWindow, windowWidthUs } from "../../../core/verify/checks/window.ts";
import { FRAME_US, msText } from "../../../core/verify/time.ts";
import type { Calibration } from "../../../core/verify/trace.ts";
import type { Board } from "../boards/board.ts";
import { type Answer, type ProbeOptions, Prober } from "./prober.ts";

export interface CalibrateOptions extends ProbeOptions {
  /**
   * Whether to try the stored calibration first, and search only if it fails. With no VSYNC it always searches.
   * Default: when it is from another connection.
   */
  confirm?: boolean;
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

const NO_FIT = "the answers contradict each other. Calibrate in a quiet place, where the game does not lag.";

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
  for (const [shiftUs, spins] of CONFIRMING) {
    const delayUs = centredDelay(stored.deadlineUs + shiftUs, stored.pollUs);
    const answer = await prober.probe(prober.probes.timing(prober.count), delayUs);
    answers.push(answer);
    if (answer.spun !== spins || answer.run.clock !== "vsync") return undefined;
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
    "Mario did not spin on a probe that works at any delay, so the game is not getting this pad's stick, or Mario is not free to run on the ground.",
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
    const delayUs = choice?.delayUs ?? centredDelay(deadlineUs, control.pollUs, control.periodUs);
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
  const prober = new Prober(board, options);
  const status = await board.status();
  const stored = status.calibration;
  // Becoming another pad reconnects.
  const { confirm = status.pad !== prober.pad.name || stored?.connectionId !== status.connectionId } = options;
  const answers: Answer[] = [];
  const confirmed = confirm && stored && !stored.clock ? await confirmDeadline(prober, stored, answers) : undefined;
  const { estimate, wrongAnswers, run } = confirmed ?? (await searchDeadline(prober, answers));

  const cleanUs = windowWidthUs(run.pollUs, run.periodUs) - 2 * estimate.uncertaintyUs;
  if (cleanUs < MIN_CLEAN_US)
    throw new CalibrationError(`the answers show no range of safe delays as wide as ${msText(MIN_CLEAN_US)}.`);
  const calibration = centredCalibration(estimate, run);
  await prober.storage.saveCalibration(calibration);
  return { calibration, cleanUs, probes: prober.count, confirmed: confirmed !== undefined, wrongAnswers };
}
