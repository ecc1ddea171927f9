// Chips and builds of Espruino that cannot do everything.

import { describe, expect, it } from "vitest";
import { padNamed } from "../../../core/consoles/index.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { storePlan } from "../../../host/client/index.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";
import { n64Bench, randomMovie, statesOf as samplesOf } from "../n64/bench.ts";

function click(rig, times) {
  for (let count = 0; count < 2 * times; count++) {
    rig.pico.holdButton(count % 2 === 0);
    rig.simulation.runFor(150);
  }
  rig.simulation.runFor(4500);
}

describe("a B0 or B1 chip", () => {
  const pico = { revision: 1 };

  it("plays an N64 movie", async () => {
    const bench = await n64Bench({ pico });
    const movie = randomMovie(30);
    expect((await bench.run(movie)).verdict).toBe("match");
    expect(bench.gameRead(samplesOf(movie))).toBe(true);
    expect(bench.complaints()).toEqual([]);
  });

  it("offers only the N64 pad, and stores no Switch plan", async () => {
    const { board } = await picoRig({ pico });
    expect(board.pads).toEqual(["n64"]);
    await expect(storePlan(busyPlan(1), board, "plan")).rejects.toThrow(/revision B0 or B1/);
    await expect(board.storage.save("plan", horiPad, statesOf(busyPlan(1)))).rejects.toThrow(/revision B0 or B1/);
    expect((await board.storage.list()).plans).toEqual([]);
  });

  it("never comes onto USB: not for a run, a request, a stored plan, the button or a power-up", async () => {
    const sound = await picoRig();
    await sound.board.storage.save("plan", horiPad, statesOf(busyPlan(10)));
    const rig = await picoRig({ pico: { ...pico, flash: sound.pico.flash } });
    for (const pad of ["hori", "pro"]) {
      await expect(rig.run(busyPlan(1), { pad: padNamed(pad) })).rejects.toThrow(/revision B0 or B1.*only be the N64/);
      await expect(rig.board.link.request("pad", { pad })).rejects.toThrow(/revision B0 or B1/);
    }
    click(rig, 1);
    click(rig, 2);
    expect((await rig.board.status()).pad).toBe("n64");
    expect(rig.console.state).toBe("empty");
    expect(rig.console.connections).toEqual([]);
    expect(rig.complaints()).toEqual([]);
  });
});

it.each([48, 120, 133, 200])("says that its clock is %i MHz, stores plans, and plays none", async (mhz) => {
  const rig = await picoRig({ pico: { systemHz: mhz * 1e6 } });
  await expect(rig.run(busyPlan(1))).rejects.toThrow(`at ${mhz} MHz, and Framestick needs 125`);
  await rig.board.storage.save("plan", padNamed("pro"), statesOf(busyPlan(10), padNamed("pro")));
  click(rig, 1);
  expect(rig.console.state).toBe("empty");
  expect(rig.complaints()).toEqual([]);
});
