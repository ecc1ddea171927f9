import { GPIOPinState } from "rp2040js";
import { expect, it } from "vitest";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { pairingFrames } from "../../../core/consoles/switch/pairing.ts";
import { findSpins } from "../../../core/games/odyssey/spin.ts";
import { readSavedRun } from "../../../host/client/stored-plans.ts";
import { planOf } from "../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

function press(rig, times, ms = 100) {
  for (let count = 0; count < 2 * times; count++) {
    rig.pico.holdButton(count % 2 === 0);
    rig.simulation.runFor(count % 2 === 0 ? ms : 150);
  }
}

it("pairs on a long press", async () => {
  const rig = await picoRig();
  press(rig, 1, 1300);
  rig.simulation.runFor(4000);
  const { buttons } = rig.console.framesRead();
  const changes = (column) => [...column].filter((value, at) => value !== (column[at - 1] ?? 0));
  expect(changes(buttons)).toEqual([...changes(pairingFrames().buttons), 0]);
});

it("counts down on the LED, plays the newest plan on one click, and saves the trace only afterwards", async () => {
  const rig = await picoRig();
  const states = statesOf(busyPlan(400));
  await rig.board.storage.save("older", horiPad, statesOf(busyPlan(10, 2)));
  await rig.board.storage.save("newest", horiPad, states);
  rig.cutSerial();
  const flash = Buffer.from(rig.pico.flash);
  let [blinks, blinksBeforePlay, flashUntouched] = [0, undefined, true];
  rig.pico.circuit.onPin = (pin, state) => {
    if (pin === 25 && state === GPIOPinState.High) blinks++;
    if (pin !== 13) return;
    blinksBeforePlay ??= blinks;
    flashUntouched &&= flash.equals(rig.pico.flash);
  };
  press(rig, 1);
  rig.simulation.runFor(14000);
  expect(rig.gameRead(states), "the game read the plan").toBe(true);
  expect(blinksBeforePlay).toBe(4);
  expect(flashUntouched, "flashUntouched").toBe(true);

  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(2000);
  rig.cutSerial(false);
  expect(await readSavedRun(rig.board)).toMatchObject({ name: "newest", result: { verdict: "match", frames: 400 } });
  await rig.board.storage.save("newest", horiPad, statesOf(busyPlan(400, 3)));
  expect((await readSavedRun(rig.board)).result).toBeUndefined();
});

it.each([
  [1, "rotate", horiPad],
  [2, "rotate", proPad],
  [3, "sweep", horiPad],
  [4, "two-angle", horiPad],
])("with no plan stored, spins on %i clicks with the %s pattern", async (clicks, name, pad) => {
  const rig = await picoRig();
  await rig.board.play(pad, new Uint8Array());
  press(rig, clicks);
  rig.simulation.runFor(8000);
  expect(findSpins(rig.console.framesRead().leftStick)).toHaveLength(1);
  expect(await readSavedRun(rig.board)).toMatchObject({ name: `spin:${name}`, result: { verdict: "match" } });
  expect(rig.complaints()).toEqual([]);
});

it("holds a trace of the 0.1.0 firmware against the classic pattern that it played", async () => {
  const rig = await picoRig();
  const { trace } = await rig.run(await planOf("pattern rotate 90 ccw", "30 stick 90"));
  const savedAs = (name) => ({ storage: { savedTrace: async () => ({ name, trace, planIsStored: false }) } });
  expect((await readSavedRun(savedAs("pattern:rotate"))).result.verdict).toBe("match");
  expect((await readSavedRun(savedAs("spin:rotate"))).result.verdict).toBe("mismatch");
});

it("saves as much of a long trace as fits, and claims no match for the rest", async () => {
  const rig = await picoRig();
  const states = statesOf(busyPlan(2500));
  await rig.board.storage.save("long", horiPad, states);
  press(rig, 1);
  rig.simulation.runFor(52000);
  const { result, trace } = await readSavedRun(rig.board);
  expect(rig.gameRead(states), "the game read the plan").toBe(true);
  expect(result.verdict).toBe("unverified");
  expect(result.problems).toEqual([]);
  expect(trace.faults).toMatchObject([{ kind: "trace-full" }]);
  expect(trace.faults[0].frame).toBeGreaterThan(1900);
  const { freeBytes, traceBytes } = await rig.board.storage.list();
  await rig.board.storage.removeSavedTrace();
  expect((await rig.board.storage.list()).freeBytes).toBeGreaterThan(freeBytes + traceBytes);
});

it("lets a click cancel the countdown, and stop a run", async () => {
  const rig = await picoRig();
  await rig.board.storage.save("long", horiPad, statesOf(await planOf("6000 zl")));
  press(rig, 1);
  rig.simulation.runFor(1500);
  press(rig, 1);
  expect(rig.staysNeutral(8000)).toBe(true);
  press(rig, 1);
  expect(rig.staysNeutral(6000)).toBe(false);
  press(rig, 1);
  expect(rig.staysNeutral(8000)).toBe(true);
  expect((await readSavedRun(rig.board)).trace.faults).toMatchObject([{ kind: "stopped" }]);
});
