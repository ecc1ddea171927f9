// Software-paced boards over an hour, by the record of the device that they drive.

import assert from "node:assert/strict";
import { BOOT_FILE } from "../../core/boards/flash-layout.ts";
import { PADS } from "../../core/consoles/index.ts";
import { FRAME_US } from "../../core/verify/time.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { ESP32_FLASH } from "../../host/virtual/esp32/spec.ts";
import { storageImage } from "../../host/virtual/paced/machine.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { statesOf } from "../support/rig.ts";
import { onFreeCore } from "./measure.ts";
import { fewButtonsPlan, HOUR } from "./plans.ts";
import { goal, printTable } from "./table.ts";

export async function pacedDrift(name) {
  const rig = createRig({ board: name, console: { vsync: false } });
  const board = await openBoard(rig.connection);
  const pad = PADS[board.pads[0]];
  const plan = await fewButtonsPlan(HOUR);
  // The device's first and last changes are then an hour apart.
  plan.frames.buttons[0] = plan.frames.buttons[HOUR - 1] = 1;
  const { timesUs } = (rig.esp32?.controller ?? rig.espruinoPico.computer).log;
  const before = timesUs.length;
  // The log forgets its start long before the hour ends.
  let firstUs: number | undefined;
  const onProgress = () => {
    firstUs ??= timesUs[before];
  };
  const { trace } = await board.play(pad, statesOf(plan, pad), { vsync: false, onProgress });
  assert.deepEqual(trace.faults, []);
  return (timesUs.at(-1) - firstUs) / FRAME_US - HOUR;
}

export function setIntervalDrift() {
  const code = Buffer.from("var ticks=0;setInterval(function(){ticks++},1000/60)");
  const rig = createRig({ board: "esp32", paced: { flash: storageImage(ESP32_FLASH, { [BOOT_FILE]: code }) } });
  const before = rig.esp32.espruino.evaluate("ticks");
  rig.simulation.runFor(3_600_000);
  return HOUR - (rig.esp32.espruino.evaluate("ticks") - before);
}

export async function drift() {
  const row = async (What, task, ...args) => {
    const frames = Math.abs(await onFreeCore(import.meta.url, task, ...args));
    const Goal = task === pacedDrift ? goal("under 1", frames < 1) : "";
    return { What, "Frames of drift in an hour": frames.toFixed(2), Goal };
  };
  const rows = [
    row("ESP32", pacedDrift, "esp32"),
    row("Espruino Pico, as its computer's 10 ms polls saw it", pacedDrift, "espruino-pico"),
    row("Baseline: `setInterval` on the ESP32, in whole frames", setIntervalDrift),
  ];
  printTable("Software-paced virtual boards with no VSYNC, against their own crystals.", await Promise.all(rows));
}
