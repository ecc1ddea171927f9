import type { MapFace, MapPlatform } from "../../core/plots.ts";
import { fill, type Pen, type Point, stroke, trace } from "./canvas.ts";

export type Position = readonly number[];

export interface Box {
  least: number[];
  most: number[];
}

export interface Shape extends Box {
  kind: MapFace["kind"];
  corners: Position[];
}

export const X = 0;
export const Y = 1;
export const Z = 2;

/** In the game's units. Walls push Mario from 50 away, so they must show beyond the path. */
const MARGIN = 130;
const LEAST_EXTENT = 520;

export function boxOf(points: Iterable<Position>): Box {
  const box = { least: [Infinity, Infinity, Infinity], most: [-Infinity, -Infinity, -Infinity] };
  for (const point of points)
    for (const axis of [X, Y, Z]) {
      if (point[axis] < box.least[axis]) box.least[axis] = point[axis];
      if (point[axis] > box.most[axis]) box.most[axis] = point[axis];
    }
  return box;
}

/** Lowest first, and walls last, which is the order to paint them in. */
export function shapesOf(faces: readonly MapFace[]): Shape[] {
  const shapes = faces.map(({ kind, triangle }): Shape => {
    const corners = [0, 3, 6].map((at) => triangle.slice(at, at + 3));
    return { kind, corners, ...boxOf(corners) };
  });
  const order = ["floor", "ceiling", "wall"];
  return shapes.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || a.most[Y] - b.most[Y]);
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
    const [across, up] = this.axes.map((axis) => (point[axis] - this.centre[axis]) * this.scale);
    return [this.width / 2 + across, this.height / 2 + (this.isAbove && !this.isDepthForward ? up : -up)];
  };

  sees({ least, most }: Box): boolean {
    return this.axes.every((axis, index) => {
      const reach = (index === 0 ? this.width : this.height) / 2 / this.scale;
      return most[axis] >= this.centre[axis] - reach && least[axis] <= this.centre[axis] + reach;
    });
  }
}

/** From above, higher floors are darker. From a side, level floors and ceilings are lines. */
export function drawShapes(pen: Pen, shapes: readonly Shape[], camera: Camera): void {
  const seen = shapes.filter((shape) => camera.sees(shape));
  const floors = seen.filter(({ kind }) => kind === "floor");
  const [lowest, highest] = [floors[0]?.most[Y], floors.at(-1)?.most[Y] ?? 0];
  for (const { kind, corners, most } of seen) {
    const points = corners.map(camera.at);
    const [[ax, ay], [bx, by], [cx, cy]] = points;
    const isEdgeOn = Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) < 1;
    trace(pen, points);
    pen.closePath();
    if (kind === "floor" && camera.isAbove) {
      fill(pen, "floor-fill");
      fill(pen, "floor", (0.45 * (most[Y] - lowest)) / (highest - lowest || 1));
      stroke(pen, "rule", 0.5);
    } else if (isEdgeOn) stroke(pen, kind, 2);
    else fill(pen, kind, 0.15);
  }
}
