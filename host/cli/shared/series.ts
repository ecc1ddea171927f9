// `run --repeat` and `--sweep`: the options, the question after each attempt, and results that are kept as they come.

import { extname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { Pad } from "../../../core/consoles/pad.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assertAllPlayable } from "../../../core/formats/joined-script.ts";
import { otherGameAdvice } from "../../../core/formats/script.ts";
import type { Plan } from "../../../core/games/index.ts";
import { type VariableValues, variableName } from "../../../core/plan/given-values.ts";
import type { PlaceRange } from "../../../core/plan/labels.ts";
import { MAX_COMBINATIONS, parseSweep, type Sweep } from "../../../core/plan/sweep.ts";
import {
  type Attempt,
  attemptCsv,
  attemptJson,
  attemptName,
  attemptText,
} from "../../../core/results/series/attempt.ts";
import type { SeriesTable } from "../../../core/results/series/table.ts";
import { sentence } from "../../../core/wording.ts";
import type { RunOptions } from "../../client/run-plan.ts";
import { heldText, runConfirmedSeries } from "../../client/series/confirmed.ts";
import { runSeries } from "../../client/series/run-series.ts";
import { DEFAULT_GAP_FRAMES, type SeriesOptions } from "../../client/series/variants.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { appendOutputFile, writeOutputFile } from "../../node/files.ts";
import { saveTrace } from "../../node/traces.ts";
import { withFlagAdvice } from "./advice.ts";
import { type ConfirmCommandOptions, confirming } from "./answers.ts";
import type { BoardContext } from "./boards.ts";
import { addGroup, Group, option } from "./help.ts";
import type { LoadedScripts } from "./joined-scripts.ts";
import { orForever, parseIdleFrames, parseRange } from "./options.ts";
import { hasStdout, notice, print, printChunks } from "./output.ts";
import { checkOutputs, resultPrinter, STDOUT, writeReports } from "./reports.ts";
import { nextLine } from "./terminal.ts";
import type { VerdictOptions } from "./verdicts.ts";

export interface SeriesCommandOptions extends VerdictOptions, ConfirmCommandOptions {
  /** `true` stands for no count. */
  repeat?: number | true;
  sweep?: Sweep[];
  gap?: number;
  ask?: boolean;
  byRumble?: PlaceRange | true;
  trace?: string;
}

function addSweep(text: string, earlier: Sweep[] = []): Sweep[] {
  try {
    return [...earlier, parseSweep(text)];
  } catch (error) {
    throw error instanceof FramestickError ? new InvalidArgumentError(sentence(error.message)) : error;
  }
}

export function addSeriesOptions(command: Command): Command {
  return addGroup(
    command,
    Group.attempts,
    option(
      "--repeat [times]",
      "play the script, or the whole sweep, this many times; with no number, until Ctrl-C",
      orForever(1e9),
    ),
    option(
      "--sweep <name=values>",
      `play one attempt for each value of a variable: delay=10:20, 10:20:2 with a step, or 1,5,9. Several sweeps play every combination, up to ${MAX_COMBINATIONS}`,
      addSweep,
    ),
    option("--gap <frames>", `neutral frames between attempts (default: ${DEFAULT_GAP_FRAMES})`, parseIdleFrames),
    option(
      "--ask",
      "ask after each attempt whether it worked. The board waits up to an hour, and the gap counts from your answer",
    ),
    option(
      "--by-rumble [frames]",
      "with the pro pad, count an attempt as working if the game rumbles: at all, or in these frames, such as land-land+10. Rumble may be 6 frames late, and faint rumble does not count",
      parseRange,
    ).conflicts("ask"),
  );
}

/** Throws if the options contradict each other. */
export function isSeries({ repeat, sweep, gap, ask, byRumble, set = {} }: SeriesCommandOptions): boolean {
  const fixed = Object.keys(set).map(variableName);
  const both = sweep?.find(({ name }) => fixed.includes(name));
  if (both) throw new FramestickError(`--set and --sweep both give ${both.name} its value. Leave one out.`);
  const hasAttempts = (repeat ?? sweep ?? ask ?? byRumble) !== undefined;
  if (gap !== undefined && !hasAttempts)
    throw new FramestickError("--gap is the pause between attempts. Add --repeat or --sweep.");
  return hasAttempts;
}

const ANSWERS: Record<string, boolean | undefined> = {
  y: true,
  yes: true,
  n: false,
  no: false,
  s: undefined,
  skip: undefined,
};

/** With nobody left to answer, the series stops, rather than play on unwatched. */
function asker({ rig, clearProgress }: BoardContext, stop: () => void): SeriesOptions["ask"] {
  return async (attempt, over) => {
    // Virtual time would use up the wait's limit in a moment.
    const speedUp = rig?.simulation.keepToWallClock();
    try {
      for (;;) {
        clearProgress();
        process.stderr.write(`${attemptName(attempt)}: did it work? (yes, no, skip or quit) `);
        const line = (await nextLine(over))?.toLowerCase();
        if (!process.stdin.isTTY || line === undefined) notice(line ?? "");
        if (line !== undefined && Object.hasOwn(ANSWERS, line)) return ANSWERS[line];
        if (over.aborted) return undefined;
        if (line === undefined) notice("The input has ended, so no answer can come. Stopping.");
        if (line === undefined || line === "q" || line === "quit") return void stop();
      }
    } finally {
      speedUp?.();
    }
  };
}

/** `run.trace` becomes `run-3.trace`. */
function numbered(file: string, number: number | string): string {
  const ending = extname(file);
  return `${file.slice(0, file.length - ending.length)}-${number}${ending}`;
}

/** Writes each attempt out at once, so that however the series ends, nothing is lost and nothing piles up. */
class SeriesWriter {
  constructor(
    private readonly loaded: LoadedScripts,
    private readonly options: SeriesCommandOptions,
  ) {}

  async add(attempt: Attempt, isWorst: boolean): Promise<void> {
    const { options } = this;
    const { json, csv, trace, report } = options;
    const { inputs, script } = this.loaded;
    const row = (): string => withFlagAdvice(attemptCsv(attempt));
    const isFirst = attempt.number === 1;
    (json ? notice : resultPrinter(options))(attemptText(attempt));
    if (this.printsJson) {
      const opening = isFirst ? `{"attempts":[` : ",";
      await printChunks([withFlagAdvice(opening + JSON.stringify(attemptJson(attempt, script.file)))]);
    }
    if (csv === STDOUT) await printChunks([row()]);
    else if (csv !== undefined) await (isFirst ? writeOutputFile(csv, row(), inputs) : appendOutputFile(csv, row()));
    if (trace !== undefined) {
      await checkOutputs({ trace: numbered(trace, attempt.number) }, inputs);
      await saveTrace(numbered(trace, attempt.number), attempt.result.trace, inputs);
    }
    if (isWorst) await writeReports(attempt.result, { report }, inputs, `${script.file}, ${attemptName(attempt)}`);
  }

  finish(table: SeriesTable): void {
    const { options } = this;
    const { script } = this.loaded;
    const { count, worst } = table;
    const rest = JSON.stringify({ file: script.file, ...table.json() }).slice(1);
    if (this.printsJson) print(`${count === 0 ? `{"attempts":[` : ""}],${rest}`);
    else resultPrinter(options)(`\n${table.text(script.file)}`);
    process.exitCode = exitCodeOf(table);
    const advice = worst && otherGameAdvice(worst.result, script);
    if (advice) notice(`The console got every frame. ${advice}`);
  }

  tellOfFiles({ count, worst }: SeriesTable): void {
    const { csv, trace, report } = this.options;
    if (!worst) return;
    if (csv !== undefined && csv !== STDOUT) notice(`Wrote ${csv}.`);
    if (trace !== undefined) notice(`Wrote ${numbered(trace, 1)}${count > 1 ? ` to ${numbered(trace, count)}` : ""}.`);
    if (report !== undefined) notice(`${report} shows attempt ${worst.number}, the first with the worst verdict.`);
  }

  private get printsJson(): boolean {
    return this.options.json === true && this.options.csv !== STDOUT;
  }
}

export async function playSeries(
  loaded: LoadedScripts,
  context: BoardContext,
  run: RunOptions & { pad: Pad },
  options: SeriesCommandOptions,
): Promise<void> {
  const { repeat, sweep: sweeps, gap: gapFrames, byRumble, trace } = options;
  if (trace !== undefined) await checkOutputs({ trace: numbered(trace, 1) }, loaded.inputs);
  const { file, plan } = loaded.script;
  if (plan.movie)
    notice(`${file}: the movie was recorded from power-on, and each attempt joins a game that is under way.`);
  const planWith = async (values: VariableValues): Promise<Plan> => {
    const script = await loaded.withValues(values);
    assertAllPlayable(script, run.pad);
    return script.plan;
  };
  const writer = new SeriesWriter(loaded, options);
  const stopper = new AbortController();
  let failure: unknown;
  const series: SeriesOptions = {
    ...{ ...run, sweeps, gapFrames, byRumble },
    keepFrames: (trace ?? options.report) !== undefined,
    repeat: repeat === true ? Infinity : repeat,
    signal: AbortSignal.any([context.signal, stopper.signal]),
    ask: options.ask ? asker(context, () => stopper.abort()) : undefined,
    onAttempt: async (attempt, { worst }) => {
      context.clearProgress();
      // A full disk stops the series, and its table is still printed.
      await writer.add(attempt, worst === attempt).catch((error) => {
        failure ??= error;
        stopper.abort();
      });
      // Nobody would see it go on, or end it.
      if (!hasStdout() && series.repeat === Infinity) stopper.abort();
    },
  };
  const probing = confirming(context, run.pad, options);
  const onHeld = (attempt: Attempt): void => {
    context.clearProgress();
    notice(heldText(attempt));
  };
  const table = await (probing
    ? runConfirmedSeries(planWith, context.board, series, { ...probing, onHeld })
    : runSeries(planWith, context.board, series));
  context.clearProgress();
  writer.finish(table);
  if (failure) throw failure;
  writer.tellOfFiles(table);
}
