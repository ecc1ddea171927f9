import { describe, expect, test } from "vitest";
import { PADS } from "../../core/consoles/index.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { readSavedRun } from "../../host/client/stored-plans.ts";
import { readBundle } from "../../host/node/flash/bundles.ts";
import { DATA_OFFSET, flashedPicoImage } from "../../host/virtual/pico/flashed-image.ts";
import { noisePlan, wanderingPlan } from "../bench/plans.ts";
import { expectUploadToOutliveOverwrites } from "../host/client/boards/link/overwrites.ts";
import { busyPlan, picoRig, statesOf } from "../support/rig.ts";
import { images } from "./boards.ts";
import { RealEspruino } from "./real-espruino.ts";

/** `extra` is more code for the board to run. */
function realRig(extra = "", console = {}) {
  const image = flashedPicoImage(Buffer.concat([readBundle("pico"), Buffer.from(`;${extra}`)]));
  const interpreter = (circuit, flash) => {
    flash.set(image.subarray(0, DATA_OFFSET));
    return new RealEspruino(circuit, flash, images);
  };
  return picoRig({ console, pico: { interpreter } });
}

describe.skipIf(!images)("on real Espruino", { timeout: 600_000 }, () => {
  test.each([
    [true, "match"],
    [false, "unverified"],
  ])("edges keep their time through forced collections, with VSYNC %s", async (vsync, verdict) => {
    const rig = await realRig("setInterval(()=>process.memory(),70)", { vsync });
    const toggles = [];
    rig.pico.circuit.onPin = (pin) => pin === 13 && toggles.push(rig.clock.nanos / 1000);
    const result = await rig.run(busyPlan(120));
    // Either clock is the console's.
    const periodUs = 50000 / 3 / 1.00002;
    const errors = toggles.map((us, frame) => us - frame * periodUs);
    expect(result.verdict).toEqual(verdict);
    expect(toggles).toHaveLength(121);
    expect(rig.complaints()).toEqual([]);
    expect(Math.max(...errors) - Math.min(...errors)).toBeLessThan(2);
  });

  test("noise is stored and streamed whole, and edges keep their time while it arrives", async () => {
    const rig = await realRig("setInterval(()=>process.memory(),70)");
    const plan = noisePlan(900, true);
    const states = statesOf(plan, PADS.pro);
    await rig.board.storage.save("noise", PADS.pro, states);
    expect(Buffer.from((await rig.board.storage.load("noise")).states).equals(states)).toBe(true);
    const toggles = [];
    rig.pico.circuit.onPin = (pin) => pin === 13 && toggles.push(rig.clock.nanos / 1000);
    const { problems, upload } = await rig.run(plan, { pad: PADS.pro });
    const errors = toggles.map((us, frame) => us - (frame * 50000) / 3 / 1.00002);
    expect(problems).toEqual([]);
    expect(rig.gameRead(states, PADS.pro), "the game read the plan").toBe(true);
    expect(upload.frames).toBeLessThan(900);
    expect(rig.complaints()).toEqual([]);
    expect(Math.max(...errors) - Math.min(...errors)).toBeLessThan(2);
  });

  test.each([
    ["noise", noisePlan(3000, true)],
    ["tiny blocks", wanderingPlan(60_000, Math.PI / 2, Math.PI / 2)],
  ])("the heap has room to spare for the longest replies beside a queue full of %s", async (_name, plan) => {
    const rig = await realRig("global.spare=new Uint8Array(4096)");
    const stopper = new AbortController();
    rig.onFrame(1, () => {
      // The board still hears the host, and so keeps its rate.
      rig.wire.toHost.cut = true;
      rig.after(550, () => rig.cutSerial(false));
      rig.after(1500, () => stopper.abort());
    });
    const { trace } = await rig.board.play(PADS.pro, statesOf(plan, PADS.pro), { signal: stopper.signal });
    expect(trace.faults).toMatchObject([{ kind: "stopped" }]);
    expect(rig.complaints()).toEqual([]);
  });

  test("a request that noise overwrites after its CRC was checked is not acted on", async () => {
    await expectUploadToOutliveOverwrites(await realRig());
  });

  test.each([
    [1, "plan"],
    [3, "spin:sweep"],
  ])("%i clicks play %s, and its trace is saved", async (clicks, name) => {
    const rig = await realRig();
    await rig.board.storage.save("plan", horiPad, statesOf(busyPlan(60)));
    for (let change = 0; change < 2 * clicks; change++) {
      rig.pico.holdButton(change % 2 === 0);
      rig.simulation.runFor(120);
    }
    rig.simulation.runFor(7500);
    expect(await readSavedRun(rig.board)).toMatchObject({ name, result: { verdict: "match" } });
    expect(rig.complaints()).toEqual([]);
  });
});
