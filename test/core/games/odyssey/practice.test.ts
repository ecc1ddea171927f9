import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { vectorAt } from "../../../../core/games/odyssey/angles.ts";
import { SPIN_PRACTICE } from "../../../../core/games/odyssey/practice.ts";
import { findSpins } from "../../../../core/games/odyssey/spin.ts";

const turn = (frames, from, step, radius = 1) =>
  Array.from({ length: frames }, (_, frame) => vectorAt(from + frame * step, radius * 32767));
const hold = (frames, degrees, radius = 1) => turn(frames, degrees, 0, radius);
const rest = (frames) => hold(frames, 0, 0);

function triesIn(...parts) {
  const coach = SPIN_PRACTICE.createCoach();
  return [...parts.flat(), ...rest(60)].flatMap(([x, y]) => coach.feed(x, y) ?? []);
}

const headlines = (...parts) => triesIn(...parts).map(({ headline }) => headline);

describe("the spin coach", () => {
  it("counts a spin from the frame on which the stick began to turn", () => {
    expect(triesIn(rest(200), hold(40, 90), turn(13, 90, 60))).toMatchObject([
      { headline: "Spin in 13 frames", frames: 13, start: 240, end: 253 },
    ]);
  });

  it("does not count a turn the other way that came just before", () => {
    expect(headlines(hold(40, 90), turn(4, 90, -20), turn(14, 30, 60))).toEqual(["Spin in 14 frames"]);
  });

  it("waits for a quick rotation from neutral to validate while the stick is held", () => {
    expect(headlines(rest(40), turn(13, 0, 60), hold(25, 0))).toEqual(["Spin in 31 frames"]);
  });

  it("takes turning on after a spin for the same try", () => {
    expect(headlines(hold(40, 90), turn(100, 90, 40))).toEqual(["Spin in 18 frames"]);
  });

  it("takes steering for no try", () => {
    expect(triesIn(hold(30, 90), turn(10, 90, 9), hold(30, 180), turn(10, 180, -9))).toEqual([]);
  });

  it.each([
    ["Not enough turning", [hold(40, 90), turn(13, 90, 30)]],
    ["Circles too small", [hold(40, 90, 0.7), turn(25, 90, 30, 0.7)]],
    ["Too slow", [hold(40, 90), turn(100, 90, 7.2)]],
    ["Too slow", [hold(40, 90), turn(130, 90, 5)]],
    ["Began from neutral", [rest(40), turn(15, 0, 60)]],
    ["Ended in another direction", [hold(40, 90), turn(14, 150, 120)]],
  ])("names the cause: %s", (cause, parts) => {
    expect(headlines(...parts)).toEqual([cause]);
  });

  it("says how much further to turn", () => {
    const [{ details }] = triesIn(hold(40, 90), turn(13, 90, 30));
    expect(details).toEqual([
      "Turn at least 230° further, and finish in the direction that you held first.",
      "Area: the stick sweeps 3.000, which is 2.000 short of the 5 that a spin needs.",
    ]);
  });

  it("judges each try as the game does, and its frames alone give the same result", () => {
    const part = fc.tuple(fc.nat(70), fc.nat(359), fc.integer({ min: -70, max: 70 }), fc.constantFrom(0, 0.6, 1, 1, 1));
    const seen = { spins: 0, failures: 0 };
    fc.assert(
      fc.property(fc.array(fc.tuple(part, fc.nat(1)), { minLength: 4, maxLength: 12 }), (parts) => {
        const frames = parts.flatMap(([[length, from, step, radius], moves]) =>
          turn(length, from, moves * step, radius),
        );
        const sticks = Int16Array.from([...frames, ...rest(60)].flat());
        const validations = findSpins(sticks).map(({ frame }) => frame);
        for (const { from, end, start, frames: length } of triesIn(frames)) {
          const alone = findSpins(sticks.subarray(2 * from, 2 * end)).map(({ frame }) => from + frame);
          expect(alone).toEqual(length ? [end - 1] : []);
          expect(validations.filter((frame) => frame >= start && frame < end)).toEqual(alone);
          expect(end - from).toBeLessThanOrEqual(SPIN_PRACTICE.longestTry);
          if (length) expect(length).toBeGreaterThanOrEqual(11);
          seen[length ? "spins" : "failures"]++;
        }
      }),
      { seed: 18, numRuns: 150 },
    );
    expect(Math.min(seen.spins, seen.failures)).toBeGreaterThan(20);
  });
});
