// `simulate` with `--report`, `--csv` or `--watch`. Plain `simulate` loads none of this.
import { FramestickError } from "../../core/errors.ts";
import { ExitCode } from "../exit-codes.ts";
import type { Hooks, QuestionOptions } from "./each-script.ts";
import { notice, writeStdout } from "./output.ts";
import { checkOutputs, resultPrinter, writeReports } from "./report-files.ts";
import { FileWatcher } from "./watcher.ts";

export interface SimulateOptions extends QuestionOptions {
  watch?: boolean;
}

const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** Simulates every file once, and returns the exit code. */
type Pass = (onFile?: (file: string) => void) => Promise<number>;

async function watch(files: string[], options: QuestionOptions, pass: Pass): Promise<void> {
  // Ctrl-C lets a file that is being written be finished. A second one does not wait.
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const hasOutputs = (options.report ?? options.csv) !== undefined;
  while (!stop.signal.aborted) {
    const watcher = new FileWatcher(files);
    if (process.stdout.isTTY && !options.json) writeStdout(CLEAR_SCREEN);
    const code = await pass((scene) => watcher.add(scene));
    if (code === ExitCode.error && hasOutputs) notice("The earlier output is left as it was.");
    notice(`\n${new Date().toTimeString().slice(0, 8)} Watching ${watcher.files.join(", ")}. Ctrl-C stops.\n`);
    await watcher.changed(stop.signal);
  }
}

/** Returns the exit code. */
export async function simulateWithOutputs(files: string[], options: SimulateOptions): Promise<number> {
  if (files.length > 1 && (options.report ?? options.csv) !== undefined)
    throw new FramestickError(`--report and --csv tell of one script, and ${files.length} were given`);
  await checkOutputs(options, files);
  // A static import would split that module in two in the bundle, and slow the start of plain `simulate`.
  const { printEach } = await import("./each-script.ts");
  const onPrediction: Hooks["onPrediction"] = async (prediction, inputs) => {
    await checkOutputs(options, inputs);
    await writeReports(prediction, options, inputs);
  };
  const pass: Pass = (onFile) =>
    printEach("simulate", files, options, { show: resultPrinter(options), onFile, onPrediction });
  if (!options.watch) return pass();
  await watch(files, options, pass);
  return ExitCode.match;
}
