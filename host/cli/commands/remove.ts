import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import { storageOf } from "../../client/stored-plans.ts";
import { addHelp } from "../shared/help.ts";
import { print } from "../shared/output.ts";
import { addStorageOptions, type StoredOptions, VIRTUAL_PICO_HELP, withStoredBoard } from "../shared/stored-board.ts";

const HELP = `
${VIRTUAL_PICO_HELP}

Examples:
  framestick remove spin-jump --port /dev/ttyUSB0
  framestick remove --last-run --port /dev/ttyUSB0`;

async function remove(name: string | undefined, options: StoredOptions & { lastRun?: boolean }): Promise<void> {
  if ((name === undefined) === !options.lastRun)
    throw new FramestickError("give either a plan's name or --last-run; `framestick list` shows the names");
  await withStoredBoard(options, ({ board }) =>
    name === undefined ? storageOf(board).removeSavedTrace() : storageOf(board).remove(name),
  );
  const removed = name ?? "the last run's trace";
  print(options.json ? JSON.stringify({ removed }) : `Removed ${removed}.`);
}

export function define(command: Command): void {
  addStorageOptions(addHelp(command, HELP))
    .argument("[name]", "the stored plan, as `list` names it")
    .option("--last-run", "remove the trace of the button's last run instead")
    .action(remove);
}
