import { f32, short } from "./arithmetic.ts";
import type { Sm64Platform } from "./scene.ts";
import { cellOf, inSearchOrder, Surface, type SurfaceLists, spansCell } from "./surface.ts";

const AT_REST = [0, 0, 0];

/** An object that slides without turning. Its origin starts at (0, 0, 0). */
class Platform {
  velocity: readonly number[] = AT_REST;
  private readonly origin = new Float32Array(3);
  private readonly least = [Infinity, Infinity, Infinity];
  private readonly most = [-Infinity, -Infinity, -Infinity];
  private nextMove = 0;
  private framesLeft = 0;
  private placed: Surface[] | undefined;

  constructor(
    private readonly source: Sm64Platform,
    private readonly index: number,
  ) {
    for (const vertices of source.triangles)
      for (let at = 0; at < 9; at++) {
        this.least[at % 3] = Math.min(this.least[at % 3], vertices[at]);
        this.most[at % 3] = Math.max(this.most[at % 3], vertices[at]);
      }
  }

  /** Returns whether it moved. */
  advance(): boolean {
    if (this.framesLeft === 0) {
      const move = this.source.moves[this.nextMove++];
      this.framesLeft = move?.frames ?? Infinity;
      this.velocity = move?.velocity.map(f32) ?? AT_REST;
    }
    this.framesLeft--;
    const { origin, velocity } = this;
    if (velocity[0] === 0 && velocity[1] === 0 && velocity[2] === 0) return false;
    for (let axis = 0; axis < 3; axis++) origin[axis] += velocity[axis];
    this.placed = undefined;
    return true;
  }

  private spans(axis: number, cell: number): boolean {
    return spansCell(this.place(this.least[axis], axis), this.place(this.most[axis], axis), cell);
  }

  /** The game truncates each moved vertex anew on every frame. */
  private place(coordinate: number, axis: number): number {
    return short(f32(coordinate + this.origin[axis]));
  }

  addSurfaces(found: Surface[], cellX: number, cellZ: number): void {
    if (!this.spans(0, cellX) || !this.spans(2, cellZ)) return;
    this.placed ??= this.source.triangles.map((vertices, triangle) => {
      const moved = vertices.map((coordinate, at) => this.place(coordinate, at % 3));
      return new Surface(moved, triangle, this.index);
    });
    for (const surface of this.placed) if (surface.isInCell(cellX, cellZ)) found.push(surface);
  }
}

/** The triangles that move. The game keeps them in lists of their own. */
export class Platforms {
  private readonly platforms: Platform[];
  private cell = -1;
  private lists = inSearchOrder([]);

  constructor(sources: readonly Sm64Platform[]) {
    this.platforms = sources.map((source, index) => new Platform(source, index));
  }

  /** Platforms move before Mario does. */
  advance(): void {
    for (const platform of this.platforms) if (platform.advance()) this.cell = -1;
  }

  velocityOf(platform: number): readonly number[] {
    return this.platforms[platform].velocity;
  }

  /** For a wrapped, whole-number point inside the level. */
  near(x: number, z: number): SurfaceLists {
    const cell = cellOf(x) * 16 + cellOf(z);
    if (cell !== this.cell) {
      const found: Surface[] = [];
      for (const platform of this.platforms) platform.addSurfaces(found, cellOf(x), cellOf(z));
      this.lists = inSearchOrder(found);
      this.cell = cell;
    }
    return this.lists;
  }
}
