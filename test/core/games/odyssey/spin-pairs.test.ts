import { expect, it } from "vitest";
import { changedSpins, frameOfPair, spinChangeText } from "../../../../core/games/odyssey/spin-pairs.ts";

const cw = (frame) => ({ frame, direction: "cw" });

it("takes a spin within 15 frames, and in the same direction, for the one that was due", () => {
  const due = [100, 200, 300, 400, 500, 600].map(cw);
  const actual = [cw(85), cw(184), cw(315), cw(416), { frame: 500, direction: "ccw" }, cw(600), cw(700)];
  expect(changedSpins(due, actual).map((pair) => [frameOfPair(pair), spinChangeText(pair)])).toEqual([
    [85, "the cw spin of frame 100 moves to frame 85"],
    [184, "an unplanned cw spin validates on frame 184"],
    [200, "the cw spin of frame 200 is lost"],
    [300, "the cw spin of frame 300 moves to frame 315"],
    [400, "the cw spin of frame 400 is lost"],
    [416, "an unplanned cw spin validates on frame 416"],
    [500, "the cw spin of frame 500 is lost"],
    [500, "an unplanned ccw spin validates on frame 500"],
    [700, "an unplanned cw spin validates on frame 700"],
  ]);
});
