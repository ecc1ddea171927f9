import { expect, test } from "vitest";
import { Platforms } from "../../../../core/games/sm64/platforms.ts";

/** In the middle of the game's first two cells, the last of their row, and the first of the next row. */
const POINTS = [
  [-7700, -7700],
  [-7700, -6700],
  [-7700, 7700],
  [-6700, -7700],
];
const triangles = POINTS.map(([x, z]) => [x, 0, z, x, 0, z + 9, x + 9, 0, z]);
const rising = () => new Platforms([{ triangles, moves: [{ frames: 9, velocity: [0, 10, 0] }] }]);
const floorsNear = (platforms, point) => platforms.near(...point).floors.map(({ triangle, y1 }) => ({ triangle, y1 }));

test("each cell has its own list of moving surfaces", () => {
  const platforms = rising();
  for (const [triangle, point] of POINTS.entries()) expect(floorsNear(platforms, point)).toEqual([{ triangle, y1: 0 }]);
});

test.each([0, 1])("the list of cell %d is made anew after a move, and after a restore", (triangle) => {
  const platforms = rising();
  const saved = new Float32Array(platforms.saveLength);
  platforms.save(saved, 0);
  expect(floorsNear(platforms, POINTS[triangle])).toEqual([{ triangle, y1: 0 }]);
  platforms.advance(0);
  expect(floorsNear(platforms, POINTS[triangle])).toEqual([{ triangle, y1: 10 }]);
  platforms.restore(saved, 0, 0);
  expect(floorsNear(platforms, POINTS[triangle])).toEqual([{ triangle, y1: 0 }]);
});
