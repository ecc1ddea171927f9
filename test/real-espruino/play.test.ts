import { beforeAll, describe, expect, test } from "vitest";
import { DATA_BYTES, ESCAPE_PIN } from "../../core/boards/flash-layout.ts";
import { padNamed } from "../../core/consoles/index.ts";
import { parseScript } from "../../core/formats/read.ts";
import { switchPlan } from "../../core/plan/plan.ts";
import { seededRandom } from "../../core/random.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { encodePlan } from "../../host/client/encode-plan.ts";
import { PassThroughRecorder, passThrough, readSavedRun, runPlan, storePlan } from "../../host/client/index.ts";
import { flashBoard } from "../../host/node/flash/flash.ts";
import { readScript } from "../../host/node/scripts.ts";
import { attendWait } from "../../host/virtual/attend-wait.ts";
import { MICROSECOND, MILLISECOND } from "../../host/virtual/clock.ts";
import { DATA_OFFSET } from "../../host/virtual/pico/flashed-image.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { n64Bench, randomMovie, statesOf } from "../firmware/n64/bench.ts";
import { padInput, stepping, stopAfter } from "../support/pass-through.ts";
import { planOf } from "../support/plans.ts";
import { busyPlan, picoRig, usbEdgePhases } from "../support/rig.ts";
import { expectEveryReportKept, NOISY, watchOutputs } from "../support/rumble.ts";
import { images, realBoard } from "./boards.ts";
import { RealEspruino } from "./real-espruino.ts";

describe.skipIf(!images)("on real Espruino, after flash over USB,", { timeout: 600_000 }, () => {
  let flashed: Uint8Array;
  beforeAll(async () => {
    const board = realBoard();
    await flashBoard(board.connection);
    flashed = board.flash;
  });

  /** Moves the flashed board to a console, with the calibration that the rig has put in its data area. */
  function interpreter(circuit, flash) {
    const data = flash.slice(DATA_OFFSET, DATA_OFFSET + DATA_BYTES);
    flash.set(flashed);
    flash.set(data, DATA_OFFSET);
    return new RealEspruino(circuit, flash, images);
  }

  test("with the button held, a plan is stored over USB and read back", async () => {
    const { connection, espruino } = realBoard(flashed.slice(), (circuit) => circuit.drive(ESCAPE_PIN, false));
    const { storage } = await openBoard(connection);
    const pad = padNamed("hori");
    const states = encodePlan((await readScript("examples/spin-rotate.plan")).plan, pad);
    await storage.save("spin", pad, states);
    expect((await storage.load("spin")).states).toEqual(states);
    expect(espruino.uncaught).toEqual([]);
  });

  test.each(["hori", "pro"])("a plan on the %s pad is a match", async (pad) => {
    const rig = createRig({ pico: { interpreter } });
    const { plan } = await readScript("examples/spin-rotate.plan");
    const result = await runPlan(plan, await openBoard(rig.connection), { pad: padNamed(pad) });
    expect([...rig.pico.interpreter.uncaught, ...rig.console.errors, ...result.problems]).toEqual([]);
    expect(result.verdict).toBe("match");
    expect(result.trace.evidence).toBe("real Espruino in the chip emulator");
    expect(result.timing.jitterUs).toBeLessThanOrEqual(10);
  });

  test("a pad is passed through, and the recording is what the game read", async () => {
    const [rig, pad, recorder] = [await picoRig({ pico: { interpreter } }), padNamed("pro"), new PassThroughRecorder()];
    const input = padInput(rig, stepping(busyPlan(97).frames, 8));
    const options = { pad, signal: stopAfter(rig, 6000), onTrace: (part) => recorder.add(part) };
    expect(await passThrough(rig.board, input, options)).toMatchObject({ kind: "stopped" });
    expect(recorder.frames().length).toBeGreaterThan(120);
    expect(rig.gameRead(encodePlan(switchPlan(recorder.frames()), pad), pad), "the game read the recording").toBe(true);
    expect((await rig.board.status()).linkErrors).toBe(0);
    expect(rig.complaints()).toEqual([]);
  });

  test("each wait resumes on time, and the button loops a stored plan with its exact gap", async () => {
    const rig = await picoRig({ pico: { interpreter } });
    const plan = await planOf("game none", "wait for key", "wait for button with a", "wait for pin with b", "1 x");
    const onWait = (waiting) => (waiting.until === "key" ? waiting.resume() : attendWait(rig, waiting));
    const { verdict, timing, trace } = await rig.run(plan, { onWait });
    expect(verdict).toBe("match");
    expect(timing.jitterUs).toBeLessThanOrEqual(10);
    expect(trace.waits.map(({ endedBy }) => endedBy)).toEqual(["key", "button", "pin high"]);

    await storePlan(await planOf("1 a", "wait for pin"), rig.board, "loop", { loop: { times: 40, gapFrames: 1 } });
    rig.pico.holdButton(true);
    rig.after(100, () => rig.pico.holdButton(false));
    rig.simulation.runFor(9000);
    expect((await readSavedRun(rig.board)).result).toMatchObject({ verdict: "match", loop: { rounds: 40 } });
    const rounds = encodePlan(await planOf("repeat 40", "1 a", "2 wait", "end"), padNamed("hori"));
    expect(rig.gameRead(rounds), "the game read every round").toBe(true);
    expect(rig.complaints()).toEqual([]);
  });

  test.each(["hori", "pro"])("with no VSYNC, the %s pad's edges keep to the USB clock within 10 µs", async (pad) => {
    const rig = createRig({ pico: { interpreter }, console: { vsync: false, clockErrorPpm: 50, sofLossRate: 0.05 } });
    const phasesUs = usbEdgePhases(rig);
    const result = await runPlan(busyPlan(120), await openBoard(rig.connection), {
      pad: padNamed(pad),
      leadInFrames: 6,
    });
    expect([...rig.pico.interpreter.uncaught, ...rig.console.errors, ...result.problems]).toEqual([]);
    expect(phasesUs).toHaveLength(121);
    expect(Math.max(...phasesUs) - Math.min(...phasesUs)).toBeLessThanOrEqual(10);
  });

  test("every output report is kept, and stamped at once, while a plan streams", async () => {
    const rig = await picoRig({ pico: { interpreter }, console: { ...NOISY, strayRumble: 600 } });
    const sent = watchOutputs(rig);
    const { trace, verdict } = await rig.run(busyPlan(900), { pad: padNamed("pro") });
    expect(expectEveryReportKept(trace, sent).length).toBeGreaterThan(1000);
    expect(rig.complaints()).toEqual([]);
    expect(verdict).toBe("match");
  });

  test("a movie on the n64 pad is a match, through back-to-back polls, and so is a Switch plan after it", async () => {
    const bench = await n64Bench({ pad: "hori", pico: { interpreter } });
    const movie = randomMovie(700);
    bench.n64.before(30, function* () {
      for (let poll = 0; poll < 600; poll++) {
        yield* bench.n64.poll();
        yield 10 * MICROSECOND;
      }
    });
    const { verdict, problems } = await bench.run(movie);
    expect(verdict).toBe("match");
    expect(problems).toEqual([]);
    expect(bench.complaints()).toEqual([]);
    expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
    expect((await bench.run((await readScript("examples/spin-rotate.plan")).plan)).verdict).toBe("match");
  });

  test("a stop on the n64 pad takes back the sample that was ready", async () => {
    const bench = await n64Bench({ n64: { attended: false }, pico: { interpreter } });
    const [movie, stopper] = [randomMovie(30), new AbortController()];
    bench.after(2000, () => bench.n64.switchOn());
    bench.n64.before(10, function* () {
      stopper.abort();
      yield 1000 * MILLISECOND;
    });
    const { problems } = await bench.run(movie, { signal: stopper.signal });
    bench.simulation.runFor(1000);
    expect(problems[0]).toMatchObject({ kind: "stopped", frame: 10 });
    expect(bench.complaints()).toEqual([]);
    expect(bench.gameRead(statesOf(movie).subarray(0, 40)), "the game read the plan").toBe(true);
  });

  // Here the next request waits while the last is served. The virtual interpreter never keeps the firmware so busy.
  test("requests sent back to back do not starve the Pro Controller's handshake", async () => {
    const rig = createRig({ pico: { interpreter } });
    const random = seededRandom(1);
    const stick = () => `${Math.floor(40000 * random()) - 20000};${Math.floor(40000 * random()) - 20000}`;
    const lines = Array.from({ length: 900 }, (_, frame) => `${frame} KEY_A ${stick()} ${stick()}`);
    const { plan } = await parseScript(Buffer.from(lines.join("\n")), "noise.txt");
    rig.simulation.runFor(500);
    const result = await runPlan(plan, await openBoard(rig.connection), { pad: padNamed("pro") });
    expect([...rig.console.errors, ...result.problems]).toEqual([]);
  });
});
