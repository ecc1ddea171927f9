// The game knows nothing of clips. This only watches Mario's moves, to tell the user.
import { short } from "./arithmetic.ts";
import { isInLevel, type Probe } from "./probe.ts";
import type { Point, Surface } from "./surface.ts";

/** Above any ledge that Mario could step or snap onto. */
const BODY_HEIGHT = 80;
/** Any wall is listed for points this near it. */
const SAMPLE_SPACING = 48;

const crossing: Point = { x: NaN, y: NaN, z: NaN };

function crossesAny(walls: Surface[], from: Point, to: Point): boolean {
  const bottom = Math.min(from.y, to.y) + BODY_HEIGHT;
  for (let index = 0; index < walls.length; index++) {
    const wall = walls[index];
    if (wall.highY < bottom) continue;
    const after = wall.roughDistanceTo(to.x, to.y + BODY_HEIGHT, to.z);
    if (after >= 0) continue;
    const before = wall.roughDistanceTo(from.x, from.y + BODY_HEIGHT, from.z);
    if (before < 0) continue;
    const share = before / (before - after);
    crossing.x = from.x + share * (to.x - from.x);
    crossing.y = from.y + share * (to.y - from.y) + BODY_HEIGHT;
    crossing.z = from.z + share * (to.z - from.z);
    if (wall.outlines(crossing)) return true;
  }
  return false;
}

function crossesWall(from: Point, to: Probe): boolean {
  if (!isInLevel(from.x, from.z) || !isInLevel(to.x, to.z)) return false;
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const reach = Math.max(Math.abs(dx), Math.abs(dz));
  let tested: Surface[] | undefined;
  for (let back = 0; back < reach; back += SAMPLE_SPACING) {
    const share = back === 0 ? 0 : back / reach;
    const x = short(to.x - share * dx);
    const z = short(to.z - share * dz);
    const { walls } = to.grid.blockAt(x, short(to.y - share * dy), z);
    if (walls !== tested && crossesAny(walls, from, to)) return true;
    tested = walls;
    if (to.platforms?.hasWalls && crossesAny(to.platforms.near(x, z).walls, from, to)) return true;
  }
  return false;
}

/** The same for a short way, which needs only the walls that the probe has at hand. */
function crossesNearWall(from: Point, to: Probe): boolean {
  const walls = to.nearWalls;
  return walls === undefined ? crossesWall(from, to) : crossesAny(walls, from, to);
}

/** Whether the straight way from a point to the probe passes through a wall's front. */
export function isClip(from: Point, to: Probe): boolean {
  const distance = Math.abs(to.x - from.x) + Math.abs(to.z - from.z);
  if (distance >= SAMPLE_SPACING) return crossesWall(from, to);
  return to.isClear !== true && distance > 0 && crossesNearWall(from, to);
}
