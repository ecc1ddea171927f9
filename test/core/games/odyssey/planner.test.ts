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
import { neutral, pairsOf, stickAt, sticksOf, turning } from "./helpers.ts";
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

  const script = request.script?.sticks ?? new Int16Array();
  for (const profile of [undefined, ...(request.profiles ?? STICK_PROFILES)]) {
    const [old, received] = [script, sticks].map((each) => (profile ? throughProfile(each, profile) : each));
    const isPlanned = (spin) => spin.direction === direction && spin.frame >= soonestFrame && spin.frame <= frame;
    expect(findSpins(received).filter(isPlanned)).toHaveLength(1);
    const others = findSpins(received).filter((spin) => !isPlanned(spin));
    for (const spin of others) expect([...findSpins(old), ...findSpins(script)]).toContainEqual(spin);
    const accounted = [frame, planned.replaced?.frame, ...planned.displaced, ...others.map((spin) => spin.frame)];
    if (!profile) for (const spin of findSpins(old)) expect(accounted).toContain(spin.frame);
    if (!request.anyPhase) continue;
    const reads = [...unsyncedReads(pairsOf(received), request.anyPhase, 8)];
    expect(reads.filter((read) => !findSpins(read).some((spin) => spin.direction === direction))).toHaveLength(0);
  }

  const changed = [...pairs.keys()].filter((at) => `${pairs[at]}` !== `${before[at] ?? [0, 0]}`);
  for (const [first, last] of request.script?.keep ?? [])
    expect(changed.filter((at) => at >= first && at <= last)).toEqual([]);
  const { freed = [], clearedAnchors = [] } = planned.replaced ?? {};
  const isMotion = (at) => at >= planned.motionStart && at < planned.motionStart + planned.motionFrames;
  const told = [...freed, ...clearedAnchors, planned.anchor, frame];
  if (!request.anyPhase) expect(changed.filter((at) => !isMotion(at) && !told.includes(at))).toEqual([]);
  const written = changed.map((at) => pairs[at]);
  expect(written.every((pair) => Math.hypot(...pair) < 32768)).toBe(true);
  const angles = written.map((pair) => degreesOf(...pair)).filter((angle) => !Number.isNaN(angle));
  if (request.sector) {
    const [from, to] = request.sector;
    expect(angles.filter((angle) => wrapDegrees(angle - from + 1e-6) > to - from + 2e-6)).toEqual([]);
  }
  if (Array.isArray(request.angles))
    expect(angles.filter((angle) => request.angles.every((each) => degreesApart(each, angle) > 0.01))).toEqual([]);
  if (request.angles === "two") expect(new Set(angles).size).toBeLessThanOrEqual(2);
  if (request.finalDegrees !== undefined)
    expect(degreesApart(degreesOf(...pairs[frame]), request.finalDegrees)).toBeLessThan(0.01);
}

function sound(request) {
  const planned = planSpin(request);
  expectSound(request, planned);
  return planned;
}

/** Returns how many of the random requests had a plan that counts. */
function soundPlans(requests, numRuns, counts = (_) => true) {
  let count = 0;
  const check = (request) => {
    try {
      const planned = planSpin(request);
      expectSound(request, planned);
      if (counts(planned)) count++;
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
    expect(planSpin({ script: { sticks, keep: [] }, frame })).toMatchObject({
      sticks,
      motionFrames: 0,
      unchanged: true,
      provenMinimal: true,
    });
  });

  it.each([{ sector: [100, 400] }, { angles: [0, 120, 240] }])("writes an anchor within %j", (limits) => {
    // The window ends on a kept frame that points outside the limits.
    const script = { sticks: sticksOf([...neutral(60), 90]), keep: [[60, 60]] };
    expect(sound({ ...limits, script, frame: 60 }).anchor).toBeLessThanOrEqual(30);
  });

  it("ends on the script's own stick when that has the final angle", () => {
    sound({ script: { sticks: forward, keep: [[100, 199]] }, frame: 100, finalDegrees: 90 });
  });

  it("refuses a spin that would bring on another", () => {
    // The kept rotation has no anchor until the analyzer starts again.
    const sticks = sticksOf([...neutral(29), ...turning(50, 30, 120)]);
    expect(() => planSpin({ script: { sticks, keep: [[46, 99]] }, frame: 45 })).toThrow(
      /also validate a spin on frame 76/,
    );
  });
});

describe("a spin that the script has", () => {
  const rotation = (frames) => turning(frames, 30, 120);
  const sticks = sticksOf([...neutral(29), ...rotation(31), ...neutral(60)]);
  const keep = [
    [0, 28],
    [60, 999],
  ];

  it.each([{ script: { sticks, keep } }, { script: { sticks, keep: [] }, frame: 59 }])("is shortened %#", (request) => {
    const planned = sound(request);
    expect(planned).toMatchObject({ frame: 59, motionFrames: 12, provenMinimal: true, direction: "ccw" });
    expect(planned.replaced).toMatchObject({ frame: 59, motionFrames: 31, freed: turning(18, 30, 1) });
    expect(pairsOf(planned.sticks).filter((pair) => pair.some(Boolean))).toHaveLength(13);
  });

  it.each([45, 70])("moves to frame %i", (frame) => {
    const planned = sound({ script: { sticks, keep: [] }, frame });
    expect(findSpins(planned.sticks)).toMatchObject([{ frame }]);
  });

  it("leaves its kept rotation no anchor", () => {
    const script = { sticks: sticksOf([...neutral(29), ...rotation(50)]), keep: [[60, 999]] };
    expect(findSpins(sound({ script, frame: 45 }).sticks)).toMatchObject([{ frame: 45 }]);
  });

  it.each([0, 2000])("takes away steering that would anchor its kept rotation, %i frames in", (lead) => {
    const angles = [...neutral(lead), ...turning(55, 30, 0), ...rotation(30), ...neutral(lead)];
    const planned = sound({ script: { sticks: sticksOf(angles), keep: [[lead + 62, 9999]] }, frame: lead + 45 });
    expect(findSpins(planned.sticks)).toMatchObject([{ frame: lead + 45 }]);
    expect(planned.replaced.clearedAnchors).toEqual(turning(7, lead + 46, 1));
  });

  it("needs only an anchor when enough of its motion is kept", () => {
    const planned = sound({ script: { sticks, keep: [keep[0], [40, 999]] } });
    expect(planned).toMatchObject({ motionFrames: 0, anchor: 29, unchanged: false });
  });

  it("gives its frames to the steering beside it, and leaves other steering alone", () => {
    const steering = [...turning(20, 60, 1), ...turning(10, 80, 0)];
    const script = { sticks: sticksOf([...steering, ...turning(30, 270, -120), ...turning(9, 95, 0)]), keep: [] };
    const [old] = findSpins(script.sticks);
    const planned = sound({ script, frame: old.frame });
    expect(planned.direction).toBe("cw");
    expect(planned.motionStart).toBeGreaterThanOrEqual(30);
    expect(pairsOf(planned.sticks).slice(0, 30)).toEqual(pairsOf(script.sticks).slice(0, 30));
    expect(pairsOf(planned.sticks).slice(old.frame + 1)).toEqual(pairsOf(sticksOf(turning(68 - old.frame, 95, 0))));
  });

  it("leaves the spins on either side on their frames", () => {
    const script = { sticks: sticksOf(rotation(93)), keep: [] };
    const planned = sound({ script, frame: 61 });
    expect(planned.replaced.motion).toEqual([31, 61]);
    expect(findSpins(planned.sticks)).toEqual(findSpins(script.sticks));
  });

  it("sees how a profile shifts a long chain of spins before it", () => {
    // With no area to spare, the first spin is late under a profile, and so is each one after it.
    const { sticks: first } = planSpin(EXACT);
    const script = { sticks: Int16Array.from([...first, ...sticksOf(rotation(31 * 40))]), keep: [] };
    const { frame } = findSpins(script.sticks)[30];
    expect(() => planSpin({ script, frame })).toThrow(/would be lost under the profile/);
    expect(sound({ ...EXACT, script, frame }).motionFrames).toBe(11);
  });

  it("is replaced by a longer one when it breaks a limit", () => {
    const { sticks: shortest, frame } = planSpin();
    expect(sound({ script: { sticks: shortest, keep: [] }, frame, sector: NEVER_BACK }).motionFrames).toBe(16);
  });

  it("has no proof when it is kept", () => {
    const planned = planSpin({ script: { sticks, keep: [[0, 999]] }, frame: 59 });
    expect(planned).toMatchObject({ sticks, unchanged: true, provenMinimal: false });
  });
});

describe("a proof", () => {
  it("names the circle, since the corners beyond it need only 9 frames", () => {
    const corners = turning(9, 45, 90).flatMap((degrees) => stickAt(degrees).map((part) => Math.sign(part) * 32767));
    const sticks = Int16Array.from([32767, 32767, ...sticksOf(neutral(24)), ...corners]);
    expect(findSpins(sticks)).toHaveLength(1);
    expect(planSpin(EXACT)).toMatchObject({ motionFrames: 11, bound: "spins that keep within the stick's circle" });
    expect(planSpin({ ...EXACT, script: { sticks, keep: [] }, frame: 33 })).toMatchObject({ sticks, unchanged: true });
  });

  it("is never beaten by trying every shorter motion", () => {
    const FREE = [40, 41, 42, 43, 44];
    const angles = fc.uniqueArray(
      whole(0, 23).map((step) => 15 * step),
      { minLength: 3, maxLength: 3 },
    );
    let proofs = 0;
    const check = (listed, held, steps, step, after, endsOnHeld) => {
      const lead = [...turning(40 - steps, held, 0), ...turning(steps, held + step, step)];
      const sticks = sticksOf([...lead, ...turning(5, after, 0), held]);
      const script = {
        sticks,
        keep: [
          [0, 39],
          [45, 99],
        ],
      };
      const finalDegrees = endsOnHeld ? held : undefined;
      const allowed = [held, ...listed];
      let least = FREE.length + 1;
      try {
        least = planSpin({ ...EXACT, script, angles: allowed, finalDegrees, frame: 45 }).leastPossibleFrames;
      } catch (error) {
        if (!/No spin is possible/.test(error.message)) return;
      }
      if (least < 2 || findSpins(sticks).length > 0) return;
      proofs++;
      const choices = [null, ...allowed].map((degrees) => stickAt(degrees));
      for (let frames = 1, motions = choices; frames < least; frames++) {
        if (frames > 1) motions = motions.flatMap((rest) => choices.map((pair) => pair.concat(rest)));
        for (const start of FREE.slice(0, FREE.length + 1 - frames)) {
          const tried = sticks.slice();
          const validates = (motion) => {
            tried.set(motion, 2 * start);
            return findSpins(tried)[0]?.frame === 45;
          };
          expect(motions.find(validates)).toBeUndefined();
        }
      }
    };
    const degrees = whole(0, 359);
    fc.assert(fc.property(angles, degrees, whole(6, 9), whole(70, 110), degrees, fc.boolean(), check), {
      seed: 4,
      numRuns: 60,
    });
    expect(proofs).toBeGreaterThan(20);
  });
});

it.each([
  [{ sector: [80, 100] }, /70 frames sweep an area of 3\.9\d at most/],
  [{ frame: 29 }, /The earliest is frame 30/],
  [{ sector: NEVER_BACK, finalDegrees: 270 }, /270 is outside the allowed sector/],
  [{ angles: [45, 135], finalDegrees: 90 }, /not one of the allowed angles/],
  [{ finalDegrees: NaN }, /must be numbers/],
  [{ script: { sticks: forward, keep: [[0, 95]] }, frame: 100 }, /frames 31-100 sweep an area of 2\.51 at most/],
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
  [
    { script: { sticks: sticksOf(turning(50, 0, 120)), keep: [[0, 30]] }, frame: 45 },
    /validates one on frame 30.*frame 61/,
  ],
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

  it("holds among a script's own spins", () => {
    const piece = fc.oneof(
      fc.tuple(whole(12, 50), whole(0, 359), fc.constantFrom(120, 90, -120, -90, 30)).map((args) => turning(...args)),
      fc.tuple(whole(1, 25), whole(0, 359), fc.constantFrom(0, 0, 2)).map((args) => turning(...args)),
      whole(1, 25).map(neutral),
    );
    const sticks = fc.array(piece, { minLength: 7, maxLength: 10 }).map((pieces) => sticksOf(pieces.flat()));
    const range = fc.tuple(whole(0, 150), whole(0, 40)).map(([first, more]) => [first, first + more]);
    const requests = fc.record({
      script: fc.record({ sticks, keep: fc.array(range, { maxLength: 2 }) }),
      frame: optional(whole(40, 150)),
      profiles: constraints.profiles,
      direction: constraints.direction,
    });
    const limits = fc.oneof(
      fc.constantFrom({}, { angles: "two" }, { angles: [0, 90, 180, 270] }, { angles: [20, 135, 250] }),
      fc.record({ sector: constraints.sector, finalDegrees: constraints.finalDegrees }),
    );
    const all = fc.tuple(requests, limits).map((parts) => Object.assign({}, ...parts));
    expect(soundPlans(all, 100, ({ replaced }) => replaced)).toBeGreaterThan(35);
  });

  it("holds at any phase", () => {
    const anyPhase = fc.record({ pollMs: fc.constantFrom(4, 8, 15, 16), refreshMs: fc.constantFrom(0, 4, 5) });
    expect(soundPlans(fc.record({ ...constraints, anyPhase }), 8)).toBeGreaterThan(4);
  });
});
