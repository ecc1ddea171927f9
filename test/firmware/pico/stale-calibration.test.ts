import { expect, it } from "vitest";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { formatTrace, parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { judge } from "../../../core/verify/index.ts";
import { diagnose, readSavedRun, runPlan, runStoredPlan, storePlan } from "../../../host/client/index.ts";
import { openVirtualBoard } from "../../../host/node/connect.ts";
import { framestick } from "../../support/cli.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const plan = busyPlan(30);
const STALE = {
  verdict: "unverified",
  margin: undefined,
  doubts: [{ kind: "no-calibration", advice: expect.stringContaining("Confirm the stored calibration") }],
};

it.each([
  ["a change of console", (rig) => rig.changeConsole({ seed: 2 })],
  ["a bus reset", (rig) => rig.console.busReset()],
  ["a power cut", (rig) => [rig.pico.cutPower(), rig.pico.restorePower()]],
])("after %s every kind of run is unverified, until calibrate has been run", async (_, reconnect) => {
  const rig = await picoRig();
  await storePlan(plan, rig.board, "plan");
  expect((await rig.run(plan)).verdict).toBe("match");
  reconnect(rig);
  rig.simulation.runFor(2000);

  const streamed = await rig.run(plan);
  expect(streamed).toMatchObject(STALE);
  expect(judge(plan, await parseTrace(await formatTrace(streamed.trace), "a.trace"))).toMatchObject(STALE);
  expect(await runStoredPlan(rig.board)).toMatchObject(STALE);
  expect((await diagnose(rig.board)).at(-1)).toMatchObject({
    status: "warning",
    found: expect.stringContaining("reconnected"),
  });
  for (const held of [true, false]) {
    rig.pico.holdButton(held);
    rig.simulation.runFor(held ? 100 : 8000);
  }
  expect((await readSavedRun(rig.board)).result).toMatchObject(STALE);

  await rig.calibrate();
  const sinceUs = rig.clock.nanos / 1000;
  expect((await rig.run(plan)).verdict).toBe("match");
  expect(rig.gameRead(statesOf(plan), horiPad, sinceUs)).toBe(true);
  expect((await readSavedRun(rig.board)).result).toMatchObject(STALE);
});

it("takes another pad for another connection, unless the virtual console did the calibrating", async () => {
  const rig = await picoRig({ calibrated: false });
  await rig.calibrate();
  expect(await rig.run(plan, { pad: proPad })).toMatchObject(STALE);
  expect((await runPlan(plan, await openVirtualBoard(), { pad: proPad })).verdict).toBe("match");
});

it("has a new connection after a restart that draws the same random numbers", async () => {
  const first = await picoRig({ calibrated: false });
  const { calibration } = await first.calibrate();
  const again = await picoRig({ calibrated: false, pico: { flash: first.pico.flash } });
  expect(await again.run(plan)).toMatchObject({ ...STALE, trace: { calibration } });
});

it("gives no match to a run that begins while another console enumerates the pad", async () => {
  const verdicts = new Set();
  for (let ms = 0; ms < 400; ms += 20) {
    const rig = await picoRig();
    // The host has found the old console ready by the time that it uploads.
    let moved = false;
    const onProgress = () => {
      if (moved) return;
      moved = true;
      rig.changeConsole({ seed: 1 });
      rig.simulation.runFor(ms);
    };
    verdicts.add((await rig.run(plan, { onProgress })).verdict);
  }
  expect([...verdicts].sort()).toEqual(["mismatch", "unverified"]);
});

it("confirms from the command line", () => {
  expect(JSON.parse(framestick("calibrate", "--confirm", "--json").stdout)).toMatchObject({
    confirmed: true,
    probes: 5,
  });
});
