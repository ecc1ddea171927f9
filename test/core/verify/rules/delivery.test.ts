import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PADS } from "../../../../core/consoles/index.ts";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { indexByFrame } from "../../../../core/verify/checks/delivery.ts";
import { Findings } from "../../../../core/verify/findings.ts";
import { IDLE_FRAME, judge } from "../../../../core/verify/index.ts";
import {
  countingPlan,
  edgeOf,
  FRAMES,
  judged,
  kinds,
  problemsOf,
  range,
  reportOf,
  setting,
  skipping,
  traceOf,
  vsyncOf,
} from "./traces.ts";

const observedButtons = (result) => [...result.observed.input.buttons];
const fault = (kind, frame, timeUs = edgeOf(frame)) => ({ kind, frame, timeUs });

describe.each(Object.keys(PADS))("on the %s pad", (name) => {
  const pad = PADS[name];
  const planOf = (length) => countingPlan(length, name === "n64" ? "sm64" : "odyssey");
  const changing = (frame, byte, bits) => (at) => {
    const state = pad.statesOfReports(at(frame).report).slice();
    state[byte] ^= bits;
    at(frame).report = reportOf(pad, state);
  };

  test("a faultless run matches", () => {
    expect(judged({ pad }, planOf(FRAMES))).toMatchObject({ verdict: "match", frames: FRAMES });
  });

  test("every byte of a frame counts, and of the neutral ones around the plan", () => {
    for (const byte of range(0, pad.stateBytes)) {
      const changed = (frame) => problemsOf(judged({ pad, edit: changing(frame, byte, 1) }, planOf(3)));
      expect(changed(-1), `byte ${byte}`).toEqual(["stuck@0"]);
      expect(changed(2), `byte ${byte}`).toEqual(["wrong@2"]);
      expect(changed(3), `byte ${byte}`).toEqual(["stuck@3"]);
    }
  });

  test("any change to any byte of any frame of any plan is a mismatch on that frame", () => {
    const state = fc.uint8Array({ minLength: pad.stateBytes, maxLength: pad.stateBytes });
    const change = { frame: fc.nat(), byte: fc.nat(pad.stateBytes - 1), bits: fc.integer({ min: 1, max: 255 }) };
    const property = fc.property(
      fc.array(state, { minLength: 1 }),
      fc.record(change),
      (rows, { frame, byte, bits }) => {
        const states = Uint8Array.from(rows.flatMap((row) => [...row]));
        const plan = planOf(rows.length);
        const run = (edit) => judged({ pad, states, edit }, plan, { states });
        expect(kinds(run().problems)).not.toContain("wrong");
        const result = run(changing(frame % rows.length, byte, bits));
        expect(result.verdict).toBe("mismatch");
        expect(problemsOf(result)).toContain(`wrong@${frame % rows.length}`);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("the order of frames", () => {
  test.each([
    ["the first is missing", skipping(0), ["dropped@0"]],
    ["three are missing", skipping(3, 4, 9), ["dropped@3 x3"]],
    ["the last is missing", skipping(11), ["dropped@11"]],
    ["all are missing", skipping(...range(0, FRAMES + 3)), ["dropped@0 x12"]],
    ["the trace is empty", skipping(...range(-8, FRAMES + 3)), ["dropped@0 x12"]],
    ["nothing follows the last", skipping(12, 13, 14), ["stuck@12"]],
    ["one comes twice", setting({ frame: 4 }, 5), ["repeated@5", "dropped@5"]],
    ["one is past the plan", setting({ frame: 12 }, 12), ["extra@12"]],
    ["one is discarded", setting({ resent: true }, 5), ["toggle@5"]],
    ["the closing neutral one is discarded", setting({ resent: true }, 12), ["toggle@12"]],
    ["other neutral ones are discarded", setting({ resent: true }, -1, 13), []],
  ])("%s", (_name, edit, problems) => {
    expect(problemsOf(judged({ edit }))).toEqual(problems);
  });

  test("a neutral report may not come between two frames", () => {
    const neutral = { frame: IDLE_FRAME, report: reportOf(horiPad, horiPad.neutralState) };
    const result = judged({ edit: (at, all) => all.splice(all.indexOf(at(1)), 0, { ...at(0), ...neutral }) });
    expect(problemsOf(result)).toEqual(["extra@1"]);
  });

  test("a frame's record is its first, and the closing one is the neutral one that follows the last frame", () => {
    expect([...indexByFrame(Int32Array.of(0, 0, 2, -1, -1), 3)]).toEqual([0, -1, 2, 3]);
    expect([...indexByFrame(Int32Array.of(1, 2, 3, IDLE_FRAME), 3)]).toEqual([-1, 0, 1, -1]);
    expect([...indexByFrame(Int32Array.of(2), 3)]).toEqual([-1, -1, 0, -1]);
  });

  test("the second report of a trace can be discarded too", () => {
    expect(problemsOf(judged({ leadIn: 0, edit: setting({ resent: true }, 1) }))).toContain("toggle@1");
  });

  test("a plan of one frame must be released too", () => {
    expect(problemsOf(judged({ edit: skipping(1, 2, 3) }, countingPlan(1)))).toEqual(["stuck@1"]);
  });

  test("a trace needs no lead-in, and no toggles", () => {
    const trace = traceOf(countingPlan(), { leadIn: 0 });
    expect(judge(countingPlan(), trace).verdict).toBe("match");
    expect(judge(countingPlan(), { ...trace, outputs: { ...trace.outputs, toggle: undefined } }).verdict).toBe("match");
  });

  test("a movie must begin on the console's first poll, and another plan need not", () => {
    const plan = countingPlan(4, "sm64");
    const movie = { ...plan, movie: { start: "power-on", resets: [] } };
    expect(judged({ pad: n64Pad, leadIn: 0 }, movie).verdict).toBe("match");
    expect(problemsOf(judged({ pad: n64Pad, leadIn: 1 }, movie))).toEqual(["extra@0"]);
    expect(judged({ pad: n64Pad, leadIn: 1 }, plan).verdict).toBe("match");
  });

  test("a wrong report is described by what differs", () => {
    const messageOf = (frame) => judged({ edit: (at) => at(frame).report.set(at(0).report) }).problems[0].message;
    expect(judged({ pad: PADS.pro, edit: (at) => at(1).report.set(at(0).report) }).problems[0].message).toBe(
      messageOf(1),
    );
    expect(messageOf(1)).toBe("the console got buttons a instead of b");
    expect(messageOf(-2)).toBe("the pad was not neutral before the plan: the console got buttons a instead of none");
    expect(messageOf(12)).toMatch(/^the pad was not neutral after the plan/);
  });
});

describe.each(["with", "without"])("the observed input, %s a calibration", (has) => {
  const observed = (edit, length = 5) =>
    observedButtons(judged({ edit, ...(has === "without" && { calibration: undefined }) }, countingPlan(length)));

  test("is the plan's when all goes well", () => expect(observed()).toEqual([1, 2, 3, 4, 5]));
  test("holds the frame before a missing one", () => expect(observed(skipping(1, 3))).toEqual([1, 1, 3, 3, 5]));
  test("holds the frame before a discarded one", () =>
    expect(observed(setting({ resent: true }, 2))).toEqual([1, 2, 2, 4, 5]));
  test("is neutral before any report", () => expect(observed(skipping(...range(-8, 2)))).toEqual([0, 0, 3, 4, 5]));
  test("stays held when the trace ends", () => expect(observed(skipping(...range(2, 8)))).toEqual([1, 2, 2, 2, 2]));
  test("is neutral after a stop", () => {
    const stop = (at) => setting({ frame: IDLE_FRAME, report: at(-1).report }, 2, 3, 4)(at);
    expect(observed(stop)).toEqual([1, 2, 0, 0, 0]);
    expect(observed((at) => [stop(at), skipping(...range(-8, 0), ...range(3, 8))(at)])).toEqual([1, 2, 0, 0, 0]);
  });
});

describe("the board's own faults", () => {
  const releasedUs = 8000 * Math.ceil(edgeOf(FRAMES) / 8000);
  test.each([
    ["on a frame", fault("underrun", 4), ["underrun@4"]],
    ["on a frame, though stamped after the run", fault("stopped", 11, edgeOf(20)), ["stopped@11"]],
    ["on the closing frame", fault("bus-reset", FRAMES, edgeOf(3)), ["bus-reset@12"]],
    ["as the pad is released", fault("bus-reset", IDLE_FRAME, releasedUs), ["bus-reset@12"]],
    ["after its release", fault("bus-reset", FRAMES, releasedUs + 1), []],
    ...["console-restarted", "console-off", "console-silent"].map((kind) => [
      `after its release, if it is ${kind}`,
      fault(kind, FRAMES, releasedUs + 1),
      [`${kind}@12`],
    ]),
    ["past the closing frame", fault("bus-reset", FRAMES + 1, NaN), []],
    ["at a frame's edge", fault("vsync-lost", IDLE_FRAME, edgeOf(4)), ["vsync-lost@5"]],
    ["just before it", fault("vsync-lost", IDLE_FRAME, edgeOf(4) - 1), ["vsync-lost@4"]],
    ["before the plan", fault("bus-reset", IDLE_FRAME), ["bus-reset@0"]],
    ["while it settles", fault("vsync-extra", IDLE_FRAME), []],
  ])("%s", (_name, seen, problems) => {
    expect(problemsOf(judged({ faults: [seen] }))).toEqual(problems);
  });

  test("a fault while it settles counts, if frame 0 then never went out", () => {
    const result = judged({ faults: [fault("vsync-lost", IDLE_FRAME)], edit: skipping(0) });
    expect(problemsOf(result)).toEqual(["vsync-lost@0", "dropped@0"]);
  });

  test.each([0, 5, FRAMES])("a trace that is full at frame %d speaks of nothing later", (frame) => {
    const result = judged({ faults: [fault("trace-full", frame)], edit: skipping(...range(frame, 15)) });
    expect(result.verdict).toBe("unverified");
    expect(result.doubts[0]).toMatchObject({
      kind: "incomplete",
      message: expect.stringContaining(`frame ${frame} on`),
    });
    expect(result.observed.input.length).toBe(frame);
  });

  test("a trace that fills after the release is whole", () => {
    expect(judged({ faults: [fault("trace-full", FRAMES + 1)] }).verdict).toBe("match");
  });

  test("a lost board is one problem, and not a trace out of room", () => {
    const result = judged({ faults: [fault("board-lost", 5), fault("bus-reset", 9)], edit: skipping(...range(5, 15)) });
    expect(problemsOf(result)).toEqual(["board-lost@5", "bus-reset@9"]);
    expect(result.doubts).toEqual([]);
  });
});

describe("what two accounts both report counts once", () => {
  test("frames that the board dropped, and that its trace lacks", () => {
    const faults = [3, 7].map((frame) => fault("dropped", frame));
    const result = judged({ faults, edit: skipping(3, 7) });
    expect(problemsOf(result)).toEqual(["dropped@3 x2"]);
    expect(result.problems[0].message).toContain("had not yet collected");
    expect(problemsOf(judged({ faults, leadIn: 72, edit: skipping(1, 3, 7) }))).toEqual(["dropped@1 x3"]);
    expect(problemsOf(judged({ faults, edit: skipping(7) }))).toEqual(["dropped@3 x2"]);
  });

  test("a VSYNC that the board missed, and that its trace lacks", () => {
    const vsyncUs = Float64Array.from(
      range(-8, 15).filter((frame) => frame !== 5),
      vsyncOf,
    );
    expect(problemsOf(judged({ vsyncUs, faults: [fault("vsync-lost", 6)] }))).toEqual(["vsync-lost@5"]);
  });

  test("a doubt counts whoever has it, and a problem outranks it", () => {
    const findings = new Findings();
    const witness = new Findings();
    witness.doubt("incomplete", "", "");
    findings.addWitness(witness);
    expect(findings.verdict).toBe("unverified");
    findings.problem("late", 9, () => "");
    witness.problem("wrong", 2, () => "");
    findings.addWitness(witness);
    expect(findings.verdict).toBe("mismatch");
    expect(problemsOf(findings)).toEqual(["wrong@2", "late@9"]);
  });
});
