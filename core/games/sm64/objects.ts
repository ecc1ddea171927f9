// No object is simulated. This only tells when Mario comes to where a scene lists one, so that a simulation can stop.
import { counted } from "../../wording.ts";
import { short } from "./arithmetic.ts";
import type { Layout, Sm64Object, Sm64Scene, Sm64Whirlpool } from "./scene.ts";
import { cellOf, type Point } from "./surface.ts";
import { isWarp, type SurfaceType } from "./surface-types.ts";

/** Mario's hitbox. */
const RADIUS = 37;
const HEIGHT = 160;
/** He swims no higher than this under the surface. */
const SWIMMING_DEPTH = 80;

/** An object's cylinder, grown by Mario's, so that it is enough to test his position. */
class Reach {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  readonly bottom: number;
  readonly top: number;

  constructor(readonly object: Sm64Object) {
    const { pos, radius, height, depth = 0 } = object;
    this.x = pos[0];
    this.z = pos[2];
    this.radius = radius + RADIUS;
    this.bottom = pos[1] - depth - HEIGHT;
    this.top = pos[1] + height;
  }

  /** `detect_object_hitbox_overlap`. */
  holds({ x, y, z }: Point): boolean {
    return y >= this.bottom && y <= this.top && (x - this.x) ** 2 + (z - this.z) ** 2 < this.radius ** 2;
  }
}

const reasonFor = (name: string, pos: readonly number[]): string =>
  `Mario may meet ${name} at (${pos.join(", ")}), which is not simulated. A scene can "ignore" it`;

/** Each search gives the reason to stop, or nothing. */
export class Objects {
  readonly hasWhirlpools: boolean;
  private readonly cells: (Reach[] | undefined)[] = new Array(16 * 16).fill(undefined);
  private readonly reaches: Reach[];
  private readonly whirlpools: Sm64Whirlpool[];

  constructor({ objects = [], whirlpools = [] }: Layout) {
    this.reaches = objects.map((object) => new Reach(object));
    this.whirlpools = whirlpools.map(({ pos, radius }) => ({ pos: [...pos], radius }));
    this.hasWhirlpools = whirlpools.length > 0;
  }

  objectAt(mario: Point): string | undefined {
    const cellX = cellOf(short(mario.x)) & 15;
    const cellZ = cellOf(short(mario.z)) & 15;
    const near = this.cells[16 * cellX + cellZ] ?? this.addCell(cellX, cellZ);
    for (let index = 0; index < near.length; index++)
      if (near[index].holds(mario)) return reasonFor(near[index].object.name, near[index].object.pos);
    return undefined;
  }

  whirlpoolAt(mario: Point, waterLevel: number): string | undefined {
    if (mario.y > waterLevel - SWIMMING_DEPTH) return undefined;
    for (const { pos, radius } of this.whirlpools)
      if ((mario.x - pos[0]) ** 2 + (mario.y - pos[1]) ** 2 + (mario.z - pos[2]) ** 2 < radius ** 2)
        return reasonFor("whirlpool", pos);
    return undefined;
  }

  private addCell(cellX: number, cellZ: number): Reach[] {
    const spans = (centre: number, radius: number, cell: number): boolean =>
      cellOf(centre - radius - 1) <= cell && cell <= cellOf(centre + radius + 1);
    const near = this.reaches.filter(({ x, z, radius }) => spans(x, radius, cellX) && spans(z, radius, cellZ));
    this.cells[16 * cellX + cellZ] = near;
    return near;
  }
}

/** Sentences on what a scene holds and a simulation leaves out, if there is any such thing. */
export function notesOn({ objects = [], whirlpools = [], surfaces = {}, notes = [] }: Sm64Scene): string[] | undefined {
  const warps = Object.entries(surfaces).flatMap(([type, members = []]) =>
    isWarp(type as SurfaceType) ? members : [],
  );
  const kinds = Object.entries({ object: objects, whirlpool: whirlpools, "warping triangle": warps });
  const listed = kinds.flatMap(([noun, { length }]) => (length > 0 ? counted(length, noun) : []));
  const caveat = objects.length > 0 ? " An object that moves, or is large, can meet him unnoticed." : "";
  const all =
    listed.length > 0
      ? [`Not simulated: ${listed.join(", ")}. It stops where Mario comes to one.${caveat}`, ...notes]
      : [...notes];
  return all.length > 0 ? all : undefined;
}
