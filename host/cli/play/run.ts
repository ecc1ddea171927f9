import { padNamed } from "../../../core/pads/index.ts";
import { assertPlayable } from "../../formats/playable.ts";
import { choosePad, runPlan } from "../../run/run-plan.ts";
import { saveTrace } from "../../run/trace-file.ts";
import type { BoardOptions } from "../board-options.ts";
import { checkOutputs, writeReports } from "../report-files.ts";
import { withBoard } from "../with-board.ts";
import { printResult } from "./result.ts";
import { checkFitTo, readSubject, type VerdictOptions } from "./subject.ts";

export interface RunCommandOptions extends VerdictOptions, BoardOptions {
  trace?: string;
  /** In milliseconds. */
  delay?: number;
}

export async function runCommand(file: string, options: RunCommandOptions): Promise<void> {
  const { script, profile, scene, inputs } = await readSubject(file, options);
  const { plan } = script;
  checkFitTo("play", script);
  await checkOutputs(options, inputs);
  const padName = options.pad ?? (plan.game === "sm64" ? "n64" : undefined);
  const wanted = padName && padNamed(padName);

  const result = await withBoard(options, wanted, ({ board, signal, onProgress }) => {
    const pad = choosePad(board, plan.game, wanted);
    assertPlayable(script, pad);
    const delayUs = options.delay && Math.round(1000 * options.delay);
    return runPlan(plan, board, { pad, profile, scene, vsync: options.vsync, delayUs, signal, onProgress });
  });
  printResult(result, file, options);
  if (options.trace !== undefined) await saveTrace(options.trace, result.trace, inputs);
  await writeReports(result, options, inputs);
}
