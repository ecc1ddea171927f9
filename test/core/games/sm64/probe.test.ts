// The edges of the game's searches. The answers are those of the decompiled game (n64decomp/sm64).
import { expect, test } from "vitest";
import { NO_CEILING, NO_FLOOR } from "../../../../core/games/sm64/probe.ts";
import { probeIn } from "../../../../core/games/sm64/scene-cache.ts";
import { ceiling, floor, scene, wall } from "./scenes.ts";

const wide = { triangles: floor(9000) };
const corner = {
  triangles: [
    [0, 0, 0, 0, 0, 100, 100, 0, 0],
    [0, 100, 0, 50, 100, 0, 0, 100, 50],
  ],
};
const walled = { triangles: [...floor(500), [0, 0, 100, 0, 200, 100, 200, 0, 100]] };
const pool = { triangles: floor(500), waterBoxes: [[-10, -20, 30, 40, 50]] };
const flooded = { triangles: floor(500), waterLevel: 50 };
const under = (height) => ({ triangles: [...floor(500), ...ceiling(500, height)] });

const at = (layout, wanted, ...points) => points.map((point) => [point, wanted, layout]);

const CASES = [
  ...at(wide, { floor: 0 }, [8191, 0, 8191], [-8191, 0, -8191], [65536, 0, 0], [0, 65536, 0], [0, -65536, 0]),
  ...at(wide, { floor: NO_FLOOR }, [8192, 0, 0], [-8192, 0, 0], [0, 0, 8192], [0, 0, -8192], [0, 32768, 0]),
  ...at(wide, { floor: 0 }, [0, -78, 0], [0, -78.9, 0]),
  ...at(wide, { floor: NO_FLOOR }, [0, -79, 0]),
  ...at(corner, { floor: 0 }, [0, 0, 60], [60, 0, 0], [50, 0, 50], [-0.9, 0, 60]),
  ...at(corner, { floor: NO_FLOOR }, [-1, 0, 60], [60, 0, -1], [50, 0, 51]),
  ...at(corner, { ceiling: 100 }, [0, 0, 20], [20, 0, 0], [25, 0, 25]),
  ...at(corner, { ceiling: NO_CEILING }, [25, 0, 26]),
  ...at(under(2), { ceiling: 2 }, [0, 0, 0]),
  ...at(under(1), { ceiling: NO_CEILING }, [0, 0, 0]),
  // Walls are checked 30 above the point.
  ...at(walled, { z: 50 }, [0, 20, 60], [50, -30, 60], [100, 70, 60], [50, 20, 150]),
  ...at(walled, { z: 60 }, [-0.1, 20, 60], [50, -30.1, 60], [100, 70.1, 60]),
  ...at(walled, { z: 151 }, [50, 20, 151]),
  ...at({ triangles: wall(-8150) }, { z: -8200 }, [0, 0, -8191]),
  ...at({ triangles: wall(-8150) }, { z: -8192 }, [0, 0, -8192]),
  ...at(pool, { water: 50 }, [-9.5, 0, -19.5], [29.5, 0, 39.5]),
  ...at(pool, { water: NO_FLOOR }, [-10, 0, 0], [30, 0, 0], [0, 0, -20], [0, 0, 40]),
  ...at(flooded, { water: 50 }, [-32767, 0, 32766]),
  ...at(flooded, { water: NO_FLOOR }, [-32768, 0, 0], [0, 0, 32767]),
  ...at(
    { triangles: [...floor(500, 1000), ...floor(500, 700)], surfaces: { intangible: [0, 1] } },
    { floor: 700 },
    [0, 1000, 0],
  ),
];

test.each(CASES)("at %j the game finds %j", (point, wanted, layout) => {
  const [x, y, z] = point.map(Math.fround);
  const probe = probeIn(scene("idle", {}, layout));
  probe.moveTo({ x, y, z });
  probe.findFloorAndCeiling();
  const found = { floor: probe.floorHeight + 0, ceiling: probe.ceilingHeight, water: probe.waterLevelAt(probe) };
  probe.checkWalls(30, 50);
  expect({ ...found, z: probe.z }).toMatchObject(wanted);
});
