import { type Command, Option } from "commander";
import type { BoardName } from "../../../core/verify/trace.ts";
import { FLASH_TARGETS, flashBoard } from "../../node/flash/flash.ts";
import type { FlashOutcome, FlashTarget } from "../../node/flash/target.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";
import { progressDisplay } from "../shared/terminal.ts";

const HELP = `
Stored plans are kept. An ESP32 or Espruino Pico needs Espruino 2v29 or later. A Pico 2 is refused. A Raspberry Pi Pico,
Pico W or RP2040-Zero needs a release build of Espruino, made from source as told in
https://github.com/espruino/Espruino/blob/master/README_Building.md

To reach a Pico that is already flashed, hold GP15 to ground while you plug it in.

Examples:
  framestick flash --port /dev/ttyACM0
  framestick flash --board esp32`;

const OUTCOMES: Record<FlashOutcome, string> = {
  installed: "Installed the firmware",
  updated: "Updated the firmware, and kept what the board has stored",
  unchanged: "The firmware is up to date",
};

interface FlashCommandOptions {
  port?: string;
  board?: BoardName;
  force?: boolean;
  json?: boolean;
}

async function flash({ port, board: virtual = "pico", force, json }: FlashCommandOptions): Promise<void> {
  for (const { board, requirement } of FLASH_TARGETS) if (port !== undefined || board === virtual) notice(requirement);
  const connection =
    port === undefined
      ? (await import("../../virtual/rig.ts")).blankBoard(virtual)
      : await (await import("../../node/serial-port.ts")).portConnection(port);
  const { show, clear } = progressDisplay();
  const flashed = await flashBoard(connection, { force, onProgress: show }).finally(clear);
  const { title, afterwards } = FLASH_TARGETS.find(({ board }) => board === flashed.board) as FlashTarget;
  const crc = flashed.crc.toString(16).padStart(8, "0");
  if (json) print(JSON.stringify({ ...flashed, evidence: connection.evidence }));
  else {
    print(`${port === undefined ? `Virtual ${title}` : `${title} on ${port}`}, Espruino ${flashed.espruino}`);
    print(`${OUTCOMES[flashed.outcome]}: ${flashed.bytes} bytes, verified by CRC ${crc}.`);
  }
  if (flashed.limit) notice(flashed.limit);
  notice(
    port === undefined ? "No real board was changed. Add --port DEVICE; `framestick ports` lists them." : afterwards,
  );
}

export function define(command: Command): void {
  addJsonOption(addHelp(command, HELP))
    .option("--port <device>", "the board's own USB port, not a serial adapter's (default: a blank virtual board)")
    .addOption(
      new Option("--board <name>", "with no --port, which board to simulate (default: pico)")
        .choices(FLASH_TARGETS.map(({ board }) => board))
        .conflicts("port"),
    )
    .option("--force", "erase what is in the way: other files on the board, or plans that a newer Framestick stored")
    .action(flash);
}
