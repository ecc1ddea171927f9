import { describe, expect, test } from "vitest";
import { formatTrace, parseTrace } from "../../../../core/formats/trace/trace-file.ts";
import { clockRatio } from "../../../../core/verify/checks/vsync.ts";
import { Judge, judge, withConfirmation } from "../../../../core/verify/index.ts";
import {
  briefOf,
  calibration,
  countingPlan,
  DEADLINE_US,
  faultAt,
  onUsbClock,
  partsOf,
  range,
  SPIN_ANGLES,
  skipping,
  stickPlan,
  traceOf,
  vsyncOf,
} from "./traces.ts";

const SPIN = stickPlan(SPIN_ANGLES);
const CONFIRMED = { probes: 12, uncertaintyUs: 1000, connectionId: 1, deadlineUs: DEADLINE_US };
const FAILED = { probes: 4, failure: "they were stopped" };
const usbTrace = (changes, plan = SPIN) => onUsbClock(traceOf(plan, changes));

/** The same whether the trace comes with the confirmation, or that is applied to its result. */
function confirmed(trace, confirmation) {
  const [within, after] = [
    judge(SPIN, { ...trace, confirmation }),
    withConfirmation({ ...judge(SPIN, trace), trace }, confirmation),
  ];
  for (const key of ["verdict", "problems", "doubts", "margin"]) expect(after[key], key).toEqual(within[key]);
  expect(after.trace.confirmation).toBe(confirmation);
  return after;
}

describe("a run on the USB clock", () => {
  test("is unverified by itself, with each spin's chances, and has no VSYNC rate", () => {
    const result = judge(SPIN, usbTrace());
    expect(briefOf(result)).toBe("no-vsync");
    expect(result.survival).toHaveLength(1);
    expect(result.timing.vsyncHz).toBeUndefined();
  });

  test("is a match once probes have bounded the game's read", () => {
    expect(confirmed(usbTrace(), CONFIRMED)).toMatchObject({
      verdict: "match",
      margin: { allowanceUs: 1000 },
      survival: undefined,
    });
  });

  test("is a match only if its margin covers that bound", () => {
    const { worstUs } = judge(SPIN, usbTrace()).margin;
    const within = (uncertaintyUs) => briefOf(confirmed(usbTrace(), { ...CONFIRMED, uncertaintyUs }));
    expect([worstUs, worstUs + 1].map(within)).toEqual(["match", "margin"]);
  });

  test("adds a refresh to that bound if its polls are not the calibration's", () => {
    const { margin } = confirmed(usbTrace({ calibration: calibration({ pollUs: 4000 }) }), CONFIRMED);
    expect(margin.allowanceUs).toBe(5000);
  });

  test.each([
    ["failed", { ...CONFIRMED, ...FAILED }, "unconfirmed"],
    ["only renewed a calibration", { ...CONFIRMED, uncertaintyUs: undefined }, "no-vsync"],
    ["were on another connection", { ...CONFIRMED, connectionId: 2 }, "no-vsync"],
    ["checked another calibration", { ...CONFIRMED, deadlineUs: DEADLINE_US + 5000 }, "no-vsync"],
  ])("stays unverified if the probes %s", (_, confirmation, doubt) => {
    const result = confirmed(usbTrace(), confirmation);
    expect(briefOf(result)).toBe(doubt);
    expect(result.survival).toHaveLength(1);
  });

  test.each([
    ["is missing", { calibration: undefined }],
    ["is against VSYNC", { calibration: calibration() }],
    ["is of an earlier connection", { connectionId: 2 }],
  ])("stays unverified if its calibration %s", (_, changes) => {
    expect(briefOf(confirmed({ ...usbTrace(), ...changes }, CONFIRMED))).toBe("no-vsync");
  });

  test("keeps its other doubts and its problems, whatever the probes found", () => {
    expect(briefOf(confirmed(usbTrace({ leadInFrames: 0 }), CONFIRMED))).toBe("lead-in");
    expect(confirmed(usbTrace({ faults: [faultAt("trace-full", 30)] }), CONFIRMED).verdict).toBe("unverified");
    expect(confirmed(usbTrace({ edit: skipping(3) }), CONFIRMED).verdict).toBe("mismatch");
    expect(briefOf(confirmed(usbTrace({ pollUs: 15_000 }), CONFIRMED))).not.toBe("match");
  });

  test("is a mismatch if a beat is missing, or VSYNC is all that it has", () => {
    const trace = usbTrace();
    const gapped = { ...trace, usbBeatsUs: trace.usbBeatsUs.filter((time) => time !== vsyncOf(5)) };
    expect(briefOf(confirmed(gapped, CONFIRMED))).toBe("usb-clock-lost@5");
    const swapped = { ...trace, vsyncUs: trace.usbBeatsUs, usbBeatsUs: undefined };
    expect(briefOf(confirmed(swapped, CONFIRMED))).toBe("usb-clock-lost@0");
  });

  test("is not confirmed for frames that came before its calibration", () => {
    const plan = countingPlan(4200);
    plan.frames.buttons.fill(1);
    const [early, late] = partsOf(usbTrace({}, plan), [4150]);
    const parted = new Judge(plan);
    for (const part of [{ ...early, calibration: undefined }, late]) parted.add(part);
    expect(briefOf(withConfirmation(parted.finish(), CONFIRMED))).toBe("incomplete");
  });

  test("keeps its confirmation in a file", async () => {
    const file = await formatTrace({ ...usbTrace(), confirmation: CONFIRMED });
    expect(briefOf(judge(SPIN, await parseTrace(file, "a.trace")))).toBe("match");
  });
});

test("on any other clock, probes can take a match away and never give one", () => {
  expect(briefOf(confirmed(traceOf(SPIN), { probes: 5 }))).toBe("match");
  expect(briefOf(confirmed(traceOf(SPIN), FAILED))).toBe("unconfirmed");
  expect(briefOf(confirmed(traceOf(SPIN, { clock: "internal" }), CONFIRMED))).toBe("no-vsync");
  expect(briefOf(confirmed(traceOf(SPIN, { observes: "emitted", pollUs: 1 }), CONFIRMED))).toBe("unobserved");
  const stale = traceOf(SPIN, { calibration: calibration({ clock: "usb" }) });
  expect(briefOf(confirmed(stale, CONFIRMED))).toBe("no-calibration");
});

test("two clocks' ratio is as uncertain as their stamps are scattered, and at least by a tick", () => {
  const beats = (periodUs) => Float64Array.from(range(0, 101), (index) => 5e6 + index * periodUs);
  expect(clockRatio(beats(10_000), beats(10_001))).toEqual({
    ppm: expect.closeTo(100),
    uncertaintyPpm: expect.closeTo(2),
  });
  const late = beats(10_000).with(50, 5_500_009);
  expect(clockRatio(late, beats(10_000))).toEqual({ ppm: expect.closeTo(0), uncertaintyPpm: expect.closeTo(10) });
});
