// Cuts the game's 1024-unit cells into 256-unit columns, and those into 64-unit layers. A layer keeps, in the game's
// order, every surface of its cell that a query from inside it could find, so far triangles cost nothing.
import type { Triangle } from "./scene.ts";
import { cellOf, inSearchOrder, LEVEL_BOUND, SNAP_HEIGHT, Surface, type SurfaceLists } from "./surface.ts";

const COLUMN_BITS = 8;
const COLUMN_WIDTH = 1 << COLUMN_BITS;
const LAYER_BITS = 6;
/** Covers truncation and float32 error in heights and distances. */
const MARGIN = 8;
/** The widest wall check, which is swimming's. */
const MAX_RADIUS = 110;

const overlaps = (a: number, b: number, c: number, reach: number, low: number): boolean =>
  Math.min(a, b, c) - reach < low + COLUMN_WIDTH && Math.max(a, b, c) + reach >= low;

/** Whether a floor or ceiling has any part over the square with this corner. */
function coversSquare({ x1, z1, x2, z2, x3, z3, ny }: Surface, x: number, z: number): boolean {
  const reachesEdge = (fromX: number, fromZ: number, toX: number, toZ: number): boolean => {
    const [dx, dz] = [toX - fromX, toZ - fromZ];
    const atCentre = (fromZ - z - COLUMN_WIDTH / 2) * dx - (fromX - x - COLUMN_WIDTH / 2) * dz;
    return Math.sign(ny) * atCentre + ((Math.abs(dx) + Math.abs(dz)) * COLUMN_WIDTH) / 2 >= 0;
  };
  return (
    overlaps(x1, x2, x3, 0, x) &&
    overlaps(z1, z2, z3, 0, z) &&
    reachesEdge(x1, z1, x2, z2) &&
    reachesEdge(x2, z2, x3, z3) &&
    reachesEdge(x3, z3, x1, z1)
  );
}

/** How far outside a wall's outline float32 rounding can still find a point inside. Large only for slivers. */
function outlineError({ facesX, x1, y1, z1, x2, y2, z2, x3, y3, z3, lowY, highY }: Surface): number {
  const [w1, w2, w3] = facesX ? [z1, z2, z3] : [x1, x2, x3];
  const width = Math.max(w1, w2, w3) - Math.min(w1, w2, w3);
  const area = Math.abs((w2 - w1) * (y3 - y1) - (w3 - w1) * (y2 - y1));
  return (width * (highY - lowY) * (width + 2 ** 15)) / area / 2 ** 20;
}

/** Whether a wall's hitbox has any part over the square with this corner. */
function touchesSquare(wall: Surface, x: number, z: number): boolean {
  const { x1, x2, x3, z1, z2, z3, nx, ny, nz, lowY, highY, facesX } = wall;
  const fromCentre = Math.abs(wall.distanceTo(x + COLUMN_WIDTH / 2, (lowY + highY) / 2, z + COLUMN_WIDTH / 2));
  if (fromCentre > COLUMN_WIDTH * Math.SQRT1_2 + MAX_RADIUS + Math.abs(ny) * (highY - lowY) + MARGIN) return false;
  const along = outlineError(wall) + MARGIN;
  const across = along + MAX_RADIUS / Math.abs(facesX ? nx : nz);
  return overlaps(x1, x2, x3, facesX ? across : along, x) && overlaps(z1, z2, z3, facesX ? along : across, z);
}

export interface Layer extends SurfaceLists {
  /** No ceiling here is found lower than this. */
  lowestCeiling: number;
}

/** The layers over one square. */
export class GridColumn {
  /** Filled, so that every column's array has one kind of element, which keeps indexing quick. */
  private readonly layers = new Array<Layer | undefined>(32).fill(undefined);
  private readonly lists: SurfaceLists;
  readonly hasWalls: boolean;

  constructor(
    readonly x: number,
    readonly z: number,
    cell: SurfaceLists,
  ) {
    this.lists = {
      floors: cell.floors.filter((floor) => coversSquare(floor, x, z)),
      ceilings: cell.ceilings.filter((ceiling) => coversSquare(ceiling, x, z)),
      walls: cell.walls.filter((wall) => touchesSquare(wall, x, z)),
    };
    this.hasWalls = this.lists.walls.length > 0;
  }

  /** Whether a point is surely here and has no wall near it. Most are, and this spares them every wall check. */
  isClearAt(x: number, z: number): boolean {
    return (
      !this.hasWalls && x >= this.x && x <= this.x + COLUMN_WIDTH - 1 && z >= this.z && z <= this.z + COLUMN_WIDTH - 1
    );
  }

  /** For a wrapped, whole-number height. */
  layerAt(y: number): Layer {
    const band = y >> LAYER_BITS;
    // Interleaved about 0, so that usual heights keep the array short.
    const index = (band << 1) ^ (band >> 31);
    return this.layers[index] ?? this.addLayer(index, band << LAYER_BITS);
  }

  private addLayer(index: number, y: number): Layer {
    const [low, high] = [y - MARGIN, y + (1 << LAYER_BITS) + MARGIN];
    const ceilings = this.lists.ceilings.filter((ceiling) => ceiling.highY + SNAP_HEIGHT >= low);
    this.layers[index] = {
      floors: this.lists.floors.filter((floor) => floor.lowY - SNAP_HEIGHT <= high),
      ceilings,
      walls: this.lists.walls.filter((wall) => wall.lowY <= high && wall.highY >= low),
      lowestCeiling: ceilings.reduce((lowest, { lowY }) => Math.min(lowest, lowY - MARGIN), 2 ** 16),
    };
    return this.layers[index];
  }
}

/** The triangles that stand still. Each cell, column and layer is worked out when Mario first comes to it. */
export class Grid {
  /** The column last asked for. It starts as an empty one outside the level. */
  column = new GridColumn(LEVEL_BOUND, LEVEL_BOUND, inSearchOrder([]));
  private readonly surfaces: Surface[];
  private readonly cells = new Map<number, SurfaceLists>();
  private readonly columns = new Map<number, GridColumn>();

  constructor(triangles: readonly Triangle[]) {
    this.surfaces = triangles.map((vertices, index) => new Surface(vertices, index));
  }

  /** Whether these are still the triangles that the grid was made from. */
  holds(triangles: readonly Triangle[]): boolean {
    return (
      triangles.length === this.surfaces.length &&
      this.surfaces.every(({ x1, y1, z1, x2, y2, z2, x3, y3, z3 }, index) => {
        const now = triangles[index];
        const sameFirst = now?.length === 9 && now[0] === x1 && now[1] === y1 && now[2] === z1;
        const sameSecond = sameFirst && now[3] === x2 && now[4] === y2 && now[5] === z2;
        return sameSecond && now[6] === x3 && now[7] === y3 && now[8] === z3;
      })
    );
  }

  /** For a wrapped, whole-number point inside the level. */
  columnAt(x: number, z: number): GridColumn {
    const { column } = this;
    return column.x === (x & -COLUMN_WIDTH) && column.z === (z & -COLUMN_WIDTH)
      ? column
      : this.turnTo(x & -COLUMN_WIDTH, z & -COLUMN_WIDTH);
  }

  private turnTo(x: number, z: number): GridColumn {
    const key = x * COLUMN_WIDTH + (z >> COLUMN_BITS);
    let column = this.columns.get(key);
    if (!column) {
      column = new GridColumn(x, z, this.cellAt(x, z));
      this.columns.set(key, column);
    }
    this.column = column;
    return column;
  }

  /** All that the game lists for a point. */
  cellAt(x: number, z: number): SurfaceLists {
    const [cellX, cellZ] = [cellOf(x), cellOf(z)];
    const key = cellX * 16 + cellZ;
    const cell = this.cells.get(key) ?? inSearchOrder(this.surfaces.filter((each) => each.isInCell(cellX, cellZ)));
    this.cells.set(key, cell);
    return cell;
  }
}
