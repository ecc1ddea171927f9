import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PADS } from "../../../../core/consoles/index.ts";
import { slicedStates } from "../../../../core/plan/sliced.ts";
import { resultJson } from "../../../../core/results/json.ts";
import { TraceChecker } from "../../../../core/verify/checks/check-trace.ts";
import { Findings } from "../../../../core/verify/findings.ts";
import { IDLE_FRAME, Judge, judge } from "../../../../core/verify/index.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import { countingPlan, edgeOf, endingAt, partsOf, range, traceOf, vsyncOf } from "../rules/traces.ts";

/** Each spoils one frame of a trace's records, or else of the trace itself. */
const FAULTS = {
  skipped: { edit: (at, frame) => (at(frame).skip = true) },
  untimed: { edit: (at, frame) => (at(frame).noEdge = true) },
  resent: { edit: (at, frame) => (at(frame).resent = true) },
  wrong: { edit: (at, frame) => (at(frame).report[3] ^= 1) },
  neutral: { edit: (at, frame) => Object.assign(at(frame), { frame: IDLE_FRAME, report: at(-1).report }) },
  late: { edit: (at, frame) => (at(frame).edgeUs += 2500) },
  collectedLate: { edit: (at, frame) => (at(frame).takenUs = at(frame + 1).takenUs - 1000) },
  repeated: { edit: (at, frame, all) => all.splice(all.indexOf(at(frame)), 0, { ...at(frame - 1) }) },
  stopped: {
    edit: (at, frame, all) => endingAt(frame)(at, all),
    change: (trace, frame) => trace.faults.push({ kind: "stopped", frame, timeUs: edgeOf(frame) }),
  },
  vsyncLost: { change: (trace, frame) => (trace.vsyncUs = trace.vsyncUs.filter((time) => time !== vsyncOf(frame))) },
  vsyncGone: { change: (trace, frame) => (trace.vsyncUs = trace.vsyncUs.filter((time) => time < vsyncOf(frame))) },
  unplaced: {
    change: (trace, frame) => trace.faults.push({ kind: "bus-reset", frame: IDLE_FRAME, timeUs: edgeOf(frame) }),
  },
};

const faultsAt = (frame) =>
  fc.array(fc.record({ name: fc.constantFrom(...Object.keys(FAULTS)), frame }), { maxLength: 2 });
const setUps = fc.constantFrom(
  {},
  {},
  { pad: PADS.pro },
  { pad: PADS.n64 },
  { clock: "internal" },
  { observes: "emitted", pollUs: 1 },
);

function faultyRun(length, setUp, faults) {
  const plan = countingPlan(length, setUp.pad === PADS.n64 ? "sm64" : "odyssey");
  plan.frames.buttons.set(plan.frames.buttons.map((buttons) => 1 + (buttons % 255)));
  const edit = (at, all) => faults.map(({ name, frame }) => FAULTS[name].edit?.(at, frame, all));
  const trace = traceOf(plan, { ...setUp, edit });
  for (const { name, frame } of faults) FAULTS[name].change?.(trace, frame);
  return { plan, trace };
}

describe("a trace in parts", () => {
  test("is checked alike wherever its batches end, with faults at and across those ends", () => {
    const check = (plan, trace, batchFrames) => {
      const pad = PADS[trace.pad];
      const states = slicedStates(encodePlan(plan, pad), pad.stateBytes);
      const checker = new TraceChecker({ pad, states, describe: () => "" }, batchFrames);
      const findings = new Findings();
      checker.add(trace);
      const { states: observed, timing, margin } = checker.finish(findings);
      const figures = {
        ...timing,
        vsyncHz: timing.vsyncHz?.toFixed(6),
        meanLatencyMs: timing.meanLatencyMs?.toFixed(6),
      };
      const { verdict, problems, doubts } = findings;
      return { verdict, problems, doubts, figures, margin, observed: observed.slice(0, Infinity).join() };
    };
    const frame = fc.oneof(fc.integer({ min: 67, max: 74 }), fc.integer({ min: 137, max: 139 }));
    const property = fc.property(
      setUps,
      faultsAt(frame),
      fc.integer({ min: 140, max: 142 }),
      (setUp, faults, length) => {
        const { plan, trace } = faultyRun(length, setUp, faults);
        const [whole, batched] = [Infinity, 70].map((batchFrames) => check(plan, trace, batchFrames));
        // A trace that lacks an edge is never held against the window from there on, so its earlier frames may be.
        if (faults.some(({ name }) => name === "untimed")) expect(batched.verdict).toBe(whole.verdict);
        else expect(batched).toEqual(whole);
      },
    );
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
  });

  test("gets the result of the whole trace, wherever it is cut", () => {
    const near = (frame) => fc.integer({ min: frame - 4, max: frame + 4 });
    const cuts = fc.array(fc.oneof(near(8), near(4104), near(4118), fc.nat(4120)), { maxLength: 8 });
    const skews = fc.integer({ min: -3, max: 3 });
    const property = fc.property(setUps, faultsAt(near(4096)), cuts, skews, (setUp, faults, at, skew) => {
      const { plan, trace } = faultyRun(4110, setUp, faults);
      const parted = new Judge(plan, { keepFrames: false });
      for (const part of partsOf(trace, at, skew)) parted.add(part);
      const whole = judge(plan, trace);
      expect(resultJson(parted.finish(), "a")).toEqual(resultJson(whole, "a"));
      if (faults.length === 1 && trace.clock === "vsync") expect(whole.verdict).not.toBe("match");
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) / 10 });
  });

  test("a calibration that comes only with a later part vouches for nothing before it", () => {
    const { plan, trace } = faultyRun(4200, {}, []);
    const [early, late] = partsOf(trace, [4150]);
    const parted = new Judge(plan);
    for (const part of [{ ...early, calibration: undefined }, late]) parted.add(part);
    expect(parted.finish().verdict).toBe("unverified");
  });

  test.each([
    ["before", 0, 4097],
    ["after", 4097, 4200],
  ])("a Pro Controller's zero motion %s the end of a batch is not taken for a sensor that is off", (_, from, to) => {
    const plan = countingPlan(4200);
    const edit = (at) => range(from || -8, to).map((frame) => at(frame).report.fill(0, 13));
    expect(judge(plan, traceOf(plan, { pad: PADS.pro, edit })).problems.map(({ kind }) => kind)).toContain("wrong");
  });
});
