import { afterEach, describe, expect, it } from "vitest";
import { ESCAPE_PIN } from "../../../core/boards/flash-layout.ts";
import { padNamed } from "../../../core/consoles/index.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { flashBoard } from "../../../host/node/flash/flash.ts";
import { MILLISECOND } from "../../../host/virtual/clock.ts";
import { PICO_ESPRUINO } from "../../../host/virtual/espruino/pico-spec.ts";
import { WATCHDOG_TIMEOUT } from "../../../host/virtual/pico/watchdog.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { virtualConnection } from "../../../host/virtual/transport.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";
import { n64Bench, randomMovie } from "../n64/bench.ts";
import { HANGS } from "./hangs.ts";

const TIMEOUT_MS = 3000;
const WATCHDOG_LOAD = 0x40058004;

/** Gives the longest time so far between two feedings. */
function watchFeeding({ pico, clock }) {
  const { chip } = pico.circuit;
  const write = chip.writeUint32.bind(chip);
  let [fedAt, longest] = [clock.nanos, 0];
  chip.writeUint32 = (address, value) => {
    if (address === WATCHDOG_LOAD) [fedAt, longest] = [clock.nanos, Math.max(longest, clock.nanos - fedAt)];
    write(address, value);
  };
  return () => ({ longestMs: longest / MILLISECOND, fedAt });
}

describe.each(Object.entries(HANGS))("when %s", (_, hang) => {
  it.each(["hori", "pro"])("the %s pad restarts as itself, neutral, and plays again", async (name) => {
    const pad = padNamed(name);
    const rig = await picoRig();
    rig.onFrame(20, () => hang(rig));
    expect((await rig.run(busyPlan(600), { pad })).verdict).toBe("mismatch");
    rig.simulation.runFor(5000);
    expect(rig.pico.interpreter.uncaught).toEqual([WATCHDOG_TIMEOUT]);
    expect(rig.staysNeutral()).toBe(true);
    await rig.reopen();
    expect(await rig.board.status()).toMatchObject({ pad: name, console: "ready", playing: false });
    const plan = busyPlan(10, 2);
    await rig.run(plan, { pad });
    expect(rig.gameRead(statesOf(plan, pad), pad)).toBe(true);
  });

  it("the n64 pad restarts as itself, and answers polls with neutral", async () => {
    const bench = await n64Bench({ n64: { attended: false } });
    bench.after(2000, () => bench.n64.switchOn());
    bench.n64.before(20, function* () {
      hang(bench);
      yield 0;
    });
    expect((await bench.run(randomMovie(600))).verdict).toBe("mismatch");
    bench.simulation.runFor(5000);
    expect(bench.pico.interpreter.uncaught).toEqual([WATCHDOG_TIMEOUT]);
    const [read, unanswered] = [bench.n64.statesRead().length, bench.n64.unanswered.length];
    bench.simulation.runFor(500);
    expect(new Set(bench.n64.statesRead().subarray(read))).toEqual(new Set([0]));
    expect(bench.n64.unanswered).toHaveLength(unanswered);
  });
});

it("restarts three seconds after the last feeding, though the chip counts twice a tick", () => {
  const rig = createRig();
  const feeding = watchFeeding(rig);
  let firedAt = 0;
  rig.pico.circuit.onWatchdogTimeout = () => {
    firedAt = rig.clock.nanos;
  };
  rig.simulation.runFor(200);
  HANGS["the handler is in an endless loop"](rig);
  rig.simulation.runFor(4000);
  expect((firedAt - feeding().fedAt) / MILLISECOND).toBeCloseTo(TIMEOUT_MS, 1);
});

it("forgets the pad at a power cut", async () => {
  const rig = await picoRig();
  await rig.run(busyPlan(1), { pad: padNamed("pro") });
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(2000);
  await rig.reopen();
  expect((await rig.board.status()).pad).toBe("hori");
});

describe("in good use", () => {
  const typical = { ...PICO_ESPRUINO.flash };
  afterEach(() => Object.assign(PICO_ESPRUINO.flash, typical));

  it("has a third of its time to spare with the largest plans, the slowest flash and constant collections", async () => {
    // The W25Q16JV's limits.
    Object.assign(PICO_ESPRUINO.flash, { eraseNanos: 400 * MILLISECOND, programNanos: 3 * MILLISECOND });
    const rig = await picoRig({ pico: { collectEveryMs: 50 } });
    const feeding = watchFeeding(rig);
    await rig.board.storage.save("plan", horiPad, statesOf(busyPlan(10)));
    await rig.board.storage.save("plan", horiPad, statesOf(busyPlan(25500)));
    expect((await rig.board.storage.list()).freeBytes).toBeLessThan(20000);
    rig.simulation.runFor(200);
    expect(rig.pico.interpreter.uncaught).toEqual([]);
    expect(feeding().longestMs).toBeGreaterThan(800);
    expect(feeding().longestMs).toBeLessThan((2 / 3) * TIMEOUT_MS);
  });

  it("stays quiet with no console, with a sleeping one, and with an N64 that is off", async () => {
    const [unplugged, asleep, n64] = [createRig(), createRig(), await n64Bench()];
    unplugged.console.unplug();
    asleep.console.suspend();
    await n64.run(randomMovie(5));
    for (const rig of [unplugged, asleep, n64]) {
      rig.simulation.runFor(2 * TIMEOUT_MS);
      expect(rig.pico.interpreter.uncaught).toEqual([]);
    }
  });

  it("is off after a restart with the escape pin held, so that the board can store plans and be flashed", async () => {
    const rig = createRig();
    const { pico, simulation } = rig;
    HANGS["the handler is in an endless loop"](rig);
    pico.circuit.drive(ESCAPE_PIN, false);
    simulation.runFor(4 * TIMEOUT_MS);
    const board = await openBoard(virtualConnection(simulation, pico.usbWire));
    await board.storage.save("plan", horiPad, statesOf(busyPlan(10)));
    await board.close();
    simulation.runFor(2 * TIMEOUT_MS);
    await flashBoard(virtualConnection(simulation, pico.usbWire));
    expect(pico.interpreter.uncaught).toEqual([WATCHDOG_TIMEOUT]);
  });
});
