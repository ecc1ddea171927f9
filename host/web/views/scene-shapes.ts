import type { MapBox, MapFace, MapPlatform, Material } from "../../../core/plots.ts";
import { fill, type Pen, type Point, stroke, trace } from "./picture.tsx";

export type Position = readonly number[];

export interface Box {
  least: number[];
  most: number[];
}

export interface Shape extends Box {
  kind: MapFace["kind"] | MapBox["kind"];
  material?: Material;
  /** Empty for a box. */
  corners: Position[];
}

export const X = 0;
export const Y = 1;
export const Z = 2;

/** In the game's units. Walls push Mario from 50 away, so they must show beyond the path. */
const MARGIN = 130;
const LEAST_EXTENT = 520;
/** In pixels to a unit. */
const FAR_SCALE = 0.06;
const BOTTOMLESS = -32768;

export function boxOf(points: Iterable<Position>): Box {
  const box = { least: [Infinity, Infinity, Infinity], most: [-Infinity, -Infinity, -Infinity] };
  for (const point of points)
    for (let axis = X; axis <= Z; axis++) {
      if (point[axis] < box.least[axis]) box.least[axis] = point[axis];
      if (point[axis] > box.most[axis]) box.most[axis] = point[axis];
    }
  return box;
}

export function overlaps(a: Box, b: Box, axis: number, reach: number): boolean {
  return a.most[axis] >= b.least[axis] - reach && a.least[axis] <= b.most[axis] + reach;
}

/** Lowest first, and walls last, which is the order to paint them in. */
function paintOrder(a: Shape, b: Shape): number {
  const layer = ({ kind }: Shape): number => (kind === "wall" ? 2 : kind === "ceiling" ? 1 : 0);
  return layer(a) - layer(b) || a.most[Y] - b.most[Y];
}

export function shapesOf(faces: readonly MapFace[], boxes: readonly MapBox[] = []): Shape[] {
  const shapes = faces.map(({ kind, material, triangle }): Shape => {
    const corners = [0, 3, 6].map((at) => triangle.slice(at, at + 3));
    return { kind, material, corners, ...boxOf(corners) };
  });
  for (const { kind, box } of boxes)
    shapes.push({ kind, corners: [], least: [box[0], BOTTOMLESS, box[1]], most: [box[2], box[4], box[3]] });
  return shapes.sort(paintOrder);
}

/** How far a platform has come once `frame` has run. */
export function travelOf({ moves }: MapPlatform, frame: number): Position {
  const travel = [0, 0, 0];
  let left = frame + 1;
  for (const { frames, velocity } of moves) {
    if (left <= 0) break;
    for (const axis of [X, Y, Z]) travel[axis] += Math.min(left, frames) * velocity[axis];
    left -= frames;
  }
  return travel;
}

/** Whether a picture that was fitted to `shown` holds `wanted`, and is not much too large for it. */
export function stillFits(shown: Box, wanted: Box): boolean {
  const size = ({ least, most }: Box, axis: number): number => most[axis] - least[axis] + LEAST_EXTENT;
  return [X, Y, Z].every((axis) => {
    const slack = MARGIN / 2 + 0.08 * (shown.most[axis] - shown.least[axis]);
    const isInside = wanted.least[axis] >= shown.least[axis] - slack && wanted.most[axis] <= shown.most[axis] + slack;
    return isInside && size(wanted, axis) > 0.7 * size(shown, axis);
  });
}

/** Maps the scene to a picture, at one scale on both axes. */
export class Camera {
  readonly scale: number;
  private readonly centre: number[];

  constructor(
    readonly axes: readonly [across: number, up: number],
    { least, most }: Box,
    readonly width: number,
    readonly height: number,
    private readonly isDepthForward: boolean,
  ) {
    const extent = (axis: number): number => Math.max(LEAST_EXTENT, 1.2 * (most[axis] - least[axis]) + 2 * MARGIN);
    this.scale = Math.min(width / extent(axes[0]), height / extent(axes[1]));
    this.centre = least.map((value, axis) => (value + most[axis]) / 2);
  }

  get isAbove(): boolean {
    return this.axes[1] === Z;
  }

  /** From above, depth grows whichever way leaves the scene unmirrored. */
  readonly at = (point: Position): Point => {
    const { axes, centre, scale } = this;
    const across = (point[axes[0]] - centre[axes[0]]) * scale;
    const up = (point[axes[1]] - centre[axes[1]]) * scale;
    return [this.width / 2 + across, this.height / 2 + (this.isAbove && !this.isDepthForward ? up : -up)];
  };

  sees({ least, most }: Box): boolean {
    return this.axes.every((axis, index) => {
      const reach = (index === 0 ? this.width : this.height) / 2 / this.scale;
      return most[axis] >= this.centre[axis] - reach && least[axis] <= this.centre[axis] + reach;
    });
  }
}

/** The name of a shape's colour, and of its key in the legend. */
export const lookOf = ({ kind, material }: Shape): string => material ?? kind;

/** From above it is its top, which covers the floors under it. From a side it reaches down out of the picture. */
function drawBox(pen: Pen, { kind, least, most }: Shape, camera: Camera): void {
  const [[left, bottom], [right, top]] = [camera.at(least), camera.at(most)];
  pen.beginPath();
  pen.rect(left, top, right - left, camera.isAbove ? bottom - top : camera.height - top + 2);
  fill(pen, kind, camera.isAbove ? 0.3 : 0.14);
  stroke(pen, kind, 1);
}

/** From above, higher floors are darker. From a side, level floors and ceilings are lines. */
export function drawShapes(pen: Pen, shapes: readonly Shape[], camera: Camera): void {
  const seen = shapes.filter((shape) => camera.sees(shape));
  const floors = seen.filter(({ kind, material }) => kind === "floor" && material !== "death");
  const [lowest, highest] = [floors[0]?.most[Y], floors.at(-1)?.most[Y] ?? 0];
  // Far out, a level's walls would run together.
  const lineWidth = camera.scale < FAR_SCALE ? 0.75 : 2;
  for (const shape of seen) {
    const { kind, material, corners, most } = shape;
    if (corners.length === 0) {
      drawBox(pen, shape, camera);
      continue;
    }
    const points = corners.map(camera.at);
    const [[ax, ay], [bx, by], [cx, cy]] = points;
    const isEdgeOn = Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) < 1;
    trace(pen, points);
    pen.closePath();
    if (kind === "floor" && camera.isAbove) {
      const height = (most[Y] - lowest) / (highest - lowest || 1);
      fill(pen, "floor-fill");
      fill(pen, lookOf(shape), material === "death" ? 0.15 : 0.45 * height + (material ? 0.35 : 0));
      stroke(pen, "rule", 0.5);
    } else if (isEdgeOn) stroke(pen, lookOf(shape), lineWidth);
    else fill(pen, lookOf(shape), material ? 0.35 : 0.15);
  }
}
