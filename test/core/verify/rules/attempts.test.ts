import { describe, expect, test } from "vitest";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { IDLE_FRAME, Judge } from "../../../../core/verify/index.ts";
import { AttemptTraces } from "../../../../core/verify/parts/attempt-traces.ts";
import {
  briefOf,
  buttonPlan,
  cutAt,
  edgeOf,
  endingAt,
  faultAt,
  partsOf,
  range,
  setting,
  skipping,
  spoiling,
  traceOf,
} from "./traces.ts";

const OWN = [1, 2, 3, 4];
const neutral = (frames) => Array(frames).fill(0);
const thrice = (gap, own = OWN) => [...own, ...neutral(gap), ...own, ...neutral(gap), ...own];

/** Three attempts, as a series follows them. Each but the last has the gap. */
function follow(parts, plan, gap, gapWaits = 0) {
  const traces = new AttemptTraces();
  const seen = { verdicts: [], gaps: [], firsts: [] };
  let judge = new Judge(plan);
  const begin = () => {
    const after = seen.verdicts.length < 2 ? { gap, gapWaits } : { gap: 0, gapWaits: 0 };
    traces.begin({ frames: plan.frames.length, waits: plan.waits?.length ?? 0, ...after }, judge);
    seen.firsts.push(traces.first);
  };
  const judgeWhole = () => {
    while (traces.isWhole && seen.verdicts.length < 3) {
      seen.verdicts.push(briefOf(judge.finish()));
      seen.gaps.push(traces.gapAfter());
      judge = new Judge(plan);
      if (seen.verdicts.length < 3) begin();
    }
  };
  begin();
  for (const part of parts) {
    traces.add(part);
    judgeWhole();
  }
  traces.end();
  judgeWhole();
  return { ...seen, ending: traces.ending?.kind };
}

/** The same whole, and a record at a time. */
function series({ gap, gapWaits, played = thrice(gap), plan = buttonPlan(OWN), step = 1, ...changes }) {
  const trace = traceOf(buttonPlan(played, plan.game), changes);
  const cuts = range(0, Math.floor((trace.outputs.frame.length - 9) / step)).map((index) => 9 + index * step);
  const [whole, parted] = [[trace], partsOf(trace, cuts)].map((parts) => follow(parts, plan, gap, gapWaits));
  expect(parted).toEqual(whole);
  return whole;
}

describe.each([0, 3])("attempts %d frames apart", (gap) => {
  const second = 4 + gap;

  test("each match, and the gaps are counted", () => {
    const expected = { verdicts: ["match", "match", "match"], gaps: [gap, gap, undefined] };
    expect(series({ gap })).toEqual({ ...expected, firsts: [0, second, 2 * second] });
    expect(series({ gap, pad: n64Pad, plan: buttonPlan(OWN, "sm64") })).toMatchObject(expected);
  });

  test("a wrong frame at the cut is held against its own attempt alone", () => {
    expect(series({ gap, edit: spoiling(3) }).verdicts).toEqual(["wrong@3", "match", "match"]);
    expect(series({ gap, edit: spoiling(second) }).verdicts).toEqual(["match", "wrong@0", "match"]);
  });

  test("a fault on an attempt's first frame also spoils one that it closes", () => {
    const { verdicts, ending } = series({ gap, faults: [faultAt("dropped", second)] });
    expect(verdicts).toEqual([gap ? "match" : "dropped@4", "dropped@0", "match"]);
    expect(ending).toBeUndefined();
  });

  test("a fault that names no frame goes to the attempt in which it came", () => {
    const faults = [{ kind: "missed-poll", frame: IDLE_FRAME, timeUs: edgeOf(second + 1) }];
    expect(series({ gap, faults }).verdicts).toEqual(["match", "missed-poll@2", "match"]);
  });

  test("a stop spoils the attempt that it cuts short, and those that never began", () => {
    // A board tells how its run ended with the last part.
    const faults = [{ kind: "stopped", frame: second + 1, timeUs: edgeOf(99) }];
    const stopped = series({ gap, edit: endingAt(second + 1), faults });
    expect(stopped.verdicts).toEqual(["match", "stopped@1,dropped@1 x3", "stopped@0,dropped@0 x4"]);
    expect(stopped).toMatchObject({ gaps: [gap, undefined, undefined], ending: "stopped" });
  });

  test("those for which the trace had no room are unverified", () => {
    const full = series({ gap, edit: cutAt(second + 2), faults: [faultAt("trace-full", second + 2)] });
    expect(full).toMatchObject({
      verdicts: ["match", expect.stringMatching(/^incomplete/), expect.stringMatching(/^incomplete/)],
    });
    expect(full.ending).toBeUndefined();
  });
});

describe("a gap", () => {
  test("must be neutral", () => {
    expect(series({ gap: 3, edit: spoiling(6) }).verdicts).toEqual(["stuck@4", "match", "match"]);
  });

  test("is counted by time, so a frame of it that never went out still counts", () => {
    expect(series({ gap: 3, edit: skipping(5) })).toMatchObject({ gaps: [3, 3, undefined] });
  });

  test("is counted in polls on the N64, whose game may lag in it", () => {
    const edit = (at) => range(5, 21).map((frame) => (at(frame).takenUs = at(frame).edgeUs += 40_000));
    expect(series({ gap: 3, edit, pad: n64Pad, plan: buttonPlan(OWN, "sm64") }).gaps).toEqual([3, 3, undefined]);
  });

  test("in which the run ends leaves the attempt before it whole, and blames the next", () => {
    const trace = traceOf(buttonPlan(thrice(3)), { edit: endingAt(6), faults: [faultAt("underrun", 6)] });
    expect(follow([trace], buttonPlan(OWN), 3).verdicts.slice(0, 2)).toEqual(["match", "underrun@0,dropped@0 x4"]);
  });
});

test("with no gap, an attempt that is closed late is a mismatch", () => {
  const { verdicts } = series({ gap: 0, edit: setting({ takenUs: edgeOf(5) }, 4) });
  expect(verdicts).toEqual([expect.stringMatching(/window@4/), expect.stringMatching(/window@0/), "match"]);
});

test("the pad must be neutral before the first attempt and after the last", () => {
  expect(series({ gap: 0, edit: spoiling(-2) }).verdicts[0]).toBe("stuck@0");
  expect(series({ gap: 0, edit: spoiling(13) }).verdicts).toEqual(["match", "match", "stuck@4"]);
});

test("a run that ends before any frame is held against the first attempt", () => {
  const trace = traceOf(buttonPlan(OWN), { edit: endingAt(0), faults: [faultAt("bus-reset", 0)] });
  expect(follow([trace], buttonPlan(OWN), 0).verdicts[0]).toBe("bus-reset@0,dropped@0 x4");
});

describe("waits", () => {
  const plan = { ...buttonPlan(OWN), waits: [{ until: "key", frame: 1, limitFrames: 9 }] };
  const record = (frame, frames) => ({ until: "key", frame, frames, endedBy: "key" });
  // The first attempt waits for 3 frames, and its gap for 4. Then they are 1, 2 and 2.
  const played = [1, 2, 2, 2, 3, 4, ...neutral(5), 1, 2, 3, 4, ...neutral(3), 1, 2, 2, 3, 4];
  const waits = [record(1, 3), record(6, 4), record(12, 1), record(15, 2), record(19, 2)];
  const run = { gap: 2, gapWaits: 1, plan, played };

  test("move the attempts after them", () => {
    expect(series({ ...run, waits })).toEqual({
      verdicts: ["match", "match", "match"],
      gaps: [5, 3, undefined],
      firsts: [0, 11, 18],
    });
  });

  test.each(range(0, 5))("with the record of number %d lost are no three matches", (lost) => {
    const trace = traceOf(buttonPlan(played), { waits: waits.toSpliced(lost, 1) });
    expect(follow([trace], plan, 2, 1).verdicts).not.toEqual(["match", "match", "match"]);
  });

  test("belong to the gap once the attempt's own have ended", () => {
    const traces = new AttemptTraces();
    traces.begin({ frames: 4, waits: 1, gap: 2, gapWaits: 1 }, { add() {} });
    const places = partsOf(traceOf(buttonPlan(played), { waits }), [10, 15]).slice(0, 2);
    expect(places.map((part) => traces.add(part) ?? traces.isInGap)).toEqual([false, true]);
  });
});

describe("a long attempt", () => {
  const own = range(0, 600).map((frame) => 1 + (frame % 255));
  const long = { gap: 2, plan: buttonPlan(own), played: thrice(2, own), step: 100 };

  test("is handed over as it comes, with each of its faults once", () => {
    const faults = [10, 500, 602, 1201].map((frame) => faultAt("dropped", frame));
    expect(series({ ...long, faults })).toMatchObject({
      verdicts: ["dropped@10 x2", "dropped@0 x2", "match"],
      gaps: [2, 2, undefined],
    });
    const traces = new AttemptTraces();
    let outputs = 0;
    traces.begin(
      { frames: 9000, waits: 0, gap: 0, gapWaits: 0 },
      { add: (part) => (outputs += part.outputs.frame.length) },
    );
    traces.add(traceOf(buttonPlan(own)));
    expect(outputs).toBeGreaterThan(300);
  });

  test("gets each wait's record once, and stays open while one goes on", () => {
    const plan = { ...buttonPlan(own), waits: [{ until: "key", frame: 5, limitFrames: 900 }] };
    const waited = [...own.slice(0, 5), ...Array(699).fill(6), ...own.slice(5)];
    const waits = [0, 1301].map((first) => ({ until: "key", frame: first + 5, frames: 700, endedBy: "key" }));
    const trace = traceOf(buttonPlan([...waited, 0, 0, ...waited, 0, 0, 1]), { waits });
    const { verdicts, gaps } = follow(partsOf(trace, [690, 1000, 1305, 1990, 2300]), plan, 2);
    expect([verdicts.slice(0, 2), gaps.slice(0, 2)]).toEqual([
      ["match", "match"],
      [2, 2],
    ]);
  });

  test("has its gap counted across parts", () => {
    const played = [...OWN, ...neutral(600), 1];
    for (const [game, changes] of [["odyssey"], ["sm64", { pad: n64Pad }]]) {
      const parts = partsOf(traceOf(buttonPlan(played, game), changes), [550]);
      expect(follow(parts, buttonPlan(OWN, game), 600).gaps[0]).toBe(600);
    }
  });

  test("that is stopped keeps its frames, however many neutral reports follow", () => {
    const trace = traceOf(buttonPlan(long.played), { edit: endingAt(612), faults: [faultAt("stopped", 612)] });
    const { verdicts } = follow(partsOf(trace, [650, 1300]), long.plan, 2);
    expect(verdicts.slice(0, 2)).toEqual(["match", "stopped@10,dropped@10 x590"]);
  });
});
