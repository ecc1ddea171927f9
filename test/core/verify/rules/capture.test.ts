import { describe, expect, test } from "vitest";
import { judgeCapture } from "../../../../core/verify/index.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import {
  countingPlan,
  DELAY_US,
  edgeOf,
  FRAMES,
  judged,
  kinds,
  PERIOD_US,
  problemsOf,
  range,
  vsyncOf,
} from "./traces.ts";

const plan = countingPlan();
const MARKERS = range(0, FRAMES + 1).map(edgeOf);
const VSYNCS = range(-3, FRAMES + 3).map(vsyncOf);
const moved = (times, index, byUs) => times.with(index, times[index] + byUs);

/** The analyser's clock is 7 s behind the board's. */
function captureOf({ markers = MARKERS, vsyncs = VSYNCS, startUs = vsyncOf(-4), endUs = vsyncOf(FRAMES + 4) } = {}) {
  const own = (time) => time - 7e6;
  return {
    markerUs: Float64Array.from(markers, own),
    vsyncUs: Float64Array.from(vsyncs, own),
    startUs: own(startUs),
    endUs: own(endUs),
  };
}
const alone = (capture) => judgeCapture(plan, captureOf(capture));
const withTrace = (capture, changes) => judged(changes, plan, { capture: captureOf(capture) });

describe("a capture alone", () => {
  test("is timed, and never a match", () => {
    const result = alone({ markers: moved(MARKERS, 4, 25) });
    expect(kinds(result.doubts)).toEqual(["unobserved"]);
    expect(result.verdict).toBe("unverified");
    expect(result.capture).toEqual({ edges: 13, jitterUs: 25, vsyncHz: 1e6 / PERIOD_US, delayUs: DELAY_US });
    expect(result.timing).toEqual({ jitterUs: 25, vsyncHz: 1e6 / PERIOD_US });
  });

  test("follows VSYNC at its own rate", () => {
    const vsyncs = range(0, 13).map((frame) => 8e6 + frame * 16_683);
    expect(alone({ vsyncs, markers: vsyncs.map((time) => time + 700) }).capture).toMatchObject({
      jitterUs: 0,
      delayUs: 700,
    });
  });

  test("takes a VSYNC in the same sample as the first edge for the next frame's", () => {
    expect(alone({ markers: range(1, 14).map(vsyncOf) }).capture.delayUs).toBe(PERIOD_US);
  });

  test("without VSYNC, allows for the analyser's crystal and no more", () => {
    const jitterAt = (ppm) =>
      alone({ vsyncs: [], markers: range(0, 13).map((frame) => 8e6 + frame * FRAME_US * (1 + ppm / 1e6)) }).capture
        .jitterUs;
    expect(jitterAt(190)).toBeCloseTo(0, 3);
    expect(jitterAt(210)).toBeCloseTo(42, 3);
    expect(jitterAt(-210)).toBeCloseTo(42, 3);
  });

  test("judges no edge past a break in VSYNC", () => {
    expect(problemsOf(alone({ vsyncs: VSYNCS.slice(0, 8), markers: moved(MARKERS, 9, 5000) }))).toEqual([
      "vsync-lost@5",
    ]);
  });

  test("is of a Switch plan that has frames", () => {
    expect(() => judgeCapture(countingPlan(3, "sm64"), captureOf())).toThrow(/Switch runs only/);
    expect(() => judgeCapture(countingPlan(0), captureOf())).toThrow(/no frames/);
  });
});

describe("the count of marker edges", () => {
  const short = MARKERS.slice(0, -1);
  test.each([
    ["one too many", { markers: [...MARKERS, edgeOf(13) + 5000], endUs: edgeOf(14) }, ["marker@12"], []],
    ["one too few", { markers: short }, ["marker@12"], []],
    ["none", { markers: [] }, ["marker@0"], []],
    ["too few, with a frame's room after them", { markers: short, endUs: edgeOf(12) }, ["marker@12"], []],
    ["too few, as the capture stopped", { markers: short, endUs: edgeOf(12) - 1 }, [], ["incomplete"]],
    ["too few, as it began late", { markers: MARKERS.slice(1), startUs: edgeOf(0) + 1 }, [], ["incomplete"]],
    ["all, with no room to spare", { startUs: edgeOf(0) - 1, endUs: edgeOf(12) + 1 }, [], []],
  ])("%s", (_name, capture, problems, doubts) => {
    const result = withTrace(capture);
    expect(problemsOf(result)).toEqual(problems);
    expect(kinds(result.doubts)).toEqual(doubts);
  });

  test("exactly a frame's room is enough to have seen another", () => {
    const capture = { ...captureOf(), markerUs: Float64Array.of(FRAME_US), vsyncUs: new Float64Array(), startUs: 0 };
    expect(judged({}, plan, { capture })).toMatchObject({ doubts: [], capture: { disagreementUs: 0 } });
  });

  test("is stated beside the count that was due", () => {
    expect(alone({ markers: short }).problems[0].message).toMatch(/12 marker edges, where 12 frames make 13/);
  });
});

describe("beside a trace", () => {
  test("each edge's delay must agree within 110 µs", () => {
    const near = withTrace({ markers: moved(MARKERS, 0, -110) });
    expect(near).toMatchObject({ verdict: "match", capture: { disagreementUs: 110 } });
    expect(problemsOf(withTrace({ markers: moved(MARKERS, 12, 111) }))).toEqual(["marker@12"]);
    expect(problemsOf(withTrace({ markers: MARKERS.map((time) => time + 111) }))).toEqual(["marker@0 x13"]);
  });

  test("intervals are compared where either lacks VSYNC", () => {
    const markers = moved(MARKERS, 4, 111);
    expect(problemsOf(withTrace({ markers, vsyncs: [] }))).toEqual(["marker@4 x2"]);
    expect(problemsOf(withTrace({ markers: moved(MARKERS, 0, 111), vsyncs: [] }))).toEqual(["marker@1"]);
    const free = withTrace({ markers }, { clock: "internal" });
    expect(problemsOf(free)).toEqual(["marker@4 x2"]);
    expect(free.capture.vsyncHz).toBeUndefined();
  });

  test("edges are compared only if the capture surely holds the first", () => {
    const disagreement = (markers, startUs) => withTrace({ markers, startUs }).capture.disagreementUs;
    expect(disagreement(MARKERS, edgeOf(0) - 1)).toBe(0);
    expect(disagreement(MARKERS.slice(0, -1), edgeOf(-1))).toBe(0);
    expect(disagreement(MARKERS.slice(0, -1), edgeOf(-1) + 1)).toBeUndefined();
  });

  test("a late edge and a lost VSYNC that both saw count once", () => {
    const edit = (at) => (at(1).edgeUs += 2500);
    expect(problemsOf(withTrace({ markers: moved(MARKERS, 1, 2500) }, { edit }))).toEqual(["late@1"]);
    const vsyncs = VSYNCS.slice(0, 8);
    expect(problemsOf(withTrace({ vsyncs }, { vsyncUs: Float64Array.from(vsyncs) }))).toEqual(["vsync-lost@5"]);
  });
});
