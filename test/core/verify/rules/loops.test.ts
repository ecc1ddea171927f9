import { describe, expect, test } from "vitest";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { odysseyPlan } from "../../../../core/games/odyssey/plan.ts";
import { judge } from "../../../../core/verify/index.ts";
import { scriptFindings } from "../../../../core/verify/script-findings.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import { loopedRun } from "../../../../host/client/looped-run.ts";
import { briefOf, buttonPlan, cutAt, faultAt, kinds, SPIN_ANGLES, stickPlan, traceOf } from "./traces.ts";

/** Three frames, and a gap of two. */
const ROUND = [1, 2, 3, 0, 0];
const rounds = (frames) => Array.from({ length: frames }, (_, frame) => ROUND[frame % 5]);

function looped(played, { times, planFrames = played.length, waitOn, ...changes }) {
  const waits = waitOn === undefined ? [] : [{ until: "button", frame: waitOn, limitFrames: 6 }];
  const round = { frames: 5, states: encodePlan(buttonPlan(ROUND), horiPad), waits };
  const saved = { trace: traceOf(buttonPlan(played), changes), planFrames };
  const { tape, trace, loop } = loopedRun(round, { times, gapFrames: 2 }, saved);
  const plan = { ...odysseyPlan(horiPad.decode(tape.states, horiPad.defaultProfile)), waits: tape.waits };
  expect(plan.frames.length).toBe(tape.frames);
  expect(loop).toMatchObject({ times, gapFrames: 2, roundFrames: 3 });
  return { verdict: briefOf(judge(plan, trace)), rounds: loop.rounds, traced: loop.tracedRounds };
}

const stoppedAt = (frame) => ({ faults: [faultAt("stopped", frame)] });

describe("a loop with a count", () => {
  test("matches when all its rounds were played, and no more", () => {
    expect(looped(rounds(15), { times: 3 })).toEqual({ verdict: "match", rounds: 3, traced: 3 });
    expect(looped(rounds(10), { times: 3 })).toMatchObject({ verdict: "dropped@10 x5", rounds: 2 });
    expect(looped(rounds(20), { times: 3 }).verdict).toMatch(/^extra@15/);
  });

  test("is a mismatch when it is stopped, even between rounds", () => {
    expect(looped(rounds(10), { times: 3, ...stoppedAt(10) }).verdict).toBe("stopped@10,dropped@10 x5");
  });
});

describe("a loop with no count", () => {
  test("ends properly by a stop, and counts the rounds whose own frames were all played", () => {
    expect(looped(rounds(7), stoppedAt(7))).toEqual({ verdict: "match", rounds: 1, traced: 1 });
    expect(looped(rounds(8), stoppedAt(8))).toEqual({ verdict: "match", rounds: 2, traced: 2 });
  });

  test("is a mismatch when anything else ends it, or a frame before the stop is missing", () => {
    expect(looped(rounds(10), {}).verdict).toBe("dropped@10 x5");
    expect(looped(rounds(7), { faults: [faultAt("underrun", 7)] }).verdict).toMatch(/^underrun@7/);
    expect(looped(rounds(7), stoppedAt(8)).verdict).toMatch(/^dropped@7/);
    expect(looped(rounds(7), { faults: [faultAt("dropped", 2), faultAt("stopped", 7)] }).verdict).toBe("dropped@2");
  });

  test("is a mismatch when it is stopped before its first frame", () => {
    expect(looped([], stoppedAt(0)).verdict).toMatch(/^stopped@0/);
    expect(looped([1], stoppedAt(1))).toMatchObject({ verdict: "match", rounds: 0 });
  });
});

test.each([9, 10, 11])("rounds after a trace that is full on frame %d are counted, and unverified", (frame) => {
  const full = (times, ...faults) =>
    looped(rounds(20), {
      times,
      planFrames: 20,
      edit: cutAt(frame),
      faults: [faultAt("trace-full", frame), ...faults],
    });
  expect(full(4)).toEqual({ verdict: "incomplete", rounds: 4, traced: 2 });
  expect(full(undefined, faultAt("stopped", 20))).toEqual({ verdict: "incomplete", rounds: 4, traced: 2 });
});

describe("a loop that waits on each round's last frame", () => {
  const record = (frame, frames, endedBy) => ({ until: "button", frame, frames, endedBy });
  const FIRST = record(2, 3, "button");
  const PLAYED = [1, 2, 3, 3, 3, 0, 0, 1, 2, 3, 3, 3, 3, 3, 3];
  const ending = (frame, ...waits) => looped(PLAYED.slice(0, frame), { waitOn: 2, waits, ...stoppedAt(frame) });

  test("may be stopped anywhere, and a round counts once its wait has resumed", () => {
    expect(ending(9, FIRST)).toEqual({ verdict: "match", rounds: 1, traced: 1 });
    expect(ending(12, FIRST, record(9, 3))).toEqual({ verdict: "match", rounds: 1, traced: 1 });
    expect(ending(12, FIRST, record(9, 3, "button"))).toEqual({ verdict: "match", rounds: 2, traced: 2 });
    expect(ending(10, FIRST).verdict).toBe("match");
    expect(ending(4, record(2, 2))).toEqual({ verdict: "match", rounds: 0, traced: 0 });
    const third = [...PLAYED.slice(0, 10), 0, 0, 1, 2, 3, 3];
    const waits = [FIRST, record(9, 1, "button"), record(14, 2)];
    expect(looped(third, { waitOn: 2, waits, ...stoppedAt(16) })).toEqual({ verdict: "match", rounds: 2, traced: 2 });
  });

  test("is a mismatch when a record is missing, or a wait ran out", () => {
    expect(ending(12, record(9, 3)).verdict).toMatch(/^wait@2/);
    expect(looped(rounds(6), { waitOn: 2, ...stoppedAt(6) }).verdict).toMatch(/^wait@2/);
    const ranOut = { waits: [FIRST, record(9, 6, "limit")], faults: [faultAt("wait-limit", 15)], planFrames: 8 };
    expect(looped(PLAYED, { waitOn: 2, ...ranOut })).toMatchObject({
      verdict: expect.stringMatching(/^wait-limit@15/),
      rounds: 1,
    });
  });

  test("is unverified when the trace is full in a wait", () => {
    const faults = [faultAt("trace-full", 12), faultAt("stopped", 40)];
    const full = { waitOn: 2, waits: [FIRST, record(9, 3)], edit: cutAt(12), faults };
    expect(looped(PLAYED, { ...full, planFrames: 13 })).toEqual({ verdict: "incomplete", rounds: 3, traced: 1 });
    const lost = [faults[0], faultAt("underrun", 40)];
    expect(looped(PLAYED, { ...full, faults: lost, planFrames: 13 }).verdict).toBe("underrun@40");
    expect(looped(PLAYED, { ...full, planFrames: 8 }).verdict).toBe("incomplete");
  });
});

test("a stored plan's expectations are in doubt after a wait, and after a loop's first round", () => {
  const doubtsOf = (frames, waitOn, loops) => {
    const expectations = frames.map((frame) => ({ subject: "spin", negated: frame !== 30, when: "at", frame }));
    const waits = waitOn && [{ until: "button", frame: waitOn, limitFrames: 6 }];
    const plan = { ...stickPlan(SPIN_ANGLES), expectations, waits };
    return kinds(scriptFindings({ plan }, horiPad, encodePlan(plan, horiPad), {}, loops).doubts);
  };
  expect([doubtsOf([30]), doubtsOf([30], 31), doubtsOf([], undefined, true)]).toEqual([[], [], []]);
  expect([doubtsOf([30], 30), doubtsOf([30], undefined, true)]).toEqual([["expectation"], ["expectation"]]);
});
