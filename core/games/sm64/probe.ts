// Mostly after src/engine/surface_collision.c in n64decomp/sm64.

import { f32, overflows, short } from "./arithmetic.ts";
import { type FrameDetail, Halt, Sm64Flag, type TouchedWall } from "./events.ts";
import type { Grid } from "./grid.ts";
import type { Platforms } from "./platforms.ts";
import { LEVEL_BOUND, SNAP_HEIGHT, type Surface } from "./surface.ts";

/** The heights that the game gives where it finds nothing. */
export const NO_FLOOR = -11000;
const NO_CEILING = 20000;
/** No rule minds a ceiling this far above both Mario and the floor, so it is sought only for `explain`. */
const CEILING_REACH = 200;
/** A wall check moves Mario by every wall that it touches, but remembers only this many. */
const REMEMBERED_WALLS = 4;
/** The search for a ceiling starts this far above the floor. */
const CEILING_SEARCH_LIFT = 80;
/** Two walls whose normals have a dot product below this face opposite ways. */
const OPPOSITE_WALLS_DOT = -0.9;

export const isInLevel = (x: number, z: number): boolean => Math.abs(x) < LEVEL_BOUND && Math.abs(z) < LEVEL_BOUND;

function truncated(coordinate: number): number {
  if (overflows(coordinate)) throw new Halt("crash", "a coordinate reaches 2^31, which crashes a console");
  return short(coordinate);
}

/** A point that the game tests against the level, and what the last tests found. */
export class Probe {
  x = 0;
  y = 0;
  z = 0;
  floor: Surface | undefined;
  floorHeight = NO_FLOOR;
  ceiling: Surface | undefined;
  ceilingHeight = NO_CEILING;
  /** `Sm64Flag` bits of this frame. */
  flags = 0;
  /** Set on a frame that is to be explained. */
  details: FrameDetail[] | undefined;
  private wall: Surface | undefined;
  private wallCount = 0;

  constructor(
    readonly grid: Grid,
    readonly platforms: Platforms | undefined,
  ) {}

  moveTo(x: number, y: number, z: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /**
   * `resolve_and_return_wall_collisions`.
   * Pushes the point out of the walls within `radius`, at `lift` above it. Returns the wall that the game reports.
   */
  checkWalls(lift: number, radius: number): Surface | undefined {
    return !this.details && this.isClearAt(this.x, this.z) ? undefined : this.searchWalls(lift, radius);
  }

  /** A quick test that never errs toward yes. */
  isClearAt(x: number, z: number): boolean {
    return this.grid.column.isClearAt(x, z) && !this.platforms?.hasWalls;
  }

  /** `find_wall_collisions`. */
  private searchWalls(lift: number, radius: number): Surface | undefined {
    const x = truncated(this.x);
    const z = truncated(this.z);
    const y = f32(this.y + lift);
    this.wall = undefined;
    this.wallCount = 0;
    const touched: TouchedWall[] | undefined = this.details && [];
    if (isInLevel(x, z)) {
      if (this.platforms) this.pushOutOf(this.platforms.near(x, z).walls, y, radius, touched);
      // A platform may have pushed the point out of its column. The game stays with the cell that it began in.
      const { walls } = this.wall ? this.grid.cellAt(x, z) : this.grid.columnAt(x, z).layerAt(short(y));
      if (walls.length > 0) this.pushOutOf(walls, y, radius, touched);
    }
    if (touched) this.details?.push({ kind: "walls", lift, radius, walls: touched, to: [this.x, this.y, this.z] });
    return this.wall;
  }

  /**
   * `find_wall_collisions_from_list`.
   * Every wall of a list is tested against the point as it was before any of them, so that pushes add up.
   */
  private pushOutOf(walls: Surface[], y: number, radius: number, touched: TouchedWall[] | undefined): void {
    const { x, z } = this;
    for (let index = 0; index < walls.length; index++) {
      const wall = walls[index];
      if (y < wall.lowY || y > wall.highY || Math.abs(wall.roughDistanceTo(x, y, z)) > radius + 1) continue;
      if (!wall.outlines(x, y, z)) continue;
      const distance = wall.distanceTo(x, y, z);
      if (Math.abs(distance) > radius) continue;
      const push = f32(radius - distance);
      this.x = f32(this.x + f32(wall.nx * push));
      this.z = f32(this.z + f32(wall.nz * push));
      this.flags |= Sm64Flag.wall;
      if (this.wall && this.wall.nx * wall.nx + this.wall.nz * wall.nz < OPPOSITE_WALLS_DOT)
        this.flags |= Sm64Flag["double-wall"];
      if (this.wallCount++ < REMEMBERED_WALLS) this.wall = wall;
      touched?.push({ ...wall.id, distance });
    }
  }

  /** `find_floor`. Sets `floor` and `floorHeight` for any point, and returns the floor. */
  findFloor(x: number, y: number, z: number): Surface | undefined {
    return this.searchFloors(truncated(x), truncated(y), truncated(z));
  }

  private searchFloors(x: number, y: number, z: number): Surface | undefined {
    if (!isInLevel(x, z)) return this.findNoFloor();
    this.takeFirstFloor(this.grid.columnAt(x, z).layerAt(y).floors, x, y, z);
    // The higher of the still and the moving floor wins, and finding no moving floor counts as a height.
    if (!this.platforms) return this.floorHeight < NO_FLOOR ? this.findNoFloor() : this.floor;
    const { floor, floorHeight } = this;
    this.takeFirstFloor(this.platforms.near(x, z).floors, x, y, z);
    if (this.floorHeight <= floorHeight) {
      this.floor = floor;
      this.floorHeight = floorHeight;
    }
    return this.floor;
  }

  /** `find_floor_from_list`. */
  private takeFirstFloor(floors: Surface[], x: number, y: number, z: number): void {
    for (let index = 0; index < floors.length; index++) {
      const floor = floors[index];
      if (!floor.covers(x, z, 1)) continue;
      this.floorHeight = floor.heightAt(x, z);
      this.floor = floor;
      if (y >= f32(this.floorHeight - SNAP_HEIGHT)) return;
    }
    this.findNoFloor();
  }

  private findNoFloor(): undefined {
    this.floor = undefined;
    this.floorHeight = NO_FLOOR;
  }

  /**
   * `vec3f_find_ceil`.
   * The ceiling is sought from the floor up, not from Mario: with no floor over it, it blocks the whole column.
   */
  findFloorAndCeiling(): Surface | undefined {
    const x = truncated(this.x);
    const z = truncated(this.z);
    const floor = this.searchFloors(x, truncated(this.y), z);
    this.ceiling = undefined;
    this.ceilingHeight = NO_CEILING;
    if (!floor) {
      this.flags |= Sm64Flag["out-of-bounds"];
      return undefined;
    }
    const y = short(f32(this.floorHeight + CEILING_SEARCH_LIFT));
    const { ceilings, lowestCeiling } = this.grid.column.layerAt(y);
    if (lowestCeiling < this.y + CEILING_REACH || lowestCeiling < y + CEILING_REACH || this.details)
      this.takeFirstCeiling(ceilings, x, y, z);
    if (this.platforms) this.takeFirstCeiling(this.platforms.near(x, z).ceilings, x, y, z);
    return floor;
  }

  /** `find_ceil_from_list`. Keeps the ceiling already found, unless the list's first is lower. */
  private takeFirstCeiling(ceilings: Surface[], x: number, y: number, z: number): void {
    for (let index = 0; index < ceilings.length; index++) {
      const ceiling = ceilings[index];
      if (!ceiling.covers(x, z, -1)) continue;
      const height = ceiling.heightAt(x, z);
      if (y > f32(height + SNAP_HEIGHT)) continue;
      if (height >= this.ceilingHeight) return;
      this.ceiling = ceiling;
      this.ceilingHeight = height;
      return;
    }
  }

  /** Notes that the ceiling just found refused a step. */
  flagCeiling(): void {
    this.flags |= Sm64Flag.ceiling | (this.ceilingHeight < this.y ? Sm64Flag["exposed-ceiling"] : 0);
  }
}
