import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import { storageOf } from "../../client/stored-plans.ts";
import { print } from "../shared/output.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";

async function remove(name: string | undefined, options: StoredOptions & { lastRun?: boolean }): Promise<void> {
  if ((name === undefined) === !options.lastRun) throw new FramestickError("give either a plan's name or --last-run");
  await withStoredBoard(options, ({ board }) =>
    name === undefined ? storageOf(board).removeSavedTrace() : storageOf(board).remove(name),
  );
  const removed = name ?? "the last run's trace";
  print(options.json ? JSON.stringify({ removed }) : `Removed ${removed}.`);
}

export function define(command: Command): void {
  addStorageOptions(command)
    .argument("[name]", "the plan")
    .option("--last-run", "remove the saved trace instead")
    .action(remove);
}
