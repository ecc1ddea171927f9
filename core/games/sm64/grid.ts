// Cuts the game's 1024-unit cells into columns, and those into blocks. Each keeps, in the game's order, every
// surface of its cell that a query from inside it could find, so that a query tests only a few.
import { clamp, short } from "./arithmetic.ts";
import type { Layout } from "./scene.ts";
import { cellOf, inSearchOrder, LEVEL_BOUND, NO_FLOOR, SNAP_HEIGHT, Surface, type SurfaceLists } from "./surface.ts";
import { surfaceTypeNamed } from "./surface-types.ts";

/** A block is 64 units wide, and at most 256 high. */
const BLOCK_BITS = 6;
const BLOCK_SIZE = 1 << BLOCK_BITS;
const HEIGHT_BITS = 8;
const HALF_BLOCK = BLOCK_SIZE / 2;
const COLUMNS_ACROSS_CELL = 1024 / BLOCK_SIZE;
/** A column has this many slots for blocks. One that is higher by as many joins the same slot's chain. */
const SLOTS = 8;
/** A grid forgets its blocks when it has this many. That bounds the memory. */
const MOST_BLOCKS = 2 ** 18;
/** Covers truncation and float32 error in heights and distances. */
const MARGIN = 4;
/** A block's walls serve checks up to this radius, at heights above a point between these two. */
export const BLOCK_RADIUS = 50;
export const LEAST_LIFT = 30;
export const MOST_LIFT = 150;
/** Its low walls serve any check within this height of a point. */
const LOW_LIFT = 10;
/** A column's serve the widest check, which is swimming's. */
const COLUMN_RADIUS = 110;
const BEYOND_ANY_HEIGHT = 2 ** 16;

/** No rule minds a ceiling this far above both Mario and his floor, unless he can hang from it. */
export const CEILING_REACH = 200;

/** Cut from a list of objects, so that to V8 it is of one kind with the lists that hold surfaces. */
const NONE = [{} as Surface].slice(1);

/** How a floor or ceiling lies over a square: the bits 1, 2 and 4 for those of its edges that cut it, or this. */
const APART = -1;

/** For the square about a centre. It errs toward a cut. */
function cutsOf(surface: Surface, x: number, z: number): number {
  const { a1, b1, c1, a2, b2, c2, a3, b3, c3 } = surface;
  const side = surface.ny > 0 ? 1 : -1;
  const first = side * (a1 * x + b1 * z + c1);
  const second = side * (a2 * x + b2 * z + c2);
  const third = side * (a3 * x + b3 * z + c3);
  // The most that each of those changes between the centre and a corner.
  const firstSpread = HALF_BLOCK * (Math.abs(a1) + Math.abs(b1));
  const secondSpread = HALF_BLOCK * (Math.abs(a2) + Math.abs(b2));
  const thirdSpread = HALF_BLOCK * (Math.abs(a3) + Math.abs(b3));
  if (first < -firstSpread || second < -secondSpread || third < -thirdSpread) return APART;
  return (first < firstSpread ? 1 : 0) | (second < secondSpread ? 2 : 0) | (third < thirdSpread ? 4 : 0);
}

/** Tells when floors cover the square about a centre: one alone, or two that each have only their shared edge in it. */
class Cover {
  /** The last edge that was alone in cutting the square. */
  private a = 0;
  private b = 0;
  private c = 0;

  isCompletedBy(floor: Surface, x: number, z: number): boolean {
    const cuts = cutsOf(floor, x, z);
    if (cuts !== 1 && cuts !== 2 && cuts !== 4) return cuts === 0;
    const a = cuts === 1 ? floor.a1 : cuts === 2 ? floor.a2 : floor.a3;
    const b = cuts === 1 ? floor.b1 : cuts === 2 ? floor.b2 : floor.b3;
    const c = cuts === 1 ? floor.c1 : cuts === 2 ? floor.c2 : floor.c3;
    if (a + this.a === 0 && b + this.b === 0 && c + this.c === 0) return true;
    this.a = a;
    this.b = b;
    this.c = c;
    return false;
  }
}

const boxIsNear = (surface: Surface, x: number, z: number, reachX: number, reachZ: number): boolean =>
  surface.lowX - reachX <= x &&
  x <= surface.highX + reachX &&
  surface.lowZ - reachZ <= z &&
  z <= surface.highZ + reachZ;

const isOverSquare = (surface: Surface, x: number, z: number): boolean =>
  (boxIsNear(surface, x, z, HALF_BLOCK, HALF_BLOCK) && cutsOf(surface, x, z) !== APART) || surface.mayOverflow;

/** A height that a floor or ceiling stays above (`side` -1) or below (1) over the square about a centre. */
function heightBound(surface: Surface, x: number, z: number, side: number): number {
  if (surface.mayOverflow) return side * Infinity;
  const spread = (HALF_BLOCK * (Math.abs(surface.nx) + Math.abs(surface.nz))) / Math.abs(surface.ny) + MARGIN;
  surface.measureHeight(x, z);
  const { height } = surface;
  return side > 0 ? Math.min(height + spread, surface.highY) : Math.max(height - spread, surface.lowY);
}

/** A small whole number takes less memory. */
const wholeBound = (height: number): number => clamp(height, -BEYOND_ANY_HEIGHT, BEYOND_ANY_HEIGHT) | 0;

/** Whether a wall is within a radius of the square about a centre. Its hitbox then may be over the square. */
function isNearSquare(wall: Surface, x: number, z: number, radius: number): boolean {
  const { nx, ny, nz, lowY, highY, facesX } = wall;
  const spread = HALF_BLOCK * (Math.abs(nx) + Math.abs(nz)) + (Math.abs(ny) * (highY - lowY)) / 2;
  if (Math.abs(wall.roughDistanceTo(x, (lowY + highY) / 2, z)) > spread + radius + MARGIN) return false;
  const slack = wall.lastAlong - (facesX ? wall.highZ : wall.highX);
  const reach = HALF_BLOCK + MARGIN + slack + radius / Math.abs(facesX ? nx : nz);
  return boxIsNear(wall, x, z, reach, reach);
}

const kept = NONE.slice();

/** As `filter`, but with no room to spare, and shared if it comes out empty or whole, as most do. */
function narrowed(surfaces: Surface[], keeps: (surface: Surface) => boolean): Surface[] {
  let count = 0;
  for (let index = 0; index < surfaces.length; index++) if (keeps(surfaces[index])) kept[count++] = surfaces[index];
  return count === 0 ? NONE : count === surfaces.length ? surfaces : kept.slice(0, count);
}

/** One of the game's own cells. */
interface Cell extends SurfaceLists {
  columns: (Column | undefined)[];
}

interface Column extends SurfaceLists {
  blocks: (Block | undefined)[];
}

/** Filled, so that every such array has one kind of element, which keeps indexing quick. */
const slots = (count: number): undefined[] => new Array(count).fill(undefined);
/** To be copied, which is quicker than filling. */
const NO_BLOCKS = slots(SLOTS);
const NO_COLUMNS = slots(COLUMNS_ACROSS_CELL ** 2);

function columnOf(cell: Cell, x: number, z: number): Column {
  return {
    floors: narrowed(cell.floors, (floor) => isOverSquare(floor, x, z)),
    ceilings: narrowed(cell.ceilings, (ceiling) => isOverSquare(ceiling, x, z)),
    walls: narrowed(cell.walls, (wall) => isNearSquare(wall, x, z, COLUMN_RADIUS)),
    blocks: NO_BLOCKS.slice(),
  };
}

export class Block implements SurfaceLists {
  /** Its column's centre, and the least and most whole-number heights in it. */
  private readonly x: number = 0;
  private readonly z: number = 0;
  private readonly bottom: number = 0;
  private readonly top: number = 0;
  readonly floors: Surface[] = NONE;
  /** Those that can be found from one of `floors`. */
  readonly ceilings: Surface[] = NONE;
  readonly walls: Surface[] = NONE;
  readonly lowWalls: Surface[] = NONE;
  /** Whether it has floors, and the first found is the answer: none is intangible, or too low to count. */
  readonly isPlain: boolean = false;
  /** Set if it is plain, and every point here finds this floor. */
  readonly soleFloor: Surface | undefined = undefined;
  /** Whether it has any of `walls`. */
  readonly hasWalls: boolean = false;
  /** Every point here that is higher than this finds a floor, and one that is below it. */
  readonly floorsBelow: number = BEYOND_ANY_HEIGHT;
  /** No rule minds a ceiling here while Mario and his floor are lower than this. */
  readonly ceilingsAbove: number = BEYOND_ANY_HEIGHT;

  /** About a whole-number height in the column with this centre. */
  constructor(
    readonly column: SurfaceLists,
    x: number,
    y: number,
    z: number,
    readonly next?: Block,
  ) {
    this.x = x;
    this.z = z;
    let bottom = (y >> HEIGHT_BITS) << HEIGHT_BITS;
    let top = bottom + (1 << HEIGHT_BITS) - 1;
    let lowest = Infinity;
    let highest = -Infinity;
    /** By floors that no search from here gets past. */
    let isCovered = false;
    const cover = new Cover();
    this.floors = narrowed(column.floors, (floor) => {
      if (isCovered) return false;
      const least = heightBound(floor, x, z, -1);
      // It is cut short about `y`, so that most floors are in reach from all of its heights, or from none.
      if (least - SNAP_HEIGHT > y + 1) {
        top = Math.min(top, Math.floor(least - SNAP_HEIGHT - 1)) | 0;
        return false;
      }
      const most = heightBound(floor, x, z, 1);
      // Under an intangible floor, the search starts again.
      lowest = floor.type === "intangible" ? -Infinity : Math.min(lowest, least);
      highest = Math.max(highest, most);
      if (most - SNAP_HEIGHT <= y) {
        bottom = Math.max(bottom, Math.ceil(most - SNAP_HEIGHT) | 0);
        isCovered = cover.isCompletedBy(floor, x, z);
      }
      return true;
    });
    this.bottom = bottom;
    this.top = top;
    this.isPlain = lowest >= NO_FLOOR && this.floors.length > 0;
    if (isCovered && this.isPlain) {
      this.floorsBelow = wholeBound(highest + 1);
      if (this.floors.length === 1) this.soleFloor = this.floors[0];
    }
    this.ceilings = narrowed(column.ceilings, (ceiling) => heightBound(ceiling, x, z, 1) >= lowest);
    for (const ceiling of this.ceilings) {
      const height = ceiling.type === "hangable" ? -Infinity : heightBound(ceiling, x, z, -1);
      this.ceilingsAbove = Math.min(this.ceilingsAbove, wholeBound(height - CEILING_REACH - 1));
    }
    const spans = (wall: Surface, leastLift: number, mostLift: number): boolean =>
      wall.lowY <= top + mostLift + MARGIN && wall.highY >= bottom + leastLift - MARGIN;
    this.walls = narrowed(
      column.walls,
      (wall) => spans(wall, LEAST_LIFT, MOST_LIFT) && isNearSquare(wall, x, z, BLOCK_RADIUS),
    );
    this.hasWalls = this.walls.length > 0;
    this.lowWalls = narrowed(column.walls, (wall) => spans(wall, -LOW_LIFT, LOW_LIFT));
  }

  /** Every wall that a check from here could touch. */
  wallsFor(lift: number, radius: number): Surface[] {
    if (radius <= BLOCK_RADIUS && lift >= LEAST_LIFT) return this.walls;
    return Math.abs(lift) <= LOW_LIFT ? this.lowWalls : this.column.walls;
  }

  /** For whole numbers. */
  holds(x: number, y: number, z: number): boolean {
    return ((((x ^ this.x) | (z ^ this.z)) >> BLOCK_BITS) | (((y - this.bottom) | (this.top - y)) >> 31)) === 0;
  }
}

/** Holds no point of the level. */
export const NO_BLOCK = new Block(inSearchOrder([]), 2 * LEVEL_BOUND, 0, 0);

const centreOf = (coordinate: number): number => (coordinate & -BLOCK_SIZE) + HALF_BLOCK;
const placeInCell = (coordinate: number): number => (coordinate >> BLOCK_BITS) & (COLUMNS_ACROSS_CELL - 1);
const slotOf = (y: number): number => (y >> HEIGHT_BITS) & (SLOTS - 1);

/** The triangles that stand still. Each cell, column and block is worked out when Mario first comes to it. */
export class Grid {
  readonly surfaces: readonly Surface[];
  private readonly cells: (Cell | undefined)[] = slots(16 * 16);
  /** The surfaces in each row of cells, so that a new cell need not read them all. */
  private readonly rows: Surface[][];
  private blockCount = 0;

  constructor({ triangles, surfaces = {}, forces = {}, terrain }: Layout) {
    this.surfaces = triangles.map((vertices, index) => new Surface(vertices, index, -1, terrain));
    for (const [name, members = []] of Object.entries(surfaces)) {
      const type = surfaceTypeNamed(name) ?? "default";
      for (const triangle of members) this.surfaces[triangle].setType(type, terrain);
    }
    for (const [triangle, force] of Object.entries(forces)) this.surfaces[Number(triangle)].force = short(force);
    this.rows = Array.from({ length: 16 }, () => []);
    for (const surface of this.surfaces)
      for (let row = 0; surface.cellsX >> row > 0; row++) if ((surface.cellsX >> row) & 1) this.rows[row].push(surface);
  }

  /** All that the game lists for a wrapped, whole-number point inside the level. */
  cellAt(x: number, z: number): Cell {
    return this.cells[cellOf(x) * 16 + cellOf(z)] ?? this.addCell(cellOf(x), cellOf(z));
  }

  private addCell(cellX: number, cellZ: number): Cell {
    const { floors, ceilings, walls } = inSearchOrder(this.rows[cellX].filter((each) => each.isInCell(cellX, cellZ)));
    const cell = { floors, ceilings, walls, columns: NO_COLUMNS.slice() };
    this.cells[cellX * 16 + cellZ] = cell;
    return cell;
  }

  /** For a wrapped, whole-number point inside the level. */
  blockAt(x: number, y: number, z: number): Block {
    const column = this.cellAt(x, z).columns[placeInCell(x) * COLUMNS_ACROSS_CELL + placeInCell(z)];
    for (let block = column?.blocks[slotOf(y)]; block !== undefined; block = block.next)
      if (block.holds(x, y, z)) return block;
    return this.addBlock(x, y, z);
  }

  private addBlock(x: number, y: number, z: number): Block {
    if (++this.blockCount % MOST_BLOCKS === 0) this.cells.fill(undefined);
    const cell = this.cellAt(x, z);
    const place = placeInCell(x) * COLUMNS_ACROSS_CELL + placeInCell(z);
    cell.columns[place] ??= columnOf(cell, centreOf(x), centreOf(z));
    const column = cell.columns[place];
    const block = new Block(column, centreOf(x), y, centreOf(z), column.blocks[slotOf(y)]);
    column.blocks[slotOf(y)] = block;
    return block;
  }
}
