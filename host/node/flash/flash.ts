import { crc32 } from "node:zlib";
import { ESCAPE_PIN } from "../../../core/boards/flash-layout.ts";
import { BoardError } from "../../../core/errors.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import { type Connection, sleep } from "../../client/boards/connection.ts";
import { failedRestart } from "../../client/boards/esp32/restart.ts";
import { Repl } from "../../client/boards/repl.ts";
import { Serial } from "../../client/boards/serial.ts";
import { readBundle } from "./bundles.ts";
import { esp32Target, espruinoPicoTarget } from "./paced.ts";
import { PICO_2, picoTarget } from "./pico.ts";
import type { FlashOptions, FlashOutcome, FlashTarget } from "./target.ts";

export const FLASH_TARGETS: readonly FlashTarget[] = [picoTarget, esp32Target, espruinoPicoTarget];

const CONSOLE_BAUD = 115200;
/** For the request to restart to leave before the port closes. */
const RESTART_MS = 200;

export interface Flashed {
  board: BoardName;
  espruino: string;
  outcome: FlashOutcome;
  bytes: number;
  crc: number;
  /** What this very board cannot do. */
  limit?: string;
}

/** Orders `2v29`, `2v29.277` (277 commits later) and `2v30`. NaN for anything else. */
function versionRank(version: string): number {
  const [, major, minor, build = "0"] = /^(\d+)v(\d+)(?:\.(\d+))?/.exec(version) ?? [];
  return (Number(major) * 1e3 + Number(minor)) * 1e6 + Number(build);
}

function targetFor(path: string, board: string, version: string): FlashTarget {
  if (board === PICO_2)
    throw new BoardError(
      `${path} is a Raspberry Pi Pico 2, and the firmware cannot run on its RP2350. ` +
        "Use a board with an RP2040: a Pico, Pico W or RP2040-Zero",
    );
  const target = FLASH_TARGETS.find(({ espruinoBoards }) => espruinoBoards.includes(board));
  const known = FLASH_TARGETS.map(({ title }) => title).join(", ");
  if (!target) throw new BoardError(`${path} is Espruino on a ${board}, and Framestick runs only on: ${known}`);
  if (target.oldestVersion && !(versionRank(version) >= versionRank(target.oldestVersion)))
    throw new BoardError(`the ${target.title} on ${path} has Espruino ${version}, which is too old`);
  return target;
}

/** Installs the firmware on the Espruino at `connection`, verifies it, and restarts the board into it. */
export async function flashBoard(connection: Connection, options: FlashOptions = {}): Promise<Flashed> {
  const serial = await Serial.open(connection, CONSOLE_BAUD);
  try {
    const repl = await Repl.attach(serial);
    if (!repl)
      throw (
        failedRestart(serial) ??
        new BoardError(
          `no Espruino answers on ${connection.path}. Use the board's own USB port, not a Pico's serial adapter; ` +
            `on a Pico that is already flashed, hold GP${ESCAPE_PIN} to ground while you plug it in`,
        )
      );
    const [board, espruino] = await repl.evaluate<string[]>("[process.env.BOARD,process.version]");
    const target = targetFor(connection.path, board, espruino);
    const firmware = options.firmware ?? readBundle(target.board);
    const limit = await target.findLimit?.(repl);
    const outcome = await target.install(repl, firmware, options);
    repl.send("E.reboot()");
    await sleep(connection.clock, RESTART_MS);
    return { board: target.board, espruino, outcome, bytes: firmware.length, crc: crc32(firmware), limit };
  } finally {
    // The restart takes the port away, and closing it may then fail.
    await serial.close().catch(() => undefined);
  }
}
