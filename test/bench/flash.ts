// How long `flash` takes, on the board's own clock.

import { BASE_BAUD } from "../../core/link/messages.ts";
import { flashBoard } from "../../host/node/flash/flash.ts";
import { blankBoard } from "../../host/virtual/rig.ts";
import { realBoard } from "../real-espruino/boards.ts";
import { onFreeCore } from "./measure.ts";
import { HAS_REAL_ESPRUINO } from "./picos.ts";
import { duration, figure, printTable } from "./table.ts";

export async function timeFlash(board, isReal) {
  const connection = isReal ? realBoard().connection : blankBoard(board);
  const startMs = connection.clock.nowMs();
  const { bytes } = await flashBoard(connection);
  return { bytes, ms: connection.clock.nowMs() - startMs };
}

export async function flash() {
  const row = async (Board, isReal) => {
    const { bytes, ms } = await onFreeCore(import.meta.url, timeFlash, Board, isReal);
    return {
      Board,
      How: isReal ? "real Espruino" : "virtual board",
      Bytes: figure(bytes),
      "Written and verified in": duration(ms),
      "Baseline: only sending them at 115,200 baud": duration((10_000 * bytes) / BASE_BAUD),
    };
  };
  const virtual = ["pico", "esp32", "espruino-pico"].map((board) => row(board, false));
  printTable(
    "`flash` of a blank board.",
    await Promise.all([...(HAS_REAL_ESPRUINO ? [row("pico", true)] : []), ...virtual]),
  );
}
