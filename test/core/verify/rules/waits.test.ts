import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stretchColumn } from "../../../../core/games/stretch.ts";
import { slicedStates } from "../../../../core/plan/sliced.ts";
import { WaitCheck } from "../../../../core/verify/checks/waits.ts";
import { Judge, judge, judgeCapture, judgeRecording } from "../../../../core/verify/index.ts";
import { briefOf, buttonPlan, cutAt, endingAt, faultAt, partsOf, range, traceOf } from "./traces.ts";

const wait = (frame, until = "key") => ({ until, frame, limitFrames: 6 });
const record = (frame, frames, changes) => ({ until: "key", frame, frames, endedBy: "key", ...changes });
const waiting = (buttons, ...waits) => ({ ...buttonPlan(buttons), waits });

/** Its frames 1 and 3 are waits, which last 4 frames and 2. */
const PLAN = waiting([1, 2, 3, 4, 5], wait(1), wait(3));
const PLAYED = [1, 2, 2, 2, 2, 3, 4, 4, 5];
const [FIRST, SECOND] = [record(1, 4), record(6, 2)];

/** The same whole, and a record at a time. */
function resultOf(changes, played = PLAYED, plan = PLAN) {
  const trace = traceOf(buttonPlan(played), changes);
  const parted = new Judge(plan, { keepFrames: false });
  const parts = partsOf(trace, range(9, 9 + played.length));
  for (const part of parts) parted.add({ ...part, isCutShort: part === parts.at(-1) ? trace.isCutShort : undefined });
  const whole = judge(plan, trace);
  expect(briefOf(parted.finish())).toBe(briefOf(whole));
  return whole;
}

const verdictOf = (...run) => briefOf(resultOf(...run));

test("waits that resume as planned are a match, on a plan with each as long as it was", () => {
  const { verdict, frames, plan } = resultOf({ waits: [FIRST, { ...SECOND, endedBy: "button" }] });
  expect({ verdict, frames }).toEqual({ verdict: "match", frames: 9 });
  expect(plan.waits).toMatchObject([FIRST, { ...SECOND, endedBy: "button" }]);
});

test("a wait may last from one frame up to its limit", () => {
  const plan = waiting([1, 2, 3], wait(1));
  const lasting = (frames) => verdictOf({ waits: [record(1, frames)] }, [1, ...Array(frames).fill(2), 3], plan);
  expect([1, 6].map(lasting)).toEqual(["match", "match"]);
  expect(lasting(7)).toMatch(/^wait@1/);
});

test("the button stands in for a key, and for nothing else", () => {
  const ended = (endedBy) =>
    verdictOf(
      { waits: [record(1, 1, { until: "pin high", endedBy })] },
      [1, 2, 3],
      waiting([1, 2, 3], wait(1, "pin high")),
    );
  expect(ended("pin high")).toBe("match");
  expect(ended("button")).toMatch(/^wait@1/);
});

describe("a record is a mismatch", () => {
  test.each([
    ["that is missing", [FIRST], /^wait@6/],
    ["that is on another frame", [FIRST, record(7, 1)], /^wait@6 x2/],
    ["that is for something else", [FIRST, { ...SECOND, until: "rumble", endedBy: "rumble" }], /^wait@6 x2/],
    ["that is one too many", [FIRST, SECOND, record(8, 1)], /^wait@8$/],
    ["that is there twice", [FIRST, FIRST, SECOND], /^wait@1$/],
    ["that never ended, though the plan went on", [FIRST, record(6, 1, { endedBy: undefined })], /^wait@6$/],
  ])("%s", (_, waits, problems) => {
    expect(verdictOf({ waits })).toMatch(problems);
  });

  test("that something else ended, though the run ended with it", () => {
    expect(verdictOf({ waits: [record(1, 1, { endedBy: "rumble" })] }, [1, 2])).toMatch(/^wait@1,/);
  });

  test("that never ended and is a frame short, on the plan's last frame", () => {
    const waits = [record(1, 1, { endedBy: undefined })];
    expect(verdictOf({ waits }, [1, 2, 2], waiting([1, 2], wait(1)))).toBe("wait@1");
  });

  test("that is missing for the plan's last frame", () => {
    expect(verdictOf({}, [1, 2], waiting([1, 2], wait(1)))).toBe("dropped@2");
  });
});

describe("a run that ends in a wait", () => {
  const unended = record(1, 3, { endedBy: undefined });

  test("at its limit is a mismatch on the frame after", () => {
    const waits = [record(1, 6, { endedBy: "limit" })];
    expect(verdictOf({ waits }, [1, 2, 2, 2, 2, 2, 2])).toMatch(/^wait-limit@7,/);
  });

  test("by a stop is blamed on that, and not on the wait", () => {
    const stopped = { waits: [unended], edit: endingAt(4), faults: [faultAt("stopped", 4)] };
    expect(verdictOf(stopped)).toBe("stopped@4,dropped@4 x4");
  });

  test("for want of room in the trace is unverified", () => {
    expect(verdictOf({ waits: [unended], edit: cutAt(4), faults: [faultAt("trace-full", 4)] })).toBe("incomplete");
  });

  test.each([1, 2, 4, 5])("because its file ends on frame %d is unverified", (frame) => {
    const cut = { edit: cutAt(frame), faults: [faultAt("trace-full", frame)], isCutShort: true };
    expect(verdictOf(cut)).toBe("incomplete");
    expect(resultOf(cut).plan.waits[0]).toMatchObject({ frames: frame - 1 || undefined, endedBy: undefined });
  });

  test("because its file ends is a mismatch if the wait's input changed, or it passed its limit", () => {
    const cut = (frame) => ({ edit: cutAt(frame), faults: [faultAt("trace-full", frame)], isCutShort: true });
    expect(verdictOf(cut(6))).toBe("wrong@5");
    expect(verdictOf(cut(8), [1, ...Array(9).fill(2)])).toMatch(/^wait@1/);
  });
});

test("the frames after a wait's first are open until it has ended or reached its limit", () => {
  const check = new WaitCheck(PLAN.waits, slicedStates(new Uint8Array(5), 1));
  const settledAfter = (frame, ...waits) => {
    check.add({ waits, outputs: { frame: Int32Array.of(frame) } });
    return check.settled;
  };
  expect([settledAfter(4), settledAfter(5, FIRST), settledAfter(11), settledAfter(12)]).toEqual([2, 7, 7, Infinity]);
});

test("a wait that outlasts a batch is checked on every frame", () => {
  const plan = waiting([1, 2, 3], { ...wait(1), limitFrames: 9000 });
  const trace = traceOf(buttonPlan([1, ...Array(4200).fill(2), 3]), { waits: [record(1, 4200)] });
  const parted = new Judge(plan);
  for (const part of partsOf(trace, [4150])) parted.add(part);
  expect(briefOf(parted.finish())).toBe("match");
});

test("evidence that does not tell how long a wait was is refused", () => {
  expect(() => judgeCapture(PLAN, {})).toThrow(/waits/);
  expect(() => judgeRecording(PLAN, PLAN.frames)).toThrow(/waits/);
});

test("any slice of the states is as they were due", () => {
  const lengths = fc.array(fc.nat(4), { minLength: 1, maxLength: 12 });
  const holds = (lasting, first, count) => {
    const states = Uint8Array.from(lasting.keys());
    const waits = lasting.flatMap((frames, frame) => (frames ? { until: "key", limitFrames: 9, frame, frames } : []));
    const whole = stretchColumn(states, states.length, waits);
    const check = new WaitCheck(waits, slicedStates(states, 1));
    const records = waits.map((wait) => ({ ...wait, frame: whole.indexOf(wait.frame), endedBy: "key" }));
    check.add({ waits: records, outputs: { frame: [] } });
    expect(check.slice(first, first + count)).toEqual(whole.subarray(first, first + count));
  };
  fc.assert(fc.property(lengths, fc.nat(30), fc.nat(30), holds), { seed: 1, numRuns: 200 });
});
