import { relative } from "node:path";
import { consoleOf, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assertPlayable } from "../../../core/formats/playable.ts";
import { choosePad, runPlan } from "../../client/run-plan.ts";
import { packageFile } from "../../node/package-files.ts";
import { saveTrace } from "../../node/traces.ts";
import type { BoardOptions } from "../board-options.ts";
import { checkFitTo, loadScript } from "../load-script.ts";
import { notice } from "../output.ts";
import { checkOutputs, writeReports } from "../report-files.ts";
import { withBoard } from "../with-board.ts";
import type { VerdictOptions } from "./result.ts";
import { adviseOnGame, printResult } from "./result.ts";

export interface RunCommandOptions extends VerdictOptions, BoardOptions {
  trace?: string;
  /** In milliseconds. */
  delay?: number;
}

/** A real console gets only what the user names. */
function bundledExample({ port }: RunCommandOptions): string {
  if (port !== undefined) throw new FramestickError(`name the script to play on ${port}`);
  notice("No script was named, so this plays a bundled example.");
  return relative(".", packageFile("examples", "spin-rotate.plan"));
}

export async function runCommand(named: string | undefined, options: RunCommandOptions): Promise<void> {
  const file = named ?? bundledExample(options);
  const { script, setting, inputs } = await loadScript(file, options);
  const { plan } = script;
  checkFitTo("play", script);
  await checkOutputs(options, inputs);
  const { pads } = consoleOf(plan);
  const wanted = options.pad ? padNamed(options.pad) : pads.length === 1 ? pads[0] : undefined;

  const result = await withBoard(options, wanted, ({ board, signal, onProgress }) => {
    const pad = choosePad(board, plan.console, wanted);
    assertPlayable(script, pad);
    const delayUs = options.delay && Math.round(1000 * options.delay);
    return runPlan(plan, board, { ...setting, pad, vsync: options.vsync, delayUs, signal, onProgress });
  });
  printResult(result, file, options);
  adviseOnGame(result, script);
  if (options.trace !== undefined) await saveTrace(options.trace, result.trace, inputs);
  await writeReports(result, options, inputs);
}
