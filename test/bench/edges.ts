import { framestickEdges, idleSwiccEdges, realSwiccEdges, setIntervalEdges, virtualSwiccEdges } from "./edge-times.ts";
import { onFreeCore } from "./measure.ts";
import { COLLECT_EVERY_MS, HAS_REAL_ESPRUINO, HAS_REAL_SWICC } from "./picos.ts";
import { figure, goal, printTable } from "./table.ts";

async function row(What, How, task, ...args) {
  const { frames, errorUs, ppm, latencyMs } = await onFreeCore(
    new URL("./edge-times.ts", import.meta.url).href,
    task,
    ...args,
  );
  const show = (value, unit) => (value === undefined ? "" : `${figure(Number(value.toFixed(2)))} ${unit}`);
  return {
    What,
    How,
    Frames: figure(frames),
    "Edge error, peak to peak": show(errorUs, "µs"),
    "Clock error": show(ppm, "ppm"),
    "Edge to console, mean": show(latencyMs, "ms"),
    Goal: task === framestickEdges ? goal("10 µs, 1 ppm, 4.5 ms", errorUs <= 10 && !(ppm > 1) && latencyMs <= 4.5) : "",
  };
}

export async function edges() {
  const rows = [];
  const clocks = [
    ["VSYNC", true],
    ["own clock", false],
  ];
  for (const real of HAS_REAL_ESPRUINO ? [true, false] : [false]) {
    const how = real ? "real Espruino" : "virtual board";
    for (const pad of ["hori", "pro"])
      for (const [clock, vsync] of clocks)
        rows.push(row(`Framestick, ${pad}, ${vsync ? clock : "USB clock"}`, how, framestickEdges, real, pad, vsync));
    rows.push(row("Baseline: `setInterval`", how, setIntervalEdges, real));
    if (!real || !HAS_REAL_SWICC) continue;
    for (const [clock, vsync] of clocks) rows.push(row(`SwiCC, ${clock}`, "real SwiCC", realSwiccEdges, vsync));
    rows.push(row("SwiCC, own clock, idle", "real SwiCC", idleSwiccEdges));
  }
  rows.push(row("SwiCC, VSYNC", "model", virtualSwiccEdges, "swicc", "hori"));
  rows.push(row("2wiCC, VSYNC", "model", virtualSwiccEdges, "2wicc", "pro"));
  const load = `Every frame differs, polls are 8 ms apart, and Espruino collects garbage every ${COLLECT_EVERY_MS} ms.`;
  printTable(`Frame edges on the Pico, timed by the chip model and the console. ${load}`, await Promise.all(rows));
}
