import type { Command } from "commander";
import { runStoredPlan } from "../../client/stored-plans.ts";
import { saveTrace } from "../../node/traces.ts";
import { addReportOptions, addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";
import { printResult } from "../shared/verdicts.ts";

async function play(name: string | undefined, options: StoredOptions & { vsync?: boolean }): Promise<void> {
  await checkOutputs(options, []);
  const result = await withStoredBoard(options, ({ board, signal, onProgress, onWait }) =>
    runStoredPlan(board, name, { vsync: options.vsync, signal, onProgress, onWait }),
  );
  printResult(result, result.name, options);
  if (options.trace !== undefined) await saveTrace(options.trace, result.trace);
  await writeReports(result, options, [], result.name);
}

export function define(command: Command): void {
  addReportOptions(addTraceOption(addStorageOptions(command)))
    .argument("[name]", "the plan (default: the newest)")
    .option("--no-vsync", "pace frames by the board's own clock")
    .action(play);
}
