import type { Command } from "commander";
import { runStoredPlan } from "../../client/stored-plans.ts";
import { addReportOptions, addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";
import { withTraceOutput } from "../shared/trace-output.ts";
import { printResult } from "../shared/verdicts.ts";

async function play(name: string | undefined, options: StoredOptions & { vsync?: boolean }): Promise<void> {
  await checkOutputs(options, []);
  await withTraceOutput(
    options,
    [],
    (keeping) =>
      withStoredBoard(options, ({ board, signal, onProgress, onWait }) =>
        runStoredPlan(board, name, { ...keeping, vsync: options.vsync, signal, onProgress, onWait }),
      ),
    async (result) => {
      await printResult(result, result.name, options);
      return writeReports(result, options, [], result.name);
    },
  );
}

export function define(command: Command): void {
  addReportOptions(addTraceOption(addStorageOptions(command)))
    .argument("[name]", "the plan (default: the newest)")
    .option("--no-vsync", "ignore VSYNC, so that the board follows the console's USB clock")
    .action(play);
}
