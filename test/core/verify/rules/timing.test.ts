import { describe, expect, test } from "vitest";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { EdgeCheck } from "../../../../core/verify/checks/edges.ts";
import { isSamePoll, LagFinder, measurePollUs, PollCheck } from "../../../../core/verify/checks/polls.ts";
import { followVsync, isSixtyHertz, measureVsync } from "../../../../core/verify/checks/vsync.ts";
import { Findings } from "../../../../core/verify/findings.ts";
import { FRAME_US, nearestIndex, sortedIntervals } from "../../../../core/verify/time.ts";
import {
  countingPlan,
  FRAMES,
  judged,
  kinds,
  PERIOD_US,
  problemsOf,
  range,
  setting,
  skipping,
  vsyncOf,
} from "./traces.ts";

const times = (...values) => Float64Array.from(values.flat());
const moving = (field, frame, byUs) => (at) => {
  at(frame)[field] += byUs;
};
const timesOfGaps = (...gaps) =>
  times(
    0,
    gaps.flat().map((_, index, all) => all.slice(0, index + 1).reduce((a, b) => a + b)),
  );

test("a clean run's figures", () => {
  const { timing } = judged({ edit: moving("edgeUs", 1, 40) });
  expect(timing).toMatchObject({ jitterUs: 40, worstLatenessUs: 40, vsyncHz: 1e6 / PERIOD_US });
  expect(timing.pollMs).toBeCloseTo(8, 6);
  expect(timing.meanLatencyMs).toBeCloseTo(4.46, 2);
});

describe("frame edges", () => {
  test.each([
    [2000, undefined],
    [-2000, undefined],
    [2001, "it went out 2.00 ms late"],
    [-2001, "it went out 2.00 ms early"],
  ])("one that is %d µs off its delay", (byUs, message) => {
    const late = judged({ edit: moving("edgeUs", 5, byUs) }).problems.find(({ kind }) => kind === "late");
    expect(late?.message).toBe(message);
  });

  test("on VSYNC they are held to the board's delay, even if all are off alike", () => {
    const edit = (_at, all) => all.map((record) => (record.edgeUs -= 2500));
    const result = judged({ edit });
    expect(problemsOf(result)).toContain("late@0 x13");
    expect(result.timing).toMatchObject({ jitterUs: 0, worstLatenessUs: 0 });
  });

  test("on the board's own clock, the earliest of the first second's edges sets the beat", () => {
    const check = (offsets) => {
      const findings = new Findings();
      new EdgeCheck().add(
        times(offsets.map((offset, frame) => 1000 * frame + offset)),
        (frame) => 1000 * frame,
        findings,
      );
      return problemsOf(findings);
    };
    const earlyAt = (early) => range(0, 70).map((frame) => (frame === early ? 500 : 3000));
    expect(check(earlyAt(0))).toEqual(["late@1 x69"]);
    expect(check(earlyAt(59))).toEqual(["late@0 x69"]);
    expect(check(earlyAt(60))).toEqual(["late@60"]);
    expect(check(range(0, 70).map((frame) => (frame < 65 ? NaN : 3000)))).toEqual([]);
  });

  test("a board that sees what it emits is timed by that, and may stamp VSYNC loosely", () => {
    const emitted = (edit, changes) => judged({ observes: "emitted", pollUs: 1, edit, ...changes });
    expect(problemsOf(emitted(moving("takenUs", 5, 2001)))).toEqual(["late@5"]);
    expect(problemsOf(emitted(moving("takenUs", 5, 2100), { clock: "internal" }))).toEqual(["late@5"]);
    const vsyncUs = times(range(-8, 15).map((frame) => vsyncOf(frame) + (frame === 5 ? 1500 : 0)));
    const loose = emitted(undefined, { vsyncUs });
    expect(loose.problems).toEqual([]);
    expect(loose.timing.pollMs).toBeUndefined();
    expect(kinds(loose.doubts)).toEqual(["unobserved"]);
    expect(problemsOf(judged({ vsyncUs }))).toEqual(["vsync-lost@5"]);
  });
});

describe("VSYNC", () => {
  const withVsync = (change, more) =>
    judged({ vsyncUs: times(range(-8, 15).flatMap((frame) => change(frame, vsyncOf(frame)))), ...more });
  const from = (first, byUs) => (frame, time) => time + (frame >= first ? byUs : 0);

  test.each([
    ["250 µs late", from(5, 250), []],
    ["251 µs late", from(5, 251), ["vsync-lost@5"]],
    ["251 µs early", from(1, -251), ["vsync-extra@1"]],
    ["missing for the first frame", (frame, time) => (frame === 0 ? [] : time), ["vsync-lost@0"]],
    ["missing for the closing frame", (frame, time) => (frame >= FRAMES ? [] : time), ["vsync-lost@12"]],
    ["missing only after it", (frame, time) => (frame > FRAMES ? [] : time), []],
    ["doubled", (frame, time) => (frame === 4 ? [time, time + 900] : time), ["vsync-extra@5"]],
    ["absent", () => [], ["vsync-lost@0"]],
  ])("%s", (_name, change, problems) => {
    expect(
      problemsOf(withVsync(change, { calibration: undefined })).filter((each) => !each.startsWith("late")),
    ).toEqual(problems);
  });

  test("each frame finds its own, at a long delay and through a long run at 59.94 Hz", () => {
    const slower = (time) => Math.round((time - vsyncOf(0)) * 1.001) + vsyncOf(0);
    const edit = (_at, all) => all.map((record) => (record.edgeUs = slower(record.edgeUs - 12_000) + 12_000));
    const vsyncUs = times(range(-8, 603).map((frame) => slower(vsyncOf(frame))));
    const { timing } = judged({ delayUs: 12_000, vsyncUs, edit }, countingPlan(600));
    expect(timing).toMatchObject({ jitterUs: 0, worstLatenessUs: 0, vsyncHz: expect.closeTo(59.94, 2) });
  });

  test("past a break, frames are counted on, and judged no further", () => {
    const result = withVsync(from(5, 5000));
    expect(problemsOf(result)).toEqual(["vsync-lost@5"]);
    expect([...result.observed.input.buttons]).toEqual(range(1, FRAMES + 1));
  });

  test("frame 0's is the nearest within half a frame", () => {
    const follow = (firstUs) => {
      const findings = new Findings();
      const run = { vsyncUs: times(1000, 2000, 3000), firstUs, played: 1, length: 2, toleranceUs: 10 };
      const { startUs } = followVsync(run, findings);
      return [...startUs, ...problemsOf(findings)];
    };
    expect(follow(500)).toEqual([1000, 2000]);
    expect(follow(499)).toEqual([499, 1499, "vsync-lost@0"]);
    expect(follow(3501)).toEqual([3501, 4501, "vsync-lost@0"]);
    expect(nearestIndex(times(1000, 2000, 3000), 1000)).toBe(0);
    expect(nearestIndex(times(1000, 2000, 3000), 1499)).toBe(0);
    expect(nearestIndex(times(1000, 2000, 3000), 1500)).toBe(1);
    expect(nearestIndex(times(1000, 2000, 3000), 2600)).toBe(2);
    expect(nearestIndex(times(1000, 2000, 3000), 9000)).toBe(2);
  });

  test("its rate is measured past missing, extra and stray edges", () => {
    expect(measureVsync(timesOfGaps(1000, 1000, 3000, 400, 600, 1000, 1000))).toEqual({
      periodUs: 1000,
      missed: 2,
      extra: 1,
    });
    expect(measureVsync(timesOfGaps(1000, 1000, 1009, 1010, 900))).toEqual({ periodUs: 1003, missed: 0, extra: 0 });
    expect(measureVsync(timesOfGaps(1000, 1000, 899, 101, 1000))).toMatchObject({ extra: 1 });
    expect(measureVsync(timesOfGaps(500, 1000))).toEqual({ periodUs: 1000, missed: 1, extra: 1 });
    expect(measureVsync(timesOfGaps(1000))).toEqual({ periodUs: 1000, missed: 0, extra: 0 });
    expect(measureVsync(timesOfGaps(950, 1000, 20, 1980))).toMatchObject({ periodUs: 1000 });
    expect(measureVsync(times(5))).toBeUndefined();
    expect(measureVsync(times(5, 5, 5))).toBeUndefined();
  });

  test("59.94 Hz is sixty, and half a percent further off is not", () => {
    expect(isSixtyHertz({ periodUs: 1e6 / 59.94 })).toBe(true);
    expect(isSixtyHertz({ periodUs: 1e6 / 60.29 })).toBe(true);
    expect(isSixtyHertz({ periodUs: 1e6 / 60.31 })).toBe(false);
    expect(isSixtyHertz({ periodUs: 1e6 / 59.69 })).toBe(false);
  });

  test("a long run's period is taken from its start", () => {
    expect(sortedIntervals(times(range(0, 10_000)))).toHaveLength(4096);
  });
});

describe("polls", () => {
  test.each([1000, 4000, 5000, 7500, 8000, 12_000])(
    "every %d µs are measured from one collection a frame",
    (pollUs) => {
      const collected = range(0, 72).map((frame) => pollUs * Math.ceil((frame * FRAME_US) / pollUs) + (frame % 7) * 5);
      expect(measurePollUs(times(collected)) / pollUs).toBeCloseTo(1, 2);
    },
  );

  test("the commonest gaps decide, and too few or untimed collections give no period", () => {
    expect(measurePollUs(timesOfGaps(3000, 16_000, 16_000, 16_000, 24_000, 24_000))).toBe(8000);
    expect(measurePollUs(timesOfGaps(16_000, 16_250))).toBe(16_125);
    expect(measurePollUs(timesOfGaps(16_000, 16_000, 16_400))).toBe(400);
    expect(measurePollUs(timesOfGaps(16_000, 16_000, 7990, 23_990, 23_990, 23_990))).toBeCloseTo(7997, 0);
    expect(measurePollUs(timesOfGaps(15_900, 15_900, 8000))).toBe(7950);
    expect(measurePollUs(timesOfGaps(16_000, 16_000, 32_250))).toBe(16_000);
    expect(measurePollUs(timesOfGaps(250, 250))).toBeUndefined();
    expect(measurePollUs(times(NaN, NaN, NaN))).toBeUndefined();
    expect(isSamePoll(8049, 8000)).toBe(true);
    expect(isSamePoll(8050, 8000)).toBe(false);
    expect(isSamePoll(7950, 8000)).toBe(false);
  });

  test("the period is the one just before the plan, whatever it was earlier or is later", () => {
    const regrid = (records) => records.map((record) => (record.takenUs = 1000 * Math.ceil(record.edgeUs / 1000)));
    const earlier = judged({ leadIn: 300, edit: (_at, all) => regrid(all.slice(0, 228)) });
    expect(earlier.verdict).toBe("match");
    expect(earlier.timing.pollMs).toBe(8);
    const later = judged({ leadIn: 72, edit: (_at, all) => regrid(all.slice(72)) }, countingPlan(200));
    expect(later.timing.pollMs).toBe(8);
    expect(kinds(later.problems)).toEqual(["poll-rate"]);
  });

  test("the period is measured over the whole lead-in, or what there is of it", () => {
    const pollMs = (leadIn, gaps) => {
      const edit = (_at, all) => all.map((record, index) => (record.takenUs = timesOfGaps(gaps)[index] ?? NaN));
      return judged({ leadIn, edit }).timing.pollMs;
    };
    expect(pollMs(72, [16_000, 24_000, ...range(0, 90).map(() => 16_000)])).toBe(8);
    expect(pollMs(2, [24_000, ...range(0, 20).map(() => 16_000)])).toBe(8);
  });

  test("the mean wait is over the frames that were collected", () => {
    expect(new PollCheck(8000).add(times(0, NaN), times(700, NaN), new Findings()).meanWaitUs).toBe(700);
  });

  test.each([
    ["waits a poll and its slack", [0, 16_000], [8500, 24_500], []],
    ["waits longer", [0, 16_000], [8501, 16_501], ["poll-rate@0"]],
    ["is off the grid by its slack", [0, 16_000], [1000, 16_500], []],
    ["is further off it", [0, 16_000], [1000, 16_499], ["poll-rate@1"]],
  ])("a report that %s", (_name, edges, collected, problems) => {
    const findings = new Findings();
    new PollCheck(8000).add(times(edges), times(collected), findings);
    expect(problemsOf(findings)).toEqual(problems);
  });

  test("an N64 poll that takes a quarter longer than the quick ones is lag, which does no harm", () => {
    const findLagFrames = (polledUs) => new LagFinder().add(polledUs).lagFrames;
    expect(findLagFrames(timesOfGaps(1251, 1000, 1250, 2000, 2000, 2000))).toEqual([1, 4, 5, 6]);
    expect(
      findLagFrames(
        timesOfGaps(
          10,
          range(0, 9).map(() => 1000),
        ),
      ),
    ).toEqual([]);
    const lagging = (...frames) => {
      const edit = (at) => frames.map((lagged) => range(lagged, 15).map((frame) => (at(frame).takenUs += PERIOD_US)));
      return judged({ pad: n64Pad, edit }, countingPlan(FRAMES, "sm64"));
    };
    expect(lagging(11, 12)).toMatchObject({ verdict: "match", timing: { lagFrames: [11] } });
  });
});

describe("what the game read is unknown", () => {
  test.each([
    ["without VSYNC", { clock: "internal" }, ["no-vsync"]],
    ["without a calibration", { calibration: undefined }, ["no-calibration"]],
    ["when polls leave no window", { pollUs: 15_000, calibration: undefined }, ["no-window"]],
    ["when the board only records", { observes: "recorded" }, ["unobserved"]],
    ["when a collected frame has no edge", { edit: setting({ noEdge: true }, 11, 12) }, ["incomplete"]],
    ["when the first has no time", { leadIn: 0, edit: setting({ takenUs: NaN }, 0) }, ["incomplete"]],
    [
      "when one collection is all there is",
      { leadIn: 0, edit: skipping(...range(1, 15)), faults: [{ kind: "trace-full", frame: 1 }] },
      ["incomplete", "incomplete"],
    ],
    ["when no collection has a time", { edit: setting({ takenUs: NaN }, ...range(-8, 15)) }, ["incomplete"]],
  ])("%s", (_name, changes, doubts) => {
    const result = judged(changes);
    expect(result.verdict).toBe("unverified");
    expect(kinds(result.doubts)).toEqual(doubts);
  });

  test("on an N64 too, unless the board sees what the console took", () => {
    const doubtsOf = (observes) => judged({ pad: n64Pad, observes }, countingPlan(4, "sm64")).doubts;
    expect(doubtsOf("emitted")).toMatchObject([{ message: expect.stringContaining("when it sent each frame") }]);
    expect(doubtsOf("recorded")).toMatchObject([{ message: expect.stringContaining("the order of the frames") }]);
  });

  test("a run without a single frame has no timing", () => {
    const result = judged({ edit: skipping(...range(0, 15)) });
    expect(result.timing).toEqual({});
    expect(kinds(result.doubts)).toEqual(["incomplete"]);
  });
});
