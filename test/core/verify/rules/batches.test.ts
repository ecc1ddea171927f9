import { describe, expect, test } from "vitest";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { slicedStates } from "../../../../core/plan/sliced.ts";
import { TraceChecker } from "../../../../core/verify/checks/check-trace.ts";
import { ObservedStates } from "../../../../core/verify/checks/observed-states.ts";
import { Findings } from "../../../../core/verify/findings.ts";
import { IDLE_FRAME, Judge } from "../../../../core/verify/index.ts";
import { joinParts, sliceTrace, withoutRecords } from "../../../../core/verify/parts/trace-parts.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import {
  briefOf,
  countingPlan,
  cutAt,
  edgeOf,
  faultAt,
  judged,
  partsOf,
  range,
  setting,
  skipping,
  spoiling,
  traceOf,
  vsyncOf,
} from "./traces.ts";

describe("in batches of 16 frames", () => {
  const plan = countingPlan(40);
  const states = slicedStates(encodePlan(plan, horiPad), horiPad.stateBytes);

  function check(parts, batchFrames) {
    const checker = new TraceChecker({ pad: horiPad, states, describe: () => "" }, batchFrames);
    const findings = new Findings();
    for (const part of parts) checker.add(part);
    const { states: observed, margin, timing } = checker.finish(findings);
    const stood = observed.slice(0, Infinity).join();
    return { verdict: briefOf(findings), margin, jitterUs: timing.jitterUs, stood };
  }

  const unplaced = (kind, frame) => ({ faults: [{ ...faultAt(kind, frame), frame: IDLE_FRAME }] });
  const vsyncs = (keeps) => ({ vsyncUs: Float64Array.from(range(-8, 43).filter(keeps), vsyncOf) });
  const cutShort = (frame) => ({ edit: cutAt(frame), faults: [faultAt("trace-full", frame)], isCutShort: true });

  test.each([
    ["match", {}],
    ["no-vsync", { clock: "internal" }],
    ["wrong@32", { edit: spoiling(32) }],
    ["dropped@32,wrong@33", { edit: (at) => [skipping(32)(at), spoiling(33)(at)] }],
    ["dropped@31 x3", { edit: skipping(31, 32, 33) }],
    ["dropped@32 x2", { edit: skipping(32, 33), clock: "internal" }],
    ["toggle@0", { edit: setting({ resent: true }, 0) }],
    ["toggle@40,stuck@40", { edit: setting({ resent: true }, 40, 41, 42) }],
    ["late@31", { edit: (at) => (at(31).edgeUs -= 2100) }],
    ["late@32", { edit: (at) => (at(32).edgeUs -= 2100) }],
    ["incomplete", { edit: setting({ noEdge: true }, 3) }],
    ["vsync-lost@20", vsyncs((frame) => frame !== 20)],
    ["vsync-lost@32", vsyncs((frame) => frame < 32)],
    ["vsync-lost@33", vsyncs((frame) => frame < 33)],
    ["bus-reset@21", unplaced("bus-reset", 20)],
    ["bus-reset@33", unplaced("bus-reset", 32)],
    ["match", unplaced("bus-reset", 42)],
    ["console-off@40", unplaced("console-off", 3)],
    ["stopped@40", { faults: [faultAt("stopped", 40)] }],
    ["incomplete", { ...cutShort(33), ...vsyncs((frame) => frame < 32) }],
    ["vsync-lost@30", { ...cutShort(36), ...vsyncs((frame) => frame !== 30 && frame < 32) }],
  ])("%s is found as in one, whichever records come first (%#)", (verdict, changes) => {
    const trace = traceOf(plan, changes);
    const whole = check([trace], Infinity);
    expect(whole.verdict).toBe(verdict);
    for (const skew of [-2, 2]) {
      const parts = partsOf(trace, [24, 25, 40, 41, 42], skew);
      for (const part of parts.slice(0, -1)) part.isCutShort = undefined;
      expect(check(parts, 16)).toEqual(whole);
    }
  });

  test("each is checked as soon as the trace has passed it, and its frames are settled", () => {
    const checked = (settled) => {
      const firsts = [];
      const watched = { length: 40, slice: (first, end) => firsts.push(first) && states.slice(first, end) };
      new TraceChecker({ pad: horiPad, states: watched, describe: () => "" }, 16).add(traceOf(plan), settled);
      return firsts;
    };
    expect([16, 17, Infinity].map(checked)).toEqual([[], [0], [0, 16]]);
  });
});

test("a file that ends early is unverified, though it has the whole plan", () => {
  expect(briefOf(judged({ isCutShort: true }))).toBe("incomplete");
});

test("neutral answers before a movie count in whichever part they come, and those after it do not", () => {
  const movie = { ...countingPlan(3, "sm64"), movie: { start: "power-on", resets: [] } };
  const verdictOf = (leadIn) => {
    const parted = new Judge(movie);
    for (const part of partsOf(traceOf(movie, { pad: n64Pad, leadIn }), range(1, 6))) parted.add(part);
    return briefOf(parted.finish());
  };
  expect([0, 1].map(verdictOf)).toEqual(["match", "extra@0"]);
});

test("a trace is sliced by time and joined again, and a later part takes no fact away", () => {
  const rumble = { timeUs: Float64Array.from([1, 5, 9], edgeOf), reports: Uint8Array.from(range(0, 36)) };
  const trace = traceOf(countingPlan(), { rumble });
  const middle = sliceTrace(
    trace,
    { edges: 9, outputs: 8, timeUs: edgeOf(1) },
    { edges: 11, outputs: 9, timeUs: edgeOf(5) },
  );
  expect([...middle.edges.frame, ...middle.outputs.frame]).toEqual([1, 2, 0]);
  expect([...middle.vsyncUs]).toEqual(range(2, 6).map(vsyncOf));
  expect([...middle.rumble.reports]).toEqual(range(12, 24));
  expect(joinParts([trace, { ...withoutRecords(trace), calibration: undefined }])).toEqual(trace);
});

test("a result keeps the trace's records unless it is told not to, and needs a trace", () => {
  const outputsKept = (options) => {
    const parted = new Judge(countingPlan(), options);
    for (const part of partsOf(traceOf(countingPlan()), [12])) parted.add(part);
    return parted.finish().trace.outputs.frame.length;
  };
  expect([undefined, { keepFrames: false }].map(outputsKept)).toEqual([23, 0]);
  expect(() => new Judge(countingPlan()).finish()).toThrow(/no trace/);
});

test("any slice of the observed states is as they stood", () => {
  const due = Uint8Array.from(range(0, 16));
  const stood = Uint8Array.of(0, 1, 2, 9, 2, 9, 2, 8, 8, 9, 10, 11, 7, 7, 14, 15);
  const observed = new ObservedStates({ stateBytes: 2 }, slicedStates(due, 2));
  for (const at of [0, 8]) observed.add(stood.subarray(at, at + 8), due.subarray(at, at + 8));
  expect(observed.isAsDue).toBe(false);
  observed.length = 7;
  for (const first of range(0, 8))
    for (const end of range(first, 9))
      expect(observed.slice(first, end)).toEqual(stood.slice(2 * first, 2 * Math.min(7, end)));
});
