import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_PROFILES } from "../../../../core/consoles/switch/profiles.ts";
import { STICK_PROFILES, stickProfile, throughProfile } from "../../../../core/games/odyssey/library.ts";
import { stickAt } from "./helpers.ts";

const AXES = [0, 90, 180, 270].map((degrees) => stickAt(degrees));
const value = fc.integer({ min: -32768, max: 32767 });
const radius = fc.oneof(fc.constantFrom(1, 0.9999, 0.9997, 0.995, 0.0002), fc.double({ min: 0, max: 1, noNaN: true }));
const anyStick = fc.oneof(
  fc.tuple(value, value),
  fc.tuple(fc.integer({ min: 0, max: 360_000 }), radius).map(([angle, length]) => stickAt(angle / 1000, length)),
);
const forAnySticks = (check) => fc.assert(fc.property(anyStick, check), { seed: 2, numRuns: 3000 });

it("sends full tilt to the ends of each default pad's range, and gets it back exactly", () => {
  const sent = (bits) => AXES.flatMap((stick) => DEFAULT_PROFILES[bits].toPad(...stick));
  expect(sent(8)).toEqual([127, 0, 0, 128, -128, 0, 0, -127]);
  expect(sent(12)).toEqual([0x600, 0, 0, 0x600, -0x600, 0, 0, -0x600]);
  const sticks = Int16Array.from(AXES.flat());
  for (const profile of Object.values(DEFAULT_PROFILES)) expect(throughProfile(sticks, profile)).toEqual(sticks);
});

it("applies the Pro Controller's dead zone and saturation", () => {
  // Halfway from 6 to 0xF33 / 0x1000 x 0x600 = 1459.125 is 732.56.
  const game = (steps) => DEFAULT_PROFILES[12].toGame(steps, 0)[0];
  expect(game(6)).toBe(0);
  expect(game(7)).toBe(22);
  expect(game(733)).toBe(16393);
  expect(game(1459)).toBe(32764);
  expect(game(1460)).toBe(32767);
});

describe.each(STICK_PROFILES)("$name", (profile) => {
  const { bits, toPad, toGame, maxTilt } = profile;

  it("fits the report, keeps the direction, and stays within its stated tilt", () =>
    forAnySticks(([x, y]) => {
      const [padX, padY] = toPad(x, y);
      const half = 2 ** (bits - 1);
      expect(padX >= -half && padX < half && padY > -half && padY <= half).toBe(true);
      const [gameX, gameY] = toGame(padX, padY);
      const kept = Math.min(1, 32767 / Math.hypot(x, y));
      expect(Math.hypot(gameX - x * kept, gameY - y * kept)).toBeLessThan(bits === 8 ? 440 : 30);
      expect(Math.hypot(gameX, gameY)).toBeLessThanOrEqual(32767 * maxTilt);
    }));

  it("leaves a value that has been through it unchanged", () =>
    forAnySticks((stick) => {
      const once = toGame(...toPad(...stick));
      expect(toGame(...toPad(...once))).toEqual(once);
    }));
});

it("takes a profile of the user's own", () => {
  const halving = {
    name: "half",
    description: "",
    bits: 12,
    toPad: (x, y) => [x >> 4, y >> 4],
    toGame: (x, y) => [x * 8, y * 8],
  };
  expect([...throughProfile(Int16Array.of(1600, -1600), halving)]).toEqual([800, -800]);
});

it("lists the profiles when a name is unknown", () => {
  expect(stickProfile("Pro")).toBe(DEFAULT_PROFILES[12]);
  expect(() => stickProfile("hori")).toThrow(/"hori".*8-bit, 8-bit-127/);
});
