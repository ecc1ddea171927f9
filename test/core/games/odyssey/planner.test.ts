import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FramestickError } from "../../../../core/errors.ts";
import { degreesApart, degreesOf, wrapDegrees } from "../../../../core/games/odyssey/angles.ts";
import {
  findSpins,
  NEVER_BACK,
  planSpin,
  STICK_PROFILES,
  throughProfile,
} from "../../../../core/games/odyssey/library.ts";
import { neutral, pairsOf, sticksOf, turning } from "./helpers.ts";
import { unsyncedReads } from "./unsynced.ts";

const EXACT = { profiles: [] };
const forward = sticksOf(Array(200).fill(90));
const whole = (min, max) => fc.integer({ min, max });
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

/** Holds a plan against the simulator and each constraint, trusting none of the planner's own figures. */
function expectSound(request, planned) {
  const { sticks, frame, soonestFrame, direction } = planned;
  const before = pairsOf(request.script?.sticks ?? []);
  const pairs = pairsOf(sticks);
  if (request.frame !== undefined) {
    expect(soonestFrame).toEqual(request.frame);
    expect(frame).toEqual(request.frame);
  }
  expect(direction).toBe(request.direction ?? direction);
  expect(planned.leastPossibleFrames).toBeLessThanOrEqual(planned.motionFrames);

  for (const received of [
    sticks,
    ...(request.profiles ?? STICK_PROFILES).map((each) => throughProfile(sticks, each)),
  ]) {
    const isPlanned = (spin) => spin.direction === direction && spin.frame >= soonestFrame && spin.frame <= frame;
    expect(findSpins(received).some(isPlanned)).toBe(true);
    if (!request.anyPhase) continue;
    const reads = [...unsyncedReads(pairsOf(received), request.anyPhase, 8)];
    expect(reads.filter((read) => !findSpins(read).some((spin) => spin.direction === direction))).toHaveLength(0);
  }

  const changed = [...pairs.keys()].filter((at) => `${pairs[at]}` !== `${before[at] ?? [0, 0]}`);
  for (const [first, last] of request.script?.keep ?? [])
    expect(changed.filter((at) => at >= first && at <= last)).toEqual([]);
  if (!request.anyPhase) expect(changed.length).toBeLessThanOrEqual(planned.motionFrames + 1);
  const written = changed.filter((at) => !request.script || at !== planned.anchor).map((at) => pairs[at]);
  expect(written.every((pair) => Math.hypot(...pair) < 32768)).toBe(true);
  const angles = written.map((pair) => degreesOf(...pair)).filter((angle) => !Number.isNaN(angle));
  if (request.sector) {
    const [from, to] = request.sector;
    expect(angles.filter((angle) => wrapDegrees(angle - from + 1e-6) > to - from + 2e-6)).toEqual([]);
  }
  if (request.angles === "two") expect(new Set(angles).size).toBeLessThanOrEqual(2);
  if (request.finalDegrees !== undefined)
    expect(degreesApart(degreesOf(...pairs[frame]), request.finalDegrees)).toBeLessThan(0.01);
}

/** Returns how many of the random requests had a plan. */
function soundPlans(requests, numRuns) {
  let count = 0;
  const check = (request) => {
    try {
      expectSound(request, planSpin(request));
      count++;
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
    }
  };
  fc.assert(fc.property(requests, check), { seed: 4, numRuns, endOnFailure: true });
  return count;
}

describe("the fewest frames", () => {
  it.each([
    ["exact", EXACT, 11],
    ["exact, never back", { ...EXACT, sector: NEVER_BACK }, 15],
    ["exact, 6 degrees back", { ...EXACT, sector: [-6, 186] }, 14],
    ["exact, 12.5 degrees back", { ...EXACT, sector: [-12.5, 192.5] }, 13],
    ["exact, two angles", { ...EXACT, angles: "two" }, 29],
    ["any profile", {}, 12],
    ["never back", { sector: NEVER_BACK }, 16],
    ["45 and 135", { angles: [45, 135] }, 32],
    ["any phase", { anyPhase: {} }, 13],
  ])("%s", (_, request, motionFrames) => {
    const planned = planSpin(request);
    expect(planned).toMatchObject({ motionFrames, provenMinimal: true });
    expectSound(request, planned);
  });

  it("does not claim a proof that it lacks", () => {
    expect(planSpin({ sector: NEVER_BACK, anyPhase: {} })).toMatchObject({
      provenMinimal: false,
      leastPossibleFrames: 18,
    });
  });

  it("picks the direction that suits the final angle", () => {
    expect(planSpin({ ...EXACT, sector: NEVER_BACK, finalDegrees: 0 })).toMatchObject({
      direction: "cw",
      motionFrames: 15,
    });
  });
});

describe("within a script", () => {
  it("uses the area and the anchor that the script has", () => {
    // Seven steps of the script and three more make ten.
    const sticks = sticksOf([180, ...neutral(29), ...turning(8, 0, 90)]);
    const planned = planSpin({ ...EXACT, script: { sticks, keep: [[0, 37]] }, frame: 40 });
    expect(planned).toMatchObject({ motionFrames: 3, anchor: 0, provenMinimal: true });
  });

  it("proves that the profiles need a frame more than exact values", () => {
    const script = { sticks: sticksOf([90, 90]), keep: [[0, 1]] };
    expect(planSpin({ ...EXACT, script, frame: 50 })).toMatchObject({ motionFrames: 11, provenMinimal: true });
    expect(planSpin({ script, frame: 50 })).toMatchObject({ motionFrames: 12, provenMinimal: true });
  });

  it("finds the free stretch by itself", () => {
    const request = {
      script: {
        sticks: forward,
        keep: [
          [0, 49],
          [54, 99],
          [130, 199],
        ],
      },
    };
    const planned = planSpin(request);
    expect(planned.motionStart).toBe(100);
    expectSound(request, planned);
  });

  it("changes nothing when the spin is there already", () => {
    const { sticks, frame } = planSpin();
    expect(planSpin({ script: { sticks, keep: [] }, frame })).toMatchObject({ sticks, motionFrames: 0 });
  });
});

it.each([
  [{ sector: [80, 100] }, /70 frames sweep an area of 3\.9\d at most/],
  [{ frame: 29 }, /The earliest is frame 30/],
  [{ sector: NEVER_BACK, finalDegrees: 270 }, /270 is outside the allowed sector/],
  [{ angles: [45, 135], finalDegrees: 90 }, /not one of the allowed angles/],
  [{ finalDegrees: NaN }, /must be numbers/],
  [{ script: { sticks: forward, keep: [[0, 95]] }, frame: 100 }, /frames 31-100 sweep an area of 2\.50 at most/],
  [{ script: { sticks: forward, keep: [[0, 70]] }, frame: 100, finalDegrees: 270 }, /can be its anchor/],
  [
    {
      script: {
        sticks: forward,
        keep: [
          [0, 80],
          [95, 199],
        ],
      },
      frame: 100,
    },
    /validates before frame 100/,
  ],
  [{ script: { sticks: sticksOf(turning(50, 0, 120)), keep: [] }, frame: 45 }, /validates one on frame 30.*frame 61/],
])("says why request %# is impossible", (request, reason) => {
  expect(() => planSpin(request)).toThrow(reason);
});

describe("under random constraints", () => {
  const constraints = {
    direction: optional(fc.constantFrom("cw", "ccw")),
    finalDegrees: optional(whole(0, 720).map((half) => half / 2)),
    sector: optional(fc.tuple(whole(-180, 180), whole(60, 300)).map(([from, width]) => [from, from + width])),
    profiles: optional(fc.subarray([...STICK_PROFILES])),
  };

  it("holds alone", () => {
    const angles = fc.constantFrom(undefined, undefined, undefined, "two");
    expect(soundPlans(fc.record({ ...constraints, angles, frame: optional(whole(30, 120)) }), 80)).toBeGreaterThan(50);
  });

  it("holds within a script", () => {
    const stretch = fc.tuple(whole(1, 30), optional(whole(0, 359)), fc.constantFrom(0, 0, 3, -20));
    const sticks = fc
      .array(stretch, { minLength: 6, maxLength: 12 })
      .map((all) =>
        sticksOf(all.flatMap(([n, from, step]) => (from === undefined ? neutral(n) : turning(n, from, step)))),
      );
    const range = fc.tuple(whole(0, 120), whole(0, 25)).map(([first, more]) => [first, first + more]);
    const script = fc.record({ sticks, keep: fc.array(range, { maxLength: 3 }) });
    expect(soundPlans(fc.record({ ...constraints, script, frame: optional(whole(40, 130)) }), 30)).toBeGreaterThan(15);
  });

  it("holds at any phase", () => {
    const anyPhase = fc.record({ pollMs: fc.constantFrom(4, 8, 15, 16), refreshMs: fc.constantFrom(0, 4, 5) });
    expect(soundPlans(fc.record({ ...constraints, anyPhase }), 8)).toBeGreaterThan(4);
  });
});
