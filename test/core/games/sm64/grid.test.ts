import fc from "fast-check";
import { expect, test } from "vitest";
import { CEILING_REACH, Grid } from "../../../../core/games/sm64/grid.ts";
import { Probe } from "../../../../core/games/sm64/probe.ts";
import { probeIn } from "../../../../core/games/sm64/scene-cache.ts";
import { FloorClass } from "../../../../core/games/sm64/surface-types.ts";
import { ceiling, floor, scene, wall } from "./scenes.ts";

/** The game's own search: every surface of the cell. */
function wholeCells(mesh) {
  const grid = new Grid(mesh);
  grid.blockAt = (x, _y, z) => {
    const cell = grid.cellAt(x, z);
    return { ...cell, column: cell, hasWalls: true, wallsFor: () => cell.walls, holds: () => false };
  };
  return grid;
}

const probeOf = (rest) => probeIn(scene("walking", {}, rest));

test.each([
  ["small", 700],
  ["so large that integers overflow", 32767],
])("among triangles %s, the finer grid finds exactly what the game's cells do", (_name, size) => {
  const within = (most) => fc.noBias(fc.integer({ min: -most, max: most }));
  const anyTriangle = fc.array(within(size), { minLength: 9, maxLength: 9 });
  const upright = anyTriangle.map(([x1, y1, z1, x2, y2, z2, , y3]) => [x1, y1, z1, x2, y2, z2, x2, y3, z2]);
  // Two floors that share an edge, as a level's mostly do.
  const quad = anyTriangle.map(([x1, y, z1, x2, , z2, x3, , z3]) => [
    [x1, y, z1, x2, y, z2, x3, y, z3],
    [x1, y, z1, x3, y, z3, x2 >> 1, y - 90, -z2 >> 1],
  ]);
  const point = fc.array(within(Math.min(size, 7000)), { minLength: 3, maxLength: 3 });
  const found = { walls: 0, floors: 0, ceilings: 0 };
  const query = (probe, at, [lift, radius]) => {
    const [x, y, z] = at.map((whole) => Math.fround(whole * 1.13));
    probe.moveTo({ x, y, z });
    const wall = probe.checkWalls(lift, radius);
    const floor = probe.findFloorAndCeiling();
    found.walls += wall ? 1 : 0;
    found.floors += floor ? 1 : 0;
    const isNear = probe.ceilingHeight < Math.max(probe.y, probe.floorHeight) + CEILING_REACH;
    const ceiling = isNear || probe.ceiling?.type === "hangable" ? probe.ceiling : undefined;
    found.ceilings += ceiling ? 1 : 0;
    return [wall?.triangle, floor?.triangle, ceiling?.triangle, probe.floorHeight, probe.x, probe.z].join();
  };
  const checks = [
    [-10, 10],
    [150, 50],
    [10, 110],
  ];
  const scenes = fc
    .tuple(
      fc.array(fc.oneof(anyTriangle, upright), { minLength: 20, maxLength: 30 }),
      fc.array(quad, { minLength: 6, maxLength: 6 }),
    )
    .map(([single, quads]) => [...single, ...quads.flat()]);
  fc.assert(
    fc.property(scenes, fc.array(point, { minLength: 150, maxLength: 150 }), (triangles, points) => {
      const mesh = { triangles, surfaces: { intangible: [0, 1, 2], hangable: [3, 4, 5] } };
      const [fine, whole] = [new Grid(mesh), wholeCells(mesh)].map((grid) => new Probe({ grid }));
      // Wanting details turns off the shortcuts for far walls and ceilings.
      whole.details = [];
      return points.every((at) => checks.every((check) => query(fine, at, check) === query(whole, at, check)));
    }),
    { seed: 64, numRuns: 40 },
  );
  expect(Math.min(...Object.values(found))).toBeGreaterThan(100);
});

test("triangles far to the side, overhead or under another floor are not among those searched", () => {
  const far = [
    [600, 0, 600, 600, 300, 600, 900, 0, 600],
    [600, 10, 600, 600, 10, 900, 900, 10, 900],
    // Their boxes hold the origin, but they pass far from it.
    [-8000, 0, 6000, 6000, 0, -8000, 6000, 900, -8000],
    [-8000, 50, 6000, 6000, 50, -8000, -8000, 50, -8000],
    [0, 3000, 0, 0, 3300, 0, 200, 3000, 0],
    ...floor(500, 3000),
    ...floor(4000, -500),
    ...ceiling(4000, -100),
  ];
  const { floors, ceilings, walls } = new Grid({ triangles: [...floor(4000), ...far] }).blockAt(10, 60, 200);
  expect([...floors, ...ceilings, ...walls].map(({ triangle }) => triangle)).toEqual([0]);
});

test("walls far above, below or behind a block are not among its own", () => {
  const moved = (by) => wall(0, 100).map((vertices) => vertices.map((part, at) => part + by[at % 3]));
  const far = [
    [0, 500, 0],
    [0, -200, 0],
    [0, 0, 150],
    [0, 0, -90],
    [1300, 0, 0],
    [-1200, 0, 0],
  ].flatMap(moved);
  expect(new Grid({ triangles: far }).blockAt(10, 10, 10)).toMatchObject({ walls: [], hasWalls: false });
});

test("one floor, or two that share an edge, hide those below", () => {
  const turned = (vertices, by) => [...vertices.slice(by), ...vertices.slice(0, by)];
  const [left, right] = floor(500).map((vertices) => vertices.map((part, at) => (at % 3 === 0 ? 2 * part + 7 : part)));
  for (const [first, second] of [0, 3, 6].flatMap((by) => [0, 3, 6].map((other) => [by, other]))) {
    const grid = new Grid({ triangles: [turned(left, first), turned(right, second), ...floor(500, -300)] });
    expect(grid.blockAt(10, 10, 10).floors.map(({ triangle }) => triangle)).toEqual([0, 1]);
    const { soleFloor, floorsBelow } = grid.blockAt(10, 10, 300);
    expect(soleFloor.triangle).toBe(0);
    expect(floorsBelow).toBeLessThan(10);
  }
});

test("a grid keeps each block that it has made, until it has too many", () => {
  const grid = new Grid({ triangles: floor(8000) });
  const points = [
    [0, 0, 0],
    [0, 2048, 0],
    [0, 256, 0],
    [64, 0, 64],
    [1024, 0, 1024],
    [-64, 0, -64],
  ];
  const isKept = (blocks) => points.map((point, at) => grid.blockAt(...point) === blocks[at]);
  const blocks = points.map((point) => grid.blockAt(...point));
  expect(isKept(blocks)).not.toContain(false);
  grid.blockCount = 2 ** 18 - 1;
  grid.blockAt(5000, 0, 0);
  expect(isKept(blocks)).not.toContain(true);
});

test("a camera boundary is no floor, wall or ceiling", () => {
  const triangles = [...floor(500), ...floor(500, 50), ...wall(10), ...ceiling(500, 300)];
  const probe = probeOf({ triangles, surfaces: { camera_boundary: [2, 3, 4, 5, 6, 7] } });
  probe.moveTo({ x: 0, y: 60, z: 0 });
  expect(probe.checkWalls(30, 50)).toBeUndefined();
  expect(probe.findFloorAndCeiling().triangle).toBe(0);
  expect(probe.ceiling).toBeUndefined();
});

test("under an intangible floor, the search starts again 200 lower", () => {
  const surfaces = { intangible: [0, 1] };
  const probe = probeOf({ triangles: [...floor(500, 1000), ...floor(500, 879), ...floor(500, 878)], surfaces });
  expect(probe.findFloor(0, 1000, 0).triangle).toBe(4);
  const alone = probeOf({ triangles: floor(500, 1000), surfaces });
  expect(alone.findFloor(0, 1000, 0)).toBeUndefined();
  expect(alone.floorHeight).toBe(1000);
});

test("a surface has its type, its force, and a class that heeds the terrain", () => {
  const mesh = { surfaces: { moving_quicksand: [0], switch: [1] }, forces: { 0: 0x180 } };
  const [sand, button] = probeOf({ ...mesh, terrain: "slide" }).grid.surfaces;
  expect(sand).toMatchObject({ type: "moving_quicksand", force: 0x180, floorClass: FloorClass.verySlippery });
  expect(button).toMatchObject({ type: "switch", force: 0, floorClass: FloorClass.notSlippery });
  expect(probeOf(mesh).grid.surfaces[0].floorClass).toBe(FloorClass.default);
});

test("the first box that holds a point, edges aside, gives its level", () => {
  const waterBoxes = [
    [0, 0, 10, 20, 5],
    [-50, -50, 50, 50, 9],
  ];
  const probe = probeOf({ waterBoxes, gasBoxes: [[0, 0, 10, 20, 7]], waterLevel: 1 });
  const points = [5, 10, 50].map((x) => ({ x, y: 0, z: 15 }));
  expect(points.map((point) => probe.waterLevelAt(point))).toEqual([5, 9, 1]);
  expect(points.map((point) => probe.gasLevelAt(point))).toEqual([7, -11000, -11000]);
});

test("types, forces and terrain changed in place are seen by the next call", () => {
  const given = scene("walking", {}, { surfaces: { horizontal_wind: [0] }, forces: { 0: 1 } });
  const surface = (index) => probeIn(given).grid.surfaces[index];
  expect(surface(0)).toBe(surface(0));
  given.forces[0] = 2;
  expect(surface(0).force).toBe(2);
  given.surfaces.horizontal_wind.push(1);
  expect(surface(1).type).toBe("horizontal_wind");
  given.terrain = "slide";
  expect(surface(1).floorClass).toBe(FloorClass.verySlippery);
  given.surfaces.horizontal_wind.push(2);
  expect(() => surface(0)).toThrow("there are 2 triangles");
});
