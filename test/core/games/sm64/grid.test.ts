import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid } from "../../../../core/games/sm64/grid.ts";
import { Probe } from "../../../../core/games/sm64/probe.ts";
import { cellOf, inSearchOrder, Surface } from "../../../../core/games/sm64/surface.ts";
import { floor } from "./scenes.ts";

/** The game's own search: every surface of the cell. */
function wholeCells(triangles) {
  const surfaces = triangles.map((vertices, index) => new Surface(vertices, index));
  return {
    column: { isClearAt: () => false },
    columnAt(x, z) {
      const lists = inSearchOrder(surfaces.filter((surface) => surface.isInCell(cellOf(x), cellOf(z))));
      this.column.layerAt = () => ({ ...lists, lowestCeiling: -Infinity });
      return this.column;
    },
  };
}

const coordinate = fc.noBias(fc.integer({ min: -700, max: 700 }));
const anyTriangle = fc.array(coordinate, { minLength: 9, maxLength: 9 });
const upright = anyTriangle.map(([x1, y1, z1, x2, y2, z2, , y3]) => [x1, y1, z1, x2, y2, z2, x2, y3, z2]);
const point = fc.tuple(coordinate, coordinate, coordinate).map((whole) => whole.map((v) => Math.fround(v * 1.13)));

test("the finer grid finds exactly what the game's cells do", () => {
  const found = { walls: 0, floors: 0, ceilings: 0 };
  const query = (probe, at, radius) => {
    probe.moveTo(...at);
    const wall = probe.checkWalls(30, radius);
    const floor = probe.findFloorAndCeiling();
    const ceiling = probe.ceilingHeight < Math.max(probe.y, probe.floorHeight) + 180 ? probe.ceiling : undefined;
    found.walls += wall ? 1 : 0;
    found.floors += floor ? 1 : 0;
    found.ceilings += ceiling ? 1 : 0;
    return [wall?.triangle, floor?.triangle, ceiling?.triangle, probe.x, probe.z].join();
  };
  const scenes = fc.array(fc.oneof(anyTriangle, upright), { minLength: 20, maxLength: 30 });
  fc.assert(
    fc.property(scenes, fc.array(point, { minLength: 150, maxLength: 150 }), (triangles, points) => {
      const [fine, whole] = [new Probe(new Grid(triangles)), new Probe(wholeCells(triangles))];
      return points.every((at) =>
        [24, 50, 110].every((radius) => query(fine, at, radius) === query(whole, at, radius)),
      );
    }),
    { seed: 64, numRuns: 60 },
  );
  expect(Math.min(...Object.values(found))).toBeGreaterThan(1000);
});

test("triangles far to the side or overhead are not among those searched", () => {
  const far = [
    [600, 0, 600, 600, 300, 600, 900, 0, 600],
    [600, 10, 600, 600, 10, 900, 900, 10, 900],
    // Their boxes hold the origin, but they pass far from it.
    [-8000, 0, 6000, 6000, 0, -8000, 6000, 900, -8000],
    [-8000, 50, 6000, 6000, 50, -8000, -8000, 50, -8000],
    [0, 3000, 0, 0, 3300, 0, 200, 3000, 0],
    ...floor(500, 3000),
  ];
  const { floors, walls } = new Grid([...floor(4000), ...far]).columnAt(10, 10).layerAt(60);
  expect([...floors, ...walls].map(({ triangle }) => triangle)).toEqual([0, 1]);
});
