// Each test is a fault that users of another replay device reported.

import { crc32 } from "node:zlib";
import { expect, it } from "vitest";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { odysseyPlan } from "../../../core/games/odyssey/plan.ts";
import { simulateOdyssey } from "../../../core/games/odyssey/simulate.ts";
import { openPacket, sealPacket } from "../../../core/link/packet.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";
import { planOf } from "../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

/** A trace without its absolute times: the reports from frame 0 on, and each edge's distance from VSYNC. */
function logOf({ trace: { outputs, edges, vsyncUs } }) {
  const first = outputs.frame.indexOf(0);
  const last = outputs.frame.findLastIndex((frame) => frame >= 0) + 2;
  const planEdges = [...edges.timeUs].filter((_, at) => edges.frame[at] >= 0);
  return {
    frames: [...outputs.frame.subarray(first, last)],
    reports: [...outputs.reports.subarray(8 * first, 8 * last)],
    delays: planEdges.map((edge) => edge - vsyncUs.findLast((vsync) => vsync < edge)),
  };
}

function withoutBlocks(bytes) {
  const { fields } = openPacket(Buffer.from(bytes).toString(), bytes.length - 1, crc32);
  return Buffer.from(sealPacket(fields, "", crc32));
}

const firstProblem = ({ verdict, problems }) => [verdict, problems[0]?.kind, problems[0]?.frame];

it("1. plays the same after boot, after a finished run and after an abort (TAStm32 #2)", async () => {
  const rig = await picoRig();
  const plan = busyPlan(4);
  const afterBoot = logOf(await rig.run(plan));
  const afterRun = logOf(await rig.run(plan));
  const stopper = new AbortController();
  rig.onFrame(7, () => stopper.abort());
  expect((await rig.run(busyPlan(600, 2), { signal: stopper.signal })).verdict).toBe("mismatch");
  expect(afterBoot.frames).toEqual([0, 1, 2, 3, -1]);
  expect(afterRun).toEqual(afterBoot);
  expect(logOf(await rig.run(plan))).toEqual(afterBoot);
});

it("2. ends neutral, and still answers, after the last frame, an abort and a cut link (nx-TAS #15)", async () => {
  const rig = await picoRig();
  const { trace } = await rig.run(await planOf("4 zl stick 0"));
  const release = trace.outputs.frame.indexOf(3) + 1;
  expect([...trace.outputs.reports.subarray(8 * release, 8 * release + 7)]).toEqual([...horiPad.neutralState]);

  const long = await planOf("6000 zl stick 0");
  const stopper = new AbortController();
  rig.onFrame(2, () => stopper.abort());
  const aborted = (await rig.run(long, { signal: stopper.signal })).trace.faults[0];
  expect(aborted.kind).toBe("stopped");
  expect(aborted.frame).toBeLessThan(12);
  expect(rig.staysNeutral()).toBe(true);

  rig.onFrame(2, () => rig.cutSerial());
  expect(firstProblem(await rig.run(long)).slice(0, 2)).toEqual(["mismatch", "board-lost"]);
  expect(rig.staysNeutral()).toBe(true);
  rig.cutSerial(false);
  expect((await rig.board.status()).playing).toBe(false);
});

it("3. starts the last of 36,000 frames at 599.983 s with no VSYNC (TitanTwo #271)", async () => {
  const rig = await picoRig({ console: { vsync: false, clockErrorPpm: 0 } });
  const toggles = [];
  rig.pico.circuit.onPin = (pin) => pin === 13 && toggles.push(rig.clock.nanos / 1000);
  await rig.run(await planOf("repeat 6000", "3 a", "3 b", "end"));
  const errors = toggles.map((us, frame) => us - toggles[0] - (frame * 50000) / 3);
  expect(toggles[35999] - toggles[0]).toBeCloseTo(599_983_333.3, -0.5);
  expect(Math.max(...errors) - Math.min(...errors)).toBeLessThan(2);
});

it("4. delivers 12 states in 25 polls, none missed (Switch-Fightstick PR #18)", async () => {
  const rig = await picoRig({ console: { clockErrorPpm: 0 } });
  const plan = busyPlan(13);
  const { outputs } = (await rig.run(plan)).trace;
  const [first, last] = [0, 12].map((frame) => outputs.frame.indexOf(frame));
  expect(last - first).toBe(12);
  expect(Math.round((outputs.timeUs[last] - outputs.timeUs[first]) / 8000)).toBe(25);
  expect(rig.gameRead(statesOf(plan))).toBe(true);
});

it("5. keeps its pace, and is no match, when polls slow to 16 ms (TomodachiDrawer #14)", async () => {
  const rig = await picoRig();
  rig.onFrame(60, () => rig.console.setPollMs(16));
  const { verdict, problems, trace } = await rig.run(busyPlan(240));
  const edgeOf = (frame) => trace.edges.timeUs[trace.edges.frame.indexOf(frame)];
  expect((edgeOf(239) - edgeOf(0)) / 1000).toBeCloseTo((239 * 50) / 3, 0);
  expect(verdict).toBe("mismatch");
  expect(problems.find(({ kind }) => kind === "poll-rate").frame).toBeGreaterThanOrEqual(60);
});

it("6. has a clean trace when the game lags, while the simulator shows the loss (TomodachiDrawer #12)", async () => {
  const rig = await picoRig();
  const plan = await planOf("75 wait", "pattern rotate", "5 wait");
  rig.onFrame(100, () => rig.console.skipRead());
  const { problems, observed } = await rig.run(plan);
  expect(problems).toEqual([]);
  expect(observed.simulation.validations).toHaveLength(1);
  expect(rig.gameRead(statesOf(plan).subarray(7 * 75))).toBe(false);
  expect(simulateOdyssey(odysseyPlan(rig.console.framesRead())).validations).toEqual([]);
});

it.each([
  ["30 VSYNC edges go missing", (console) => console.dropVsyncEdges(30), "vsync-lost", 41],
  ["an edge is added after 2 ms", (console) => console.addVsyncEdge(2000), "vsync-extra", 42],
])(
  "7. fails the run, and goes neutral, at the frame where %s (Switch-Fightstick PR #17)",
  async (_, upset, kind, frame) => {
    const rig = await picoRig();
    rig.onFrame(40, () => upset(rig.console));
    const result = await rig.run(await planOf("600 zl stick 0"));
    expect(firstProblem(result)).toEqual(["mismatch", kind, frame]);
    expect(Math.max(...result.trace.outputs.frame)).toBe(frame - 1);
    expect(rig.staysNeutral()).toBe(true);
  },
);

it.each([
  ["flipped", (byte) => [byte ^ 4]],
  ["dropped", () => []],
])("8. plays the right plan with each byte of its upload %s in turn (SwitchInputEmulator #5)", async (_, damage) => {
  const rig = await picoRig();
  const plan = busyPlan(3);
  const send = rig.wire.toBoard.send.bind(rig.wire.toBoard);
  let [target, length] = [0, 1];
  let pending = false;
  rig.wire.toBoard.send = (bytes) => {
    if (!pending || !Buffer.from(bytes).includes('"queue"')) return send(bytes);
    [pending, length] = [false, bytes.length];
    send(Uint8Array.from([...bytes].flatMap((byte, at) => (at === target ? damage(byte) : [byte]))));
  };
  for (; target < length; target++) {
    const fromUs = rig.clock.nanos / 1000;
    pending = true;
    await rig.run(plan, { leadInFrames: 0 });
    expect(rig.gameRead(statesOf(plan), horiPad, fromUs), `byte ${target}`).toBe(true);
  }
  expect(length).toBeGreaterThan(100);
  expect((await rig.board.status()).linkErrors).toBeGreaterThanOrEqual(length - 2);
});

it("8. is found again by a host that opens the port after half a packet (SwitchInputEmulator #5)", async () => {
  const rig = await picoRig();
  rig.wire.toBoard.send(Buffer.from('//fs:1673301419|54|{"number":695964374,"command":"queue","run":1}2wCEQD'));
  await rig.reopen();
  expect((await rig.run(busyPlan(10))).verdict).toBe("match");
});

it("9. centres at 0x80 and 0x800, never wraps, and has up at 0x00 and 0xE00 (GP2040-CE #578)", async () => {
  const frames = neutralSwitchFrames(4);
  frames.leftStick.set([0, 0, 32767, 0, -32767, 0, 0, 32767]);
  const leftSticks = async (pad, read) => {
    const rig = await picoRig();
    const { outputs } = (await rig.run(odysseyPlan(frames), { pad })).trace;
    return [0, 1, 2, 3].map((frame) => read(outputs.reports.subarray(outputs.frame.indexOf(frame) * pad.reportBytes)));
  };
  const hori = await leftSticks(horiPad, (report) => [report[3], report[4]]);
  const pro = await leftSticks(proPad, ([, , , , , , a, b, c]) => [a | ((b & 15) << 8), (b >> 4) | (c << 4)]);
  expect(hori.flat()).toEqual([0x80, 0x80, 0xff, 0x80, 0x00, 0x80, 0x80, 0x00]);
  expect(pro.flat()).toEqual([0x800, 0x800, 0xe00, 0x800, 0x200, 0x800, 0x800, 0xe00]);
});

it("10. rotates while it taps A, and names a bad key's line and column (nxbt #185)", async () => {
  const rig = await picoRig();
  const { verdict, observed } = await rig.run(await planOf("tap a after 22", "tap a after 25", "pattern rotate"));
  const presses = [...observed.input.buttons.keys()].filter(
    (frame) => observed.input.buttons[frame] === SwitchButton.a,
  );
  expect(verdict).toBe("match");
  expect(presses).toEqual([22, 25]);
  expect(observed.simulation.validations).toHaveLength(1);
  await expect(parseScript("0 NONE 0;0 0;0\n1 KEY_A;KEY_Q 0;0 0;0", "q.txt")).rejects.toThrow(/^q\.txt:2:9: .*KEY_Q/);
});

it("11. gives the same log when the host stalls, and names an underrun's frame when it starves (nxbt #127)", async () => {
  const rig = await picoRig();
  const stallOnce = (ms) => {
    let stalled = false;
    return ({ phase, done }) => {
      if (phase === "play" && done > 50 && !stalled) rig.simulation.runFor(ms);
      stalled ||= phase === "play" && done > 50;
    };
  };
  const plan = busyPlan(200);
  expect(logOf(await rig.run(plan, { onProgress: stallOnce(500) }))).toEqual(logOf(await rig.run(plan)));

  // The host still answers, but none of its blocks gets through once play has begun.
  const send = rig.wire.toBoard.send.bind(rig.wire.toBoard);
  let starved = false;
  rig.wire.toBoard.send = (bytes) => {
    starved ||= Buffer.from(bytes).includes('"start"');
    send(starved ? withoutBlocks(bytes) : bytes);
  };
  const { verdict, trace, upload } = await rig.run(busyPlan(8000));
  expect(verdict).toBe("mismatch");
  expect(trace.faults).toEqual([expect.objectContaining({ kind: "underrun", frame: upload.frames })]);
  expect(rig.staysNeutral()).toBe(true);
});

it.each([horiPad, proPad])(
  "12. names the wired-communication setting when a $name pad goes unread (GP2040-CE #94)",
  async (pad) => {
    const rig = await picoRig({ console: { wiredCommunication: false } });
    await expect(rig.run(busyPlan(5), { pad })).rejects.toThrow(/Pro Controller Wired Communication/);
  },
);
