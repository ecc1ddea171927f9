import type { Command } from "commander";
import { loopText } from "../../../core/results/waits.ts";
import { table } from "../../../core/wording.ts";
import { ownFrames, playingTime, storageOf } from "../../client/stored-plans.ts";
import { addHelp } from "../shared/help.ts";
import { print } from "../shared/output.ts";
import { addStorageOptions, type StoredOptions, VIRTUAL_PICO_HELP, withStoredBoard } from "../shared/stored-board.ts";

const HELP = `
It also shows the free room, and which plan the board's button plays: the newest.

${VIRTUAL_PICO_HELP}

Examples:
  framestick list --port /dev/ttyUSB0`;

async function list(options: StoredOptions): Promise<void> {
  const stored = await withStoredBoard(options, ({ board }) => storageOf(board).list());
  const rows = stored.plans.map((plan, index) => {
    const { name, pad, bytes, loop } = plan;
    const frames = ownFrames(plan);
    const button = `(the button plays this one${loop ? ` ${loopText(loop)}` : ""})`;
    return [
      name,
      pad,
      `${frames}`,
      playingTime(frames, pad),
      `${bytes}`,
      index === stored.plans.length - 1 ? button : "",
    ];
  });
  const plans = rows.length > 0 ? table([["name", "pad", "frames", "time", "bytes"], ...rows]) : "No plans are stored.";
  const trace = stored.traceBytes ? ` The last run's trace takes ${Math.ceil(stored.traceBytes / 1024)} KB.` : "";
  print(options.json ? JSON.stringify(stored) : `${plans}\n${Math.floor(stored.freeBytes / 1024)} KB free.${trace}`);
}

export function define(command: Command): void {
  addStorageOptions(addHelp(command, HELP)).action(list);
}
