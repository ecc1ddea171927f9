// Each shortcut has a bound. These triangles are built to lie on one, where random ones almost never do.
import { expect, test } from "vitest";
import { f32 } from "../../../../core/games/sm64/arithmetic.ts";
import { isClip } from "../../../../core/games/sm64/clips.ts";
import { Grid } from "../../../../core/games/sm64/grid.ts";
import { Probe } from "../../../../core/games/sm64/probe.ts";
import { cellsSpanned } from "../../../../core/games/sm64/surface.ts";
import { wall } from "./scenes.ts";

function probeAt(triangles, [x, y, z]) {
  const probe = new Probe({ grid: new Grid({ triangles }) });
  probe.moveTo({ x, y, z });
  return probe;
}

/** The game's own test of a wall, with no shortcut. */
function gameTouches(surface, { x, y, z }, radius) {
  const { nx, ny, nz, offset, lowY, highY } = surface;
  const distance = f32(f32(f32(f32(nx * x) + f32(ny * y)) + f32(nz * z)) + offset);
  return y >= lowY && y <= highY && Math.abs(distance) <= radius && surface.outlines({ x, y, z });
}

function expectTouched(triangle, point, lift) {
  const probe = probeAt([triangle], point);
  const [surface] = probe.grid.surfaces;
  expect(gameTouches(surface, { x: probe.x, y: f32(probe.y + lift), z: probe.z }, 50)).toBe(true);
  expect(probe.isClear).toBe(false);
  expect(probe.checkWalls(lift, 50)).toBe(surface);
}

test.each([
  ["a hair beside its corner", [0, 100, 0, -300, 100, 0, -300, 0, 0], [f32(1e-6), 40, 10], 60],
  ["5 above a sliver's tip, from a block's bottom", [0, 25, 0, -1, 24, 0, -12_000, -11_976, 0], [5, 0, 10], 30],
  ["there, once the lift is rounded down", [0, 25, 0, -1, 24, 0, -12_000, -11_976, 0], [5, f32(1e-7), 10], 30],
  ["5 below a sliver's tip, from a block's top", [0, 410, 0, 1, 411, 0, 12_000, 12_411, 0], [-5, 255, 10], 150],
  [
    "past the tip of a sliver so tall that its box wraps",
    [8000, 32_762, 0, 7700, 32_262, 0, -31_357, -32_768, 0],
    [8003, 32_707, 10],
    60,
  ],
])("rounding lets a wall be touched %s", (_name, triangle, point, lift) => {
  expectTouched(triangle, point, lift);
});

test.each([
  ["at the top of a tall one", [-500, 8000, 158, 500, 8000, 158, 0, -8000, 0], [0, 7800, 200]],
  ["where only the lift brings it in reach", [-500, 1000, 9, 500, 1000, 9, 0, 0, 0], [0, 0, 51.25]],
])("a wall that leans is touched %s", (_name, triangle, point) => {
  expectTouched(triangle, point, 150);
});

test.each([
  ["+x", [0, 32_000, -32_768, 0, 32_000, 24_000, 0, -3000, 0]],
  ["-x", [0, 32_000, 24_000, 0, 32_000, -32_768, 0, -3000, 0]],
  ["-z", [-32_768, 32_000, 0, 24_000, 32_000, 0, 0, -3000, 0]],
  ["+z", [24_000, 32_000, 0, -32_768, 32_000, 0, 0, -3000, 0]],
])("a wall whose edges' sums nearly overflow is touched when it faces %s", (_axis, triangle) => {
  expectTouched(triangle, [10, 0, 10], 60);
});

test("a floor whose sums overflow is found far from where it lies", () => {
  const probe = probeAt([[-32_768, 0, 32_000, 0, 0, 32_700, 24_000, 0, 32_000]], [0, 0, -8000]);
  const [surface] = probe.grid.surfaces;
  expect(surface.floorCovers(0, -8000)).toBe(true);
  expect(probe.findFloorAndCeiling()).toBe(surface);
});

test("what lies wholly past the level's far edge is in no cell", () => {
  expect(cellsSpanned(8241, 9000)).toBe(1 << 15);
  expect(cellsSpanned(8242, 9000)).toBe(0);
});

test("a point whose lowest check passes over a wall is clear of it", () => {
  const isClearAt = (y) => probeAt(wall(0, 100), [0, y, -10]).isClear;
  expect([isClearAt(70), isClearAt(80)]).toEqual([false, true]);
});

const DEEP_WALL = [-500, -32_760, 0, 0, -32_000, 0, 500, -32_760, 0];

test("a point too low for any block still meets walls, though it was clear a moment ago", () => {
  const probe = probeAt([DEEP_WALL], [0, 0, -10]);
  expect(probe.isClear).toBe(true);
  probe.moveTo({ x: 0, y: -32_768, z: -10 });
  expect(probe.checkWalls(60, 50)?.triangle).toBe(0);
});

test("a short step through a wall is a clip there too", () => {
  expect(isClip({ x: 0, y: -32_768, z: -10 }, probeAt([DEEP_WALL], [0, -32_768, 10]))).toBe(true);
});
