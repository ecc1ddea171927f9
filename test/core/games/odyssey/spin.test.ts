import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_PROFILES, STICK_PROFILES, throughProfile } from "../../../../core/consoles/switch/profiles.ts";
import { findSpins, spinPattern, spinSpeeds, sweptArea } from "../../../../core/games/odyssey/library.ts";
import { PATTERN_NAMES } from "../../../../core/games/odyssey/patterns.ts";
import { firstSpinDirection, SpinAnalyzer } from "../../../../core/games/odyssey/spin.ts";
import { directionDot, directionOf, hasDirection, validatingWindow } from "../../../../core/games/odyssey/spin-rule.ts";
import { runningArea } from "../../../../core/games/odyssey/swept-area.ts";
import { seededRandom, wholeBetween } from "../../../../core/random.ts";
import { neutral, pairsOf, stickAt, sticksOf, turning, vectors } from "./helpers.ts";

it("validates on the same frames as the decompiled game", () => {
  for (const { name, sticks, validations } of vectors("spin"))
    expect(findSpins(Int16Array.from(sticks.flat()), { fresh: true }), name).toEqual(validations);
});

it("gives the decompiled game's spin speeds", () => {
  for (const { name, velocity, sticks, speeds } of vectors("spin-speed")) {
    const ours = spinSpeeds(velocity, Int16Array.from(sticks.flat()));
    expect(ours, name).toHaveLength(speeds.length);
    expect(Math.max(...speeds.map((speed, frame) => Math.abs(speed - ours[frame]))), name).toBeLessThan(1e-5);
  }
});

it("gives the stick a direction from 33 units on an axis", () => {
  const sticks = Int16Array.of(32767, 0, 32, 0, 0, 33, 0, 32, 33, 0, 0, 0);
  expect([1, 2, 3, 4, 5].map((frame) => hasDirection(sticks, frame))).toEqual([false, true, false, true, false]);
  expect([1, 4].map((frame) => directionDot(sticks, 0, frame))).toEqual([0, expect.closeTo(1, 6)]);
});

it.each([90, -90])("adds up 68 small steps of %d degrees without rounding them", (step) => {
  // They sweep 5 at a radius of 12565.6.
  const circleOf = (radius) => sticksOf(turning(69, 0, step)).map((part) => Math.sign(part) * radius);
  expect([12565, 12566].map((radius) => findSpins(circleOf(radius)).length)).toEqual([0, 1]);
});

it("needs a dot product above 0.7, and not at it", () => {
  const spinFrom = (x, y) => Int16Array.from([x, y, ...sticksOf([...neutral(19), ...turning(11, 180, 90)])]);
  expect(directionDot(spinFrom(20293, 20703), 0, 30)).toBe(Math.fround(0.7));
  expect([20293, 20294].map((x) => findSpins(spinFrom(x, 20703)).length)).toEqual([0, 1]);
});

it("takes frame 0 as an anchor in a running game, but not on a fresh analyzer", () => {
  const sticks = Int16Array.from(spinPattern("rotate", 90, "cw"));
  expect(findSpins(sticks)).toEqual([{ frame: 30, direction: "cw" }]);
  expect(findSpins(sticks, { fresh: true })).toEqual([]);
});

it("agrees with the float32 rule applied to every frame, however long the input", () => {
  const stretch = fc.record({
    frames: fc.integer({ min: 1, max: 90 }),
    from: fc.oneof(fc.constantFrom(0, 90, 45.57, 45.58), fc.integer({ min: 0, max: 359 })),
    step: fc.oneof(fc.constantFrom(0, 90, -90, 9.77, 9.78, 120), fc.integer({ min: -180, max: 180 })),
    radius: fc.constantFrom(1, 1, 1, 1.5, 0.385, 0.001, 0.00102, 0),
  });
  let spins = 0;
  const agrees = (stretches) => {
    const values = stretches.flatMap(({ frames, from, step, radius }) =>
      turning(frames, from, step).flatMap((degrees) => stickAt(degrees, radius)),
    );
    const sticks = Int16Array.from(values, (value) => Math.max(-32768, Math.min(32767, value)));
    const expected = [];
    for (let frame = 0, oldest = 0; frame < sticks.length / 2; frame++) {
      const window = validatingWindow(sticks, frame, oldest);
      if (!window) continue;
      expected.push({ frame, direction: directionOf(window.area) });
      oldest = frame + 1;
    }
    spins += expected.length;
    expect(findSpins(sticks)).toEqual(expected);
    const windows = Array.from({ length: sticks.length / 14 }, (_, index) =>
      sticks.subarray(14 * index, 14 * index + 152),
    );
    expect(windows.map(firstSpinDirection)).toEqual(windows.map((window) => findSpins(window)[0]?.direction));
  };
  fc.assert(fc.property(fc.array(stretch, { minLength: 200, maxLength: 300 }), agrees), { seed: 1, numRuns: 25 });
  expect(spins).toBeGreaterThan(1000);
});

it.each(PATTERN_NAMES)("spins with a safe or anchored %s pattern at every angle, under every profile", (name) => {
  for (let angle = 0; angle < 360; angle++)
    for (const direction of ["cw", "ccw"]) {
      const runUp = Array(19).fill(stickAt(angle)).flat();
      const anchored = Int16Array.from([...runUp, ...spinPattern(name, angle, direction, "anchored")]);
      const safe = Int16Array.from(spinPattern(name, angle, direction, "safe"));
      const spins = (sticks, profile) => findSpins(throughProfile(sticks, profile))[0]?.direction === direction;
      const losing = STICK_PROFILES.filter((profile) => !spins(anchored, profile) || !spins(safe, profile));
      expect(losing, `${angle} ${direction}`).toEqual([]);
    }
});

it.each(PATTERN_NAMES)("spins on the last frame of the %s pattern at every angle, exactly and on both pads", (name) => {
  for (const direction of ["cw", "ccw"])
    for (let angle = -360; angle < 360; angle++) {
      const sticks = Int16Array.from(spinPattern(name, angle, direction));
      const expected = [{ frame: sticks.length / 2 - 1, direction }];
      for (const each of [sticks, ...Object.values(DEFAULT_PROFILES).map((profile) => throughProfile(sticks, profile))])
        expect(findSpins(each), `${angle} ${direction}`).toEqual(expected);
    }
});

it("lengthens a pattern only off the axes", () => {
  const motion = (name, angle) => {
    const frames = pairsOf(spinPattern(name, angle, "ccw")).slice(1);
    return frames.length - frames.findIndex(([x, y]) => x !== 0 || y !== 0);
  };
  expect(motion("rotate", 90)).toBe(11);
  expect(motion("sweep", 90)).toBe(15);
  expect(motion("two-angle", 45)).toBe(29);
  expect(motion("rotate", 30)).toBe(12);
  expect(motion("sweep", 30)).toBe(17);
  expect(motion("two-angle", 90)).toBe(32);
  expect(pairsOf(spinPattern("sweep", 90, "ccw")).every(([, y]) => y >= 0)).toBe(true);
});

it("sweeps half a unit for each quarter turn, and starts again after a validation", () => {
  const sticks = sticksOf([180, ...neutral(19), ...turning(13, 0, -90)]);
  expect([...sweptArea(sticks, findSpins(sticks)).subarray(28)]).toEqual([-4, -4.5, -5, 0, -0.5]);
});

/** A walk round the corners and edges of a square, on which parts of the stick repeat and areas tie. */
function squareWalk(seed, frames) {
  const random = seededRandom(seed);
  const values = [];
  for (let frame = 0, place = 0, way = 1; frame < frames; frame++) {
    if (random() < 0.03) way = -way;
    place += way * wholeBetween(random, -1, 2);
    values.push(...stickAt(45 * place).map((part) => 32767 * Math.round(part / 32767) + 0));
  }
  return Int16Array.from(values);
}

describe("a frame at a time", () => {
  function stepped(sticks) {
    const analyzer = new SpinAnalyzer();
    return pairsOf(sticks).flatMap(([x, y], frame) => {
      analyzer.feed(x, y);
      return analyzer.validated ? [{ frame, direction: analyzer.validated }] : [];
    });
  }

  it("sees a stick move along one axis", () => {
    const sticks = squareWalk(1, 6000);
    expect(stepped(sticks)).toEqual(findSpins(sticks));
    expect(findSpins(sticks).length).toBeGreaterThan(50);
  });

  it.each([90, 180])("validates on a step along one axis, to %d degrees", (end) => {
    const corner = stickAt(end - 45).map((part) => Math.sign(part) * 32767);
    const sticks = Int16Array.from([
      ...sticksOf([end, ...neutral(30), ...turning(9, end - 90, 90)]),
      ...corner,
      ...stickAt(end),
    ]);
    expect(stepped(sticks)).toEqual([{ frame: 41, direction: "ccw" }]);
  });

  it("looks back 69 frames and no more, whenever that is", () => {
    const spinAfter = (lead, frames) =>
      sticksOf([...neutral(lead), 180, ...neutral(frames - 11), ...turning(11, 0, 90)]);
    for (let lead = 0; lead < 60; lead++)
      for (const find of [stepped, findSpins])
        expect([69, 70].map((frames) => find(spinAfter(lead, frames)))).toEqual([
          [{ frame: lead + 69, direction: "ccw" }],
          [],
        ]);
  });

  it("validates a spin that only undoes the area before it", () => {
    for (let length = 32740; length < 32760; length++) {
      const back = [...sticksOf(turning(10, 90, -90)), 0, -length];
      const sticks = Int16Array.from([...back, ...sticksOf([null, 180, ...neutral(29), ...turning(11, 0, 90)])]);
      expect(stepped(sticks), `${length}`).toEqual([{ frame: 52, direction: "ccw" }]);
    }
  });
});

it("plots the largest area of any window, the longest of two alike, and goes on from known frames", () => {
  const sticks = squareWalk(2, 600).map((part) => Math.sign(part) * 8192);
  const validations = [{ frame: 200 }, { frame: 400 }];
  const running = runningArea(sticks);
  const expected = Float32Array.from(running, (area, frame) => {
    const oldest = Math.max(0, frame - 69, ...validations.map((spin) => (spin.frame < frame ? spin.frame + 1 : 0)));
    const areas = running.slice(oldest, frame + 1).map((before) => area - before);
    return areas.reduce((best, each) => (Math.abs(each) > Math.abs(best) ? each : best));
  });
  deepStrictEqual(sweptArea(sticks, validations), expected);
  for (const known of [1, 150, 230, 268, 269, 270, 450, 600])
    deepStrictEqual(sweptArea(sticks, validations, expected.subarray(0, known)), expected);
  expect([...runningArea(sticksOf([0, 90, 180, 90]))]).toEqual([0, 0.5, 1, 0.5]);
  expect(sweptArea(sticksOf([0, 90, 180, 90, 0, 90]), [])[5]).toBe(0.5);
  expect(sweptArea(sticksOf(turning(80, 0, 90)), [{ frame: 10 }], new Float32Array(79))[79]).toBe(68 * 0.5);
});
