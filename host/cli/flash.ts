import type { BoardName } from "../../core/verify/trace.ts";
import { FLASH_TARGETS, flashBoard } from "../node/flash/flash.ts";
import type { FlashOutcome, FlashTarget } from "../node/flash/target.ts";
import { notice, print } from "./output.ts";
import { progressDisplay } from "./progress.ts";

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

export async function flash({ port, board: virtual = "pico", force, json }: FlashCommandOptions): Promise<void> {
  for (const { board, requirement } of FLASH_TARGETS) if (port !== undefined || board === virtual) notice(requirement);
  const connection =
    port === undefined
      ? (await import("../virtual/rig.ts")).blankBoard(virtual)
      : await (await import("../node/serial-port.ts")).portConnection(port);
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
