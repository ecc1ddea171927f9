// biome-ignore-all lint/style/noRestrictedImports: only the worker loads this file, so the page parses no emulator.
// What the Play tab can have a board do. Each job runs in the worker, by the same client as the command line, and
// what it takes and gives is posted between there and the page.

import { DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../core/consoles/pad.ts";
import { pairingFrames } from "../../../core/consoles/switch/pairing.ts";
import { BoardError, calibrationStopped, FramestickError } from "../../../core/errors.ts";
import type { GameName, GameOptions, Plan } from "../../../core/games/index.ts";
import type { VariableValues } from "../../../core/plan/given-values.ts";
import { type ConsoleName, switchPlan } from "../../../core/plan/plan.ts";
import { WAITS } from "../../../core/plan/waits.ts";
import { type Attempt, attemptName } from "../../../core/results/series/attempt.ts";
import type { SeriesSummary } from "../../../core/results/series/table.ts";
import { loopOutcomeText } from "../../../core/results/waits.ts";
import { sentence } from "../../../core/wording.ts";
import type { PlayOptions, Waiting } from "../../client/boards/board.ts";
import {
  type AnswerChoice,
  calibrationFacts,
  chooseAnswerer,
  type Dialogue,
  pauseText,
} from "../../client/calibration/answerers.ts";
import { type ConfirmOptions, runConfirmed } from "../../client/calibration/confirm.ts";
import type { Answerer } from "../../client/calibration/prober.ts";
import { calibrateWith } from "../../client/calibration/rumble-answers.ts";
import { diagnose, diagnosisText } from "../../client/doctor.ts";
import { choosePad, press, type RunOptions, type RunResult, runPlan } from "../../client/run-plan.ts";
import { heldText, runConfirmedSeries } from "../../client/series/confirmed.ts";
import { runSeries } from "../../client/series/run-series.ts";
import type { SeriesOptions } from "../../client/series/variants.ts";
import {
  findingText,
  readSavedRun,
  runStoredPlan,
  type StoreOptions,
  storageOf,
  storedText,
  storePlan,
} from "../../client/stored-plans.ts";
import { attendWait } from "../../virtual/attend-wait.ts";
import { withPageAdvice } from "./advice.ts";
import type { JobContext, JobResult } from "./job.ts";
import { takeTurns } from "./pass-through-job.ts";

export interface PadRequest {
  /** Default: the one that the board is, if it suits. */
  pad?: PadName;
}

export interface PlanRequest extends PadRequest {
  /** What to call its trace, or the stored plan. */
  name: string;
  console: ConsoleName;
  setting: GameOptions;
  /** What the user should know of the script, such as what a movie needs of its console. */
  notes: string[];
}

/** Stays on the page. It throws if that pad cannot play the script. */
export type PlanForPad = (values: VariableValues, pad: PadName) => Promise<Plan>;

export interface RunRequest extends PlanRequest, Pick<PlayOptions, "vsync" | "delayUs" | "leadInFrames"> {
  /** How probes around the run are answered. Default: none are played. */
  confirm?: AnswerChoice;
}

export interface SeriesRequest extends RunRequest, Pick<SeriesOptions, "repeat" | "sweeps" | "gapFrames" | "byRumble"> {
  asks: boolean;
}

export type UploadRequest = PlanRequest & Pick<StoreOptions, "force" | "loop">;

/** The summary grows with the sweep, so it comes with the first attempt and then only now and then. */
export type AttemptListener = (attempt: Attempt, isWorst: boolean, summary?: SeriesSummary) => void;

const padOf = ({ pad }: PadRequest): Pad | undefined => pad && padNamed(pad);

const SUMMARY_MS = 250;
const YES_OR_NO: Record<string, boolean> = { Yes: true, No: false };

function worded<Result extends RunResult>(result: Result): Result {
  const problems = result.problems.map((problem) => ({ ...problem, message: withPageAdvice(problem.message) }));
  const doubts = result.doubts.map((doubt) => ({ ...doubt, advice: withPageAdvice(doubt.advice) }));
  return { ...result, problems, doubts };
}

async function showWait({ rig, show, ask }: JobContext, waiting: Waiting): Promise<void> {
  const { until, frame, over, resume } = waiting;
  const text = `Frame ${frame} waits for ${WAITS[until].noun}.`;
  if (until === "key") {
    if (await ask({ text, answers: ["Go on"] }, over)) resume();
    return;
  }
  show({ note: text });
  over.addEventListener("abort", () => show({ note: undefined }));
  if (rig) attendWait(rig, waiting);
}

function playOptions(context: JobContext): PlayOptions {
  const { signal, onProgress } = context;
  return { signal, onProgress, onWait: (waiting) => void showWait(context, waiting) };
}

function runOptions(context: JobContext, request: RunRequest): RunOptions & { pad: Pad } {
  const { console, setting, notes, leadInFrames, vsync, delayUs } = request;
  const pad = choosePad(context.board, console, padOf(request));
  context.show({ note: notes.join(" ") });
  return { ...setting, ...playOptions(context), pad, leadInFrames, vsync, delayUs };
}

function answererOf({ board, rig, signal, show, ask }: JobContext, pad: Pad, choice: AnswerChoice): Answerer {
  const answerTo = async (text: string, answers: string[]): Promise<string> => {
    const answer = await ask({ text, answers });
    if (!answer) throw calibrationStopped();
    return answer;
  };
  const dialogue: Dialogue = {
    virtual: rig,
    tell: (note) => show({ note: withPageAdvice(note) }),
    whenReady: (text) => answerTo(`${text}.`, ["Begin"]),
    askPerson: async (text) => YES_OR_NO[await answerTo(text, ["Yes", "No", "Repeat"])] ?? "again",
  };
  return chooseAnswerer(board, { ...choice, pad, signal }, dialogue);
}

function confirming(context: JobContext, pad: Pad, choice: AnswerChoice): ConfirmOptions {
  const answerer = answererOf(context, pad, choice);
  return {
    answerer: (work) => {
      context.show({ progress: undefined });
      return answerer(work).finally(() => context.show({ note: undefined }));
    },
    onPause: (seconds) => context.show({ note: pauseText(seconds) }),
  };
}

export const JOBS = {
  async doctor({ board, signal, onProgress }: JobContext, request: PadRequest): Promise<JobResult> {
    const checks = await diagnose(board, { pad: padOf(request), signal, onProgress });
    return { checks, lines: [diagnosisText(checks)] };
  },

  async calibrate(context: JobContext, request: PadRequest & AnswerChoice): Promise<JobResult> {
    const { board, signal } = context;
    const pad = choosePad(board, DEFAULT_CONSOLE, padOf(request));
    const result = await calibrateWith(answererOf(context, pad, request), board, { pad, signal });
    return { facts: calibrationFacts(result, board) };
  },

  async pair({ board, signal, onProgress }: JobContext, request: PadRequest): Promise<JobResult> {
    const { problem } = await press(switchPlan(pairingFrames()), board, { pad: padOf(request), signal, onProgress });
    if (problem) throw new BoardError(`it failed on frame ${problem.frame}: ${problem.message}`);
    return { lines: ["Pressed L and R twice, and then A, as the Change Grip/Order screen wants."] };
  },

  async run(context: JobContext, request: RunRequest, source: PlanForPad): Promise<JobResult> {
    const { name, notes, confirm } = request;
    const options = runOptions(context, request);
    const plan = await source({}, options.pad.name);
    const result = await (confirm
      ? runConfirmed(plan, context.board, { ...options, ...confirming(context, options.pad, confirm) })
      : runPlan(plan, context.board, options));
    return { lines: notes, run: { name, result: worded(result) } };
  },

  async series(
    context: JobContext,
    request: SeriesRequest,
    source: PlanForPad,
    tell: AttemptListener,
  ): Promise<JobResult> {
    const { board, rig, show } = context;
    const { repeat, sweeps, gapFrames, byRumble, asks, notes, confirm } = request;
    const ask: SeriesOptions["ask"] = async (attempt, over) => {
      const text = `${attemptName(attempt)}: did it work?`;
      return YES_OR_NO[(await context.ask({ text, answers: ["Yes", "No", "Skip"] }, over)) ?? ""];
    };
    let summaryDueMs = 0;
    const options: SeriesOptions & { pad: Pad } = {
      ...{ ...runOptions(context, request), repeat, sweeps, gapFrames, byRumble },
      ask: asks ? ask : undefined,
      onAttempt: (attempt, table) => {
        const summary = asks || performance.now() >= summaryDueMs ? table.summary() : undefined;
        if (summary) summaryDueMs = performance.now() + SUMMARY_MS;
        return tell({ ...attempt, result: worded(attempt.result) }, attempt === table.worst, summary);
      },
    };
    // An error loses its class on the way from the page, and the series names the values only in one of ours.
    const planWith = (values: VariableValues): Promise<Plan> =>
      source(values, options.pad.name).catch(({ message }) => Promise.reject(new FramestickError(message)));
    const onHeld = (attempt: Attempt): void => show({ note: heldText(attempt) });
    // With no end, virtual attempts would pile up faster than anyone can read them.
    const speedUp = repeat === Infinity ? rig?.simulation.keepToWallClock() : undefined;
    const table = await (confirm
      ? runConfirmedSeries(planWith, board, options, { ...confirming(context, options.pad, confirm), onHeld })
      : runSeries(planWith, board, options)
    ).finally(speedUp);
    const summary = table.summary();
    return table.worst ? { lines: notes, summary } : { lines: [...summary.notes, ...summary.lines.map(sentence)] };
  },

  /** `nextScript` takes the editor's script as it then is, which `source` gives. */
  passThrough(
    context: JobContext,
    request: PadRequest & { game: GameName },
    port: MessagePort,
    nextScript: () => Promise<PlanRequest>,
    source: PlanForPad,
  ): Promise<JobResult> {
    const pad = choosePad(context.board, DEFAULT_CONSOLE, padOf(request));
    return takeTurns(context, { pad, game: request.game }, port, async (signal) => {
      const { run } = await JOBS.run({ ...context, signal }, { ...(await nextScript()), pad: pad.name }, source);
      return run as NonNullable<typeof run>;
    });
  },

  async upload(context: JobContext, request: UploadRequest, source: PlanForPad): Promise<JobResult> {
    const { board, signal, onProgress } = context;
    const { name, console, setting, force, loop } = request;
    const pad = choosePad(board, console, padOf(request));
    const options = { ...setting, pad, force, loop, signal, onProgress };
    const stored = await storePlan(await source({}, pad.name), board, name, options);
    return {
      lines: [
        storedText(stored, board),
        ...request.notes,
        ...(stored.finding ? [sentence(findingText(stored.finding))] : []),
      ],
    };
  },

  /** Streamed, since from its flash a board would play on when the tab closes. */
  async playStored(context: JobContext, name: string): Promise<JobResult> {
    const result = await runStoredPlan(context.board, name, { ...playOptions(context), streamed: true });
    return { run: { name, result: worded(result) } };
  },

  async lastRun({ board, onProgress }: JobContext): Promise<JobResult> {
    const { name, result } = await readSavedRun(board, { onProgress });
    if (!result)
      return { lines: [`${name} has been removed or replaced since it was played, so there is no verdict.`] };
    return { run: { name, result: worded(result) }, facts: result.loop && [["Loop", loopOutcomeText(result.loop)]] };
  },

  async remove({ board, ask }: JobContext, name: string): Promise<JobResult> {
    if ((await ask({ text: `Remove ${name} from the board?`, answers: ["Yes", "No"] })) !== "Yes")
      return { lines: [`Kept ${name}.`] };
    await storageOf(board).remove(name);
    return { lines: [`Removed ${name}.`] };
  },

  async stop({ board }: JobContext): Promise<JobResult> {
    const { playing } = await board.status();
    await board.stop();
    return { lines: [playing ? "Stopped." : "Nothing was playing."] };
  },
};

export type JobName = keyof typeof JOBS;
