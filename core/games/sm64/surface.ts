// Mostly after src/engine/surface_load.c in n64decomp/sm64.

import { f32, lengthOf, short, yawOf } from "./arithmetic.ts";
import type { Triangle } from "./scene.ts";
import { Effect, effectOf, FloorClass, floorClassOf, isWarp, type SurfaceType, type Terrain } from "./surface-types.ts";

/** Positions whose x or z reaches this, after wrapping, have no surfaces. */
export const LEVEL_BOUND = 8192;
/** A floor holds Mario from this far below, and a ceiling is found from this far above. */
export const SNAP_HEIGHT = 78;
/** The height that the game gives where it finds no floor, water or gas. */
export const NO_FLOOR = -11000;

/** Up to this, the game's integer arithmetic on vertices cannot overflow. */
const SAFE_COORDINATE = 16_383;
const ANY_DISTANCE = 2 ** 17;

/** More than float32 rounding can change an edge's test by, even on the largest wall. */
const OUTLINE_ERROR = 1024;

const { imul } = Math;

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Which triangle of a scene. */
export interface TriangleId {
  triangle: number;
  platform?: number;
  /** Absent for `default`. */
  type?: SurfaceType;
}

/** The game's cell on one axis, from 0 to 15. */
export const cellOf = (coordinate: number): number => (coordinate + LEVEL_BOUND) >> 10;

const fromLevelEdge = (coordinate: number): number => Math.max(short(coordinate + LEVEL_BOUND), 0);

/**
 * `lower_cell_index`, `upper_cell_index`.
 * A bit for each cell in which the game lists something that spans these coordinates. It allows about 50 units,
 * whatever the radius.
 */
export function cellsSpanned(least: number, most: number): number {
  const first = Math.max((fromLevelEdge(least) - 50) >> 10, 0);
  const last = Math.min((fromLevelEdge(most) + 49) >> 10, 15);
  return first > last ? 0 : (2 << last) - (1 << first);
}

/** How far outside a wall's outline float32 rounding can still find a point inside. Large only for slivers. */
function outlineSlack(wall: Surface): number {
  const { facesX, x1, y1, z1, x2, y2, z2, x3, y3, z3 } = wall;
  const width = facesX ? wall.highZ - wall.lowZ : wall.highX - wall.lowX;
  const area = facesX ? (z2 - z1) * (y3 - y1) - (z3 - z1) * (y2 - y1) : (x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1);
  if (area === 0 || wall.mayOverflow) return ANY_DISTANCE;
  const error = (width * (wall.highY - wall.lowY) * (width + 2 ** 15)) / Math.abs(area) / 2 ** 20;
  return Math.min(Math.ceil(error) + 1, ANY_DISTANCE) | 0;
}

/**
 * A triangle as the game stores it.
 * Its tests take and give no fractions, which V8 would put on the heap for any call that it did not inline.
 */
export class Surface {
  // Each field is born with its type, and in the object itself, which keeps reading it quick. Those that are read
  // together lie together: a floor's first, and then a wall's.
  /** For each edge, `a * x + b * z + c` tells on which side a point lies. A wall has its own two axes. */
  a1 = 0;
  b1 = 0;
  c1 = 0;
  a2 = 0;
  b2 = 0;
  c2 = 0;
  a3 = 0;
  b3 = 0;
  c3 = 0;
  private isLevel = false;
  /** What `measureHeight` last found. */
  height = NaN;
  effect = Effect.none;
  /** Of its type, in its scene's terrain. */
  floorClass: FloorClass = FloorClass.default;
  /** Whether the level can move Mario elsewhere when this is his floor. */
  warps = false;
  /** The way that a wall faces, or that a floor runs downhill. */
  yaw = 0;
  nx = NaN;
  ny = NaN;
  nz = NaN;
  offset = NaN;
  /** Its box, with the 5 units that the game adds above and below. */
  lowY = 0;
  highY = 0;
  lowX = 0;
  highX = 0;
  lowZ = 0;
  highZ = 0;
  /** Whether it is so large that the game's integers can overflow, and find it anywhere in its cells. */
  mayOverflow = false;
  /** A wall's hitbox extends along x or along z, whichever is nearer its normal. */
  facesX = false;
  /** Along the other axis, no point beyond these is in a wall's outline. */
  firstAlong = 0;
  lastAlong = 0;
  /** What `touches` last found. */
  distance = NaN;
  x1 = 0;
  y1 = 0;
  z1 = 0;
  x2 = 0;
  y2 = 0;
  z2 = 0;
  x3 = 0;
  y3 = 0;
  z3 = 0;
  /** The sine of its tilt. */
  steepness = NaN;
  /** A bit for each of the game's cells that lists it, on each axis. */
  cellsX = 0;
  private cellsZ = 0;
  kind: "floor" | "ceiling" | "wall" | "degenerate" = "degenerate";
  type: SurfaceType = "default";
  /** Of wind, moving sand or a current: the low byte times 256 is a yaw, and the high byte picks a speed. */
  force = 0;
  readonly triangle: number = 0;
  /** -1 for a triangle that stands still. */
  readonly platform: number = 0;

  constructor(vertices: Triangle, triangle: number, platform = -1, terrain?: Terrain) {
    this.triangle = triangle;
    this.platform = platform;
    this.setType("default", terrain);
    this.place(vertices);
  }

  setType(type: SurfaceType, terrain: Terrain | undefined): void {
    this.type = type;
    this.floorClass = floorClassOf(type, terrain);
    this.warps = isWarp(type);
    this.effect = effectOf(type);
  }

  /** `read_surface_data`. */
  place(vertices: ArrayLike<number>): void {
    this.x1 = vertices[0] | 0;
    this.y1 = vertices[1] | 0;
    this.z1 = vertices[2] | 0;
    this.x2 = vertices[3] | 0;
    this.y2 = vertices[4] | 0;
    this.z2 = vertices[5] | 0;
    this.x3 = vertices[6] | 0;
    this.y3 = vertices[7] | 0;
    this.z3 = vertices[8] | 0;
    const { x1, y1, z1, x2, y2, z2, x3, y3, z3 } = this;
    const nx = f32(((y2 - y1) * (z3 - z2) - (z2 - z1) * (y3 - y2)) | 0);
    const ny = f32(((z2 - z1) * (x3 - x2) - (x2 - x1) * (z3 - z2)) | 0);
    const nz = f32(((x2 - x1) * (y3 - y2) - (y2 - y1) * (x3 - x2)) | 0);
    const length = f32(Math.sqrt(f32(f32(f32(nx * nx) + f32(ny * ny)) + f32(nz * nz))));
    const scale = f32(1 / length);
    this.nx = f32(nx * scale);
    this.ny = f32(ny * scale);
    this.nz = f32(nz * scale);
    this.offset = -f32(f32(f32(this.nx * x1) + f32(this.ny * y1)) + f32(this.nz * z1));
    this.lowX = Math.min(x1, x2, x3);
    this.highX = Math.max(x1, x2, x3);
    this.lowY = short(Math.min(y1, y2, y3) - 5);
    this.highY = short(Math.max(y1, y2, y3) + 5);
    this.lowZ = Math.min(z1, z2, z3);
    this.highZ = Math.max(z1, z2, z3);
    this.steepness = lengthOf(this.nx, this.nz);
    this.cellsX = cellsSpanned(this.lowX, this.highX);
    this.cellsZ = cellsSpanned(this.lowZ, this.highZ);
    const farthest = Math.max(-this.lowX, this.highX, Math.abs(y1), Math.abs(y2), Math.abs(y3), -this.lowZ, this.highZ);
    this.mayOverflow = farthest > SAFE_COORDINATE;
    this.isLevel = nx === 0 && nz === 0;
    this.measurePlane(0, 0);
    // biome-ignore lint/suspicious/noApproximativeNumericConstant: the game's own figure
    this.facesX = Math.abs(this.nx) > 0.707;
    const slack = outlineSlack(this);
    this.firstAlong = ((this.facesX ? this.lowZ : this.lowX) - slack) | 0;
    this.lastAlong = ((this.facesX ? this.highZ : this.highX) + slack) | 0;
    this.yaw = length === 0 ? 0 : yawOf(this.nz, this.nx);
    this.kind = length === 0 ? "degenerate" : this.ny > 0.01 ? "floor" : this.ny < -0.01 ? "ceiling" : "wall";
    if (this.kind !== "wall") this.setEdges(x1, z1, x2, z2, x3, z3, 1);
    else if (this.facesX) this.setEdges(z1, y1, z2, y2, z3, y3, this.nx > 0 ? -1 : 1);
    else this.setEdges(x1, y1, x2, y2, x3, y3, this.nz > 0 ? 1 : -1);
  }

  private setEdges(u1: number, v1: number, u2: number, v2: number, u3: number, v3: number, side: number): void {
    this.a1 = (side * (v2 - v1)) | 0;
    this.b1 = (side * (u1 - u2)) | 0;
    this.c1 = (side * (v1 * u2 - u1 * v2)) | 0;
    this.a2 = (side * (v3 - v2)) | 0;
    this.b2 = (side * (u2 - u3)) | 0;
    this.c2 = (side * (v2 * u3 - u2 * v3)) | 0;
    this.a3 = (side * (v1 - v3)) | 0;
    this.b3 = (side * (u3 - u1)) | 0;
    this.c3 = (side * (v3 * u1 - u3 * v1)) | 0;
  }

  get id(): TriangleId {
    const { triangle, platform, type } = this;
    return { triangle, ...(platform >= 0 && { platform }), ...(type !== "default" && { type }) };
  }

  isInCell(cellX: number, cellZ: number): boolean {
    return ((this.cellsX >> cellX) & (this.cellsZ >> cellZ) & 1) === 1;
  }

  /** Whether a floor lies over or under a whole-number point, edges included. The sums wrap as the game's do. */
  floorCovers(x: number, z: number): boolean {
    return (
      ((imul(this.a1, x) + imul(this.b1, z) + this.c1) |
        (imul(this.a2, x) + imul(this.b2, z) + this.c2) |
        (imul(this.a3, x) + imul(this.b3, z) + this.c3)) >=
      0
    );
  }

  /** The same for a ceiling, whose vertices run the other way. */
  ceilingCovers(x: number, z: number): boolean {
    return (
      ((imul(this.a1, x) + imul(this.b1, z) + this.c1) | 0) <= 0 &&
      ((imul(this.a2, x) + imul(this.b2, z) + this.c2) | 0) <= 0 &&
      ((imul(this.a3, x) + imul(this.b3, z) + this.c3) | 0) <= 0
    );
  }

  /** Sets `height` for a whole-number point. */
  measureHeight(x: number, z: number): void {
    if (this.isLevel !== true) this.measurePlane(x, z);
  }

  private measurePlane(x: number, z: number): void {
    this.height = f32(-f32(f32(f32(x * this.nx) + f32(this.nz * z)) + this.offset) / this.ny);
  }

  /** From the plane, positive in front, without the game's rounding. Within 0.1 of the game's anywhere in the level. */
  roughDistanceTo(x: number, y: number, z: number): number {
    return this.nx * x + this.ny * y + this.nz * z + this.offset;
  }

  /** Whether a wall's hitbox, out to a radius, holds a point that it may touch. If so, sets `distance`. */
  touches(point: Point, radius: number): boolean {
    const { x, y, z } = point;
    const along = this.facesX === true ? z : x;
    if (along < this.firstAlong || along > this.lastAlong) return false;
    this.distance = f32(f32(f32(f32(this.nx * x) + f32(this.ny * y)) + f32(this.nz * z)) + this.offset);
    return Math.abs(this.distance) <= radius && this.outlines(point);
  }

  /** Whether a point lies in a wall's outline, seen along the axis that the wall faces. */
  outlines({ x, y, z }: Point): boolean {
    const { y1, y2, y3 } = this;
    const facesX = this.facesX === true;
    const w = facesX ? -z : x;
    const w1 = facesX ? 0 - this.z1 : this.x1;
    const w2 = facesX ? 0 - this.z2 : this.x2;
    const w3 = facesX ? 0 - this.z3 : this.x3;
    const side = (facesX ? this.nx : this.nz) > 0 ? 1 : -1;
    return (
      side * (f32(f32(y1 - y) * (w2 - w1)) - f32(f32(w1 - w) * (y2 - y1))) <= 0 &&
      side * (f32(f32(y2 - y) * (w3 - w2)) - f32(f32(w2 - w) * (y3 - y2))) <= 0 &&
      side * (f32(f32(y3 - y) * (w1 - w3)) - f32(f32(w3 - w) * (y1 - y3))) <= 0
    );
  }
}

/**
 * The index of the first wall from `start` on that may touch a point, or -1. It has none of the game's rounding, which
 * is most of the cost of `touches`, and errs toward yes.
 */
export function nextNearWall(walls: Surface[], start: number, { x, y, z }: Point, radius: number): number {
  for (let index = start; index < walls.length; index++) {
    const wall = walls[index];
    if (y < wall.lowY || y > wall.highY) continue;
    if (Math.abs(wall.nx * x + wall.ny * y + wall.nz * z + wall.offset) > radius + 1) continue;
    const w = wall.facesX === true ? z : x;
    if (
      wall.a1 * w + wall.b1 * y + wall.c1 <= OUTLINE_ERROR &&
      wall.a2 * w + wall.b2 * y + wall.c2 <= OUTLINE_ERROR &&
      wall.a3 * w + wall.b3 * y + wall.c3 <= OUTLINE_ERROR
    )
      return index;
  }
  return -1;
}

/** Surfaces in the order that the game searches them. */
export interface SurfaceLists {
  floors: Surface[];
  ceilings: Surface[];
  walls: Surface[];
}

const highestFirst = (a: Surface, b: Surface): number => b.y1 - a.y1;
const lowestFirst = (a: Surface, b: Surface): number => short(-b.y1) - short(-a.y1);

/** `sort` is slow to start, and platforms come here on every frame, mostly in order. */
function sortIfNeeded(surfaces: Surface[], compare: typeof highestFirst): void {
  for (let at = 1; at < surfaces.length; at++) if (compare(surfaces[at - 1], surfaces[at]) > 0) surfaces.sort(compare);
}

/**
 * `add_surface_to_cell`.
 * The game sorts by the first vertex alone, so the first floor found is not always the highest.
 * What only the camera meets is left out.
 */
export function inSearchOrder(surfaces: readonly Surface[]): SurfaceLists {
  const lists: SurfaceLists = { floors: [], ceilings: [], walls: [] };
  for (const surface of surfaces) {
    if (surface.type === "camera_boundary") continue;
    if (surface.kind === "floor") lists.floors.push(surface);
    else if (surface.kind === "ceiling") lists.ceilings.push(surface);
    else if (surface.kind === "wall") lists.walls.push(surface);
  }
  sortIfNeeded(lists.floors, highestFirst);
  sortIfNeeded(lists.ceilings, lowestFirst);
  return lists;
}
