// A scene as the report draws it.

import type { MapBox, MapFace, Material, WorldMap } from "../../plots.ts";
import { Grid } from "./grid.ts";
import type { Layout, Sm64Scene } from "./scene.ts";
import { probeIn } from "./scene-cache.ts";
import { LEVEL_BOUND, type Surface } from "./surface.ts";
import { FloorClass } from "./surface-types.ts";

/** The game finds surfaces by 16-bit coordinates, so the scene repeats this often. */
const UNIVERSE = 65536;

/** Most types act only on a floor. */
function materialOf({ kind, type, floorClass, warps }: Surface): Material | undefined {
  if (kind === "ceiling") return type === "hangable" ? "hangable" : undefined;
  if (type === "burning") return "lava";
  if (kind === "wall") return undefined;
  if (warps) return "warp";
  if (type === "death_plane") return "death";
  if (type === "flowing_water") return "current";
  if (type.endsWith("quicksand")) return "quicksand";
  if (type.endsWith("wind")) return "wind";
  return floorClass >= FloorClass.slippery ? "slippery" : undefined;
}

/** A level is drawn again after every edit of a plan, and keeps its grid. */
const facesByGrid = new WeakMap<Grid, MapFace[]>();

function facesOf(mesh: Layout, grid = new Grid(mesh)): MapFace[] {
  const faces =
    facesByGrid.get(grid) ??
    grid.surfaces.flatMap((surface) => {
      const { kind, type, triangle } = surface;
      if (kind === "degenerate" || type === "camera_boundary") return [];
      return { kind, triangle: mesh.triangles[triangle], material: materialOf(surface) };
    });
  facesByGrid.set(grid, faces);
  return faces;
}

export function mapOf(scene: Sm64Scene): WorldMap {
  const { platforms = [], waterBoxes = [], gasBoxes = [], waterLevel, terrain, start } = scene;
  const everywhere =
    waterLevel === undefined ? [] : [[-LEVEL_BOUND, -LEVEL_BOUND, LEVEL_BOUND, LEVEL_BOUND, waterLevel]];
  return {
    faces: facesOf(scene, probeIn(scene).grid),
    platforms: platforms.map(({ triangles, moves }) => ({ faces: facesOf({ triangles, terrain }), moves })),
    boxes: [
      ...[...waterBoxes, ...everywhere].map((box): MapBox => ({ kind: "water", box })),
      ...gasBoxes.map((box): MapBox => ({ kind: "gas", box })),
    ],
    start: start.pos,
    period: UNIVERSE,
  };
}
