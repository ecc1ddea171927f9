// Probes the game's read around a run. With no VSYNC, only that can make the run a match.

import type { Pad } from "../../../core/consoles/pad.ts";
import { BoardError, CalibrationError, calibrationStopped, FramestickError } from "../../../core/errors.ts";
import { type Plan, probesFor } from "../../../core/games/index.ts";
import {
  deadlineBoundUs,
  type Period,
  steadyBoundUs,
  surprisesIn,
  type TimedAnswer,
  timedAnswer,
} from "../../../core/verify/calibration/deadline-drift.ts";
import { nearestDelay, type ProbeRun } from "../../../core/verify/calibration/probe-run.ts";
import { currentCalibration, windowWidthUs } from "../../../core/verify/checks/window.ts";
import { requireFrames } from "../../../core/verify/judge.ts";
import { withConfirmation } from "../../../core/verify/judgement.ts";
import { withoutRecords } from "../../../core/verify/parts/trace-parts.ts";
import type { Calibration, Confirmation } from "../../../core/verify/trace.ts";
import type { Board, PlayOptions } from "../boards/board.ts";
import { type HostClock, sleep } from "../boards/connection.ts";
import { choosePad, type RunOptions, type RunResult, runPlan } from "../run-plan.ts";
import { calibrate } from "./calibrate.ts";
import { type Answerer, nowUs, type ProbeOptions, type ProbeQuestion, Prober } from "./prober.ts";

export interface ConfirmOptions extends Pick<PlayOptions, "vsync" | "signal"> {
  /** Called before the run, and with no VSYNC again after it. */
  answerer: Answerer;
  /** Told of each long pause between probes. */
  onPause?(seconds: number): void;
}

/** Polls every 8 ms and frames fall on a grid of twice this, so no probe places the read more finely. */
const HALF_GRID_US = 333;
/** More, and the read is taken to have moved. */
const MAX_SURPRISES = { before: 1, inAll: 2 };
/** What a run at the calibrated delay may lack of the best margin. */
const MARGIN_LOSS_US = 400;
/** Probes must go on for this share of a run's length, or more, to rule out a drift that would spoil it. */
const WATCHED_SHARE = 1 / 4;
/** Each pause multiplies the time watched by about this, too little for a drift of a whole frame to hide in. */
const PAUSE_RATIO = 3;
/** Rounds on one side of a run, not counting those that its length calls for. */
const MAX_ROUNDS = 7;
/** The shortest pause grows by this with each round. */
const PAUSE_STEP_US = 0.7e6;
const LONG_PAUSE_US = 10e6;

const MOVED = "its timing moved against the console's USB clock, or some answers were wrong";
const OPEN = "the answers do not rule out that its timing drifted during the run";

/**
 * The probes that a round plays. Their last collection comes just after the deadline and then just before it, and their
 * first one just after it and then just before. So two must work, two must fail, and any move changes two answers.
 */
function roundOfDelays({ deadlineUs, uncertaintyUs, pollUs }: Calibration, round: number): number[] {
  const [earlyUs, lateUs] = [deadlineUs - uncertaintyUs, deadlineUs + uncertaintyUs];
  const clearUs = Math.min(HALF_GRID_US, uncertaintyUs);
  const wanted = [lateUs + clearUs - pollUs, earlyUs + clearUs - pollUs, lateUs - clearUs, earlyUs - clearUs];
  // In one order, they would all be foreseen on a console that drifts half a frame from each to the next.
  return (round % 2 ? [1, 2, 0, 3] : [0, 1, 2, 3]).map((index) => nearestDelay(wanted[index]));
}

/** How long to wait before the next round, when the probes since the run span `watchedUs`. */
function pauseUs(watchedUs: number, runUs: number, round: number): number {
  let nextUs = WATCHED_SHARE * runUs;
  while (nextUs > (PAUSE_RATIO + 1) * watchedUs) nextUs /= PAUSE_RATIO;
  const waitUs = nextUs > watchedUs ? nextUs - watchedUs : Math.min(watchedUs, runUs) / 3;
  // Rounds at even intervals would all look alike to a drift of one frame in each.
  return Math.max(waitUs, PAUSE_STEP_US * round);
}

/** One calibration against the USB clock, and the answers that have checked it. */
class PhaseCheck {
  readonly answers: TimedAnswer[] = [];
  private played = 0;
  private first?: ProbeRun;

  constructor(
    private readonly board: Board,
    readonly calibration: Calibration,
  ) {}

  /** How far the read may move before it spoils a run at the calibrated delay. */
  get allowedUs(): number {
    return windowWidthUs(this.calibration.pollUs) / 2 - MARGIN_LOSS_US;
  }

  /** Whether the read is where the calibration has it. An answer that was not foreseen costs another round. */
  async holds(options: ProbeOptions): Promise<boolean> {
    const playRound = this.rounds(options, "before");
    for (let round = 0; round < MAX_ROUNDS && (await playRound()) <= MAX_SURPRISES.before; round++)
      if (steadyBoundUs(this.answers) <= this.allowedUs) return true;
    return false;
  }

  /** Gives the way to play a round, which says how many answers so far were not the ones foreseen. */
  rounds(options: ProbeOptions, stage: ProbeQuestion["stage"]): () => Promise<number> {
    const prober = new Prober(this.board, { ...options, stage }, this.first);
    const { calibration, answers } = this;
    return async () => {
      for (const delayUs of roundOfDelays(calibration, this.played++)) {
        const { run, spun, ...period } = await prober.probe(prober.probes.timing(prober.count), delayUs);
        this.first ??= run;
        answers.push(timedAnswer(period, (laterUs) => run.spinsAt(calibration.deadlineUs + laterUs) === spun));
      }
      return surprisesIn(answers);
    };
  }
}

/** With VSYNC, renews the calibration. Without, checks this connection's, or else a new one. */
async function probeBefore(board: Board, options: ProbeOptions & { pad: Pad }): Promise<PhaseCheck | Confirmation> {
  const { pad, vsync, signal } = options;
  // Only a run tells which clock the board will follow.
  const { trace } = await board.play(pad, new Uint8Array(), { vsync, signal, leadInFrames: 0 });
  if (trace.clock !== "usb") return { probes: (await calibrate(board, { ...options, confirm: true })).probes };
  for (let stored = currentCalibration(trace); ; stored = undefined) {
    const check = new PhaseCheck(board, stored ?? (await calibrate(board, { ...options, confirm: false })).calibration);
    if (await check.holds(options)) return check;
    if (!stored) throw new CalibrationError(MOVED);
  }
}

/** Plays rounds until they show that the read stayed inside the run's margin. */
async function probeAfter(
  check: PhaseCheck,
  run: Period,
  clock: HostClock,
  options: ProbeOptions & ConfirmOptions,
): Promise<Confirmation> {
  const { answers, allowedUs } = check;
  const { connectionId, deadlineUs } = check.calibration;
  const playRound = check.rounds(options, "after");
  const runUs = run.toUs - run.fromUs;
  const beganUs = 1000 * clock.nowMs();
  for (let round = 1, spare = MAX_ROUNDS; ; round++) {
    if ((await playRound()) > MAX_SURPRISES.inAll) throw new CalibrationError(MOVED);
    const uncertaintyUs = Math.ceil(deadlineBoundUs(answers, run));
    if (uncertaintyUs <= allowedUs) return { probes: answers.length, uncertaintyUs, connectionId, deadlineUs };
    const watchedUs = 1000 * clock.nowMs() - beganUs;
    if (watchedUs > WATCHED_SHARE * runUs && --spare === 0) throw new CalibrationError(OPEN);
    const waitUs = pauseUs(watchedUs, runUs, round);
    if (waitUs > LONG_PAUSE_US) options.onPause?.(Math.round(waitUs / 1e6));
    await sleep(clock, waitUs / 1000, options.signal);
  }
}

/**
 * Probes before and after `play`, which may be any number of runs on that pad. `withConfirmation` then gives each one's
 * verdict. Probes that fail do not keep it from playing: the confirmation says why they did. `play` is given the
 * confirmation if no probes will follow.
 */
export async function confirmAround<Result>(
  board: Board,
  options: ConfirmOptions & { pad: Pad },
  play: (known?: Confirmation) => Promise<Result>,
): Promise<{ result: Result; confirmation: Confirmation }> {
  const { pad, signal, answerer } = options;
  const { hostClock } = board;
  if (!probesFor(pad.console))
    throw new FramestickError(`the ${pad.name} pad needs no confirmation: the console asks for each frame itself`);
  if (board.name !== "pico" || !hostClock)
    throw new FramestickError(
      `the ${board.name} board cannot confirm a run: only a Pico times what the console collects`,
    );
  const failed = (error: unknown, probes: number): Confirmation => {
    if (!(error instanceof FramestickError)) throw error;
    const reason = error instanceof CalibrationError ? error.reason : error.message;
    return { probes, failure: signal?.aborted ? "they were stopped" : reason.replace(/\.$/, "") };
  };

  const before = await answerer((answering) => probeBefore(board, { ...options, ...answering })).catch((error) => {
    if (signal?.aborted || error instanceof BoardError) throw error;
    return failed(error, 0);
  });
  if (!(before instanceof PhaseCheck)) return { result: await play(before), confirmation: before };
  const fromUs = nowUs(board);
  const result = await play();
  const run = { fromUs, toUs: nowUs(board) };
  try {
    if (signal?.aborted) throw calibrationStopped();
    const confirmation = await answerer((answering) =>
      probeAfter(before, run, hostClock, { ...options, ...answering }),
    );
    return { result, confirmation };
  } catch (error) {
    return { result, confirmation: failed(error, before.answers.length) };
  }
}

/** `runPlan`, with probes around it. The confirmation is the last part of its trace. */
export async function runConfirmed(plan: Plan, board: Board, options: RunOptions & ConfirmOptions): Promise<RunResult> {
  requireFrames(plan);
  const pad = choosePad(board, plan.console, options.pad);
  const { result, confirmation } = await confirmAround(board, { ...options, pad }, () => runPlan(plan, board, options));
  await options.onTrace?.({ ...withoutRecords(result.trace), confirmation });
  return withConfirmation(result, confirmation);
}
