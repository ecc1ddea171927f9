import { f32, overflows, short } from "./arithmetic.ts";
import { type FrameDetail, Halt, Sm64Flag } from "./events.ts";
import type { Grid } from "./grid.ts";
import type { Platforms } from "./platforms.ts";
import { LEVEL_BOUND, SNAP_HEIGHT, type Surface, type TriangleId } from "./surface.ts";

/** The heights that the game gives where it finds nothing. */
export const NO_FLOOR = -11000;
const NO_CEILING = 20000;
/** A wall check moves Mario by every wall that it touches, but remembers only this many. */
const REMEMBERED_WALLS = 4;

export const isInLevel = (x: number, z: number): boolean => Math.abs(x) < LEVEL_BOUND && Math.abs(z) < LEVEL_BOUND;

function truncated(coordinate: number): number {
  if (overflows(coordinate)) throw new Halt("crash", "a coordinate reaches 2^31, which crashes a console");
  return short(coordinate);
}

function firstFloor(floors: Surface[], x: number, y: number, z: number): Surface | undefined {
  for (const floor of floors) if (floor.covers(x, z, 1) && y >= f32(floor.heightAt(x, z) - SNAP_HEIGHT)) return floor;
  return undefined;
}

function firstCeiling(ceilings: Surface[], x: number, y: number, z: number): Surface | undefined {
  for (const ceiling of ceilings)
    if (ceiling.covers(x, z, -1) && y <= f32(ceiling.heightAt(x, z) + SNAP_HEIGHT)) return ceiling;
  return undefined;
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
  private touched: (TriangleId & { distance: number })[] | undefined;

  constructor(
    readonly grid: Grid,
    readonly platforms: Platforms | undefined,
  ) {}

  moveTo(x: number, y: number, z: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Pushes the point out of the walls within `radius`, at `lift` above it. Returns the wall that the game reports. */
  checkWalls(lift: number, radius: number): Surface | undefined {
    const x = truncated(this.x);
    const z = truncated(this.z);
    const y = f32(this.y + lift);
    this.wall = undefined;
    this.wallCount = 0;
    this.touched = this.details && [];
    if (isInLevel(x, z)) {
      if (this.platforms) this.pushOutOf(this.platforms.near(x, z).walls, y, radius);
      const { walls } = this.grid.near(x, short(y), z);
      if (walls.length > 0) this.pushOutOf(walls, y, radius);
    }
    if (this.touched)
      this.details?.push({ kind: "walls", lift, radius, walls: this.touched, to: [this.x, this.y, this.z] });
    return this.wall;
  }

  /** Every wall of a list is tested against the point as it was before any of them, so that pushes add up. */
  private pushOutOf(walls: Surface[], y: number, radius: number): void {
    const { x, z } = this;
    for (const wall of walls) {
      if (y < wall.lowY || y > wall.highY) continue;
      const distance = wall.distanceTo(x, y, z);
      if (Math.abs(distance) > radius || !wall.outlines(x, y, z)) continue;
      const push = f32(radius - distance);
      this.x = f32(this.x + f32(wall.nx * push));
      this.z = f32(this.z + f32(wall.nz * push));
      this.flags |= Sm64Flag.wall;
      if (this.wall && this.wall.nx * wall.nx + this.wall.nz * wall.nz < -0.9) this.flags |= Sm64Flag["double-wall"];
      if (this.wallCount++ < REMEMBERED_WALLS) this.wall = wall;
      this.touched?.push({ ...wall.id, distance });
    }
  }

  /** Sets `floor` and `floorHeight` for any point, and returns the floor. */
  findFloor(atX: number, atY: number, atZ: number): Surface | undefined {
    const x = truncated(atX);
    const y = truncated(atY);
    const z = truncated(atZ);
    this.floor = undefined;
    this.floorHeight = NO_FLOOR;
    if (!isInLevel(x, z)) return undefined;
    const still = firstFloor(this.grid.near(x, y, z).floors, x, y, z);
    const moving = this.platforms && firstFloor(this.platforms.near(x, z).floors, x, y, z);
    const stillHeight = still ? still.heightAt(x, z) : NO_FLOOR;
    const movingHeight = moving ? moving.heightAt(x, z) : NO_FLOOR;
    this.floor = movingHeight > stillHeight ? moving : still;
    this.floorHeight = Math.max(movingHeight, stillHeight);
    return this.floor;
  }

  /** The ceiling is sought from the floor up, not from Mario: with no floor over it, it blocks the whole column. */
  findFloorAndCeiling(): Surface | undefined {
    const floor = this.findFloor(this.x, this.y, this.z);
    const x = short(this.x);
    const y = short(f32(this.floorHeight + 80));
    const z = short(this.z);
    if (!floor) this.flags |= Sm64Flag["out-of-bounds"];
    const still = floor && firstCeiling(this.grid.near(x, y, z).ceilings, x, y, z);
    const moving = floor && this.platforms && firstCeiling(this.platforms.near(x, z).ceilings, x, y, z);
    const stillHeight = still ? still.heightAt(x, z) : NO_CEILING;
    const movingHeight = moving ? moving.heightAt(x, z) : NO_CEILING;
    this.ceiling = movingHeight < stillHeight ? moving : still;
    this.ceilingHeight = Math.min(movingHeight, stillHeight);
    return floor;
  }

  /** Notes that the ceiling just found refused a step. */
  flagCeiling(): void {
    this.flags |= Sm64Flag.ceiling | (this.ceilingHeight < this.y ? Sm64Flag["exposed-ceiling"] : 0);
  }
}
