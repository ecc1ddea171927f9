import type { BoardName } from "../../core/verify/trace.ts";
import type { Connection } from "../board/connection.ts";
import { FLASH_TARGETS, flashBoard } from "../board/flash/flash.ts";
import type { FlashOutcome, FlashTarget } from "../board/flash/target.ts";
import { notice, print } from "./output.ts";

const OUTCOMES: Record<FlashOutcome, string> = {
  installed: "Installed the firmware",
  updated: "Updated the firmware, and kept what the board has stored",
  unchanged: "The firmware is up to date",
};

function showProgress(doneBytes: number, totalBytes: number): void {
  const erase = "\r\x1b[K";
  process.stderr.write(
    doneBytes < totalBytes ? `${erase}Writing ${Math.round((100 * doneBytes) / totalBytes)}%` : erase,
  );
}

interface FlashCommandOptions {
  port?: string;
  board?: BoardName;
  force?: boolean;
  json?: boolean;
}

async function blankBoard(board: BoardName): Promise<Connection> {
  if (board === "pico") return (await import("../virtual/pico/blank-pico.ts")).connectToBlankPico();
  return (await import("../virtual/rig.ts")).createRig({ board, paced: { blank: true } }).connection;
}

export async function flash({ port, board: virtual = "pico", force, json }: FlashCommandOptions): Promise<void> {
  for (const { board, requirement } of FLASH_TARGETS) if (port !== undefined || board === virtual) notice(requirement);
  const connection =
    port === undefined ? await blankBoard(virtual) : await (await import("../board/open.ts")).portConnection(port);
  const flashed = await flashBoard(connection, { force, onProgress: process.stderr.isTTY ? showProgress : undefined });
  const { title, afterwards } = FLASH_TARGETS.find(({ board }) => board === flashed.board) as FlashTarget;
  const crc = flashed.crc.toString(16).padStart(8, "0");
  if (json) print(JSON.stringify({ ...flashed, evidence: connection.evidence }));
  else {
    print(`${port === undefined ? `Virtual ${title}` : `${title} on ${port}`}, Espruino ${flashed.espruino}`);
    print(`${OUTCOMES[flashed.outcome]}: ${flashed.bytes} bytes, verified by CRC ${crc}.`);
  }
  notice(
    port === undefined ? "No real board was changed. Add --port DEVICE; `framestick ports` lists them." : afterwards,
  );
}
