import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PADS } from "../../../core/consoles/index.ts";
import { slicedStates } from "../../../core/plan/sliced.ts";
import { resultJson } from "../../../core/results/json.ts";
import { TraceChecker } from "../../../core/verify/check-trace.ts";
import { Findings } from "../../../core/verify/findings.ts";
import { IDLE_FRAME, Judge, judge } from "../../../core/verify/index.ts";
import { TraceCutter } from "../../../core/verify/stretches.ts";
import { END, joinParts, START, sliceTrace, withoutRecords } from "../../../core/verify/trace-parts.ts";
import { encodePlan } from "../../../host/client/encode-plan.ts";
import { countingPlan, edgeOf, problemsOf, range, traceOf, vsyncOf } from "./rules/traces.ts";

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
    edit: (at, frame, all) => {
      for (const each of all.slice(all.indexOf(at(frame))))
        Object.assign(each, { frame: IDLE_FRAME, report: at(-1).report });
    },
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

/** Cuts after so many outputs. Edges and VSYNC run ahead of them or behind, and each fault comes with its time. */
function partsOf(trace, cuts, skew = 0) {
  const places = [...cuts]
    .sort((a, b) => a - b)
    .map((outputs) => ({ outputs, edges: Math.max(0, outputs + skew), timeUs: vsyncOf(outputs - 8 - skew) }));
  const bounds = [START, ...places, END];
  const partOf = ({ timeUs }) => places.filter(({ outputs }) => vsyncOf(outputs - 7) < timeUs).length;
  return bounds.slice(1).map((to, index) => ({
    ...sliceTrace(trace, bounds[index], to),
    faults: trace.faults.filter((fault) => partOf(fault) === index),
  }));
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

describe("stretches of one run", () => {
  const FRAMES = 600;
  const plan = countingPlan(FRAMES);
  plan.frames.buttons.set(plan.frames.buttons.map((buttons) => 1 + (buttons % 255)));

  function verdicts(gap, faults, step) {
    const run = countingPlan(3 * (FRAMES + gap));
    run.frames.buttons.fill(0);
    const firsts = range(0, 3).map((index) => index * (FRAMES + gap));
    for (const first of firsts) run.frames.buttons.set(plan.frames.buttons, first);
    const trace = traceOf(run, { edit: (at, all) => faults.map(([name, frame]) => FAULTS[name].edit(at, frame, all)) });
    for (const [name, frame] of faults) FAULTS[name].change?.(trace, frame);
    const parts = partsOf(
      trace,
      range(1, 2000 / step).map((index) => index * step),
      1,
    );
    expect(joinParts(parts).outputs).toEqual(trace.outputs);
    const cutter = new TraceCutter();
    const done = [];
    for (const first of firsts) {
      const judge = new Judge(plan);
      cutter.expect({ first, frames: FRAMES, gap }, judge);
      let isWhole = done.length > 0 && cutter.add(withoutRecords(trace));
      while (!isWhole && parts.length > 0) isWhole = cutter.add(parts.shift());
      if (isWhole || cutter.end()) done.push(judge.finish());
    }
    return done.map((result) => problemsOf(result).join() || result.verdict);
  }

  test.each([10, 1000])("each answers for its own frames and its gap, in parts of %d", (step) => {
    expect(verdicts(0, [], step)).toEqual(["match", "match", "match"]);
    expect(verdicts(0, [["wrong", FRAMES]], step)).toEqual(["match", "wrong@0", "match"]);
    expect(verdicts(0, [["wrong", FRAMES - 1]], step)).toEqual(["wrong@599", "match", "match"]);
    expect(verdicts(5, [["wrong", FRAMES + 2]], step)).toEqual(["stuck@600", "match", "match"]);
    expect(verdicts(5, [["stopped", FRAMES + 15]], step)).toEqual(["match", "stopped@10,dropped@10 x590"]);
  });
});
