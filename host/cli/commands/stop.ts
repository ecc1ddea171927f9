import type { Command } from "commander";
import { addHelp } from "../shared/help.ts";
import { print } from "../shared/output.ts";
import { addStorageOptions, type StoredOptions, withStoredBoard } from "../shared/stored-board.ts";

const HELP = `
A stored plan goes on playing when its computer is unplugged. This ends it.

Examples:
  framestick stop --port /dev/ttyUSB0`;

async function stop(options: StoredOptions): Promise<void> {
  const wasPlaying = await withStoredBoard(options, async ({ board }) => {
    const { playing } = await board.status();
    await board.stop();
    return playing;
  });
  print(options.json ? JSON.stringify({ wasPlaying }) : wasPlaying ? "Stopped." : "Nothing was playing.");
}

export function define(command: Command): void {
  addStorageOptions(addHelp(command, HELP)).action(stop);
}
