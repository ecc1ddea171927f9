import { expect, it } from "vitest";
import { degreesOf, turnBetween, vectorAt, wrapDegrees } from "../../../../core/games/odyssey/angles.ts";

it("wraps an angle to under 360, and leaves one that is there exactly as it is", () => {
  expect([-0, 0.1, 360, 360.5, 725, -365].map(wrapDegrees)).toEqual([0, 0.1, 0, 0.5, 5, 355]);
});

it("takes counter-clockwise turns, and half a turn, as positive", () => {
  expect([turnBetween(350, 10), turnBetween(10, 350), turnBetween(270, 90)]).toEqual([20, -20, 180]);
});

it("gives a vector with no length no angle, and no negative zero", () => {
  expect([degreesOf(0, 0), ...vectorAt(225, 0)]).toEqual([NaN, 0, 0]);
});
