// A scene cut into cubes: which of them Mario's middle can be in, and which are parted by a triangle.

import { clamp } from "../arithmetic.ts";
import { MARIO_HEIGHT } from "../mario/mario.ts";
import type { Probe } from "../probe.ts";
import { LEVEL_BOUND, type Point, type Surface } from "../surface.ts";
import { Effect, FloorClass } from "../surface-types.ts";

/** Bits of a voxel. The first three say that a triangle parts it from the next voxel along x, y or z. */
export enum Voxel {
  partedX = 0x1,
  partedY = 0x2,
  partedZ = 0x4,
  open = 0x8,
  /** Just over a floor that he can jump from. */
  footing = 0x10,
  water = 0x20,
  /** Between two walls that are near enough to kick from one to the other. */
  shaft = 0x40,
  /** What parts it from the next along x or z is a wall. */
  walled = 0x80,
  /** Its centre is just behind a triangle, so Mario could be in it and yet on the other side. */
  buried = 0x100,
}

export const MIDDLE = MARIO_HEIGHT / 2;
/** Bounds time and memory. The game's largest levels then have voxels of about 150 units. */
const MOST_VOXELS = 900_000;
const LEAST_SIZE = 64;
/** Room for a jump from the highest floor. */
const HEADROOM = 900;
const WALL_RADIUS = 50;
const WIDEST_SHAFT = 1000;
const DEATH_PLANE_REACH = 2048;
/** The least `ny` of a floor that he can run up, by its class. */
const LEAST_FOOTING: Record<FloorClass, number> = {
  [FloorClass.default]: 0.78,
  [FloorClass.notSlippery]: 0.3,
  [FloorClass.slippery]: 0.93,
  [FloorClass.verySlippery]: 0.97,
};
const TRIANGLES_A_STEP = 200;

const isDeadly = ({ type }: Surface): boolean => type === "death_plane" || type === "vertical_wind";

const givesFooting = ({ ny, floorClass, effect, type }: Surface): boolean =>
  ny >= LEAST_FOOTING[floorClass] &&
  effect !== Effect.burning &&
  !type.startsWith("instant_") &&
  type !== "death_plane";

export class Voxels {
  readonly size: number;
  /** By axis: the centre of the first voxel, how many there are, and how far apart their indexes are. */
  readonly origin: number[];
  readonly counts: number[];
  readonly strides: number[];
  readonly bits: Uint16Array;
  /** The index in `surfaces` of the floor under each open voxel. */
  private readonly floors: Int32Array;
  private readonly surfaces: Surface[];

  constructor(
    private readonly probe: Probe,
    start: Point,
  ) {
    this.surfaces = probe.grid.surfaces.filter(
      ({ kind, type }) => kind !== "degenerate" && type !== "camera_boundary" && type !== "intangible",
    );
    const [low, high] = [0, 1].map(() => [start.x, start.y, start.z]);
    for (const surface of this.surfaces) {
      if (surface.kind !== "floor" || isDeadly(surface)) continue;
      const { lowX, lowY, lowZ, highX, highY, highZ } = surface;
      const top = Math.max(highY, probe.waterLevelAt({ x: (lowX + highX) / 2, y: 0, z: (lowZ + highZ) / 2 }));
      for (const [axis, least] of [lowX, lowY, lowZ].entries()) low[axis] = Math.min(low[axis], least);
      for (const [axis, most] of [highX, top, highZ].entries()) high[axis] = Math.max(high[axis], most);
    }
    high[1] += HEADROOM;
    for (const [axis, bound] of [LEVEL_BOUND, 4 * LEVEL_BOUND, LEVEL_BOUND].entries()) {
      low[axis] = clamp(low[axis], -bound, bound);
      high[axis] = clamp(high[axis], -bound, bound);
    }
    const extents = high.map((most, axis) => most - low[axis]);
    this.size = Math.max(LEAST_SIZE, Math.cbrt((extents[0] * extents[1] * extents[2]) / MOST_VOXELS));
    // A closed layer lies all round, so that every open voxel has six neighbours. The fractions keep centres off edges.
    this.origin = low.map((least, axis) => least - this.size / 2 + 0.137 * (axis + 1));
    this.counts = extents.map((extent) => Math.ceil(extent / this.size) + 2);
    this.strides = [this.counts[1] * this.counts[2], 1, this.counts[1]];
    this.bits = new Uint16Array(this.counts[0] * this.strides[0]);
    this.floors = new Int32Array(this.bits.length).fill(-1);
  }

  /** Yields after each slice of the work. */
  *build(): Generator<undefined, void> {
    const { counts, strides, surfaces } = this;
    /** For each column, the floors and ceilings that cross it. */
    const crossings = new Map<number, { height: number; surface: number }[]>();
    for (const [index, surface] of surfaces.entries()) {
      for (const axis of [0, 1, 2])
        this.pierce(surface, axis, (line, place) => {
          const before = Math.floor((place - this.origin[axis]) / this.size);
          if (before >= 0 && before < counts[axis] - 1) this.part(line + before * strides[axis], axis, surface, place);
          if (axis !== 1 || surface.kind === "wall") return;
          if (!crossings.has(line)) crossings.set(line, []);
          crossings.get(line)?.push({ height: place, surface: index });
        });
      if (index % TRIANGLES_A_STEP === TRIANGLES_A_STEP - 1) yield;
    }
    let done = 0;
    for (const [column, crossed] of crossings) {
      this.fillColumn(
        column,
        crossed.sort((a, b) => a.height - b.height),
      );
      if (++done % 1000 === 0) yield;
    }
    for (const axis of [0, 2]) {
      this.markShafts(axis);
      yield;
    }
  }

  floorUnder(voxel: number): Surface {
    return this.surfaces[this.floors[voxel]];
  }

  /** One coordinate of a voxel's centre. */
  centre(voxel: number, axis: number): number {
    return this.origin[axis] + this.size * (Math.floor(voxel / this.strides[axis]) % this.counts[axis]);
  }

  /** Calls back for each voxel within about a distance of a point. */
  around({ x, y, z }: Point, distance: number, visit: (voxel: number) => void): void {
    const { origin, counts, strides, size } = this;
    const [first, last] = [-distance, distance].map((offset) =>
      [x, y, z].map((at, axis) => clamp(Math.round((at + offset - origin[axis]) / size), 0, counts[axis] - 1)),
    );
    for (let i = first[0]; i <= last[0]; i++)
      for (let k = first[2]; k <= last[2]; k++)
        for (let j = first[1]; j <= last[1]; j++) visit(i * strides[0] + j + k * strides[2]);
  }

  /** Calls back for each inner line of centres along an axis that meets a triangle, with its first voxel and the place. */
  private pierce(surface: Surface, axis: number, meet: (line: number, place: number) => void): void {
    const { origin, counts, strides, size } = this;
    const { x1, y1, z1, x2, y2, z2, x3, y3, z3 } = surface;
    const corners = [
      [x1, x2, x3],
      [y1, y2, y3],
      [z1, z2, z3],
    ];
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [[u1, u2, u3], [v1, v2, v3], [w1, w2, w3]] = [corners[u], corners[v], corners[axis]];
    const area = (u2 - u1) * (v3 - v1) - (u3 - u1) * (v2 - v1);
    if (area === 0) return;
    const [[firstU, lastU], [firstV, lastV]] = [u, v].map((each) => [
      Math.max(1, Math.ceil((Math.min(...corners[each]) - origin[each]) / size)),
      Math.min(counts[each] - 2, Math.floor((Math.max(...corners[each]) - origin[each]) / size)),
    ]);
    for (let i = firstU; i <= lastU; i++)
      for (let j = firstV; j <= lastV; j++) {
        const du = origin[u] + i * size - u1;
        const dv = origin[v] + j * size - v1;
        const second = (du * (v3 - v1) - dv * (u3 - u1)) / area;
        const third = (dv * (u2 - u1) - du * (v2 - v1)) / area;
        if (second >= 0 && third >= 0 && second + third <= 1)
          meet(i * strides[u] + j * strides[v], w1 + second * (w2 - w1) + third * (w3 - w1));
      }
  }

  /** Parts a voxel from the next along an axis, where a triangle crosses at a place. */
  private part(voxel: number, axis: number, surface: Surface, place: number): void {
    const { bits, size } = this;
    bits[voxel] |= (1 << axis) | (surface.kind === "wall" ? Voxel.walled : 0);
    const normal = [surface.nx, surface.ny, surface.nz][axis];
    const behind = normal > 0 ? voxel : voxel + this.strides[axis];
    const depth = (place - this.centre(behind, axis)) * normal;
    const reach = size * Math.SQRT1_2 * surface.steepness - (surface.kind === "wall" ? WALL_RADIUS : 0);
    if (depth < reach) bits[behind] |= Voxel.buried;
  }

  /** A voxel is open if the nearest thing under it is a floor. */
  private fillColumn(column: number, crossed: readonly { height: number; surface: number }[]): void {
    const { bits, size } = this;
    const water = this.probe.waterLevelAt({ x: this.centre(column, 0), y: 0, z: this.centre(column, 2) });
    for (let level = 1, next = 0; level < this.counts[1] - 1; level++) {
      const y = this.origin[1] + level * size;
      while (next < crossed.length && crossed[next].height < y) next++;
      if (next === 0 || bits[column + level] & Voxel.buried) continue;
      const { height, surface } = crossed[next - 1];
      const floor = this.surfaces[surface];
      if (floor.kind !== "floor" || (isDeadly(floor) && y < height + DEATH_PLANE_REACH)) continue;
      const above = crossed.at(next);
      if (above && this.surfaces[above.surface].kind === "ceiling" && above.height - height < MARIO_HEIGHT) continue;
      this.floors[column + level] = surface;
      bits[column + level] |=
        Voxel.open | (y < water ? Voxel.water : y - height <= size && givesFooting(floor) ? Voxel.footing : 0);
    }
  }

  private markShafts(axis: number): void {
    const { bits } = this;
    const stride = this.strides[axis];
    const parted = 1 << axis;
    const isWalled = (voxel: number): boolean => (bits[voxel] & parted) !== 0 && (bits[voxel] & Voxel.walled) !== 0;
    const longest = stride * Math.floor(WIDEST_SHAFT / this.size);
    for (let first = stride; first < bits.length; first++) {
      if (!(bits[first] & Voxel.open && isWalled(first - stride))) continue;
      let last = first;
      while (last - first < longest && (bits[last] & (Voxel.open | parted)) === Voxel.open) last += stride;
      if (isWalled(last)) for (let voxel = first; voxel <= last; voxel += stride) bits[voxel] |= Voxel.shaft;
    }
  }
}
