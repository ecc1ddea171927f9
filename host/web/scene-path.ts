// The line that Mario, or something that moves with him, draws over the scene.
import type { WorldMap } from "../../core/plots.ts";
import { circle, fill, type Pen, stroke, trace } from "./canvas.ts";
import { countUpTo } from "./data.ts";
import { type Camera, type Position, X } from "./scene-shapes.ts";

const MOST_POINTS = 20_000;
const MOST_DOTS = 300;

export const universeOf = (position: Position, { period }: WorldMap): Position =>
  position.map((value) => (period ? Math.floor(value / period + 0.5) : 0));
export const wrapped = (position: Position, map: WorldMap): Position =>
  universeOf(position, map).map((index, axis) => position[axis] - index * (map.period ?? 0));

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

type Frames = { first: number; end: number };

export class Path {
  private pieces: Piece[] = [];

  constructor(
    private readonly columns: ArrayLike<number>[],
    private readonly map: WorldMap,
    private readonly look: Look,
    /** Before frame 0. */
    private readonly start?: Position,
  ) {}

  /** After `frame`; undefined where it is unknown. */
  at(frame: number): Position | undefined {
    const position = frame < 0 ? this.start : this.columns.map((column) => column[frame]);
    return position?.every(Number.isFinite) ? position : undefined;
  }

  isEverAssumed({ first, end }: Frames): boolean {
    for (let frame = first; frame < end; frame++) if (this.look.isAssumed?.(frame)) return true;
    return false;
  }

  /** Takes up these frames, and returns their points. The line is cut where it is unknown, leaps or changes universe. */
  follow({ first, end }: Frames): Position[] {
    const { map } = this;
    const last = Math.min(end, this.columns[X].length) - 1;
    const step = Math.max(1, Math.ceil((last - first) / MOST_POINTS));
    const partOf = (frame: number): number => countUpTo(map.breaks ?? [], frame, Number);
    const pieces: Piece[] = [];
    let earlierPlace: string | undefined;
    for (let frame = first - 1; frame <= last; frame += step) {
      const position = this.at(frame);
      const place = position && `${universeOf(position, map)} ${partOf(frame)}`;
      if (position && (frame >= first || partOf(frame) === partOf(first))) {
        const isAssumed = this.look.isAssumed?.(frame) ?? false;
        const open = place === earlierPlace ? pieces.at(-1) : undefined;
        if (open?.isAssumed !== isAssumed) pieces.push({ points: open?.points.slice(-1) ?? [], isAssumed });
        pieces[pieces.length - 1].points.push(wrapped(position, map));
      }
      earlierPlace = place;
    }
    this.pieces = pieces;
    return pieces.flatMap(({ points }) => points);
  }

  draw(pen: Pen, camera: Camera): void {
    const { colour, width } = this.look;
    const hasDots = this.pieces.reduce((count, { points }) => count + points.length, 0) <= MOST_DOTS;
    for (const piece of this.pieces) {
      const points = piece.points.map(camera.at);
      pen.setLineDash(piece.isAssumed ? [2 * width, 2 * width + 3] : []);
      trace(pen, points);
      // A rim keeps the path apart from water of its own colour. The observed path runs inside this one.
      if (colour === "predicted") stroke(pen, "card", width + 3);
      stroke(pen, colour, width);
      for (const point of hasDots && !piece.isAssumed ? points : []) {
        circle(pen, point, 1.5 + 0.5 * width);
        fill(pen, colour);
      }
    }
    pen.setLineDash([]);
  }

  drawFrame(pen: Pen, camera: Camera, frame: number): void {
    const now = this.at(frame);
    if (!now) return;
    circle(pen, camera.at(wrapped(now, this.map)), 4 + this.look.width);
    fill(pen, this.look.colour);
    stroke(pen, "ink", 1.5);
  }
}
