import { describe, expect, it } from "vitest";
import { PADS } from "../../../../core/consoles/index.ts";
import { parseScript } from "../../../../core/formats/read.ts";
import { findSpins } from "../../../../core/games/odyssey/spin.ts";
import { parsePlaceRange } from "../../../../core/plan/labels.ts";
import { parseSweep } from "../../../../core/plan/sweep.ts";
import { attemptCsv } from "../../../../core/results/series/attempt.ts";
import { runSeries } from "../../../../host/client/series/run-series.ts";
import { busyPlan, picoRig, statesOf } from "../../../support/rig.ts";

const reader = (lines) => async (set) => (await parseScript(`framestick 1\n${lines}`, "a.plan", { set })).plan;
const WINDOW = reader("let gap = 1\n1 stick 90\n$gap wait\n13 stick 90 step 90");

/** `rig` may be one that is open already, or the options for one. */
async function played(source, options, rig = {}) {
  const bench = rig.board?.play ? rig : await picoRig(rig);
  const attempts = [];
  const onAttempt = (attempt) => {
    attempts.push(attempt);
    options.onAttempt?.(attempt);
  };
  const table = await runSeries(source, bench.board, { ...options, onAttempt });
  const column = (valueIn) => attempts.map(valueIn);
  return { bench, attempts, table, column, verdicts: column(({ result }) => result.verdict) };
}

describe("a series", () => {
  it.for([0, 1, 72])("leaves exactly %i frames between attempts, by the console's own record", async (gapFrames) => {
    const plan = busyPlan(25);
    const { bench, verdicts, column } = await played(plan, { repeat: 3, gapFrames });
    const [states, gap] = [
      statesOf(plan),
      statesOf({ frames: (await reader(`${gapFrames} + 0\n1`)()).frames }).slice(7),
    ];
    expect(bench.gameRead(Buffer.concat([states, gap, states, gap, states]))).toBe(true);
    expect(verdicts).toEqual(["match", "match", "match"]);
    expect(column((attempt) => attempt.gapFrames)).toEqual([undefined, gapFrames, gapFrames]);
  });

  it("predicts the spins that a short gap lets the attempt before begin", async () => {
    const { bench, attempts } = await played(reader("20 stick 0 step 60"), { repeat: 5, gapFrames: 2 });
    const predicted = attempts.flatMap(({ number, result }) =>
      result.predicted.simulation.validations.map(({ frame }) => frame + 22 * (number - 1)),
    );
    const { leftStick } = bench.console.framesRead(0);
    const first = leftStick.findIndex(Boolean) >> 1;
    expect(predicted.length).toBeGreaterThan(1);
    expect(predicted).toEqual(findSpins(leftStick).map(({ frame }) => frame - first));
  });

  it("names the window that was predicted, and the one that worked", async () => {
    const ask = async ({ values }) => (values.gap === 15 ? undefined : values.gap === 17);
    const { table, column, attempts } = await played(WINDOW, { sweeps: [parseSweep("gap=15:18")], ask, gapFrames: 80 });
    expect(column(({ outcome }) => outcome)).toEqual([undefined, "failed", "worked", "failed"]);
    expect(table.json()).toMatchObject({
      verdict: "match",
      windows: { predicted: [{ from: 17, to: 18, isOpen: true }], worked: [{ from: 17, to: 17, isOpen: false }] },
    });
    expect(attempts[1].gapFrames).toBeGreaterThan(80);
  });

  it("tells a plan's own waits from its question", async () => {
    const frames = [];
    const onWait = ({ frame, resume }) => {
      frames.push(frame);
      resume();
    };
    const options = { repeat: 3, onWait, ask: async ({ number }) => number === 2 };
    const { verdicts, column } = await played(reader("5 a\nwait for key\n5 b"), options);
    expect(frames).toEqual([5, 5, 5]);
    expect(verdicts).toEqual(["match", "match", "match"]);
    expect(column(({ outcome }) => outcome)).toEqual(["failed", "worked", "failed"]);
  });

  it("checks every value before it plays any", async () => {
    const bench = await picoRig();
    await expect(played(WINDOW, { sweeps: [parseSweep("gap=1,2.5")] }, bench)).rejects.toThrow(
      /a\.plan:4.*with gap=2\.5/,
    );
    expect(bench.console.framesRead(0).leftStick.some(Boolean)).toBe(false);
  });

  it("is unverified after a short lead-in, until the game has forgotten what came before", async () => {
    const { attempts } = await played(busyPlan(20), { repeat: 4, gapFrames: 10, leadInFrames: 12 });
    expect(attempts.map(({ result }) => result.doubts[0]?.kind)).toEqual(["lead-in", "lead-in", undefined, undefined]);
  });

  it("keeps a value that looks like a formula as text in its CSV", async () => {
    const { attempts } = await played(() => busyPlan(2), { sweeps: [parseSweep("a==1+1,-5")] });
    expect(attempts.map(attemptCsv).join("")).toMatch(/^attempt,a,.*\n1,"'=1\+1",.*\n2,-5,/);
  });
});

describe("a series on the Pro Controller", () => {
  const POUNDS = reader("let n = 1\n10 b\n$n zl\nlabel land\n70 wait");
  const pro = (options) => ({ pad: "pro", console: options });

  it("takes outcomes from the rumble in its range, and not from a hum", async () => {
    const outcomes = async (byRumble) => {
      const options = { sweeps: [parseSweep("n=0:1")], byRumble, gapFrames: 6, pad: PADS.pro };
      return (await played(POUNDS, options, pro({ backgroundRumble: true }))).column(({ outcome }) => outcome);
    };
    expect(await outcomes(parsePlaceRange("land-"))).toEqual(["failed", "worked"]);
    expect(await outcomes(parsePlaceRange("0-land"))).toEqual(["failed", "failed"]);
  });

  it("flags the attempt in which the game lagged", async () => {
    const { column, table } = await played(
      POUNDS,
      { repeat: 3, gapFrames: 9, pad: PADS.pro },
      pro({ lag: { frames: 12, after: 105 } }),
    );
    expect(column(({ rumbleParts }) => rumbleParts?.fromAttempt)).toEqual([undefined, 1, undefined]);
    expect(table.text("a.plan")).toContain("Rumble proves");
  });
});

describe("a series that is cut short", () => {
  const stoppedAfterTwo = (repeat) => {
    const stop = new AbortController();
    return played(busyPlan(200), {
      repeat,
      signal: stop.signal,
      onAttempt: ({ number }) => number === 2 && stop.abort(),
    });
  };

  it("is a mismatch from the attempt that was stopped, unless it had no end", async () => {
    expect((await stoppedAfterTwo(9)).verdicts).toEqual(["match", "match", "mismatch"]);
    const { verdicts, bench } = await stoppedAfterTwo(Infinity);
    expect(verdicts).toEqual(["match", "match"]);
    expect(bench.staysNeutral()).toBe(true);
  });

  it.for([110, 160])("keeps what it has when the board is lost on frame %i", async (frame) => {
    const bench = await picoRig();
    bench.onFrame(frame, () => bench.cutSerial());
    const { attempts, verdicts } = await played(busyPlan(10), { repeat: Infinity, gapFrames: 40 }, bench);
    expect(new Set(verdicts.slice(0, -1))).toEqual(new Set(["match"]));
    expect(attempts.at(-1).result.problems.map(({ kind }) => kind)).toContain("board-lost");
  });

  it("stops, with the pad neutral, when the question fails", async () => {
    const bench = await picoRig();
    const ask = () => Promise.reject(new Error("no screen"));
    await expect(played(busyPlan(5), { repeat: 3, ask }, bench)).rejects.toThrow("no screen");
    expect((await bench.board.status()).playing).toBe(false);
  });
});

describe.each(["esp32", "swicc"])("a series on the %s board", (board) => {
  const source = reader("3 a\n2 b");

  it("keeps its gap", async () => {
    const { column, verdicts } = await played(source, { repeat: 3, gapFrames: 4 }, { board });
    expect(column(({ gapFrames }) => gapFrames)).toEqual([undefined, 4, 4]);
    expect(verdicts).toEqual(["unverified", "unverified", "unverified"]);
  });

  it("says that the gap is not exact when it asks", async () => {
    const { column, table } = await played(source, { repeat: 2, ask: async () => true }, { board });
    expect(column(({ outcome }) => outcome)).toEqual(["worked", "worked"]);
    expect(table.text("a.plan")).toContain("The gaps are not exact");
  });
});
