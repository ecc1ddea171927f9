import type { Command } from "commander";
import { readSavedRun } from "../../client/stored-plans.ts";
import { ExitCode } from "../../exit-codes.ts";
import { saveTrace } from "../../node/traces.ts";
import { notice } from "../shared/output.ts";
import { addReportOptions, addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";
import { printResult } from "../shared/verdicts.ts";

async function lastRun(options: StoredOptions): Promise<void> {
  await checkOutputs(options, []);
  const { name, trace, result } = await withStoredBoard(options, ({ board, onProgress }) =>
    readSavedRun(board, { onProgress }),
  );
  if (result) await printResult(result, name, options);
  else {
    notice(
      `${name} has been removed or replaced since it was played. Save the trace with --trace, and use \`compare\`.`,
    );
    process.exitCode = ExitCode.unverified;
  }
  if (options.trace !== undefined) await saveTrace(options.trace, trace);
  if (result) await writeReports(result, options, [], name);
}

export function define(command: Command): void {
  addReportOptions(addTraceOption(addStorageOptions(command))).action(lastRun);
}
