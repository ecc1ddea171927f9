// Everything in test/fixtures/release was written by version 0.1.0 (commit 9551b09), and must never be written anew.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ESCAPE_PIN } from "../core/boards/flash-layout.ts";
import { proPad } from "../core/consoles/switch/pads/pro.ts";
import { readSavedRun, runStoredPlan } from "../host/client/stored-plans.ts";
import { flashBoard } from "../host/node/flash/flash.ts";
import { VirtualClock } from "../host/virtual/clock.ts";
import { VirtualPico } from "../host/virtual/pico/virtual-pico.ts";
import { Simulation } from "../host/virtual/simulation.ts";
import { virtualConnection } from "../host/virtual/transport.ts";
import { framestick } from "./support/cli.ts";
import { busyPlan, picoRig, statesOf } from "./support/rig.ts";

const fixture = (name) => `test/fixtures/release/${name}`;
const json = (command, ...names) => JSON.parse(framestick(command, ...names.map(fixture), "--json").stdout);

describe("what the release wrote", () => {
  it("a plan and its trace give the verdict that they gave then", () => {
    expect(json("compare", "spin.plan", "spin.trace")).toMatchObject({
      verdict: "unverified",
      frames: 76,
      pad: "pro",
      problems: [],
      doubts: [{ kind: "shakes" }],
      observed: { validations: [{ frame: 30, direction: "ccw" }], expectations: [{ outcome: "held" }] },
    });
  });

  it("a scene gives the same path, and an N64 trace the same verdict", () => {
    const { timeline } = json("simulate", "wall-kick.plan");
    expect(timeline.find(({ frame }) => frame === 4)).toMatchObject({
      action: "wall_kick_air",
      position: [0, 230, 103.75],
    });
    expect(json("compare", "wall-kick.plan", "wall-kick.trace")).toMatchObject({ verdict: "match", frames: 15 });
  });

  it("a Pico's whole flash takes today's firmware, and keeps its plans, calibration and last run", async () => {
    const simulation = new Simulation(new VirtualClock());
    const pico = new VirtualPico(simulation.clock, { flash: gunzipSync(readFileSync(fixture("pico-flash.bin.gz"))) });
    simulation.processor = pico;
    pico.circuit.drive(ESCAPE_PIN, false);
    simulation.runFor(2000);
    expect(await flashBoard(virtualConnection(simulation, pico.usbWire))).toMatchObject({ outcome: "updated" });

    const rig = await picoRig({ pico: { flash: pico.flash.slice() } });
    const { plans } = await rig.board.storage.list();
    expect(plans.map(({ name }) => name)).toEqual(["pro", "hori"]);
    expect(await readSavedRun(rig.board)).toMatchObject({ name: "hori", result: { verdict: "match", frames: 300 } });
    expect((await runStoredPlan(rig.board, "pro")).verdict).toBe("match");
    expect(rig.gameRead(statesOf(busyPlan(300), proPad), proPad)).toBe(true);
  });
});
