import type { Command } from "commander";
import { readSavedRun } from "../../client/stored-plans.ts";
import { ExitCode } from "../../exit-codes.ts";
import { saveTrace } from "../../node/traces.ts";
import { addHelp } from "../shared/help.ts";
import { notice } from "../shared/output.ts";
import { addReportOptions, addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addStorageOptions, type StoredOptions, VIRTUAL_PICO_HELP, withStoredBoard } from "../shared/stored-board.ts";
import { printResult } from "../shared/verdicts.ts";

const HELP = `
The board saves a trace of each run that its button starts. This reads the last one, and gives its verdict as \`run\` does.

${VIRTUAL_PICO_HELP}

Examples:
  framestick last-run --port /dev/ttyACM0 --report last.html`;

async function lastRun(options: StoredOptions): Promise<void> {
  await checkOutputs(options, []);
  const { name, trace, result } = await withStoredBoard(options, ({ board, onProgress }) =>
    readSavedRun(board, { onProgress }),
  );
  if (result) await printResult(result, name, options);
  else {
    notice(
      `${name} has been removed or replaced since it was played, so there is no verdict. Save the trace with --trace, and use \`compare\`.`,
    );
    process.exitCode = ExitCode.unverified;
  }
  if (options.trace !== undefined) await saveTrace(options.trace, trace);
  if (result) await writeReports(result, options, [], name);
}

export function define(command: Command): void {
  addReportOptions(addTraceOption(addStorageOptions(addHelp(command, HELP)))).action(lastRun);
}
