import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseScript } from "../../../../core/formats/read.ts";
import { HOST_SILENCE_MS } from "../../../../core/link/messages.ts";
import { neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { seededRandom } from "../../../../core/random.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import { openBoard } from "../../../../host/client/boards/open.ts";
import { promptPacket } from "../../../../host/client/boards/repl.ts";
import { diagnose } from "../../../../host/client/doctor.ts";
import { runPlan } from "../../../../host/client/run-plan.ts";
import { readTrace } from "../../../../host/node/traces.ts";
import { framestick, scratchFolder } from "../../../support/cli.ts";
import { from, hex, playedStates } from "../../../support/playback.ts";
import { busyFrames, busyStates, openRig, PACED_BOARDS } from "./rigs.ts";

/** Just past 2^31 microseconds. The benchmark plays an hour. */
const LONG = 130_000;

const { plan: emptyPlan } = await parseScript(Buffer.from("0 NONE 0;0 0;0\n"), "plan.txt");
const play = (rig, frames, options) => runPlan({ ...emptyPlan, frames }, rig.board, options);
const faultsOf = ({ problems }) => problems.map(({ kind }) => kind).filter((kind) => kind !== "pad");

describe.each(PACED_BOARDS)("the %s board", (name) => {
  test("is a choice of `run`, and is never a match", () => {
    const { status, stdout } = framestick("run", "examples/spin-rotate.plan", "--board", name, "--json");
    const result = JSON.parse(stdout);
    expect(status).toBe(3);
    expect(result.verdict).toBe("unverified");
    expect(result.observed.validations).toEqual(result.predicted.validations);
    expect(result.timing.worstLatenessUs).toBeGreaterThan(0);
  });

  test("keeps to its crystal for 36 minutes, in which its signed microseconds wrap", async () => {
    const rig = await openRig(name, { console: { vsync: false } });
    const frames = neutralSwitchFrames(LONG + 1);
    frames.buttons[0] = frames.buttons[LONG] = 1;
    const result = await play(rig, frames);
    const [pressed, , pressedAgain] = rig.log.timesUs.slice(-4);
    expect(result.trace.clock).toBe("internal");
    expect(faultsOf(result)).toEqual([]);
    expect(result.doubts).toHaveLength(1);
    expect(result.timing.jitterUs).toBeLessThan(600);
    // As the device at the output saw it. The computer's poll adds up to 10 ms.
    expect(Math.abs(pressedAgain - pressed - LONG * FRAME_US)).toBeLessThan(name === "esp32" ? 600 : 10_600);
  });

  test("is on time through a packet of many small blocks", async () => {
    const frames = neutralSwitchFrames(name === "esp32" ? 5000 : 20_000);
    for (let frame = 0; frame < frames.length; frame++) frames.buttons[frame] = 1 + (frame & 1);
    const result = await play(await openRig(name), frames);
    expect(result.upload.frames).toBeLessThan(frames.length);
    expect(result.verdict).toBe("unverified");
    expect(result.doubts).toHaveLength(1);
  });

  test.each([
    ["collections that it did not ask for", { collectEveryMs: 20 }],
    ["an interpreter that is too slow", { timeShare: 1.1 }],
  ])("reports the frames made late by %s", async (_, paced) => {
    const rig = await openRig(name, { paced });
    const result = await play(rig, busyFrames(1500), { vsync: false });
    expect(result.verdict).toBe("mismatch");
    expect(faultsOf(result)).toEqual(expect.arrayContaining(["late"]));
    expect(result.timing.worstLatenessUs).toBeGreaterThan(2000);
    expect(rig.isNeutral()).toBe(true);
  });

  test.each([
    ["ok", {}],
    ["fault", { collectEveryMs: 5 }],
  ])("has its pacing found %s by the doctor", async (status, paced) => {
    const checks = await diagnose((await openRig(name, { paced })).board);
    expect(checks.filter((check) => check.name === "Pacing")).toMatchObject([{ status }]);
  });

  test("lets go when the host dies, and serves the next one", async () => {
    const rig = await openRig(name);
    const frames = neutralSwitchFrames(6000);
    frames.buttons.fill(1);
    const neutral = [];
    const die = () => {
      neutral.push(rig.isNeutral());
      rig.simulation.runFor(HOST_SILENCE_MS + 1500);
      neutral.push(rig.isNeutral());
    };
    expect(faultsOf(await play(rig, frames, from(10, die)))).toContain("link-lost");
    expect(neutral).toEqual([false, true]);
    await rig.board.close();
    expect(faultsOf(await play({ board: await openBoard(rig.connection) }, busyFrames(20)))).toEqual([]);
  });

  test("plays the right frames over a line that loses and flips bytes, some into Ctrl-C", async () => {
    const rig = await openRig(name);
    const random = seededRandom(7);
    const spoil = (bytes) => {
      if (random() > 0.002) return bytes;
      return random() < 0.5 ? bytes.subarray(1) : Uint8Array.from(bytes).fill(3, 0, 1);
    };
    rig.wire.toBoard.corrupt = rig.wire.toHost.corrupt = spoil;
    const states = busyStates(rig.pad, 1500);
    const played = playedStates(rig.pad, (await rig.board.play(rig.pad, states)).trace);
    expect((await rig.board.status()).linkErrors).toBeGreaterThan(1);
    expect(hex(played)).toBe(hex(states));
    expect(rig.isNeutral(), "the pad is neutral").toBe(true);
    expect(rig.paced.espruino.uncaught).toEqual([]);
  });
});

test("a stall that overfills the trace leaves the run unverified, and says so", async () => {
  const rig = await openRig("esp32");
  const result = await play(
    rig,
    neutralSwitchFrames(900),
    from(100, () => rig.simulation.runFor(7000)),
  );
  expect(result.verdict).toBe("unverified");
  expect(result.doubts[0].kind).toBe("incomplete");
});

test("an ESP32 with a large heap is on time, and rides out that stall", async () => {
  const rig = await openRig("esp32", { paced: { variables: 16_383 } });
  const result = await play(
    rig,
    neutralSwitchFrames(900),
    from(100, () => rig.simulation.runFor(7000)),
  );
  expect(result.verdict).toBe("unverified");
  expect(result.doubts).toHaveLength(1);
});

test("a packet for the prompt holds no Ctrl-C, and fills whole batches", () => {
  for (let length = 0; length < 1400; length++) {
    const packet = promptPacket(`${"x".repeat(length)}\n`, 256);
    expect(packet).not.toContain("\x03");
    expect(packet.length % 256).toBe(0);
  }
});

describe("an ESP32 with VSYNC", () => {
  test("takes its delay from `run`, and its saved trace gets the same verdict", async () => {
    const [plan, file] = ["examples/spin-sweep.plan", join(scratchFolder(), "spin.trace")];
    expect(framestick("run", plan, "--board", "esp32", "--delay", "4.5", "--trace", file).status).toBe(3);
    const { edges, vsyncUs } = await readTrace(file);
    const edgeUs = edges.timeUs[100];
    expect(Math.abs(edgeUs - vsyncUs.findLast((timeUs) => timeUs < edgeUs) - 4500)).toBeLessThan(300);
    expect(framestick("compare", plan, file).status).toBe(3);
  });

  test.each([
    ["ESP32", 60, 200],
    ["ESP32", 59.94, 16_400],
    ["ESP32_IDF4", 60, 8000],
    ["ESP32C3_IDF4", 60, 10_000],
    ["ESP32S3_IDF4", 60, 3000],
  ])("as %s follows %d Hz at a delay of %d µs", async (chip, vsyncHz, delayUs) => {
    const rig = await openRig("esp32", { paced: { chip }, console: { vsyncHz } });
    const frames = busyFrames(900);
    frames.buttons.fill(3);
    const result = await play(rig, frames, { delayUs });
    expect(result.trace.clock).toBe("vsync");
    expect(faultsOf(result)).toEqual([]);
    expect(result.timing.vsyncHz).toBeCloseTo(vsyncHz, 2);
    expect(result.timing.worstLatenessUs).toBeLessThan(1000);
    expect(rig.log.timesUs.length).toBeGreaterThan(900);
  });

  test.each([
    ["vsync-lost", (console) => console.setVsync(false)],
    ["vsync-lost", (console) => console.dropVsyncEdges(1)],
    ["vsync-extra", (console) => console.addVsyncEdge()],
  ])("fails the run at the frame of %s, and lets go", async (kind, cause) => {
    const rig = await openRig("esp32");
    let causedUs = 0;
    const act = () => {
      causedUs = rig.nowUs();
      cause(rig.console);
    };
    const result = await play(rig, busyFrames(1000), from(100, act));
    const { timeUs, frame } = result.trace.edges;
    const problem = result.problems.find((each) => each.kind === kind);
    expect(Math.abs(timeUs[frame.indexOf(problem.frame - 1)] - causedUs)).toBeLessThan(2 * FRAME_US);
    expect(rig.log.timesUs.at(-1) - causedUs).toBeLessThan(500_000);
    expect(rig.isNeutral()).toBe(true);
  });
});

describe("an Espruino Pico", () => {
  test("says so when nothing reads its gamepad", async () => {
    const rig = await openRig("espruino-pico");
    await rig.board.close();
    rig.espruinoPico.computer.reading = false;
    rig.simulation.runFor(1000);
    await expect(play({ board: await openBoard(rig.connection) }, busyFrames(5))).rejects.toThrow(/nothing .* reads/);
  });

  test("reports the frames that the computer did not take, and ends neutral when it reads again", async () => {
    const rig = await openRig("espruino-pico");
    const { computer } = rig.espruinoPico;
    const result = await play(
      rig,
      busyFrames(300),
      from(100, () => Object.assign(computer, { reading: false })),
    );
    expect(faultsOf(result)).toContain("dropped");
    computer.reading = true;
    rig.simulation.runFor(100);
    expect(rig.isNeutral()).toBe(true);
  });
});
