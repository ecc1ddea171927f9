import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { compareRumble } from "../../../core/verify/compare-rumble.ts";

const event = (frame, strength = 0.9, pitchHz = 80) => ({ frame, strength, pitchHz, startUs: 0, endUs: 0 });
const attempt = (events, frames = 1e6, waits = []) => ({
  events: events.map((each) => (each.frame ? each : event(each))),
  frames,
  waits,
});
const compare = (first, second) => compareRumble(attempt(first), attempt(second));

describe("two attempts' rumble", () => {
  test("agrees through jitter and faint background", () => {
    const hums = [50, 120, 130, 260].map((frame) => event(frame, 0.1));
    expect(compare([100, 206], [106, 200, ...hums])).toEqual({ agreeing: 2, differing: 0, parting: undefined });
  });

  test("is proven to part where one rumble has moved, and the frames round that are given", () => {
    expect(compare([100, 200, 300], [103, 211, 298]).parting).toEqual({
      fromFrame: 94,
      toFrame: 200,
      isProven: true,
      difference: "the first attempt has a rumble on frame 200, and the second has it 11 frames later",
    });
    expect(compare([60], [40]).parting).toMatchObject({ fromFrame: 0, toFrame: 40, isProven: true });
  });

  test("is proven to part where several in a row are missing, but not by one", () => {
    expect(compare([100, 200, 300, 400], [100]).parting).toMatchObject({ toFrame: 200, isProven: true });
    expect(compare([100, 200, 300], [100, 300]).parting).toMatchObject({ toFrame: 200, isProven: false });
  });

  test("differs where a rumble is of another kind", () => {
    expect(compare([100], [event(100, 0.9, 160)]).differing).toBe(2);
  });

  test("proves nothing against an attempt with no rumble, which may have had it off", () => {
    expect(compare([100, 200, 300, 400, 500], []).parting.isProven).toBe(false);
  });

  test("is compared only as far as both were played", () => {
    expect(compareRumble(attempt([100, 200, 300, 400]), attempt([100], 150)).differing).toBe(0);
  });

  test("is lined up after a wait, however long that was in each", () => {
    const waited = (frames, ...after) =>
      attempt([50, 130, ...after.map((frame) => frame + frames)], 1e6, [{ frame: 100, frames }]);
    expect(compareRumble(waited(5, 300), waited(20, 300))).toMatchObject({ agreeing: 2, differing: 0 });
    expect(compareRumble(waited(5, 300), waited(500, 320)).parting).toMatchObject({ toFrame: 800, isProven: true });
  });

  test.each([3, 10, 100])("of %d rumbles is seldom proven to part by lost and stray ones alone", (count) => {
    const random = seededRandom(count);
    const noisy = () =>
      Array.from({ length: count }, (_, index) => [
        ...(random() < 0.05 ? [] : [100 * index + 40 + Math.floor(5 * random())]),
        ...(random() < 0.05 ? [100 * index + 50 + Math.floor(80 * random())] : []),
      ]).flat();
    const proven = Array.from({ length: 1000 }, () => compare(noisy(), noisy())).filter(
      ({ parting }) => parting?.isProven,
    );
    expect(proven.length).toBeLessThan(25);
  });
});
