// From a change of the user's pad, as the host learns of it, to the game's read, by the virtual console's own record.

import { PADS } from "../../core/consoles/index.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { immLatencies, passThroughLatencies } from "../support/pass-through.ts";
import { onFreeCore } from "./measure.ts";
import { espruinoRig, HAS_REAL_ESPRUINO, HAS_REAL_SWICC, realSwiccRig } from "./picos.ts";
import { figure, mean, printTable } from "./table.ts";

/** Each seed is another console, with its own phases. Every row has the same consoles and the same changes. */
async function overConsoles(isReal, measure) {
  const latencies = [];
  for (let seed = 1; seed <= (isReal ? 2 : 8); seed++) latencies.push(...(await measure(seed, isReal ? 60 : 400)));
  return latencies;
}

export const framestickLatencies = (real, pad, vsync) =>
  overConsoles(real, async (seed, count) => {
    const rig = espruinoRig({ real, seed, collecting: true, calibrated: vsync, console: { vsync } });
    return passThroughLatencies(rig, await openBoard(rig.connection), count, { pad: PADS[pad] });
  });

export const swiccLatencies = (real) =>
  overConsoles(real, (seed, count) =>
    immLatencies(real ? realSwiccRig({ seed }) : createRig({ board: "swicc", seed }), count),
  );

export async function passThrough() {
  const row = async (What, How, task, ...args) => {
    const ms = await onFreeCore(import.meta.url, task, ...args);
    return { What, How, Changes: ms.length, "Mean, ms": figure(mean(ms)), "Most, ms": figure(Math.max(...ms)) };
  };
  const rows = [
    row("Framestick, hori, calibrated", "virtual board", framestickLatencies, false, "hori", true),
    row("Framestick, hori, no VSYNC or calibration", "virtual board", framestickLatencies, false, "hori", false),
    row("Framestick, pro, calibrated", "virtual board", framestickLatencies, false, "pro", true),
    row("SwiCC, by `IMM`", "model", swiccLatencies, false),
    ...(HAS_REAL_ESPRUINO
      ? [row("Framestick, hori, calibrated", "real Espruino", framestickLatencies, true, "hori", true)]
      : []),
    ...(HAS_REAL_SWICC ? [row("SwiCC, by `IMM`", "real SwiCC", swiccLatencies, true)] : []),
  ];
  printTable("From the pad to the game's read.", await Promise.all(rows));
}
