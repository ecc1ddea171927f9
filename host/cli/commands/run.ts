import { relative } from "node:path";
import type { Command } from "commander";
import { consoleOf, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../core/verify/trace.ts";
import { choosePad, type RunOptions, type RunResult, runPlan } from "../../client/run-plan.ts";
import { packageFile } from "../../node/files.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import {
  addLeadInOption,
  addPartOptions,
  assertAllPlayable,
  type JoinOptions,
  loadScripts,
} from "../shared/joined-scripts.ts";
import { numberIn } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import { addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { withTraceOutput } from "../shared/trace-output.ts";
import { addVerdictOptions, printResult, type VerdictOptions } from "../shared/verdicts.ts";

const HELP = `
Exits with 0 for a match, 1 for a mismatch, and 3 when what the game read is unverified.

Examples:
  framestick run examples/spin-jump.plan --report spin.html
  framestick run script0.txt --port /dev/ttyUSB0 --shake-keys buttons --trace script0.trace`;

interface RunCommandOptions extends VerdictOptions, BoardOptions, JoinOptions {
  leadIn?: number;
  trace?: string;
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
  const { script, setting, inputs } = await loadScripts(files.length > 0 ? files : [bundledExample(options)], options);
  const { plan, file } = script;
  await checkOutputs(options, inputs);
  const { pads } = consoleOf(plan);
  const wanted = options.pad ? padNamed(options.pad) : pads.length === 1 ? pads[0] : undefined;

  const play = (keeping: RunOptions): Promise<RunResult> =>
    withBoard(options, wanted, ({ board, signal, onProgress, onWait }) => {
      const pad = choosePad(board, plan.console, wanted);
      assertAllPlayable(script, pad);
      const delayUs = options.delay && Math.round(1000 * options.delay);
      const { vsync, leadIn: leadInFrames } = options;
      return runPlan(plan, board, {
        ...setting,
        ...keeping,
        pad,
        vsync,
        leadInFrames,
        delayUs,
        signal,
        onProgress,
        onWait,
      });
    });
  await withTraceOutput(options, inputs, play, (result) => {
    printResult(result, file, options, script);
    return writeReports(result, options, inputs, file);
  });
}

export function define(command: Command): void {
  addLeadInOption(addPartOptions(addTraceOption(addVerdictOptions(addBoardOptions(command)))))
    .argument(
      "[scripts...]",
      "scripts or movies in any format, which play as one (default, on the virtual board: the bundled spin example)",
    )
    .option(
      "--delay <ms>",
      "from VSYNC to each frame (default: the calibrated delay, or else 10)",
      numberIn(MIN_DELAY_US / 1000, MAX_DELAY_US / 1000),
    )
    .addHelpText("after", HELP)
    .action(run);
}
