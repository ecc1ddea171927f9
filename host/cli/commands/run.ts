import { relative } from "node:path";
import type { Command } from "commander";
import { consoleOf, padNamed } from "../../../core/consoles/index.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assertAllPlayable } from "../../../core/formats/joined-script.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../core/verify/trace.ts";
import { runConfirmed } from "../../client/confirm.ts";
import { choosePad, type RunOptions, type RunResult, runPlan } from "../../client/run-plan.ts";
import { packageFile } from "../../node/files.ts";
import { addConfirmOptions, confirming } from "../shared/answers.ts";
import { addBoardOptions, type BoardContext, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addLeadInOption, addPartOptions, type JoinOptions, loadScripts } from "../shared/joined-scripts.ts";
import { numberIn } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import { addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addSeriesOptions, isSeries, playSeries, type SeriesCommandOptions } from "../shared/series.ts";
import { withTraceOutput } from "../shared/trace-output.ts";
import { addVerdictOptions, printResult } from "../shared/verdicts.ts";

const HELP = `
Exits with 0 for a match, 1 for a mismatch, and 3 when what the game read is unverified.
A series exits by its worst attempt. Its --csv has a row for each attempt, its --trace saves a numbered file for each,
and its --report shows the worst.

Examples:
  framestick run examples/spin-jump.plan --report spin.html
  framestick run examples/attempts/to-mark.plan examples/attempts/bounce.plan --sweep delay=30:45 --ask
  framestick run examples/spin-jump.plan --no-vsync --pad pro --confirm
  framestick run script0.txt --port /dev/ttyUSB0 --shake-keys buttons --trace script0.trace`;

interface RunCommandOptions extends SeriesCommandOptions, BoardOptions, JoinOptions {
  leadIn?: number;
  /** In milliseconds. */
  delay?: number;
}

/** A real console gets only what the user names. */
function bundledExample({ port }: RunCommandOptions): string {
  if (port !== undefined) throw new FramestickError(`name the script to play on ${port}`);
  notice("No script was named, so this plays a bundled example.");
  return relative(".", packageFile("examples", "spin-jump.plan"));
}

async function run(files: string[], options: RunCommandOptions): Promise<void> {
  const loaded = await loadScripts(files.length > 0 ? files : [bundledExample(options)], options);
  const { script, setting, inputs } = loaded;
  const { plan, file } = script;
  const hasAttempts = isSeries(options);
  await checkOutputs(options, inputs);
  const { pads } = consoleOf(plan);
  const wanted = options.pad ? padNamed(options.pad) : pads.length === 1 ? pads[0] : undefined;
  const runOptions = ({ board, signal, onProgress, onWait }: BoardContext): RunOptions & { pad: Pad } => {
    const pad = choosePad(board, plan.console, wanted);
    const delayUs = options.delay && Math.round(1000 * options.delay);
    const { vsync, leadIn: leadInFrames } = options;
    return { ...setting, pad, vsync, leadInFrames, delayUs, signal, onProgress, onWait };
  };
  if (hasAttempts)
    return withBoard(options, wanted, (context) => playSeries(loaded, context, runOptions(context), options));

  const play = (keeping: RunOptions): Promise<RunResult> =>
    withBoard(options, wanted, (context) => {
      const given = runOptions(context);
      assertAllPlayable(script, given.pad);
      const probing = confirming(context, given.pad, options);
      if (probing) return runConfirmed(plan, context.board, { ...given, ...keeping, ...probing });
      return runPlan(plan, context.board, { ...given, ...keeping });
    });
  await withTraceOutput(options, inputs, play, async (result) => {
    await printResult(result, file, options, script);
    return writeReports(result, options, inputs, file);
  });
}

export function define(command: Command): void {
  addSeriesOptions(addConfirmOptions(addLeadInOption(addPartOptions(command))));
  addTraceOption(addVerdictOptions(addBoardOptions(command)))
    .argument(
      "[scripts...]",
      "scripts or movies in any format, which play as one (default, on the virtual board: the bundled spin example)",
    )
    .option(
      "--delay <ms>",
      "from VSYNC, or the USB clock's beat, to each frame (default: the calibrated delay, or else 10)",
      numberIn(MIN_DELAY_US / 1000, MAX_DELAY_US / 1000),
    )
    .addHelpText("after", HELP)
    .action(run);
}
