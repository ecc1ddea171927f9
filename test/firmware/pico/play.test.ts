import { describe, expect, it } from "vitest";
import { restingMotion } from "../../../core/consoles/switch/motion.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { planOf } from "../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const spread = (values) => Math.max(...values) - Math.min(...values);

/** The moments at which the chip model saw a report armed, in microseconds, which owe nothing to the trace. */
function watchEdges(rig) {
  const edges = [];
  rig.pico.circuit.onArm = (endpoint) => endpoint === 1 && edges.push(rig.clock.nanos / 1000);
  return edges;
}

describe.each([horiPad, proPad])("as the $name pad", (pad) => {
  it("gives the game every button and axis, frame for frame", async () => {
    const rig = await picoRig();
    const buttons = "a b x y l r zl zr plus minus home capture lstick rstick up down left right".split(" ");
    const sticks = ["stick", "camera"].flatMap((stick) => [0, 90, 180, 270].map((angle) => `${stick} ${angle}`));
    const plan = await planOf(...buttons, ...sticks, "up left");
    expect((await rig.run(plan, { pad })).verdict).toBe("match");
    const read = rig.console.framesRead();
    const first = read.buttons.findIndex(Boolean);
    expect(read.buttons.subarray(first, first + plan.frames.length)).toEqual(plan.frames.buttons);
    for (const stick of ["leftStick", "rightStick"])
      expect(read[stick].subarray(2 * first, 2 * (first + plan.frames.length))).toEqual(plan.frames[stick]);
    expect(rig.complaints()).toEqual([]);
  });

  it("holds its edges to VSYNC through garbage collections, and is collected in half a poll", async () => {
    const rig = await picoRig({ pico: { collectEveryMs: 60 } });
    await rig.board.play(pad, new Uint8Array());
    const vsyncs = [];
    const drive = rig.console.onVsync;
    rig.console.onVsync = (high) => {
      if (high) vsyncs.push(rig.clock.nanos / 1000);
      drive(high);
    };
    let edges = [];
    rig.onFrame(0, () => {
      edges = watchEdges(rig);
    });
    const plan = busyPlan(1200);
    const { verdict, timing } = await rig.run(plan, { pad });
    expect(verdict).toBe("match");
    expect(rig.gameRead(statesOf(plan, pad), pad)).toBe(true);
    expect(spread(edges.slice(0, 1199).map((edge) => edge - vsyncs.findLast((vsync) => vsync < edge)))).toBeLessThan(2);
    expect(timing.jitterUs).toBeLessThanOrEqual(10);
    expect(timing.meanLatencyMs).toBeLessThanOrEqual(4.5);
  });

  it.each([
    ["a bus reset", (console) => console.busReset(), "bus-reset"],
    ["a suspend", (console, rig) => [console.suspend(), rig.after(300, () => console.resume())], "suspended"],
    [
      "a re-plug",
      (console, rig) => [console.unplug(), rig.after(300, () => console.plug(rig.pico.circuit))],
      "suspended",
    ],
  ])("fails the run at %s, comes back neutral, and plays again", async (_, disturb, kind) => {
    const rig = await picoRig();
    rig.onFrame(20, () => disturb(rig.console, rig));
    const { verdict, trace } = await rig.run(await planOf("200 zl stick 0"), { pad });
    expect(verdict).toBe("mismatch");
    expect(trace.faults).toContainEqual(expect.objectContaining({ kind, frame: 21 }));
    rig.simulation.runFor(2000);
    expect(rig.staysNeutral()).toBe(true);
    rig.recalibrate();
    expect((await rig.run(busyPlan(30), { pad })).verdict).toBe("match");
    expect(rig.complaints()).toEqual([]);
  });

  it("stays enumerated from one command to the next", async () => {
    const rig = await picoRig();
    await rig.run(busyPlan(5), { pad });
    const connections = rig.console.connections.length;
    await rig.reopen();
    await rig.board.storage.save("plan", pad, statesOf(busyPlan(3000), pad));
    await rig.reopen();
    expect((await rig.run(busyPlan(5))).verdict).toBe("match");
    expect(rig.console.connections.length).toBe(connections);
  });
});

it("gives each Pro frame its own motion sample, and calls such a run unverified", async () => {
  const rig = await picoRig();
  const plan = busyPlan(300);
  plan.frames.motion = restingMotion(300).map((_, index) => index * 17 - 9000);
  const { verdict, doubts, problems } = await rig.run(plan, { pad: proPad });
  expect(verdict).toBe("unverified");
  expect(doubts.map(({ kind }) => kind)).toEqual(["shakes"]);
  expect(problems).toEqual([]);
  expect(rig.gameRead(statesOf(plan, proPad), proPad)).toBe(true);
});

it("answers a Pro subcommand during a busy run, in a frame's slot and with that frame's input", async () => {
  const rig = await picoRig({ console: { outputIntervalMs: 15 } });
  for (let ms = 3000; ms < 12000; ms += 137) rig.after(ms, () => rig.console.sendSubcommand(0x48, 1));
  const plan = busyPlan(900);
  const { verdict, trace } = await rig.run(plan, { pad: proPad });
  const replies = trace.outputs.frame.filter((frame, at) => frame >= 0 && trace.outputs.reports[28 * at] === 0x21);
  expect(replies.length).toBeGreaterThan(30);
  expect(verdict).toBe("match");
  expect(rig.complaints()).toEqual([]);
});

// A garbage collection just as an answer is armed can cost the console a second try.
it.each([Infinity, 100])(
  "enumerates wherever a bus reset cuts into enumeration, with collections every %d ms",
  async (collectEveryMs) => {
    const rig = await picoRig({ pico: { collectEveryMs } });
    for (let ms = 20; ms < 420; ms += 1.1) {
      rig.console.busReset();
      rig.after(ms, () => rig.console.busReset());
      rig.simulation.runFor(ms + 900);
      expect(rig.console.state, `ms = ${ms}`).toBe("ready");
    }
    if (collectEveryMs === Infinity) expect(rig.complaints()).toEqual([]);
  },
);

it("keeps time across the wrap of the chip's 32-bit timer", async () => {
  const rig = await picoRig({ pico: { timerStartUs: 2 ** 32 - 6e6 } });
  const { verdict, trace } = await rig.run(busyPlan(400));
  expect(verdict).toBe("match");
  expect(trace.edges.timeUs[0]).toBeLessThan(2 ** 32);
  expect(trace.edges.timeUs.at(-1)).toBeGreaterThan(2 ** 32);
});

it.each([200, 16400])("plays at a delay of %i µs from VSYNC", async (delayUs) => {
  const rig = await picoRig();
  const { trace, timing } = await rig.run(busyPlan(60), { delayUs });
  expect(trace.clock).toBe("vsync");
  expect(trace.delayUs).toEqual(delayUs);
  expect(trace.faults).toEqual([]);
  expect(timing.jitterUs).toBeLessThanOrEqual(1);
});

it.each([50, 120])("does not lock to a %i Hz signal", async (vsyncHz) => {
  const rig = await picoRig({ console: { vsyncHz } });
  const { verdict, trace } = await rig.run(busyPlan(30));
  expect(verdict).toBe("unverified");
  expect(trace.clock).toBe("usb");
});

it("toggles the marker at each of the plan's edges and at the release, and at no other", async () => {
  const rig = await picoRig();
  const edges = watchEdges(rig);
  const toggles = [];
  rig.pico.circuit.onPin = (pin) => pin === 13 && toggles.push(rig.clock.nanos / 1000);
  await rig.run(busyPlan(10));
  expect(toggles).toHaveLength(11);
  for (const toggle of toggles) expect(toggle - edges.findLast((edge) => edge <= toggle)).toBeLessThan(0.5);
});

it("refuses to play on a chip older than B2", async () => {
  const rig = await picoRig({ pico: { revision: 1 } });
  await expect(rig.run(busyPlan(1))).rejects.toThrow(/revision B0 or B1/);
});

it.each([true, false])(
  "keeps its edges while interrupts are masked as long as Espruino does; VSYNC: %s",
  async (vsync) => {
    const rig = await picoRig({ console: { vsync } });
    const mask = () => {
      const { core } = rig.pico.circuit.chip;
      core.PM = core.IPSR === 0;
      rig.after(0.25, () => Object.assign(core, { PM: false, interruptsUpdated: true }));
      rig.after(4.3, mask);
    };
    mask();
    const { problems, timing } = await rig.run(busyPlan(240));
    expect(problems).toEqual([]);
    expect(timing.jitterUs).toBeLessThanOrEqual(10);
  },
);
