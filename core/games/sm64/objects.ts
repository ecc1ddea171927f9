// No object is simulated. This only tells when Mario comes to where a scene lists one, so that a simulation can stop.
import { counted } from "../../wording.ts";
import type { Layout, Sm64Object, Sm64Scene } from "./scene.ts";
import { LEVEL_BOUND, type Point } from "./surface.ts";
import { isWarp, type SurfaceType } from "./surface-types.ts";

/** Mario's hitbox. */
const RADIUS = 37;
const HEIGHT = 160;
/** He swims no higher than this under the surface. */
const SWIMMING_DEPTH = 80;

/** An object's cylinder, grown by Mario's so that it is enough to test his position; or a whirlpool's ball. */
class Reach {
  readonly x: number = NaN;
  readonly z: number = NaN;
  readonly radius: number = NaN;
  private readonly y: number = NaN;
  readonly bottom: number = NaN;
  readonly top: number = NaN;

  constructor(
    readonly object: Sm64Object,
    readonly index: number,
    readonly isWhirlpool: boolean,
  ) {
    const { pos, radius, height, depth = 0 } = object;
    [this.x, this.y, this.z] = pos;
    this.radius = isWhirlpool ? radius : radius + RADIUS;
    this.bottom = this.y - depth - HEIGHT;
    this.top = this.y + height;
  }

  /** `detect_object_hitbox_overlap`, `apply_water_current`. */
  holds({ x, y, z }: Point): boolean {
    if (y < this.bottom || y > this.top) return false;
    const dx = x - this.x;
    const dy = this.isWhirlpool === true ? y - this.y : 0;
    const dz = z - this.z;
    return dx * dx + dy * dy + dz * dz < this.radius * this.radius;
  }
}

const SQUARE_BITS = 9;
const SQUARES_ACROSS = (2 * LEVEL_BOUND) >> SQUARE_BITS;
const squareOf = (coordinate: number): number => (coordinate + LEVEL_BOUND) >> SQUARE_BITS;

const placeOf = (squareX: number, squareZ: number): number =>
  SQUARES_ACROSS * (squareX & (SQUARES_ACROSS - 1)) + (squareZ & (SQUARES_ACROSS - 1));

/** Heights fall into 32 bands, which repeat. */
const BAND_BITS = 8;
const BAND_HEIGHT = 1 << BAND_BITS;
const bandBit = (y: number): number => 1 << (y >> BAND_BITS);

function bandsOf({ bottom, top }: Reach): number {
  if (top - bottom >= 32 * BAND_HEIGHT) return -1;
  let bands = bandBit(top);
  for (let y = bottom; y < top; y += BAND_HEIGHT / 2) bands |= bandBit(y);
  return bands;
}

/** What `Objects.at` gives where there is nothing. */
export const NO_OBJECT = -1;

/** A scene's objects and then its whirlpools, numbered from 0. */
export class Objects {
  /** What reaches into each square of the level, once Mario has been there. */
  private readonly squares: (Reach[] | undefined)[] = new Array(SQUARES_ACROSS ** 2).fill(undefined);
  /** For each square, the bands in which something may be. */
  private readonly bands = new Int32Array(SQUARES_ACROSS ** 2).fill(-1);
  private readonly reaches: Reach[];

  constructor({ objects = [], whirlpools = [] }: Layout) {
    const balls = whirlpools.map(({ pos, radius }) => ({
      name: "whirlpool",
      pos,
      radius,
      height: radius,
      depth: radius,
    }));
    this.reaches = [...objects, ...balls].map((object, index) => new Reach(object, index, index >= objects.length));
  }

  /** A quick test, which errs toward yes. */
  mayBeAt({ x, y, z }: Point): boolean {
    return (this.bands[placeOf(squareOf(x), squareOf(z))] & bandBit(y)) !== 0;
  }

  /** The number of the first that Mario meets from a point. */
  at(mario: Point, water: { waterLevelAt(point: Point): number }): number {
    const x = squareOf(mario.x) & (SQUARES_ACROSS - 1);
    const z = squareOf(mario.z) & (SQUARES_ACROSS - 1);
    const near = this.squares[placeOf(x, z)] ?? this.addSquare(x, z);
    for (let index = 0; index < near.length; index++) {
      const reach = near[index];
      if (reach.holds(mario) && !(reach.isWhirlpool && mario.y > water.waterLevelAt(mario) - SWIMMING_DEPTH))
        return reach.index;
    }
    return NO_OBJECT;
  }

  reasonFor(index: number): string {
    const { name, pos } = this.reaches[index].object;
    return `Mario may meet ${name} at (${pos.join(", ")}), which is not simulated. A scene can "ignore" it`;
  }

  private addSquare(squareX: number, squareZ: number): Reach[] {
    const spans = (centre: number, radius: number, square: number): boolean =>
      squareOf(centre - radius) <= square && square <= squareOf(centre + radius);
    const near = this.reaches.filter(({ x, z, radius }) => spans(x, radius, squareX) && spans(z, radius, squareZ));
    this.squares[placeOf(squareX, squareZ)] = near;
    this.bands[placeOf(squareX, squareZ)] = near.reduce((bands, reach) => bands | bandsOf(reach), 0);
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
