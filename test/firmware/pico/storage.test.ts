import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { runStoredPlan } from "../../../host/client/stored-plans.ts";
import { FlashMemory } from "../../../host/virtual/espruino/flash-memory.ts";
import { DATA_OFFSET } from "../../../host/virtual/pico/flashed-image.ts";
import { virtualConnection } from "../../../host/virtual/transport.ts";
import { framestick, scratchFolder } from "../../support/cli.ts";
import { planOf } from "../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const same = (a, b) => Buffer.compare(a, b) === 0;
const namesOn = async ({ storage }) => (await storage.list()).plans.map(({ name }) => name);

async function powerCycle(rig) {
  rig.pico.cutPower();
  rig.simulation.runFor(10);
  rig.pico.restorePower();
  rig.simulation.runFor(3000);
  await rig.reopen();
}

it("keeps plans through a power cut, and comes up as the newest one's pad", async () => {
  const rig = await picoRig();
  const [first, second] = [statesOf(busyPlan(2000)), statesOf(busyPlan(700, 2), proPad)];
  await rig.board.storage.save("first", horiPad, first);
  await rig.board.storage.save("second one", proPad, second);
  await powerCycle(rig);
  expect(await namesOn(rig.board)).toEqual(["first", "second one"]);
  expect((await rig.board.status()).pad).toBe("pro");
  rig.recalibrate();
  expect((await runStoredPlan(rig.board)).verdict).toBe("match");
  expect(rig.gameRead(second, proPad)).toBe(true);
  expect((await runStoredPlan(rig.board, "first")).verdict).toBe("match");
  expect(rig.gameRead(first)).toBe(true);
});

it("fills the gaps that removed plans leave, and refuses a plan that does not fit without touching the rest", async () => {
  const { board } = await picoRig();
  for (const name of ["a", "b", "c"]) await board.storage.save(name, horiPad, statesOf(busyPlan(8000)));
  const large = statesOf(busyPlan(18000, 5));
  await expect(board.storage.save("large", horiPad, large)).rejects.toThrow(/needs more than the \d+ KB/);
  expect(await namesOn(board)).toEqual(["a", "b", "c"]);
  for (const name of ["a", "c"]) await board.storage.remove(name);
  await board.storage.save("large", horiPad, large);
  expect(same((await board.storage.load("large")).states, large)).toBe(true);
  expect(same((await board.storage.load("b")).states, statesOf(busyPlan(8000)))).toBe(true);
});

it("tells of a write that fails in the middle of an upload, and stores the next upload", async () => {
  const { board } = await picoRig();
  const states = statesOf(busyPlan(2000));
  vi.spyOn(FlashMemory.prototype, "erasePage").mockImplementationOnce(() => {
    throw new Error("a worn page");
  });
  await expect(board.storage.save("plan", horiPad, states)).rejects.toThrow("a worn page");
  vi.restoreAllMocks();
  expect(await namesOn(board)).toEqual([]);
  await board.storage.save("plan", horiPad, states);
  expect(same((await board.storage.load("plan")).states, states)).toBe(true);
});

it("has room for a calibration however full of plans it is", async () => {
  const { board } = await picoRig();
  for (let index = 0; (await board.storage.list()).freeBytes > 0; index++)
    await board.storage.save(`plan ${index}`, horiPad, statesOf(busyPlan(index < 3 ? 7000 : 1)));
  const calibration = { ...(await board.status()).calibration, delayUs: 5000 };
  await board.storage.saveCalibration(calibration);
  expect((await board.status()).calibration).toEqual(calibration);
});

it("leaves every plan whole, old or new, wherever in an upload the power fails", async () => {
  const [other, old, fresh] = [1, 2, 3].map((seed) => statesOf(busyPlan(900, seed)));
  const prepared = await picoRig();
  await prepared.board.storage.save("other", horiPad, other);
  await prepared.board.storage.save("plan", horiPad, old);
  const outcomes = new Set();
  for (let ms = 200; ms < 1500; ms += 71) {
    const rig = await picoRig({ pico: { flash: prepared.pico.flash.slice(), seed: ms } });
    rig.after(ms, () => rig.pico.cutPower());
    await rig.board.storage.save("plan", horiPad, fresh).catch((error) => expect(error.name).toBe("BoardError"));
    rig.simulation.runFor(1500);
    await powerCycle(rig);
    const { states } = await rig.board.storage.load("plan");
    outcomes.add(same(states, old) ? "old" : same(states, fresh) && "new");
    expect(await namesOn(rig.board)).toEqual(["other", "plan"]);
    expect(same((await rig.board.storage.load("other")).states, other)).toBe(true);
  }
  expect([...outcomes]).toEqual(["old", "new"]);
});

it("never plays a plan that is damaged in flash", async () => {
  const rig = await picoRig();
  await rig.board.storage.save("plan", horiPad, statesOf(busyPlan(900)));
  rig.pico.flash[DATA_OFFSET + 3 * 4096 + 5] ^= 1;
  await expect(rig.board.storage.play("plan")).rejects.toThrow(/plan is damaged in flash/);
  expect(rig.console.framesRead().buttons.some(Boolean)).toBe(false);
});

it("plays a stored plan on without its host, writes no flash meanwhile, and stops when it is told to", async () => {
  const rig = await picoRig();
  await rig.board.storage.save("long", horiPad, statesOf(await planOf("6000 zl")));
  const flash = rig.pico.flash.slice();
  rig.onFrame(10, () => rig.board.close());
  await rig.board.storage.play("long");
  rig.simulation.runFor(15000);
  await rig.reopen();
  expect(rig.staysNeutral()).toBe(false);
  await expect(rig.board.storage.remove("long")).rejects.toThrow(/writes no flash/);
  await expect(rig.run(busyPlan(1))).rejects.toThrow(/playing a stored plan/);
  expect(same(rig.pico.flash, flash)).toBe(true);
  await rig.board.stop();
  rig.simulation.runFor(50);
  expect(rig.staysNeutral()).toBe(true);
});

it.each(["a|b", "", "é", 'x");E.reboot("', "x".repeat(41)])("refuses to name a plan %j", async (name) => {
  const { board } = await picoRig();
  await expect(board.storage.save(name, horiPad, horiPad.neutralState)).rejects.toThrow(/cannot name a stored plan/);
});

it("takes a plan over USB when it was started with its button held, and says that it cannot play there", async () => {
  const rig = await picoRig();
  rig.pico.holdButton(true);
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(1000);
  rig.pico.holdButton(false);
  const overUsb = () => openBoard(virtualConnection(rig.simulation, rig.pico.usbWire));
  const states = statesOf(busyPlan(1500));
  const first = await overUsb();
  await first.storage.save("plan", horiPad, states);
  await expect(first.play(horiPad, states)).rejects.toThrow(/can only store plans/);
  await first.close();
  // The next command may find the firmware still listening, or the prompt back.
  for (const pauseMs of [100, 5000]) {
    rig.simulation.runFor(pauseMs);
    const next = await overUsb();
    expect(await namesOn(next)).toEqual(["plan"]);
    await next.close();
  }
  await powerCycle(rig);
  rig.recalibrate();
  expect((await runStoredPlan(rig.board)).verdict).toBe("match");
  expect(rig.gameRead(states)).toBe(true);
});

it("uploads, lists, plays and removes from the command line, on a virtual Pico that keeps its flash", () => {
  const folder = scratchFolder();
  vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", join(folder, "flash.bin"));
  expect(framestick("upload", "examples/spin-rotate.plan", "--name", "spin").stdout).toMatch(
    /^Stored spin: 123 frames/,
  );
  expect(JSON.parse(framestick("list", "--json").stdout).plans).toMatchObject([{ name: "spin", pad: "hori" }]);
  expect(framestick("play", "spin", "--trace", join(folder, "spin.trace")).status).toBe(0);
  const played = framestick("play", "--csv", "-", "--report", join(folder, "spin.html"));
  expect(played.stdout.trimEnd().split("\n")).toHaveLength(1 + 123);
  expect(played.stderr).toMatch(/^match.*Wrote .*spin\.html/ms);
  expect(framestick("compare", "examples/spin-rotate.plan", join(folder, "spin.trace")).status).toBe(0);
  expect(framestick("remove", "spin").status).toBe(0);
  expect(framestick("play")).toMatchObject({ status: 2, stderr: expect.stringContaining("holds no plan") });
  const lost = framestick("upload", "examples/spin-rotate.plan", "--profile", "8-bit-128");
  expect(lost).toMatchObject({ status: 2, stderr: expect.stringMatching(/spin of frame 30 is lost/) });
  vi.unstubAllEnvs();
});

it("keeps files apart whose names the board cannot hold, and refuses buttons that the pad cannot send", () => {
  const folder = scratchFolder();
  vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", join(folder, "flash.bin"));
  function upload(name, line) {
    writeFileSync(join(folder, name), `framestick 1\n${line}`);
    return framestick("upload", join(folder, name));
  }
  expect(upload("月.plan", "1 a").stdout).toMatch(/^Stored plan-\w+: 1 frame/);
  expect(upload("砂.plan", "2 a").stdout).toMatch(/^Stored plan-\w+: 2 frames/);
  expect(upload("月.plan", "3 a").stdout).toMatch(/^Replaced plan-\w+: 3 frames/);
  expect(upload("both.plan", "2 a\n1 up down").stderr).toMatch(/on frame 2, the pad can only send/);
  vi.unstubAllEnvs();
});
