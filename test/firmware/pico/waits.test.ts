import { GPIOPinState } from "rp2040js";
import { describe, expect, it } from "vitest";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { PADS } from "../../../core/consoles/index.ts";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { formatTrace, parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { resultText } from "../../../core/results/text.ts";
import { judge } from "../../../core/verify/judge.ts";
import { rumbleEvents } from "../../../core/verify/rumble/events.ts";
import { sleep } from "../../../host/client/boards/connection.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { encodePlan } from "../../../host/client/encode-plan.ts";
import { runPlan } from "../../../host/client/run-plan.ts";
import { readSavedRun, runStoredPlan, storePlan } from "../../../host/client/stored-plans.ts";
import { attendWait } from "../../../host/virtual/attend-wait.ts";
import { MICROSECOND } from "../../../host/virtual/clock.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { planOf } from "../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";
import { n64Bench } from "../n64/bench.ts";

const around = (wait) => planOf("game none", "3 a", `wait for ${wait} with zl`, "2 b");
const playedFor = async (frames, pad = horiPad) => statesOf(await planOf("3 a", `${frames} zl`, "2 b"), pad);

function click(rig, ms = 100) {
  rig.pico.holdButton(true);
  rig.after(ms, () => rig.pico.holdButton(false));
}

describe("a wait", () => {
  it.each(["key", "button", "pin high"])(
    "for %s holds its inputs, and is traced as the game read it",
    async (until) => {
      const rig = await picoRig();
      const plan = await around(until);
      const onWait = (waiting) => (until === "key" ? rig.after(1000, waiting.resume) : attendWait(rig, waiting));
      const result = await rig.run(plan, { onWait });
      const [{ frames }] = result.plan.waits;
      expect(result).toMatchObject({ verdict: "match", frames: 5 + frames });
      expect(result.trace.waits).toEqual([{ until, frame: 3, frames, endedBy: until }]);
      expect(frames).toBeGreaterThan(60);
      expect(rig.gameRead(await playedFor(frames)), "the game read the plan").toBe(true);
      expect(resultText(result, "")).toContain(`from frame 3: resumed after ${frames} frames  [line 4]`);
      expect(judge(plan, await parseTrace(await formatTrace(result.trace), "")).verdict).toBe("match");
    },
  );

  it.each([
    [410, 10],
    [370, 11],
  ])("for a pin that rises %i µs before an edge lasts %i frames", async (earlyUs, frames) => {
    const rig = await picoRig();
    let edges = 0;
    rig.pico.circuit.watch(PicoPin.marker, () => {
      if (edges++ === 12)
        rig.clock.after((50000 / 3 - earlyUs) * MICROSECOND, () => rig.pico.circuit.drive(PicoPin.wait, true));
    });
    expect((await rig.run(await around("pin"))).trace.waits).toMatchObject([{ frames }]);
  });

  it("for a pin that is already at its level lasts one frame, however many follow one another", async () => {
    const rig = await picoRig();
    const result = await rig.run(await planOf("repeat 700", "wait for pin low with a", "1 b", "end"), { pad: proPad });
    expect(result).toMatchObject({ verdict: "match", frames: 1400 });
  });

  it("for rumble resumes at the first edge after the game's own", async () => {
    const rig = await picoRig();
    const plan = await planOf("1 b", "15 wait", "1 zl", "wait for rumble", "2 a");
    const { verdict, trace } = await rig.run(plan, { pad: proPad });
    const [{ frame, frames, endedBy }] = trace.waits;
    const resumedUs = trace.edges.timeUs[trace.edges.frame.indexOf(frame + frames)];
    const { startUs } = rumbleEvents(trace).findLast((event) => event.startUs < resumedUs);
    expect({ verdict, endedBy }).toEqual({ verdict: "match", endedBy: "rumble" });
    expect(frames).toBeGreaterThan(10);
    expect(resumedUs - startUs).toBeLessThan(16_800);
  });

  it.each(["2 b", ""])("that reaches its limit ends the run neutral, with %j after it", async (rest) => {
    const rig = await picoRig();
    const { verdict, problems, trace } = await rig.run(await planOf("3 a", "wait for pin limit 40 with zl", rest));
    expect(verdict).toBe("mismatch");
    expect(problems[0]).toMatchObject({ kind: "wait-limit", frame: 43, count: 1 });
    expect(problems[0].message).toContain("the wait pin to be high reached its limit of 40 frames");
    expect(trace.waits).toMatchObject([{ frames: 40, endedBy: "limit" }]);
    expect(rig.gameRead(statesOf(await planOf("3 a", "40 zl"))), "the game read the plan").toBe(true);
    expect(rig.staysNeutral()).toBe(true);
  });

  it.each([
    ["stopped", (_rig, stopper) => stopper.abort()],
    ["stopped", (rig) => click(rig)],
    ["board-lost", (rig) => rig.cutSerial()],
    ["bus-reset", (rig) => rig.console.busReset()],
  ])("that ends a plan and is %s leaves nothing held, and is no match", async (kind, upset) => {
    const rig = await picoRig();
    const stopper = new AbortController();
    const overs = [];
    const onWait = ({ over }) => overs.push(over) && upset(rig, stopper);
    const result = await rig.run(await planOf("3 a", "wait for key with zl"), { onWait, signal: stopper.signal });
    expect(result.problems.map((problem) => problem.kind)).toContain(kind);
    expect(overs.map(({ aborted }) => aborted)).toEqual([true]);
    rig.simulation.runFor(2000);
    expect(rig.staysNeutral()).toBe(true);
  });

  it("outlasts the time after which a silent host ends a run, and a key waits for frames that come late", async () => {
    const rig = await picoRig();
    const [first, rest] = [statesOf(await planOf("3 a", "1 zl")), statesOf(await planOf("2 b"))];
    async function* parts() {
      yield* [first, { until: "key", limitFrames: 1000 }];
      await sleep(rig.simulation, 12_000);
      yield rest;
    }
    const { trace } = await rig.board.play(horiPad, parts(), { onWait: ({ resume }) => resume() });
    expect(trace.faults).toEqual([]);
    expect(trace.waits[0].frames).toBeGreaterThan(600);
    expect(rig.gameRead(await playedFor(trace.waits[0].frames)), "the game read the plan").toBe(true);
  });

  it("is not ended by the key for an earlier one", async () => {
    const rig = await picoRig();
    const told = [];
    const onWait = (waiting) => told.push(waiting) && told[0].resume();
    const { trace } = await rig.run(await planOf("wait for key", "wait for key limit 90"), { onWait });
    expect(trace.waits.map(({ endedBy }) => endedBy)).toEqual(["key", "limit"]);
  });

  it("counts polls on the N64", async () => {
    const bench = await n64Bench();
    const plan = await planOf("game none", "console n64", "3 a", "wait for button with z", "2 b");
    const { verdict, trace } = await bench.run(plan, {
      leadInFrames: 0,
      onWait: (waiting) => attendWait(bench, waiting),
    });
    const played = await planOf("console n64", "3 a", `${trace.waits[0].frames} z`, "2 b");
    expect(verdict).toBe("match");
    expect(bench.gameRead(encodePlan(played, PADS.n64)), "the game read the plan").toBe(true);
  });

  it.each(["esp32", "espruino-pico", "swicc"])("is refused by the %s board before anything is played", async (name) => {
    const board = await openBoard(createRig({ board: name }).connection);
    const plan = await around("pin");
    const pad = PADS[board.pads[0]];
    await expect(runPlan(plan, board)).rejects.toThrow(`the ${name} board cannot wait for the wait pin`);
    await expect(board.play(pad, encodePlan(plan, pad))).rejects.toThrow("cannot wait");
  });

  it("is refused by a Pico whose firmware has none, and so is a loop", async () => {
    const old = Object.assign((await picoRig()).board, { waits: [] });
    await expect(runPlan(await around("pin"), old)).rejects.toThrow("too old to wait");
    await expect(storePlan(await around("pin"), old, "waits")).rejects.toThrow("too old to wait");
    await expect(storePlan(busyPlan(5), old, "loop", { loop: {} })).rejects.toThrow("too old to loop");
  });

  it("is refused where nothing could end it", async () => {
    const rig = await picoRig();
    await expect(rig.run(await around("rumble"))).rejects.toThrow("the hori pad gets none");
    await expect(rig.run(await around("key"))).rejects.toThrow("needs the option `onWait`");
  });

  it("is stored, and with no host the button stands in for its key", async () => {
    const rig = await picoRig();
    await storePlan(await around("key"), rig.board, "waits");
    const played = await runStoredPlan(rig.board, "waits", { onWait: ({ resume }) => resume() });
    expect(played).toMatchObject({ verdict: "match", plan: { waits: [{ endedBy: "key" }] } });
    for (const ms of [7000, 8000]) {
      click(rig);
      rig.simulation.runFor(ms);
    }
    const { result } = await readSavedRun(rig.board);
    expect(result).toMatchObject({ verdict: "match", plan: { waits: [{ until: "key", endedBy: "button" }] } });
    expect(rig.gameRead(await playedFor(result.plan.waits[0].frames)), "the game read the plan").toBe(true);
  });
});

describe("the button's loop", () => {
  /** Starts the plan, and `during` may let time pass. Gives the saved run, once the LED is out. */
  async function loop(rig, plan, options, during = () => undefined) {
    await storePlan(plan, rig.board, "loop", options);
    click(rig);
    rig.simulation.runFor(5500);
    during();
    while (rig.pico.circuit.chip.gpio[PicoPin.led].value === GPIOPinState.High) rig.simulation.runFor(200);
    rig.simulation.runFor(3000);
    expect(rig.complaints()).toEqual([]);
    return (await readSavedRun(rig.board)).result;
  }

  // 253 spans fill a block, so that the last holds only the plan's end.
  it.each([
    [2, 150, 0],
    [5, 3, 7],
    [253, 2, 0],
    [300, 2, 72],
  ])("plays %i frames %i times, exactly %i apart", async (frames, times, gapFrames) => {
    const rig = await picoRig();
    const plan = busyPlan(frames);
    const result = await loop(rig, plan, { loop: { times, gapFrames } });
    const round = Buffer.concat([statesOf(plan), ...Array(gapFrames).fill(horiPad.neutralState)]);
    expect(rig.gameRead(Buffer.concat(Array(times).fill(round))), "the game read every round").toBe(true);
    expect(result).toMatchObject({ verdict: "match", loop: { rounds: times, roundFrames: frames, gapFrames } });
  });

  it("goes on until the next click, and counts the rounds that its trace had no room for", async () => {
    const rig = await picoRig();
    const result = await loop(rig, await planOf("2 a"), { pad: proPad, loop: { gapFrames: 28 } }, () => {
      rig.simulation.runFor(25_000);
      click(rig);
    });
    const { buttons } = rig.console.framesRead();
    const presses = buttons.filter((each) => each === SwitchButton.a).length / 2;
    expect(result).toMatchObject({ verdict: "unverified", problems: [], loop: { rounds: presses } });
    expect(resultText(result, "")).toMatch(
      /\d+ whole rounds of 2 frames, each followed by 28 neutral; the trace holds/,
    );
  });

  it.each([
    ["1 wait", undefined, "match"],
    ["wait for pin with zl", undefined, "match"],
    ["1 wait", 1000, "mismatch"],
  ])("of %j, %s times, is a %s when a click stops it", async (line, times, verdict) => {
    const rig = await picoRig();
    const result = await loop(rig, await planOf("3 a", line), { loop: { times, gapFrames: 4 } }, () => {
      rig.simulation.runFor(1000);
      click(rig);
    });
    expect(result.verdict).toBe(verdict);
    expect(rig.staysNeutral()).toBe(true);
  });

  it("is stopped by a long press where a click would only resume it", async () => {
    const rig = await picoRig();
    const result = await loop(rig, await planOf("wait for button", "2 a"), { loop: { gapFrames: 0 } }, () => {
      for (const ms of [100, 100, 1500]) {
        click(rig, ms);
        rig.simulation.runFor(1000);
      }
    });
    expect(result).toMatchObject({ verdict: "match", loop: { rounds: 3 } });
  });

  it("on the N64 counts no round whose wait a click cut short", async () => {
    const bench = await n64Bench({ n64: { attended: false } });
    await storePlan(await planOf("console n64", "3 a", "wait for pin with z"), bench.board, "loop", { loop: {} });
    bench.n64.switchOn();
    for (const ms of [8011, 4000]) {
      click(bench);
      bench.simulation.runFor(ms);
    }
    expect((await readSavedRun(bench.board)).result).toMatchObject({ problems: [], loop: { rounds: 0 } });
  });

  it("reports a limit that ran out after its trace was full", async () => {
    const rig = await picoRig();
    const result = await loop(rig, await planOf("wait for pin limit 25 s"), { pad: proPad, loop: { times: 2 } });
    expect(result.problems).toMatchObject([{ kind: "wait-limit", frame: 1500 }]);
    expect(result.loop.rounds).toBe(0);
  });
});
