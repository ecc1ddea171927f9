// Mostly after src/engine/surface_collision.c in n64decomp/sm64.

import { f32, overflows, short } from "./arithmetic.ts";
import { type FrameDetail, Halt, Sm64Flag, type TouchedWall } from "./events.ts";
import { BLOCK_RADIUS, type Block, type Grid, LEAST_LIFT, MOST_LIFT, NO_BLOCK } from "./grid.ts";
import type { Objects } from "./objects.ts";
import type { Platforms } from "./platforms.ts";
import type { Box } from "./scene.ts";
import { LEVEL_BOUND, NO_FLOOR, nextNearWall, type Point, SNAP_HEIGHT, type Surface } from "./surface.ts";
import { Effect } from "./surface-types.ts";

export { NO_FLOOR };

/** The height that the game gives where it finds no ceiling. */
export const NO_CEILING = 20000;
/** The search for a floor starts again this far below an intangible one. */
const INTANGIBLE_DEPTH = 200;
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

/** A scene's layout, indexed. Any number of probes can share it. */
export interface Surroundings {
  grid: Grid;
  water: BoxChain | undefined;
  gas: BoxChain | undefined;
  objects: Objects | undefined;
}

/** Boxes in a linked list, which is quicker to walk than an array when there are few. */
interface BoxChain {
  x1: number;
  z1: number;
  x2: number;
  z2: number;
  top: number;
  next: BoxChain | undefined;
}

export const chained = (boxes: readonly Box[] = []): BoxChain | undefined =>
  boxes.reduceRight<BoxChain | undefined>(
    (next, box) => ({ x1: box[0] | 0, z1: box[1] | 0, x2: box[2] | 0, z2: box[3] | 0, top: box[4] | 0, next }),
    undefined,
  );

const isInWidestBox = ({ x, z }: Point): boolean => Math.min(x, z) > -32768 && Math.max(x, z) < 32767;

/** A box's edges are outside it, and it does not repeat in parallel universes. */
function levelIn(first: BoxChain | undefined, point: Point, elsewhere: number): number {
  for (let box = first; box !== undefined; box = box.next)
    if (box.x1 < point.x && point.x < box.x2 && box.z1 < point.z && point.z < box.z2) return box.top;
  return elsewhere;
}

/** `find_floor_from_list`. The floor's `height` is that at the point. */
function firstFloor(floors: Surface[], x: number, y: number, z: number): Surface | undefined {
  for (let index = 0; index < floors.length; index++) {
    const floor = floors[index];
    if (!floor.floorCovers(x, z)) continue;
    floor.measureHeight(x, z);
    if (y >= f32(floor.height - SNAP_HEIGHT)) return floor;
  }
  return undefined;
}

/** The floor under a whole-number point of a block, with its `height` there, unless the search is an unusual one. */
export function plainFloor(block: Block, x: number, y: number, z: number): Surface | undefined {
  const floor = block.soleFloor;
  if (floor === undefined) return block.isPlain === true ? firstFloor(block.floors, x, y, z) : undefined;
  floor.measureHeight(x, z);
  return floor;
}

/** A point that the game tests against the level, and what the last tests found. */
export class Probe {
  /** Call `locate` after setting these. As arguments, fractions would be put on the heap. */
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
  /** Surely no wall is within this radius, at a block's lifts. Most points are clear of all, and are spared every check. */
  private clearance = 0;
  private wall: Surface | undefined;
  private wallCount = 0;
  /** The point's own, or `NO_BLOCK` if it is outside the level or in a parallel universe. */
  block = NO_BLOCK;
  /** Where a wall check looks. */
  private readonly lifted: Point = { x: NaN, y: NaN, z: NaN };
  readonly grid: Grid;

  constructor(
    readonly surroundings: Surroundings,
    readonly platforms?: Platforms,
    private readonly waterLevel = NO_FLOOR,
  ) {
    this.grid = surroundings.grid;
  }

  moveTo({ x, y, z }: Point): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.locate();
  }

  locate(): void {
    const { x, y, z } = this;
    if (!(Math.abs(x) < LEVEL_BOUND && Math.abs(z) < LEVEL_BOUND && Math.abs(y) < 2 ** 15)) {
      this.block = NO_BLOCK;
      this.clearance = 0;
      return;
    }
    const block = this.block.holds(x | 0, y | 0, z | 0) ? this.block : this.enterBlock(x | 0, y | 0, z | 0);
    if (this.platforms?.hasWalls === true) this.clearance = 0;
    else this.clearance = block.hasWalls === false ? BLOCK_RADIUS : this.clearanceOf(block.walls);
  }

  /** For a whole-number point inside the level. */
  enterBlock(x: number, y: number, z: number): Block {
    this.block = this.grid.blockAt(x, y, z);
    return this.block;
  }

  private clearanceOf(walls: Surface[]): number {
    const { x, y, z } = this;
    let clearance = BLOCK_RADIUS;
    for (let index = 0; index < walls.length; index++) {
      const wall = walls[index];
      if (y + (MOST_LIFT + 1) < wall.lowY || y + (LEAST_LIFT - 1) > wall.highY) continue;
      const along = wall.facesX === true ? z : x;
      if (along + BLOCK_RADIUS < wall.firstAlong || along - BLOCK_RADIUS > wall.lastAlong) continue;
      // A wall leans by 1 in 100 at most, so a lift changes the distance by less than 2.
      clearance = Math.min(clearance, (Math.abs(wall.nx * x + wall.ny * y + wall.nz * z + wall.offset) | 0) - 2);
    }
    return clearance;
  }

  /** Whether no check on land could touch a wall. It never errs toward yes. */
  get isClear(): boolean {
    return this.clearance === BLOCK_RADIUS;
  }

  /** Every wall within `BLOCK_RADIUS`, if one list has them. */
  get nearWalls(): Surface[] | undefined {
    return this.block === NO_BLOCK || this.platforms !== undefined ? undefined : this.block.walls;
  }

  /** `find_water_level`. The scene's own level stands for the widest box, which no parallel universe is in. */
  waterLevelAt(point: Point): number {
    const isFlooded = this.waterLevel !== NO_FLOOR && isInWidestBox(point);
    return levelIn(this.surroundings.water, point, isFlooded ? this.waterLevel : NO_FLOOR);
  }

  /** `find_poison_gas_level`. */
  gasLevelAt(point: Point): number {
    return levelIn(this.surroundings.gas, point, NO_FLOOR);
  }

  /**
   * `resolve_and_return_wall_collisions`.
   * Pushes the point out of the walls within `radius`, at `lift` above it. Returns the wall that the game reports.
   * The radius is at most 110, and the lift at most 150.
   */
  checkWalls(lift: number, radius: number): Surface | undefined {
    return radius <= this.clearance && lift >= LEAST_LIFT && this.details === undefined
      ? undefined
      : this.searchWalls(lift, radius);
  }

  /** `find_wall_collisions`. */
  private searchWalls(lift: number, radius: number): Surface | undefined {
    const { block, platforms } = this;
    this.wall = undefined;
    this.wallCount = 0;
    const touched: TouchedWall[] | undefined = this.details === undefined ? undefined : [];
    if (block !== NO_BLOCK && (platforms === undefined || !platforms.hasWalls))
      this.pushOutOf(block.wallsFor(lift, radius), lift, radius, touched);
    else {
      const x = truncated(this.x);
      const z = truncated(this.z);
      if (isInLevel(x, z)) {
        if (platforms) this.pushOutOf(platforms.near(x, z).walls, lift, radius, touched);
        // A platform may have pushed the point out of its cell. The game stays with the one that it began in.
        this.pushOutOf(this.grid.cellAt(x, z).walls, lift, radius, touched);
      }
    }
    if (this.wall !== undefined) this.locate();
    if (touched !== undefined)
      this.details?.push({ kind: "walls", lift, radius, walls: touched, to: [this.x, this.y, this.z] });
    return this.wall;
  }

  /**
   * `find_wall_collisions_from_list`.
   * Every wall of a list is tested against the point as it was before any of them, so that pushes add up.
   */
  private pushOutOf(walls: Surface[], lift: number, radius: number, touched: TouchedWall[] | undefined): void {
    if (walls.length === 0) return;
    const { lifted } = this;
    lifted.x = this.x;
    lifted.y = f32(this.y + lift);
    lifted.z = this.z;
    for (let index = 0; index < walls.length; index++) {
      index = nextNearWall(walls, index, lifted, radius);
      if (index < 0) return;
      const wall = walls[index];
      if (!wall.touches(lifted, radius)) continue;
      const { distance } = wall;
      const push = f32(radius - distance);
      this.x = f32(this.x + f32(wall.nx * push));
      this.z = f32(this.z + f32(wall.nz * push));
      this.flags |= Sm64Flag.wall;
      if (this.wall !== undefined && this.wall.nx * wall.nx + this.wall.nz * wall.nz < OPPOSITE_WALLS_DOT)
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
    if (isInLevel(x, z)) return this.searchFloorsOf(this.blockAt(x, y, z), x, y, z);
    this.floor = undefined;
    this.floorHeight = NO_FLOOR;
    return undefined;
  }

  private blockAt(x: number, y: number, z: number): Block {
    return this.block.holds(x, y, z) ? this.block : this.grid.blockAt(x, y, z);
  }

  private searchFloorsOf(block: Block, x: number, y: number, z: number): Surface | undefined {
    let floor = firstFloor(block.floors, x, y, z);
    this.floorHeight = floor === undefined ? NO_FLOOR : floor.height;
    if (floor !== undefined && floor.effect === Effect.intangible) {
      floor = firstFloor(block.column.floors, x, f32(floor.height - INTANGIBLE_DEPTH) | 0, z);
      // If nothing is found under it, its height is left standing.
      if (floor) this.floorHeight = floor.height;
    }
    // The higher of the still and the moving floor wins, and finding no moving floor counts as a height.
    const moving = this.platforms === undefined ? undefined : firstFloor(this.platforms.near(x, z).floors, x, y, z);
    const movingHeight = moving === undefined ? NO_FLOOR : moving.height;
    if (movingHeight > this.floorHeight) {
      floor = moving;
      this.floorHeight = movingHeight;
    }
    this.floor = floor;
    return floor;
  }

  /**
   * `vec3f_find_ceil`.
   * The ceiling is sought from the floor up, not from Mario: with no floor over it, it blocks the whole column.
   * One that no rule would mind, being beyond `CEILING_REACH`, may go unfound unless `details` are wanted.
   */
  findFloorAndCeiling(): Surface | undefined {
    const { block } = this;
    const x = this.x | 0;
    const z = this.z | 0;
    const floor =
      this.platforms === undefined && this.details === undefined ? plainFloor(block, x, this.y | 0, z) : undefined;
    if (floor === undefined) return this.searchEverything();
    const { height } = floor;
    this.floor = floor;
    this.floorHeight = height;
    this.ceiling = undefined;
    this.ceilingHeight = NO_CEILING;
    if (this.y >= block.ceilingsAbove || height >= block.ceilingsAbove) this.takeFirstCeiling(block.ceilings, x, z);
    return floor;
  }

  /** The same for any point, and with any ceiling. */
  private searchEverything(): Surface | undefined {
    const floor = this.findFloor(this.x, this.y, this.z);
    const x = short(this.x);
    const z = short(this.z);
    this.ceiling = undefined;
    this.ceilingHeight = NO_CEILING;
    if (!floor) this.flags |= Sm64Flag["out-of-bounds"];
    else {
      this.takeFirstCeiling(this.blockAt(x, short(this.y), z).column.ceilings, x, z);
      if (this.platforms) this.takeFirstCeiling(this.platforms.near(x, z).ceilings, x, z);
    }
    return floor;
  }

  /** `find_ceil_from_list`. Keeps the ceiling already found, unless the list's first is lower. */
  private takeFirstCeiling(ceilings: Surface[], x: number, z: number): void {
    const y = short(f32(this.floorHeight + CEILING_SEARCH_LIFT));
    for (let index = 0; index < ceilings.length; index++) {
      const ceiling = ceilings[index];
      if (!ceiling.ceilingCovers(x, z)) continue;
      ceiling.measureHeight(x, z);
      const { height } = ceiling;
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
