import { relative } from "node:path";
import type { Command } from "commander";
import { consoleOf, padNamed } from "../../../core/consoles/index.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assertAllPlayable } from "../../../core/formats/joined-script.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../core/verify/trace.ts";
import { runConfirmed } from "../../client/calibration/confirm.ts";
import { choosePad, type RunOptions, type RunResult, runPlan } from "../../client/run-plan.ts";
import { packageFile } from "../../node/files.ts";
import { addConfirmOptions, confirming } from "../shared/answers.ts";
import { addBoardOptions, type BoardContext, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addGroup, addHelp, Group, option } from "../shared/help.ts";
import { addLeadInOption, addPartOptions, type JoinOptions, loadScripts } from "../shared/joined-scripts.ts";
import { numberIn } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import { addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addSeriesOptions, isSeries, playSeries, type SeriesCommandOptions } from "../shared/series.ts";
import { withTraceOutput } from "../shared/trace-output.ts";
import { addVerdictOptions, printResult } from "../shared/verdicts.ts";

const HELP = `
It predicts the script, plays it, and compares the prediction with the board's record of what the console collected.
With no --port it plays on a virtual board and console. The verdict is one of three:

match (exit code 0): every frame arrived, in order, and in time for the game to read it once.

mismatch (1): something went wrong. It names the first frame, and the effect on Mario.

unverified (3): nothing wrong was seen, but there is no proof. It says why, and what to do.

Repeated attempts exit by the worst one. Then --csv has a row for each attempt, --trace saves a numbered file for each,
and --report shows the worst.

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
  if (port !== undefined)
    throw new FramestickError(`name the script to play on ${port}, as in \`framestick run SCRIPT --port ${port}\``);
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
  addPartOptions(addTraceOption(addVerdictOptions(addBoardOptions(addHelp(command, HELP)))));
  addSeriesOptions(addLeadInOption(addConfirmOptions(command)));
  const delay = option(
    "--delay <ms>",
    "how long after VSYNC, or the USB clock's tick, each frame goes out (default: as calibrated, or else 10)",
    numberIn(MIN_DELAY_US / 1000, MAX_DELAY_US / 1000),
  );
  addGroup(command, Group.board, delay)
    .argument(
      "[scripts...]",
      "scripts or movies in any format, played one after another (default, with no --port: an example spin)",
    )
    .action(run);
}
