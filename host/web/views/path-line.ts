// The line that Mario, or something that moves with him, draws over the scene.
import { countUpTo, type Mark, type WorldMap } from "../../../core/plots.ts";
import { circle, fill, type Pen, type Point, stroke, trace } from "./picture.tsx";
import type { Frames } from "./playhead.ts";
import { type Camera, type Position, X, Y, Z } from "./scene-shapes.ts";

const MOST_POINTS = 4000;
/** Each frame gets a dot on a path of no more than this, where there is room. */
const MOST_DOTS = 300;
/** In pixels. Points that are closer make one. */
const LEAST_STEP = 2.5;

export const universeOf = (position: Position, { period }: WorldMap): Position =>
  position.map((value) => (period ? Math.floor(value / period + 0.5) : 0));
export const wrapped = (position: Position, { period }: WorldMap): Position =>
  period && Math.max(Math.abs(position[X]), Math.abs(position[Y]), Math.abs(position[Z])) >= period / 2
    ? position.map((value) => value - period * Math.floor(value / period + 0.5))
    : position;

const pixelsApart = (a: Point, b: Point): number => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

interface Look {
  colour: string;
  width: number;
  /** Those frames are dashed. */
  isAssumed?(frame: number): boolean;
}

interface Piece {
  points: Position[];
  isAssumed: boolean;
}

/** The line is cut where it is unknown, leaps or changes universe. */
export class Path {
  private readonly pieces: Piece[] = [];
  /** Those of all the pieces, and the frame of each. */
  readonly points: Position[] = [];
  readonly frames: number[] = [];

  constructor(
    private readonly columns: ArrayLike<number>[],
    private readonly map: WorldMap,
    private readonly look: Look,
    frames: Frames,
    /** Before frame 0. */
    private readonly start?: Position,
  ) {
    this.follow(frames);
  }

  /** After `frame`; undefined where it is unknown. */
  at(frame: number): Position | undefined {
    if (frame < 0) return this.start;
    const position = [this.columns[X][frame], this.columns[Y][frame], this.columns[Z][frame]];
    return Number.isFinite(position[X] + position[Y] + position[Z]) ? position : undefined;
  }

  get isEverAssumed(): boolean {
    return this.pieces.some(({ isAssumed }) => isAssumed);
  }

  private follow({ first, end }: Frames): void {
    const { map, pieces } = this;
    const { breaks = [] } = map;
    const last = Math.min(end, this.columns[X].length) - 1;
    const step = Math.max(1, Math.ceil((last - first) / MOST_POINTS));
    let earlierPlace: number | undefined;
    let earlierPart = countUpTo(breaks, first);
    for (let frame = first - 1; frame <= last; frame += step) {
      const part = countUpTo(breaks, frame);
      const position = frame >= first || part === earlierPart ? this.at(frame) : undefined;
      const point = position && wrapped(position, map);
      // One number for the universe, as nothing crosses thousands of them both ways in a step.
      const place =
        point &&
        (point === position
          ? 0
          : position.reduce((sum, value, axis) => 4099 * sum + Math.round(value - point[axis]), 0));
      if (point) {
        const isAssumed = this.look.isAssumed?.(frame) ?? false;
        const open = place === earlierPlace && part === earlierPart ? pieces.at(-1) : undefined;
        if (open?.isAssumed !== isAssumed) pieces.push({ points: open?.points.slice(-1) ?? [], isAssumed });
        pieces[pieces.length - 1].points.push(point);
        this.points.push(point);
        this.frames.push(frame);
      }
      earlierPlace = place;
      earlierPart = part;
    }
  }

  draw(pen: Pen, camera: Camera): void {
    const { colour, width } = this.look;
    const hasDots = this.points.length <= MOST_DOTS && colour !== "ghost";
    for (const piece of this.pieces) {
      const points: Point[] = [];
      for (const position of piece.points) {
        const point = camera.at(position);
        if (points.length === 0 || pixelsApart(points[points.length - 1], point) > LEAST_STEP) points.push(point);
      }
      pen.setLineDash(piece.isAssumed ? [2 * width, 2 * width + 3] : []);
      trace(pen, points);
      // A rim keeps the path apart from water of its own colour. The observed path runs inside this one.
      if (colour === "predicted" && this.map.boxes?.length) stroke(pen, "card", width + 3);
      stroke(pen, colour, width);
      if (!hasDots || piece.isAssumed) continue;
      const radius = 1 + 0.5 * width;
      pen.beginPath();
      for (const [at, [x, y]] of points.entries())
        if (at > 0 && pixelsApart(points[at - 1], points[at]) > 3 * radius)
          pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
      fill(pen, colour);
    }
    pen.setLineDash([]);
  }

  /** A ring where something happens. */
  drawMark(pen: Pen, camera: Camera, { frame, kind }: Mark): void {
    const position = this.at(frame);
    if (!position) return;
    circle(pen, camera.at(wrapped(position, this.map)), 4);
    fill(pen, "card");
    stroke(pen, kind, 2);
  }

  drawFrame(pen: Pen, camera: Camera, frame: number): void {
    const now = this.at(frame);
    if (!now) return;
    circle(pen, camera.at(wrapped(now, this.map)), 3.5 + this.look.width);
    fill(pen, this.look.colour);
    stroke(pen, "ink", 1.5);
  }
}
