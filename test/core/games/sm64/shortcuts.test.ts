// The grid and the probe skip most surfaces. Here they meet triangles that only just touch the corner of a block.
import { expect, test } from "vitest";
import { f32, short } from "../../../../core/games/sm64/arithmetic.ts";
import { CEILING_REACH, Grid } from "../../../../core/games/sm64/grid.ts";
import { NO_CEILING, NO_FLOOR, Probe } from "../../../../core/games/sm64/probe.ts";
import { cellOf, inSearchOrder, Surface } from "../../../../core/games/sm64/surface.ts";
import { seededRandom } from "../../../../core/random.ts";

/** The lift and radius of each wall check that Mario makes. */
const CHECKS = [
  [150, 50],
  [150, 50],
  [30, 50],
  [30, 50],
  [60, 50],
  [30, 24],
  [80, 5],
  [10, 110],
  [-10, 10],
];

/** What the game finds by trying every surface of the cell. */
function searchCell({ surfaces }, point, lift, radius) {
  const [x, y, z] = [short(point.x), short(point.y), short(point.z)];
  const { floors, ceilings, walls } = inSearchOrder(surfaces.filter((each) => each.isInCell(cellOf(x), cellOf(z))));
  const heightOf = ({ nx, ny, nz, offset }) => f32(-f32(f32(f32(x * nx) + f32(z * nz)) + offset) / ny);
  const floorFrom = (top) => floors.find((each) => each.floorCovers(x, z) && top >= f32(heightOf(each) - 78));
  let floor = floorFrom(y);
  if (floor?.type === "intangible") floor = floorFrom(f32(heightOf(floor) - 200) | 0);
  if (floor && heightOf(floor) < NO_FLOOR) floor = undefined;
  const from = floor && short(f32(heightOf(floor) + 80));
  const ceiling = ceilings.find((each) => each.ceilingCovers(x, z) && from <= f32(heightOf(each) + 78));
  const lifted = { ...point, y: f32(point.y + lift) };
  const distanceOf = ({ nx, ny, nz, offset }) =>
    f32(f32(f32(f32(nx * lifted.x) + f32(ny * lifted.y)) + f32(nz * lifted.z)) + offset);
  const touched = walls.filter(
    (wall) =>
      lifted.y >= wall.lowY && lifted.y <= wall.highY && Math.abs(distanceOf(wall)) <= radius && wall.outlines(lifted),
  );
  return {
    floor,
    ceiling: ceiling && heightOf(ceiling) < NO_CEILING ? ceiling : undefined,
    wall: touched.at(-1),
    heightOf,
  };
}

function sceneMaker(random, sizes) {
  const within = (most) => Math.round((2 * random() - 1) * most);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const nudge = () => pick([0, 0, 0, 1, -1]);
  const atEdge = (width, count) => f32(width * within(count) + pick([0, 0.99, -0.01, -1, random() * width]));

  /** Has the origin as a vertex, on an edge or inside. Its plane holds the two ways. */
  function about(first, second) {
    const shape = pick([
      [0, 0, 1, 0, 0, 1],
      [-1, 0, 1, 0, 0, 1],
      [-1, -1, 1, -1, 0, 1],
    ]);
    const turn = pick([0, 2, 4]);
    const corners = [0, 2, 4].map((at) => (at + turn) % 6);
    return corners.flatMap((at) => first.map((part, axis) => shape[at] * part + shape[at + 1] * second[axis]));
  }
  const moved = (triangle, by) => triangle.map((part, at) => short(part + Math.round(by[at % 3])));

  function flat({ x, y, z }) {
    const size = pick(sizes);
    const steepness = pick([0, 0, 1, 3]);
    const way = () => [pick([0, 1, 1, 1]) * within(size), within(Math.min(steepness * size, 20_000)), within(size)];
    const [first, second] = [way(), way()];
    const rise = pick([78, 78, 0, -1, -122, -256, CEILING_REACH, within(400)]) + nudge();
    const place = [Math.trunc(x) + nudge(), y + rise, Math.trunc(z) + nudge()];
    if (random() < 0.6) return [moved(about(first, second), place)];
    // Two that meet along an edge, or all but meet.
    const edge = [...first.map((part) => -part), ...first];
    const other = [...first.map((part) => part + pick([0, 0, 0, 0, 1])), ...edge.slice(0, 3)];
    return [moved([...edge, ...second], place), moved([...other, ...second.map((part) => -part)], place)];
  }

  function upright({ x, y, z }, lift, radius) {
    const size = pick(sizes);
    const [across, along] = pick([
      [within(size), within(size)],
      [size, 0],
      [0, size],
      [size, pick([size, -size])],
    ]);
    const way = (share, rise) => [share * across, rise, share * along + pick([0, 0, Math.trunc(rise / 101)])];
    const triangle = about(way(pick([1, -1]), pick([0, within(size)])), way(pick([0, 0, 1, -1]), within(size)));
    const { nx, nz, facesX } = new Surface(triangle, 0);
    const out = (pick([1, -1, random()]) * radius) / (Math.max(Math.abs(nx), Math.abs(nz)) || 1);
    return [moved(triangle, [x + (facesX ? out : 0) + nudge(), y + lift + nudge(), z + (facesX ? 0 : out) + nudge()])];
  }

  return () => {
    const point = { x: atEdge(64, pick([1, 120])), y: atEdge(256, pick([1, 30])), z: atEdge(64, pick([1, 120])) };
    const [lift, radius] = pick(CHECKS);
    const ground = [-9000, 0, -9000, 0, 0, 9000, 9000, 0, -9000];
    const triangles =
      random() < 0.5
        ? upright(point, lift, radius)
        : [...flat(point), ...flat(point), moved(ground, [0, point.y - pick([0, 300]), 0])];
    const surfaces = pick([{}, {}, {}, { intangible: [0] }, { hangable: [0] }]);
    // A block is cut to fit the first point that is asked about.
    const earlier = { ...point, y: point.y + pick([0, 1, -1, within(256)]) };
    return { triangles, surfaces, point, earlier, lift, radius };
  };
}

test.each([
  ["of any usual size", [3, 40, 300, 3000], 2500],
  ["so large that floats round and integers overflow", [8000, 16_000, 30_000], 500],
])("among triangles %s, no shortcut changes what is found", (_name, sizes, count) => {
  const nextScene = sceneMaker(seededRandom(64), sizes);
  const counts = { floor: 0, ceiling: 0, wall: 0 };
  for (let round = 0; round < count; round++) {
    const scene = nextScene();
    const { point, lift, radius } = scene;
    const probe = new Probe({ grid: new Grid(scene) });
    const wanted = searchCell(probe.grid, point, lift, radius);
    probe.moveTo(scene.earlier);
    probe.moveTo(point);
    const floor = probe.findFloorAndCeiling();
    const { ceiling, floorHeight, block } = probe;
    const found = { floor, ceiling, wall: probe.checkWalls(lift, radius) };
    const isMinded =
      wanted.ceiling?.type === "hangable" ||
      (wanted.ceiling && wanted.heightOf(wanted.ceiling) <= Math.max(point.y, floorHeight) + CEILING_REACH);
    if (!isMinded) found.ceiling = wanted.ceiling = undefined;
    for (const kind in counts) {
      if (found[kind] !== wanted[kind]) expect(found[kind]?.id, JSON.stringify(scene)).toEqual(wanted[kind]?.id);
      if (found[kind]) counts[kind]++;
    }
    if (point.y > block.floorsBelow && !(floor && floorHeight < point.y)) expect.fail(JSON.stringify(scene));
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(count / 20);
});
