import { existsSync } from "node:fs";
import type { Command } from "commander";
import { runStoredPlan } from "../../client/stored-plans.ts";
import { addGroup, addHelp, Group, option } from "../shared/help.ts";
import { notice } from "../shared/output.ts";
import { addReportOptions, addTraceOption, checkOutputs, writeReports } from "../shared/reports.ts";
import { addStorageOptions, type StoredOptions, VIRTUAL_PICO_HELP, withStoredBoard } from "../shared/stored-board.ts";
import { withTraceOutput } from "../shared/trace-output.ts";
import { printResult } from "../shared/verdicts.ts";

const HELP = `
It plays a plan that \`upload\` stored, and gives its verdict as \`run\` does. To play a file, use \`run\`.

${VIRTUAL_PICO_HELP}

Examples:
  framestick play
  framestick play spin-jump --port /dev/ttyUSB0`;

async function play(name: string | undefined, options: StoredOptions & { vsync?: boolean }): Promise<void> {
  if (name !== undefined && existsSync(name))
    notice(`\`play\` takes the name of a stored plan. To play the file, use \`framestick run ${name}\`.`);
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
  addReportOptions(addTraceOption(addStorageOptions(addHelp(command, HELP))));
  addGroup(command, Group.board, option("--no-vsync", "ignore VSYNC, and lock to the console's USB clock"))
    .argument("[name]", "the stored plan, as `list` names it (default: the newest)")
    .action(play);
}
