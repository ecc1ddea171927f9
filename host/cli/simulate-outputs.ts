// `simulate` with `--report`, `--csv` or `--watch`. Plain `simulate` loads none of this.
import { FramestickError } from "../../core/errors.ts";
import type { Plan } from "../../core/plan/plan.ts";
import { ExitCode } from "../exit-codes.ts";
import { sceneFileOf } from "../node/scenes.ts";
import type { FileResult, GameHandlers, GameOptions } from "./each-script.ts";
import { notice, writeStdout } from "./output.ts";
import { checkOutputs, resultPrinter, writeReports } from "./report-files.ts";
import { FileWatcher } from "./watcher.ts";

export interface SimulateOptions extends GameOptions {
  watch?: boolean;
}

const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** Handlers that write the outputs too. `onScene` hears of a scene before it is read. */
function writing(handlers: GameHandlers, options: GameOptions, onScene?: (file: string) => void): GameHandlers {
  async function handle(file: string, plan: Plan, simulate: () => Promise<FileResult>): Promise<FileResult> {
    const scene = plan.game === "sm64" ? sceneFileOf(file, plan, options.scene) : options.scene;
    const inputs = scene === undefined ? [file] : [file, scene];
    if (scene !== undefined) onScene?.(scene);
    await checkOutputs(options, inputs);
    const result = await simulate();
    if (result.prediction) await writeReports(result.prediction, options, inputs);
    return result;
  }
  return {
    odyssey: (file, plan) => handle(file, plan, () => handlers.odyssey(file, plan, options)),
    sm64: (file, plan) => handle(file, plan, () => handlers.sm64(file, plan, options)),
  };
}

/** Simulates every file once, and returns the exit code. */
type Pass = (onScene?: (file: string) => void) => Promise<number>;

async function watch(files: string[], options: GameOptions, pass: Pass): Promise<void> {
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
export async function simulateWithOutputs(
  files: string[],
  options: SimulateOptions,
  handlers: GameHandlers,
): Promise<number> {
  if (files.length > 1 && (options.report ?? options.csv) !== undefined)
    throw new FramestickError(`--report and --csv tell of one script, and ${files.length} were given`);
  await checkOutputs(options, files);
  // A static import would split that module in two in the bundle, and slow the start of plain `simulate`.
  const { printEach } = await import("./each-script.ts");
  const pass: Pass = (onScene) =>
    printEach(files, options, writing(handlers, options, onScene), resultPrinter(options));
  if (!options.watch) return pass();
  await watch(files, options, pass);
  return ExitCode.match;
}
