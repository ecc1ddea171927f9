import { describe, expect, test } from "vitest";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../core/consoles/switch/pads/pro.ts";
import { SeriesRumble } from "../../../../core/results/series/rumble.ts";
import { compareRumble } from "../../../../core/verify/rumble/compare.ts";
import { isAlike, isFaint, RumbleReader, runRumble } from "../../../../core/verify/rumble/events.ts";
import { countingPlan, edgeOf, judged, partsOf, range, traceOf } from "./traces.ts";

/** A word that sets the low band to that level code, at 160 Hz. 127 is full, and 32 codes are a factor of 2. */
const level = (code) => (1 << 30) | (64 << 2) | (64 << 16) | (code << 23);
/** Three samples of the low band, by their commands: 0 is silence, 1 is full, and 2 commands are a factor of 2. */
const samples = (...commands) => commands.reduce((word, each, at) => word | (each << (25 - 10 * at)), 3 << 30);

/** Each report is [ms after frame 0's edge, left word, right word]. */
function rumbleOf(...reports) {
  const bytes = Buffer.alloc(12 * reports.length);
  for (const [index, [, left, right = 0]] of reports.entries()) {
    bytes.writeInt32LE(left, 12 * index + 2);
    bytes.writeInt32LE(right, 12 * index + 6);
  }
  return { timeUs: Float64Array.from(reports, ([ms]) => edgeOf(0) + 1000 * ms), reports: bytes };
}

describe("a trace's rumble", () => {
  const traceWith = (...reports) => traceOf(countingPlan(), { pad: proPad, rumble: rumbleOf(...reports) });
  const spansOf = (...reports) =>
    runRumble(traceWith(...reports)).events.map(({ startUs, endUs }) =>
      [startUs, endUs].map((us) => (us - edgeOf(0)) / 1000),
    );

  test("is read from frame 0 on, with the frames played and the waits, however it is parted", () => {
    const trace = traceWith([-80, level(127)], [-70, level(0)], [0, level(127)], [10, level(0)], [101, level(99)]);
    trace.waits = [{ until: "key", frame: 2, frames: 3 }];
    const parted = new RumbleReader();
    for (const part of partsOf(trace, range(1, 20))) parted.add(part);
    expect(parted.finish()).toEqual(runRumble(trace));
    expect(runRumble(trace)).toMatchObject({
      events: [{ frame: 0 }, { frame: 6 }],
      frames: 12,
      waits: [{ frame: 2, frames: 3 }],
    });
  });

  test("counts frames from the latest edge, so a clock that drifts does not move them", () => {
    const trace = traceWith([250, level(127)]);
    trace.edges.timeUs = trace.edges.timeUs.map((time) => edgeOf(0) + 2 * (time - edgeOf(0)));
    expect(runRumble(trace).events).toMatchObject([{ frame: 8 }]);
  });

  test("is absent with no reports, or for a pad that gets none", () => {
    const rumble = rumbleOf([0, level(127)]);
    expect(judged({ pad: proPad, rumble }).rumble.events).toHaveLength(1);
    expect(judged({ pad: proPad }).rumble).toBeUndefined();
    expect(judged({ pad: horiPad, rumble }).rumble).toBeUndefined();
    expect(runRumble({ ...traceWith([0, 0]), edges: { frame: [], timeUs: [] } }).frames).toBe(0);
  });

  test("has a report's samples 5 ms apart, on either motor, and never goes back in time", () => {
    expect(spansOf([0, samples(0, 1, 0)])).toEqual([[5, 10]]);
    expect(spansOf([0, 0, samples(0, 0, 1)])).toEqual([[10, 15]]);
    expect(spansOf([0, samples(0, 0, 0)], [2, level(127)])).toEqual([[10, 15]]);
  });

  test("begins another event where it doubles, or after 25 ms of silence, but not within 25 ms of a start", () => {
    const count = (...reports) => spansOf(...reports).length;
    expect([127, 126].map((code) => count([0, level(95)], [50, level(code)]))).toEqual([2, 1]);
    expect([25, 24].map((ms) => count([0, level(63)], [ms, level(127)]))).toEqual([2, 1]);
    expect([75, 74].map((ms) => count([0, level(127)], [50, level(0)], [ms, level(127)]))).toEqual([2, 1]);
  });

  test("gives an event the pitch of its first peak", () => {
    const higher = level(127) + (32 << 16);
    expect(runRumble(traceWith([0, level(127)], [10, higher])).events).toMatchObject([{ strength: 1, pitchHz: 160 }]);
  });
});

const event = (frame, strength = 0.9, pitchHz = 80) => ({ frame, strength, pitchHz });
const attempt = (frames, played = 1e6, ...waits) => ({
  events: frames.map((frame) => event(frame)),
  frames: played,
  waits: waits.map(([frame, lasted]) => ({ frame, frames: lasted })),
});
const compare = (first, second) => compareRumble(attempt(first), attempt(second));
const hundreds = (from, to) => range(from, to).map((index) => 100 * index);

describe("two attempts' rumble", () => {
  test("is alike within 1.6 times the strength and 1.19 times the pitch, and faint below 0.15", () => {
    const isLike = (strength, pitchHz) => isAlike(event(0, 0.5, 100), event(0, strength, pitchHz));
    expect([isLike(0.79, 118), isLike(0.32, 85), isLike(0.8, 100), isLike(0.5, 119)]).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect([0.149, 0.15].map((strength) => isFaint({ strength }))).toEqual([true, false]);
  });

  test("agrees within six frames, each event with one of the other attempt", () => {
    expect([106, 107].map((frame) => compare([100], [frame]).differing)).toEqual([0, 2]);
    expect(compare([100, 103], [])).toMatchObject({ agreeing: 0, differing: 2 });
    expect(compare([100, 102], [104])).toMatchObject({ agreeing: 1, differing: 1 });
    expect(compare([100, 101], [102, 103])).toMatchObject({ agreeing: 2, differing: 0 });
  });

  test("counts from frame 6 to the last that both played, and past that where it agrees", () => {
    expect([5, 6].map((frame) => compare([frame], []).differing)).toEqual([0, 1]);
    const upTo = (first, second) => compareRumble(attempt(first, 100), attempt(second, 200));
    expect([99, 100].map((frame) => upTo([], [frame]).differing)).toEqual([1, 0]);
    expect(upTo([102], [103]).agreeing).toBe(1);
  });

  test("has moved if it comes within 120 frames, which proves the more the nearer it is", () => {
    expect(compare([100], [220]).parting.difference).toMatch(/\b120 frames/);
    expect(compare([100], [221]).parting.difference).not.toMatch(/121/);
    expect([165, 166].map((frame) => compare([100], [frame]).parting.isProven)).toEqual([true, false]);
    expect(compareRumble(attempt([110]), attempt([100]), ["A", "B"]).parting.difference).toMatch(/B\b.*100.*A\b.*10 /);
  });

  test("needs more to part where strays are common, and gives the first parting that is proven", () => {
    const agreeing = hundreds(1, 30);
    const strays = (count) => hundreds(1, 1 + count).map((frame) => 2 * frame + 50);
    const parting = (count) => compare([...agreeing, ...strays(count), 5000, 5200, 5400, 5600], agreeing).parting;
    expect(parting(3)).toMatchObject({ fromFrame: 2894, toFrame: 5000, isProven: true });
    expect(parting(4)).toMatchObject({ fromFrame: 194, toFrame: 250, isProven: false });
  });

  test("proves nothing if either has none", () => {
    for (const [first, second] of [
      [[], hundreds(1, 9)],
      [hundreds(1, 9), []],
    ])
      expect(compare(first, second).parting.isProven).toBe(false);
  });

  test("leaves out a wait that differed, and what may have been set going before it", () => {
    const differing = (frame, own, other) =>
      compareRumble(attempt([frame], 1e6, [100, own]), attempt([], 1e6, [100, other])).differing;
    expect([99, 100, 229, 230].map((frame) => differing(frame, 20, 10))).toEqual([1, 0, 0, 1]);
    expect([405, 406].map((frame) => differing(frame, 300, 200))).toEqual([0, 1]);
    expect(differing(110, 20, 20)).toBe(1);
  });

  test("is lined up after each of several waits, up to the end", () => {
    const first = attempt([400, 900, 999], 1000, [100, 10], [500, 10]);
    const second = attempt([450, 1000], 1100, [100, 60], [550, 60]);
    expect(compareRumble(first, second)).toMatchObject({ agreeing: 2, differing: 1, parting: { toFrame: 1099 } });
  });

  test("is not compared past a wait in which one trace ends", () => {
    const [whole, cut] = [attempt([50, ...hundreds(3, 9)], 1000, [100, 10]), attempt([50], 900)];
    for (const comparison of [compareRumble(whole, cut), compareRumble(cut, whole)])
      expect(comparison).toMatchObject({ agreeing: 1, differing: 0 });
  });
});

describe("a series' rumble", () => {
  const played = (number, frames, result, values = {}) => ({
    number,
    values,
    result: { rumble: attempt(frames), plan: countingPlan(), verdict: "match", ...result },
  });

  test("says that an attempt worked if it came in those frames or six after, and was not faint", () => {
    const outcomeOf = (places, frame, strength) =>
      new SeriesRumble(places).add(played(1, [], { rumble: { ...attempt([]), events: [event(frame, strength)] } }))
        .outcome;
    expect([9, 10, 26, 27].map((frame) => outcomeOf([10, 20], frame))).toEqual([
      "failed",
      "worked",
      "worked",
      "failed",
    ]);
    expect([outcomeOf(true, 0), outcomeOf(true, 0, 0.1), outcomeOf(undefined, 0)]).toEqual([
      "worked",
      "failed",
      undefined,
    ]);
  });

  test("holds each attempt against the first with its values that the console got whole", () => {
    const series = new SeriesRumble();
    const hear = (...each) => series.add(played(...each)).rumbleParts;
    expect([hear(1, [], { rumble: undefined }), series.hasRumbled]).toEqual([undefined, false]);
    expect(hear(2, [300], { verdict: "mismatch" })).toBeUndefined();
    expect(hear(3, [100], { verdict: "mismatch", isOnlyAboutGame: true })).toBeUndefined();
    expect(hear(4, [110], {}, { gap: 1 })).toBeUndefined();
    expect(hear(5, [])).toMatchObject({ fromAttempt: 3, isProven: false });
    expect(series).toMatchObject({ hasRumbled: true, hasProvenParting: false });
    expect(hear(6, [110])).toMatchObject({ fromAttempt: 3, isProven: true });
    expect([hear(7, [100]), series.hasProvenParting]).toEqual([undefined, true]);
  });
});
