import { describe, expect, test } from "vitest";
import { CONSOLES } from "../../../../core/consoles/index.ts";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { restingMotion } from "../../../../core/consoles/switch/motion.ts";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../core/consoles/switch/pads/pro.ts";
import { stickProfile } from "../../../../core/consoles/switch/profiles.ts";
import { observedSpinChanges } from "../../../../core/games/odyssey/outcome.ts";
import { changedSpins, frameOfPair, spinChangeText } from "../../../../core/games/odyssey/spin-pairs.ts";
import { sm64Plan } from "../../../../core/games/sm64/plan.ts";
import { neutralN64Frames, neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { effectsOf } from "../../../../core/results/text.ts";
import { differenceText, firstDivergence } from "../../../../core/verify/differences.ts";
import { judge, judgeCapture } from "../../../../core/verify/index.ts";
import { withFinding } from "../../../../core/verify/judgement.ts";
import { scriptFindings, worstFinding } from "../../../../core/verify/script-findings.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import { countingPlan, judged, kinds, problemsOf, range, SPIN_ANGLES, skipping, stickPlan, traceOf } from "./traces.ts";

const spin = stickPlan(SPIN_ANGLES);
const expecting = (plan, ...expectations) => ({
  ...plan,
  expectations: expectations.map((each) => ({ subject: "spin", negated: false, when: "at", ...each })),
});

describe("expectations", () => {
  const failures = (result) => result.problems.filter(({ kind }) => kind === "expectation");

  test("one that holds on both sides is a match", () => {
    expect(judged({}, expecting(spin, { frame: 30 })).verdict).toBe("match");
  });

  test("one that fails only in the observed input is a problem", () => {
    const result = judged({ edit: skipping(22, 23) }, expecting(spin, { frame: 30, line: 4 }));
    expect(result.predicted.simulation.expectations).toMatchObject([{ outcome: "held" }]);
    expect(failures(result)).toMatchObject([{ frame: 30, message: "`expect spin at 30` on line 4 fails" }]);
  });

  test("one that fails only in the prediction is a problem, and one that fails in both counts once", () => {
    const plan = expecting(spin, { frame: 35, negated: true, when: "by" });
    expect(failures(judged({ edit: skipping(22, 23) }, plan))).toMatchObject([{ frame: 30, count: 1 }]);
    expect(failures(judged({}, plan))).toMatchObject([{ count: 1, message: "`expect no spin by 35` fails" }]);
  });

  test("a failure gives the value that was found", () => {
    const message = (subject, value, frame) =>
      judged({}, expecting(spin, { subject, test: { comparison: "=", value }, frame })).problems[0].message;
    expect(message("spin", "cw", 30)).toMatch(/fails: it is ccw$/);
  });

  test("one that the model cannot judge is a doubt, which is no matter of phase", () => {
    const result = judged({}, expecting(spin, { frame: 500 }));
    expect(kinds(result.doubts)).toEqual(["expectation"]);
    expect(result.survival).toBeUndefined();
  });
});

describe("Super Mario Odyssey", () => {
  test("both sides are simulated, and part where a frame is lost", () => {
    const clean = judged({}, spin);
    expect(clean).toMatchObject({ divergence: undefined, scripted: [{ frame: 30, direction: "ccw" }] });
    expect(observedSpinChanges(clean)).toEqual([]);
    const result = judged({ edit: skipping(22, 23) }, spin);
    expect(result.divergence.frame).toBeGreaterThan(21);
    expect(observedSpinChanges(result).map(({ text }) => text)).toEqual(["the ccw spin of frame 30 is lost"]);
  });

  test("a spin is not called lost where nothing was observed", () => {
    const full = judged({ edit: skipping(...range(30, 39)), faults: [{ kind: "trace-full", frame: 30 }] }, spin);
    expect(observedSpinChanges(full)).toEqual([]);
    const capture = { markerUs: new Float64Array(), vsyncUs: new Float64Array(), startUs: 0, endUs: 0 };
    expect(observedSpinChanges(judgeCapture(spin, capture))).toEqual([]);
    expect(effectsOf(judged({ pad: n64Pad }, countingPlan(3, "sm64")))).toEqual([]);
  });

  test("a spin that the pad's resolution loses is a problem, however well it plays", () => {
    const plan = stickPlan(SPIN_ANGLES);
    plan.frames.leftStick.fill(0, 0, 2).set([0, 40]);
    expect(problemsOf(judged({}, plan))).toEqual(["pad@30"]);
  });

  test("so are buttons that the pad cannot press together", () => {
    const plan = countingPlan(3);
    plan.frames.buttons.fill(SwitchButton.up | SwitchButton.down);
    expect(judged({}, plan).problems).toMatchObject([
      { kind: "pad", frame: 0, count: 3, message: "the pad can only send buttons none instead of up+down" },
    ]);
    expect(judged({ pad: proPad }, plan).verdict).toBe("match");
  });

  test("shakes and raw motion are doubts", () => {
    const shaken = { ...countingPlan(3), shakes: [{ frame: 1, gesture: "m" }] };
    expect(kinds(judged({ pad: proPad }, shaken).doubts)).toEqual(["shakes"]);
    const moved = countingPlan(3);
    moved.frames.motion = restingMotion(3).fill(500, 0, 1);
    expect(kinds(judged({ pad: proPad }, moved).doubts)).toEqual(["shakes"]);
  });

  test("a run whose phase is in doubt gives each spin's survival at its poll period, and a failed run does not", () => {
    const survival = (changes, plan = spin) => judged({ clock: "internal", ...changes }, plan).survival;
    expect(survival({}, expecting(spin, { frame: 500 }))).toHaveLength(1);
    expect(survival({ pollUs: 1000 })).not.toEqual(survival({}));
    expect(survival({ edit: skipping(3) })).toBeUndefined();
  });

  test("the stick profile is the one asked for, or else the trace's, or else the pad's", () => {
    const plan = stickPlan([200]);
    const states = encodePlan(plan, horiPad, stickProfile("8-bit-127"));
    expect(judged({ states }, plan)).toMatchObject({ verdict: "mismatch", profile: "8-bit" });
    expect(judged({ states, profile: "8-bit-127" }, plan)).toMatchObject({ verdict: "match", profile: "8-bit-127" });
    const asked = judged({ states, profile: "8-bit" }, plan, { profile: stickProfile("8-bit-127") });
    expect(asked).toMatchObject({ verdict: "match", profile: "8-bit-127" });
  });
});

describe("Super Mario 64", () => {
  const floor = [-900, 0, -900, 0, 0, 900, 900, 0, -900];
  const scene = { triangles: [floor], start: { action: "walking", pos: [0, 0, 0], forwardVel: 10 } };
  const plan = sm64Plan(neutralN64Frames(6));
  plan.frames.stick.set(range(0, 6).flatMap(() => [0, 70]));
  const pressing = (frame, bits) => (at) => (at(frame).report[0] = bits);
  const walks = expecting(plan, { subject: "action", test: { comparison: "=", value: "walking" }, frame: 4 });

  test("on a scene, a stray jump parts the two sides and fails an expectation", () => {
    const clean = judged({ pad: n64Pad }, walks, { scene });
    expect(clean.verdict).toBe("match");
    expect(clean.divergence).toBeUndefined();
    const result = judged({ pad: n64Pad, edit: pressing(3, 0x80) }, walks, { scene });
    expect(result.divergence).toMatchObject({ frame: 3, quantity: "action" });
    expect(problemsOf(result)).toEqual(["wrong@3", "expectation@4"]);
  });

  test("a failed expectation gives its number to three places", () => {
    const fast = expecting(plan, { subject: "speed", test: { comparison: ">", value: 99 }, frame: 0 });
    expect(judged({ pad: n64Pad }, fast, { scene }).problems[0].message).toMatch(/fails: it is \d+\.\d{3}$/);
  });

  test("frames past the end of a simulation are not compared", () => {
    const result = judged({ pad: n64Pad, edit: pressing(3, 0x10) }, plan, { scene });
    expect(result.observed.simulation.length).toBe(3);
    expect(result.divergence).toBeUndefined();
  });

  test("without a scene, expectations are in doubt", () => {
    expect(kinds(judged({ pad: n64Pad }, walks).doubts)).toEqual(["expectation"]);
  });
});

test("a plan needs frames, and a pad of its own console", () => {
  const [odyssey, sm64] = [countingPlan(2), countingPlan(2, "sm64")];
  const states = new Uint8Array(28);
  expect(() => judged({}, countingPlan(0))).toThrow(/no frames/);
  expect(() => judge(sm64, traceOf(odyssey), { states })).toThrow(/for the N64, but the hori pad is for the Switch/);
  expect(() => judge(odyssey, traceOf(sm64, { pad: n64Pad }), { states })).toThrow(
    /for the Switch, but the n64 pad is for the N64/,
  );
});

describe("what a stored plan owes to its script", () => {
  const findingOf = (plan, pad = horiPad, profile = undefined) =>
    worstFinding(scriptFindings({ plan, profile }, pad, encodePlan(plan, pad, profile)));

  test("is its first problem, or else its first doubt, on either console", () => {
    expect(findingOf(spin)).toBeUndefined();
    expect(findingOf(expecting(spin, { frame: 500 }, { frame: 3 }))).toMatchObject({ problem: { frame: 3 } });
    expect(findingOf(expecting(spin, { frame: 500 }))).toMatchObject({ doubt: { kind: "expectation" } });
    expect(findingOf(expecting(countingPlan(3, "sm64"), { frame: 1 }), n64Pad).doubt.message).toMatch(
      /without a scene/,
    );
  });

  test("is worded in what a stored file's header can hold", () => {
    const { doubt } = worstFinding({ problems: [], doubts: [{ message: `µ${"s".repeat(500)}` }] });
    expect(doubt.message).toBe(`?${"s".repeat(239)}`);
  });

  test("makes a verdict worse, and never better", () => {
    const problem = { kind: "pad", frame: 2, count: 1 };
    const doubt = { kind: "no-vsync", message: "stored" };
    const [clean, failed, free] = [{}, { edit: skipping(4) }, { clock: "internal" }].map((changes) => judged(changes));
    expect(withFinding(clean)).toBe(clean);
    expect(withFinding(clean, { problem }).verdict).toBe("mismatch");
    expect(problemsOf(withFinding(failed, { problem }))).toEqual(["pad@2", "dropped@4"]);
    expect(withFinding(clean, { doubt }).verdict).toBe("unverified");
    expect(withFinding(failed, { doubt }).verdict).toBe("mismatch");
    expect(withFinding(free, { doubt }).doubts).toEqual([doubt]);
  });
});

describe("two accounts' spins", () => {
  const spins = (frames) => frames.map((frame) => ({ frame: Math.abs(frame), direction: frame < 0 ? "cw" : "ccw" }));
  const [lost, added] = [
    "the ccw spin of frame 100 is lost",
    (frame) => `an unplanned ccw spin validates on frame ${frame}`,
  ];

  test.each([
    ["the same", [100], []],
    ["15 frames early", [85], ["85: the ccw spin of frame 100 moves to frame 85"]],
    ["15 frames late", [115], ["100: the ccw spin of frame 100 moves to frame 115"]],
    ["16 frames early", [84], [`84: ${added(84)}`, `100: ${lost}`]],
    ["16 frames late", [116], [`100: ${lost}`, `116: ${added(116)}`]],
    ["the other way round", [-100], [`100: ${lost}`, "100: an unplanned cw spin validates on frame 100"]],
  ])("%s", (_name, actual, texts) => {
    const pairs = changedSpins(spins([100]), spins(actual));
    expect(pairs.map((pair) => `${frameOfPair(pair)}: ${spinChangeText(pair)}`)).toEqual(texts);
  });
});

describe("differences", () => {
  test("each part of a frame that differs is named", () => {
    const [actual, due] = [neutralSwitchFrames(2), neutralSwitchFrames(2)];
    expect(differenceText(CONSOLES.switch, actual, due, 1)).toBe("other bytes for the same input");
    actual.leftStick.set([1, 2], 2);
    actual.rightStick.set([3, 4], 2);
    actual.motion = restingMotion(2).fill(5, 11);
    expect(differenceText(CONSOLES.switch, actual, due, 1).split(", and ")).toEqual([
      "stick (1, 2) instead of (0, 0)",
      "camera (3, 4) instead of (0, 0)",
      "motion (0, 0, 4096, 0, 0, 5) instead of (0, 0, 4096, 0, 0, 0)",
    ]);
    const n64 = { ...neutralN64Frames(1), stick: Int8Array.of(7, -8) };
    expect(differenceText(CONSOLES.n64, n64, neutralN64Frames(1), 0)).toBe("stick (7, -8) instead of (0, 0)");
  });

  test.each([
    ["nowhere, as far as both go", { x: [1, NaN], y: [1, 2, 3, 4] }, undefined],
    [
      "in the earliest frame of any column",
      { x: [1, NaN, 9], y: [8, 2, 3] },
      { frame: 0, quantity: "y", predicted: 1, observed: 8 },
    ],
    [
      "in the first column, on a tie",
      { x: [1, 7, 3], y: [1, 7, 3] },
      { frame: 1, quantity: "x", predicted: NaN, observed: 7 },
    ],
    [
      "where one is unknown",
      { x: [1, NaN, NaN], y: [1, 2, 3] },
      { frame: 2, quantity: "x", predicted: 3, observed: NaN },
    ],
  ])("simulations part %s", (_name, observed, divergence) => {
    expect(firstDivergence({ x: [1, NaN, 3], y: [1, 2, 3] }, observed)).toEqual(divergence);
  });
});
