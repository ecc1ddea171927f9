// What 2wiCC and GP2040-CE both do for a console, beyond the usual handshake.

import { expect, it } from "vitest";
import { restingMotion } from "../../../core/consoles/switch/motion.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad, REPORT_MOTION } from "../../../core/consoles/switch/pads/pro.ts";
import { SUBCOMMAND_MOTION } from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { MILLISECOND, VirtualClock } from "../../../host/virtual/clock.ts";
import { proDevice } from "../../../host/virtual/swicc/usb-pads.ts";
import { VirtualSwitch } from "../../../host/virtual/switch/virtual-switch.ts";
import { ControlPipe } from "../../../host/virtual/usb/control-pipe.ts";
import { hex } from "../../support/playback.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const PRO = { pad: proPad };
const ADDR_ENDP = 0x50110000;
const ZEROS = "00".repeat(12);
const RESTING = hex(proPad.neutralState.subarray(9));

async function proRig(console = {}) {
  const rig = await picoRig({ console });
  await rig.run(busyPlan(2), PRO);
  await rig.recalibrate();
  return rig;
}

/** The different motion samples in the reports 30 that the console has collected on this connection, in order. */
function samplesSent({ console }) {
  const { reports } = console.collected;
  const samples = [];
  for (let at = 0; at < reports.length; at += proPad.reportBytes)
    if (reports[at] === 0x30) samples.push(hex(reports.subarray(at + REPORT_MOTION, at + REPORT_MOTION + 12)));
  return samples.filter((sample, index) => sample !== samples[index - 1]);
}

function movingPlan(sample) {
  const plan = busyPlan(10);
  plan.frames.motion = restingMotion(10);
  plan.frames.motion.set(sample, 6 * 4);
  return plan;
}

function transfer(rig, request) {
  const { circuit } = rig.pico;
  const pipe = new ControlPipe(circuit, (_, message) => expect.unreachable(message));
  pipe.address = circuit.chip.readUint32(ADDR_ENDP);
  const steps = pipe.transfer({ name: "the request", ...request });
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value === "stall" ? step.value : [...step.value];
    rig.simulation.runFor(step.value / 1e6);
  }
}

it("takes a whole handshake, and a request during a run, as SET_REPORT", async () => {
  const rig = await proRig({ setReport: true });
  const plan = busyPlan(30);
  rig.onFrame(10, () => rig.console.sendSubcommand(0x30, 1));
  expect((await rig.run(plan, PRO)).verdict).toBe("match");
  expect(rig.gameRead(statesOf(plan, proPad), proPad)).toBe(true);
  expect(rig.complaints()).toEqual([]);
});

it.each([horiPad, proPad])("answers the HID class's requests as TinyUSB does, as $name", async (pad) => {
  const rig = await picoRig();
  await rig.run(busyPlan(2), { pad });
  const get = (request, value = 0) => transfer(rig, { type: 0xa1, request, value, length: 64 });
  const set = (request, value, data?) => transfer(rig, { type: 0x21, request, value, data });
  expect(get(1, 0x130)).toEqual([0x30]);
  expect(get(1, 0x100)).toBe("stall");
  expect(get(2)).toEqual([0]);
  expect(get(3)).toEqual([1]);
  expect(get(4)).toBe("stall");
  expect(set(10, 0x7d00)).toEqual([]);
  expect(set(11, 0)).toEqual([]);
  expect(get(2)).toEqual([0x7d]);
  expect(get(3)).toEqual([0]);
  const reports = [0, 8, 64, 65].map((length) => set(9, 0x200, new Uint8Array(length)));
  expect(reports).toEqual([[], [], [], "stall"]);
  expect(rig.complaints()).toEqual([]);
});

it("goes on reporting after a bus reset with no new handshake, neutral and as a new connection", async () => {
  const rig = await proRig({ repeatsHandshake: false });
  rig.onFrame(20, () => rig.console.busReset());
  const cut = await rig.run(busyPlan(60), PRO);
  expect(cut.verdict).toBe("mismatch");
  expect(cut.problems.map(({ kind }) => kind)).toContain("bus-reset");
  rig.simulation.runFor(1000);
  const states = proPad.statesOfReports(rig.console.collected.reports);
  expect(hex(states)).toMatch(new RegExp(`^(${hex(proPad.neutralState)}){30,}$`));
  expect(samplesSent(rig)).toEqual([RESTING]);

  const plan = busyPlan(10, 2);
  expect((await rig.run(plan, PRO)).verdict).toBe("unverified");
  expect(rig.gameRead(statesOf(plan, proPad), proPad)).toBe(true);
  await rig.recalibrate();
  expect((await rig.run(plan, PRO)).verdict).toBe("match");
  expect(rig.complaints()).toEqual([]);
});

it("sends motion samples only while the console has the sensor on, and a switch spoils no run", async () => {
  const rig = await proRig();
  expect(samplesSent(rig)).toEqual([ZEROS, RESTING]);
  for (const on of [0, 1]) {
    rig.onFrame(10, () => rig.console.sendSubcommand(SUBCOMMAND_MOTION, on));
    expect((await rig.run(busyPlan(30), PRO)).verdict).toBe("match");
  }
  expect(samplesSent(rig)).toEqual([ZEROS, RESTING, ZEROS, RESTING]);
  expect(rig.complaints()).toEqual([]);
});

it("with the sensor off, matches a plan without motion and fails one with it", async () => {
  const rig = await proRig({ motion: false });
  expect((await rig.run(busyPlan(10), PRO)).verdict).toBe("match");
  const { verdict, problems } = await rig.run(movingPlan([9000, 0, 4096, 0, 0, 0]), PRO);
  expect(verdict).toBe("mismatch");
  expect(problems[0].kind).toBe("wrong");
  expect(problems[0].frame).toBe(4);
  expect(problems[0].message).toMatch(/motion/);
  expect(samplesSent(rig)).toEqual([ZEROS]);
});

it("does not take a plan's own sample of zeros for a sensor that is off", async () => {
  const rig = await proRig();
  const { verdict, problems } = await rig.run(movingPlan([0, 0, 0, 0, 0, 0]), PRO);
  expect(verdict).toBe("unverified");
  expect(problems).toEqual([]);
});

it("holds the virtual 2wiCC to the same", () => {
  const clock = new VirtualClock();
  const console = new VirtualSwitch(clock, { setReport: true, repeatsHandshake: false });
  console.plug(proDevice(clock, () => proPad.neutralState));
  clock.advanceTo(2000 * MILLISECOND);
  expect(samplesSent({ console })).toEqual([ZEROS, RESTING]);
  console.busReset();
  clock.advanceTo(3000 * MILLISECOND);
  expect(console.connections).toHaveLength(2);
  expect(samplesSent({ console })).toEqual([RESTING]);
  expect(console.errors).toEqual([]);
});
