import { f32, short } from "./arithmetic.ts";
import type { Sm64Platform } from "./scene.ts";
import { cellOf, cellsSpanned, inSearchOrder, Surface, type SurfaceLists } from "./surface.ts";
import type { Terrain } from "./surface-types.ts";

const AT_REST = { frames: Infinity, velocity: [0, 0, 0] };
const NOTHING = inSearchOrder([]);
const placedVertices = new Int16Array(9);

/** An object that slides without turning. Its origin starts at (0, 0, 0). */
class Platform {
  readonly surfaces: Surface[];
  private readonly origin = [0, 0, 0];
  private readonly least = [Infinity, Infinity, Infinity];
  private readonly most = [-Infinity, -Infinity, -Infinity];
  /** For each move and then its rest, the velocity and the frame on which the next begins. */
  private readonly velocities: number[][] = [];
  private readonly ends: number[] = [];
  private move = 0;
  private isPlaced = true;

  constructor(
    private readonly source: Sm64Platform,
    index: number,
    terrain: Terrain | undefined,
  ) {
    this.surfaces = source.triangles.map((vertices, triangle) => new Surface(vertices, triangle, index, terrain));
    for (const { frames, velocity } of [...source.moves, AT_REST]) {
      this.velocities.push(velocity.map(f32));
      this.ends.push((this.ends.at(-1) ?? 0) + frames);
    }
    for (const vertices of source.triangles)
      for (let at = 0; at < 9; at++) {
        this.least[at % 3] = Math.min(this.least[at % 3], vertices[at]);
        this.most[at % 3] = Math.max(this.most[at % 3], vertices[at]);
      }
  }

  get velocity(): readonly number[] {
    return this.velocities[this.move];
  }

  /** Returns whether it moved. */
  advance(frame: number): boolean {
    while (frame >= this.ends[this.move]) this.move++;
    const { origin, velocity } = this;
    if (velocity[0] === 0 && velocity[1] === 0 && velocity[2] === 0) return false;
    for (let axis = 0; axis < 3; axis++) origin[axis] = f32(origin[axis] + velocity[axis]);
    this.isPlaced = false;
    return true;
  }

  save(row: Float32Array, at: number): void {
    for (let axis = 0; axis < 3; axis++) row[at + axis] = this.origin[axis];
  }

  /** To where it was saved, before that frame ran. */
  restore(row: Float32Array, at: number, frame: number): void {
    for (let axis = 0; axis < 3; axis++) this.origin[axis] = row[at + axis];
    while (this.move > 0 && this.ends[this.move - 1] > frame) this.move--;
    this.isPlaced = false;
  }

  /** The game truncates each moved vertex anew on every frame. */
  private moved(coordinate: number, axis: number): number {
    return short(f32(coordinate + this.origin[axis]));
  }

  private spans(axis: number, cell: number): boolean {
    return ((cellsSpanned(this.moved(this.least[axis], axis), this.moved(this.most[axis], axis)) >> cell) & 1) === 1;
  }

  /** Whether any of it may be in a cell. Only then are its surfaces brought up to date. */
  placeIn(cellX: number, cellZ: number): boolean {
    if (!this.spans(0, cellX) || !this.spans(2, cellZ)) return false;
    if (!this.isPlaced)
      for (const surface of this.surfaces) {
        const vertices = this.source.triangles[surface.triangle];
        for (let at = 0; at < 9; at++) placedVertices[at] = this.moved(vertices[at], at % 3);
        surface.place(placedVertices);
      }
    this.isPlaced = true;
    return true;
  }
}

/** The triangles that move. The game keeps them in lists of their own. */
export class Platforms {
  /** False if every triangle is level, and so stays a floor or ceiling however it is truncated. */
  readonly hasWalls: boolean;
  private readonly platforms: Platform[];
  private cell = -1;
  private lists = NOTHING;

  constructor(sources: readonly Sm64Platform[], terrain: Terrain | undefined) {
    this.platforms = sources.map((source, index) => new Platform(source, index, terrain));
    this.hasWalls = this.platforms.some(({ surfaces }) => surfaces.some(({ y1, y2, y3 }) => y1 !== y2 || y2 !== y3));
  }

  /** Platforms move before Mario does. */
  advance(frame: number): void {
    for (const platform of this.platforms) if (platform.advance(frame)) this.cell = -1;
  }

  get saveLength(): number {
    return 3 * this.platforms.length;
  }

  save(row: Float32Array, at: number): void {
    for (let index = 0; index < this.platforms.length; index++) this.platforms[index].save(row, at + 3 * index);
  }

  restore(row: Float32Array, at: number, frame: number): void {
    for (let index = 0; index < this.platforms.length; index++)
      this.platforms[index].restore(row, at + 3 * index, frame);
    this.cell = -1;
  }

  velocityOf(platform: number): readonly number[] {
    return this.platforms[platform].velocity;
  }

  /** For a wrapped, whole-number point inside the level. */
  near(x: number, z: number): SurfaceLists {
    const cell = cellOf(x) * 16 + cellOf(z);
    if (cell !== this.cell) this.lists = this.listsOf(cellOf(x), cellOf(z));
    this.cell = cell;
    return this.lists;
  }

  private listsOf(cellX: number, cellZ: number): SurfaceLists {
    const found: Surface[] = [];
    for (const platform of this.platforms)
      if (platform.placeIn(cellX, cellZ))
        for (const surface of platform.surfaces) if (surface.isInCell(cellX, cellZ)) found.push(surface);
    return found.length > 0 ? inSearchOrder(found) : NOTHING;
  }
}
