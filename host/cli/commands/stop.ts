import type { Command } from "commander";
import { print } from "../shared/output.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";

async function stop(options: StoredOptions): Promise<void> {
  const wasPlaying = await withStoredBoard(options, async ({ board }) => {
    const { playing } = await board.status();
    await board.stop();
    return playing;
  });
  print(options.json ? JSON.stringify({ wasPlaying }) : wasPlaying ? "Stopped." : "Nothing was playing.");
}

export function define(command: Command): void {
  addStorageOptions(command).action(stop);
}
