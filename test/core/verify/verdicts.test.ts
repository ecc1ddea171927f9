import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { IDLE_FRAME, judge } from "../../../core/verify/index.ts";
import { exitCodeOf, resultJson, resultText, runPlan } from "../../../host/client/index.ts";
import { readScript } from "../../../host/node/scripts.ts";
import { planOf } from "../../support/plans.ts";
import { countingPlan, gameReadEveryFrame, ModelBoard } from "./model-board.ts";

const { plan: spin } = await readScript("examples/spin-rotate.plan");
const kinds = (findings) => findings.map(({ kind }) => kind);

function runWith(sabotage, frame = 25, plan = spin) {
  const board = new ModelBoard();
  board.sabotage = (due) => (due === frame ? sabotage(board) : undefined);
  return runPlan(plan, board);
}

test("a clean run matches, with both simulations and its figures", async () => {
  const result = await runPlan(spin, new ModelBoard());
  expect(resultJson(result, "spin")).toMatchObject({
    verdict: "match",
    evidence: "virtual board",
    predicted: { validations: [{ frame: 30, direction: "ccw" }] },
    observed: { validations: [{ frame: 30, direction: "ccw" }] },
    timing: { pollMs: expect.closeTo(8, 1), meanLatencyMs: expect.closeTo(4, 0), vsyncHz: expect.closeTo(60.0012, 3) },
  });
  expect(result.margin.worstUs).toBeGreaterThan(4250);
  expect(resultText(result, "spin")).toMatch(/speed: first, top, last +0\.500, 8\.000, 8\.000 +0\.500, 8\.000, 8\.000/);
  expect(exitCodeOf(result)).toBe(0);
});

describe("the checks can fail", () => {
  const tear = (report) => report.set([0x80, 0x80], 3);
  test.each([
    ["dropped", () => ({ skip: true })],
    ["repeated", () => ({ frame: 24 })],
    ["late", () => ({ lateUs: 3000 })],
    ["wrong", () => ({ damage: tear })],
    ["toggle", () => ({ flipToggle: true })],
  ])("%s", async (kind, sabotage) => {
    const result = await runWith(sabotage);
    expect(result.problems[0]).toMatchObject({ kind, frame: 25 });
    expect(exitCodeOf(result)).toBe(1);
  });

  test("a mismatch names its frame and what became of the spin", async () => {
    const text = resultText(await runWith(() => ({ skip: true })), "spin");
    expect(text).toContain("mismatch on frame 25: it never reached the console");
    expect(text).toContain("the ccw spin of frame 30 is lost");
  });

  test.each([
    ["vsync-lost", (board) => board.console.dropVsyncEdges(30), [26]],
    ["vsync-extra", (board) => board.console.addVsyncEdge(2000), [27]],
    ["poll-rate", (board) => board.console.setPollMs(16), [26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38]],
    ["poll-rate", (board) => board.console.setPollMs(4), [26, 27, 28, 29, 30, 31, 32]],
  ])("%s during play", async (kind, sabotage, frames) => {
    const { problems } = await runWith(sabotage);
    expect(frames).toContain(problems.find((problem) => problem.kind === kind).frame);
  });

  test("polls that are slower than frames drop one in six, each counted once", async () => {
    const { problems } = await runPlan(countingPlan(120), new ModelBoard({ pollMs: 20 }));
    expect(problems.find(({ kind }) => kind === "dropped").count).toBe(20);
  });

  test("a board's own faults count from frame 0 to the release, and not while it settles", async () => {
    const { trace } = await runPlan(spin, new ModelBoard());
    const withFault = (kind, frame, timeUs) => judge(spin, { ...trace, faults: [{ kind, frame, timeUs }] });
    const edgeUs = (frame) => trace.edges.timeUs[72 + frame];
    expect(withFault("underrun", 40, edgeUs(40)).problems).toMatchObject([{ kind: "underrun", frame: 40 }]);
    expect(withFault("bus-reset", IDLE_FRAME, edgeUs(9) + 5).problems).toMatchObject([{ frame: 10 }]);
    expect(withFault("bus-reset", IDLE_FRAME, edgeUs(-30)).problems).toMatchObject([{ frame: 0 }]);
    expect(withFault("dropped", IDLE_FRAME, edgeUs(-60)).verdict).toBe("match");
    expect(withFault("suspended", IDLE_FRAME, edgeUs(spin.frames.length + 3)).verdict).toBe("match");
  });

  test("a trace that ends on a held frame is stuck, unless the board ran out of room for it", async () => {
    const { trace } = await runPlan(spin, new ModelBoard());
    const cut = (count) => ({
      timeUs: trace.outputs.timeUs.slice(0, count),
      frame: trace.outputs.frame.slice(0, count),
      reports: trace.outputs.reports.slice(0, 8 * count),
    });
    expect(kinds(judge(spin, { ...trace, outputs: cut(72 + spin.frames.length) }).problems)).toEqual(["stuck"]);
    const full = judge(spin, {
      ...trace,
      outputs: cut(72 + 50),
      faults: [{ kind: "trace-full", frame: 50, timeUs: 0 }],
    });
    expect(full.verdict).toBe("unverified");
    expect(kinds(full.doubts)).toEqual(["incomplete"]);
  });

  test("the trace of another plan is a mismatch", async () => {
    const { trace } = await runPlan(countingPlan(20), new ModelBoard());
    expect(judge(countingPlan(19), trace).problems[0]).toMatchObject({ kind: "extra", frame: 19 });
    expect(judge(countingPlan(21), trace).problems[0]).toMatchObject({ kind: "dropped", frame: 20 });
  });

  test.each([
    ["pad", "1 stick (40, 0)\n19 wait\n11 stick 180 step 90"],
    ["pad", "1 up down"],
    ["expectation", "pattern rotate\nexpect no spin"],
  ])("a faithful run can fail on its %s", async (kind, text) => {
    expect(kinds((await runPlan(await planOf(text), new ModelBoard())).problems)).toEqual([kind]);
  });
});

describe("unverified", () => {
  test("without VSYNC, with the share of phases at which the spin survives", async () => {
    const result = await runPlan(spin, new ModelBoard({ vsync: false }));
    expect(exitCodeOf(result)).toBe(3);
    expect(kinds(result.doubts)).toEqual(["no-vsync"]);
    expect(result.timing.jitterUs).toBeLessThan(1);
    expect(resultText(result, "spin")).toMatch(/left to chance, the spin of frame \d+ works \d\d% of the time/);
  });

  test("without a calibration, or a usable window", async () => {
    expect(kinds((await runPlan(spin, new ModelBoard({}, false))).doubts)).toEqual(["no-calibration"]);
    expect(kinds((await runPlan(spin, new ModelBoard({ pollMs: 16 }, false))).doubts)).toEqual(["no-window"]);
  });

  test("a margin that the calibration's error could use up", async () => {
    const board = new ModelBoard({ readOffsetUs: 3000 });
    const { trace, doubts } = await runPlan(spin, board, { delayUs: board.calibration.delayUs + 3500 });
    expect(kinds(doubts)).toEqual(["margin"]);
    expect(judge(spin, { ...trace, calibration: { ...trace.calibration, uncertaintyUs: 0 } }).verdict).toBe("match");
  });

  test("a board that sees only what it emits is never a match, and fails past 2 ms", async () => {
    const { trace } = await runPlan(spin, new ModelBoard({ vsync: false }));
    const emitted = (lateUs) => {
      const timeUs = trace.edges.timeUs.map((time, index) => time + (index === 72 + 9 ? lateUs : 0));
      return judge(spin, { ...trace, observes: "emitted", outputs: { ...trace.outputs, timeUs } });
    };
    expect(emitted(1900)).toMatchObject({
      verdict: "unverified",
      timing: { worstLatenessUs: expect.closeTo(1900, 0) },
    });
    expect(emitted(2100).problems).toMatchObject([{ kind: "late", frame: 9 }]);
  });

  test("a board that only records is held to the order", async () => {
    const recorded = ({ trace }) => {
      const untimed = (records) => ({ ...records, timeUs: records.timeUs.map(() => NaN) });
      return judge(spin, {
        ...trace,
        observes: "recorded",
        edges: untimed(trace.edges),
        outputs: untimed(trace.outputs),
      });
    };
    expect(kinds(recorded(await runWith(() => undefined)).doubts)).toEqual(["unobserved"]);
    expect(recorded(await runWith(() => ({ skip: true }))).problems[0]).toMatchObject({ kind: "dropped", frame: 25 });
  });
});

test.each([1, 2, 4, 5, 7.5, 8, 12, 15, 16, 24])("polls every %d ms are measured", async (pollMs) => {
  expect((await runPlan(countingPlan(12), new ModelBoard({ pollMs }))).timing.pollMs).toBeCloseTo(pollMs, 1);
});

test("no match differs from the console's own record, at any seed, delay or poll period", async () => {
  const random = seededRandom(7);
  const plan = countingPlan(40);
  const seen = { match: 0, mismatch: 0, unverified: 0, slipped: 0 };
  for (let seed = 1; seed <= 600; seed++) {
    const pollMs = [8, 8, 8, 4, 1, 5, 7, 12, 16][seed % 9];
    const board = new ModelBoard({ seed, pollMs, readOffsetUs: 16666 * random(), clockErrorPpm: 100 * random() - 50 });
    const delayUs = seed % 2 ? undefined : 200 + 16200 * random();
    const sinceUs = board.nowUs;
    const { verdict } = await runPlan(plan, board, { delayUs });
    const clean = gameReadEveryFrame(board.console, sinceUs, plan);
    expect(verdict === "match" && !clean, `seed ${seed}`).toBe(false);
    seen[verdict]++;
    if (!clean) seen.slipped++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(60);
});
