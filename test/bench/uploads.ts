import { PADS } from "../../core/consoles/index.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { statesOf } from "../support/rig.ts";
import { onFreeCore } from "./measure.ts";
import { espruinoRig, HAS_REAL_ESPRUINO, HAS_REAL_SWICC, realSwiccRig } from "./picos.ts";
import { HOUR, noisePlan, scriptPlan } from "./plans.ts";
import { figure, goal, printTable } from "./table.ts";

/** Each has a goal in frames a second, and a length that fits the flash on either pad. */
const INPUTS = {
  scripts: { least: 20_000, plan: () => scriptPlan(HOUR / 2) },
  "random buttons and sticks": { least: 2000, plan: () => noisePlan(6000) },
  "random motion too": { least: 2000, plan: () => noisePlan(3000, true) },
};

/** The rate at which the queue fills before play begins. The run is stopped there. */
async function streamedRate(board, pad, states) {
  const stopper = new AbortController();
  const onProgress = ({ phase }) => phase === "play" && stopper.abort();
  return (await board.play(pad, states, { signal: stopper.signal, onProgress })).upload.framesPerSecond;
}

export async function framestickUpload(real, padName, input) {
  const board = await openBoard(espruinoRig({ real }).connection);
  const pad = PADS[padName];
  const plan = await INPUTS[input].plan();
  const states = statesOf(plan, pad);
  const { freeBytes } = await board.storage.list();
  const toFlash = (await board.storage.save("plan", pad, states)).framesPerSecond;
  const bytesPerFrame = (await board.storage.list()).plans[0].bytes / plan.frames.length;
  return { streamed: await streamedRate(board, pad, states), toFlash, bytesPerFrame, holds: freeBytes / bytesPerFrame };
}

export async function swiccUpload(name, padName) {
  const board = await openBoard((name ? createRig({ board: name }) : realSwiccRig()).connection);
  return { streamed: await streamedRate(board, PADS[padName], statesOf(await scriptPlan(HOUR / 2), PADS[padName])) };
}

async function framestickRow(real, pad, Input) {
  const { streamed, toFlash, bytesPerFrame, holds } = await onFreeCore(
    import.meta.url,
    framestickUpload,
    real,
    pad,
    Input,
  );
  const { least } = INPUTS[Input];
  return {
    What: `Framestick, ${pad}`,
    How: real ? "real Espruino" : "virtual board",
    Input,
    Streamed: figure(streamed),
    "To flash": figure(toFlash),
    "Bytes a frame": figure(bytesPerFrame),
    "Flash holds": `${figure(holds / 3600)} min`,
    Goal: real ? goal(figure(least), Math.min(streamed, toFlash) >= least) : "",
  };
}

async function swiccRow(What, How, ...args) {
  const { streamed } = await onFreeCore(import.meta.url, swiccUpload, ...args);
  return { What, How, Input: "scripts", Streamed: figure(streamed) };
}

export async function uploads() {
  const rows = [];
  for (const real of HAS_REAL_ESPRUINO ? [true, false] : [false])
    for (const input of Object.keys(INPUTS))
      for (const pad of input.includes("motion") ? ["pro"] : ["hori", "pro"])
        rows.push(framestickRow(real, pad, input));
  if (HAS_REAL_SWICC) rows.push(swiccRow("SwiCC", "real SwiCC", undefined, "hori"));
  rows.push(swiccRow("SwiCC", "model", "swicc", "hori"), swiccRow("2wiCC", "model", "2wicc", "pro"));
  const caveat = "The virtual board has no goal, as its host cannot send while it writes flash.";
  printTable(`Uploads to the Pico, in frames a second of simulated time. ${caveat}`, await Promise.all(rows));
}
