import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  explainFrame,
  explainSpins,
  findSpins,
  phaseSurvival,
  STICK_PROFILES,
  spinPattern,
  throughProfile,
} from "../../../../core/games/odyssey/library.ts";
import { readPatterns } from "../../../../core/games/odyssey/phases.ts";
import { neutral, pairsOf, sticksOf, turning } from "./helpers.ts";
import { unsyncedReads } from "./unsynced.ts";

const classic = Int16Array.from(spinPattern("rotate", 90, "ccw"));
const missOf = (angles) => {
  const { nearMisses } = explainSpins(sticksOf(angles));
  expect(nearMisses).toHaveLength(1);
  return nearMisses[0];
};

describe("a spin", () => {
  it("has its window and margins", () => {
    // Eleven steps of 80 degrees sweep 11 x sin 80 / 2, and end on 160.
    const [spin] = explainSpins(sticksOf([150, ...neutral(23), ...turning(12, 0, 80)])).spins;
    expect(spin).toMatchObject({ anchor: 0, frame: 35, direction: "ccw", failed: [] });
    expect(spin.areaMargin).toBeCloseTo(0.4164, 3);
    expect(spin.angleMarginDegrees).toBeCloseTo(35.573, 2);
  });

  it("names the profiles that lose it", () => {
    const { profiles } = explainSpins(classic).spins[0];
    expect(profiles).toEqual({ "8-bit": 30, "8-bit-127": 30, "8-bit-128": null, pro: 30, "pro-linear": 30 });
  });
});

describe("unsynchronised phases", () => {
  it("let the classic 11 frames through 60% of the time", () => {
    expect(phaseSurvival(classic, findSpins(classic))[0]).toBeCloseTo(0.6, 1.5);
  });

  it.each([
    [{ pollMs: 8, refreshMs: 4 }, 0.56],
    [{ pollMs: 8, refreshMs: 5 }, 0.44],
    [{ pollMs: 16, refreshMs: 0 }, 0.08],
  ])("are weighed as a clock weighs them, with %o", (polling, clean) => {
    expect(readPatterns(polling).find(({ lag }) => lag.every((late) => late === 0)).share).toBeCloseTo(clean, 6);
    const reads = [...unsyncedReads(pairsOf(classic), polling, 24)];
    const share = reads.filter((read) => findSpins(read).length > 0).length / reads.length;
    expect(Math.abs(phaseSurvival(classic, findSpins(classic), polling)[0] - share)).toBeLessThan(0.03);
  });
});

describe("a near miss", () => {
  it("falls short of the area with truncated values off the axes", () => {
    const miss = missOf([210, ...neutral(19), ...turning(11, 30, 90)]);
    expect(miss).toMatchObject({ anchor: 0, frame: 30, failed: ["area"] });
    expect(miss.areaMargin).toBeCloseTo(-0.0001, 4);
    expect(miss.mend.changes).toHaveLength(1);
  });

  it("misses the angle by so many degrees", () => {
    const miss = missOf([210, ...neutral(22), ...turning(12, 0, 80)]);
    expect(miss.failed).toEqual(["angle"]);
    expect(miss.angleMarginDegrees).toBeCloseTo(45.573 - 50, 2);
  });

  it("has no anchor, and is mended by a tilt too slight to move Mario", () => {
    const miss = missOf([...neutral(40), ...turning(13, 0, 90)]);
    expect(miss).toMatchObject({ failed: ["angle"], angleMarginDegrees: null });
    expect(miss.mend.changes).toHaveLength(1);
    expect(Math.hypot(...miss.mend.changes[0].to)).toBeLessThan(3276);
  });

  it("is too short or too long a window", () => {
    expect(missOf([180, ...neutral(17), ...turning(11, 0, 90)])).toMatchObject({ failed: ["length"], lengthError: -2 });
    expect(missOf([180, ...neutral(60), ...turning(11, 0, 90)])).toMatchObject({ failed: ["length"], lengthError: 2 });
  });

  it("is not the lead-up to a spin, nor ordinary steering", () => {
    expect(explainSpins(classic).nearMisses).toEqual([]);
    expect(explainSpins(sticksOf(turning(500, 0, 2))).nearMisses).toEqual([]);
  });

  it.each([10, 20, 29])("is not the rotation that goes on for %i frames after a spin", (frames) => {
    const { spins, nearMisses } = explainSpins(sticksOf([...turning(31 + frames, 90, 120), ...neutral(40)]));
    expect(spins).toHaveLength(1);
    expect(nearMisses).toEqual([]);
  });

  it("may be a second try, after a pause or with a rotation that goes on and on", () => {
    const spin = turning(31, 90, 120);
    expect(missOf([...spin, ...neutral(5), ...turning(12, 0, 90)]).direction).toBe("ccw");
    expect(missOf([...spin, ...turning(80, 99, 9)]).failed).toContain("length");
  });

  it("has a fix that changes no frame after the one on which it validates", () => {
    const sticks = sticksOf([...turning(30, 90, 0), ...turning(11, 90, 60), ...turning(30, 90, 0)]);
    expect(explainSpins(sticks).nearMisses).toMatchObject([{ mend: { validatesOn: 42, changes: [{ frame: 41 }] } }]);
  });

  it("has a mend that works, under every profile", () => {
    let mended = 0;
    const whole = (min, max) => fc.integer({ min, max });
    const works = (anchor, wait, frames, step, sign) => {
      const sticks = sticksOf([anchor, ...neutral(wait), ...turning(frames, 0, sign * step), ...neutral(40)]);
      for (const { mend, failed } of explainSpins(sticks).nearMisses) {
        expect(failed).not.toEqual([]);
        if (!mend) continue;
        const changed = new Int16Array(sticks.length + 60);
        changed.set(sticks);
        for (const { frame, to } of mend.changes) changed.set(to, 2 * frame);
        expect(findSpins(changed).map(({ frame }) => frame)).toContain(mend.validatesOn);
        for (const profile of STICK_PROFILES) expect(findSpins(throughProfile(changed, profile))).not.toEqual([]);
        mended++;
      }
    };
    const inputs = [whole(0, 359), whole(0, 70), whole(9, 16), whole(40, 140), fc.constantFrom(1, -1)];
    fc.assert(fc.property(...inputs, works), { seed: 3, numRuns: 300 });
    expect(mended).toBeGreaterThan(100);
  });
});

it("explains a single frame", () => {
  expect(explainFrame(classic, 30)).toMatchObject({ anchor: 0, failed: [] });
  expect(explainFrame(classic, 26)).toMatchObject({ anchor: 0, area: 3, failed: ["area", "length"] });
  expect(explainFrame(classic, 0)).toBeUndefined();
});
