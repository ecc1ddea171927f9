import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_PROFILES, STICK_PROFILES, throughProfile } from "../../../../core/consoles/switch/profiles.ts";
import { findSpins, spinPattern, spinSpeeds, sweptArea } from "../../../../core/games/odyssey/library.ts";
import { PATTERN_NAMES } from "../../../../core/games/odyssey/patterns.ts";
import { firstSpinDirection } from "../../../../core/games/odyssey/spin.ts";
import { directionOf, validatingWindow } from "../../../../core/games/odyssey/spin-rule.ts";
import { neutral, pairsOf, stickAt, sticksOf, turning, vectors } from "./helpers.ts";

it("validates on the same frames as the decompiled game", () => {
  for (const { name, sticks, validations } of vectors("spin"))
    expect(findSpins(Int16Array.from(sticks.flat()), { fresh: true }), name).toEqual(validations);
});

it("gives the decompiled game's spin speeds", () => {
  for (const { name, velocity, sticks, speeds } of vectors("spin-speed")) {
    const ours = spinSpeeds(velocity, Int16Array.from(sticks.flat()));
    expect(Math.max(...speeds.map((speed, frame) => Math.abs(speed - ours[frame]))), name).toBeLessThan(1e-5);
  }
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
