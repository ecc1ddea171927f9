import { expect, test } from "vitest";
import { mapOf } from "../../../../core/games/sm64/map.ts";
import { ceiling, floor, scene, wall } from "./scenes.ts";

const triangles = [...floor(100), ...ceiling(100, 500), ...wall(50)];
const materialsOf = (rest) =>
  mapOf(scene("walking", {}, { triangles, ...rest })).faces.map(({ material }) => material ?? "none");

test("the map marks a surface only where its type acts", () => {
  const surfaces = { ice: [0, 2], moving_quicksand: [1], hangable: [3, 4], burning: [5] };
  expect(materialsOf({ surfaces })).toEqual(["slippery", "quicksand", "none", "hangable", "none", "lava"]);
  expect(materialsOf({ terrain: "slide" })[0]).toBe("slippery");
});

test("the map leaves out what only the camera meets", () => {
  expect(materialsOf({ surfaces: { camera_boundary: [4, 5] } })).toHaveLength(4);
});

test("the map has each box, and water everywhere as one", () => {
  const { boxes } = mapOf(scene("walking", {}, { waterLevel: -5, gasBoxes: [[0, 0, 9, 9, 70]] }));
  expect(boxes).toEqual([
    { kind: "water", box: [-8192, -8192, 8192, 8192, -5] },
    { kind: "gas", box: [0, 0, 9, 9, 70] },
  ]);
});
