import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import { ExitCode } from "../../exit-codes.ts";
import { FileWatcher } from "../shared/file-watcher.ts";
import { addHelp } from "../shared/help.ts";
import { notice, writeStdout } from "../shared/output.ts";
import { addPredictionOptions, type Hooks, type PredictionOptions, printEach } from "../shared/predictions.ts";
import { addReportOptions, checkOutputs, resultPrinter, writeReports } from "../shared/reports.ts";

const HELP = `
It shows Mario's moves, speed and position, in Super Mario Odyssey or Super Mario 64, and checks the plan's \`expect\`
lines. Nothing is played.

Exits with 1 when an expectation fails, and with 3 when one cannot be judged or the simulation stops early.

Examples:
  framestick simulate examples/spin-rotate.plan
  framestick simulate script0.txt --profile 8-bit --json
  framestick simulate script0.txt --range 100-250 --start "run facing 90 speed 14" --shake-keys motion
  framestick simulate examples/near-miss.plan --watch --report near-miss.html`;

interface SimulateOptions extends PredictionOptions {
  watch?: boolean;
}

const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** Simulates every file once, and returns the exit code. */
type Pass = (onFile?: (file: string) => void) => Promise<number>;

async function watch(files: string[], options: PredictionOptions, pass: Pass): Promise<void> {
  // Ctrl-C lets a file that is being written be finished. A second one does not wait.
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const hasOutputs = (options.report ?? options.csv) !== undefined;
  while (!stop.signal.aborted) {
    const watcher = new FileWatcher(files);
    if (process.stdout.isTTY && !options.json) writeStdout(CLEAR_SCREEN);
    const code = await pass((file) => watcher.add(file));
    if (code === ExitCode.error && hasOutputs) notice("The earlier output is left as it was.");
    notice(`\n${new Date().toTimeString().slice(0, 8)} Watching ${watcher.files.join(", ")}. Ctrl-C stops.\n`);
    await watcher.changed(stop.signal);
  }
}

async function simulate(files: string[], options: SimulateOptions): Promise<void> {
  if (files.length > 1 && (options.report ?? options.csv) !== undefined)
    throw new FramestickError(`--report and --csv take one script, and ${files.length} were given`);
  await checkOutputs(options, files);
  const onPrediction: Hooks["onPrediction"] = async (prediction, inputs) => {
    await checkOutputs(options, inputs);
    await writeReports(prediction, options, inputs);
  };
  const pass: Pass = (onFile) =>
    printEach("simulate", files, options, { show: resultPrinter(options), onFile, onPrediction });
  if (options.watch) await watch(files, options, pass);
  else process.exitCode = await pass();
}

export function define(command: Command): void {
  addReportOptions(addPredictionOptions(addHelp(command, HELP)))
    .argument("<files...>", "scripts or movies in any format")
    .option(
      "--watch",
      "simulate again, and rewrite the report and CSV, whenever a script, a file that it includes or its scene is saved",
    )
    .action(simulate);
}
