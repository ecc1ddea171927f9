// Mario's path over the scene, for the frames that the plots show.
import type { Column, WorldMap } from "../../core/plots.ts";
import type { PageData } from "../../core/results/page-data.ts";
import { circle, colour, fill, type Pen, Picture, stroke, trace } from "./canvas.ts";
import { quantityOf, type SideName, sideKeys, sidesOf, widthOf } from "./data.ts";
import { caption, card, element, heading, type Key, legend } from "./dom.ts";
import type { Playhead } from "./playhead.ts";
import { type Box, boxOf, Camera, drawShapes, type Position, shapesOf, travelOf, X, Y, Z } from "./scene-shapes.ts";

const MOST_POINTS = 20_000;
const MOST_DOTS = 300;
/** A side view leaves out what is further than this from the path, toward the eye or away. */
const SIDE_DEPTH = 60;
/** It takes in the floor under the path, down to this far. */
const FLOOR_REACH = 600;

const universeOf = (position: Position, { period }: WorldMap): Position =>
  position.map((value) => Math.floor(value / period + 0.5));
const wrapped = (position: Position, map: WorldMap): Position =>
  universeOf(position, map).map((index, axis) => position[axis] - index * map.period);

class Path {
  readonly width: number;
  private readonly columns: Column[];

  constructor(
    data: PageData,
    readonly side: SideName,
    private readonly map: WorldMap,
  ) {
    this.width = widthOf(quantityOf(data, "x"), side);
    this.columns = ["x", "y", "z"].map((key) => quantityOf(data, key)[side] as Column);
  }

  /** After `frame`; undefined once the simulation has stopped. */
  at(frame: number): Position | undefined {
    const position = frame < 0 ? this.map.start : this.columns.map((column) => column[frame]);
    return position.every(Number.isFinite) ? position : undefined;
  }

  /** Cut where he changes universe. */
  pieces({ first, end }: Playhead): Position[][] {
    const last = Math.min(end, this.columns[X].length) - 1;
    const step = Math.max(1, Math.ceil((last - first) / MOST_POINTS));
    const pieces: Position[][] = [];
    let universe: string | undefined;
    for (let frame = first - 1; frame <= last; frame += step) {
      const position = this.at(frame);
      if (!position) continue;
      if (`${universeOf(position, this.map)}` !== universe) pieces.push([]);
      universe = `${universeOf(position, this.map)}`;
      pieces[pieces.length - 1].push(wrapped(position, this.map));
    }
    return pieces;
  }
}

function drawPath(pen: Pen, { side, width }: Path, pieces: Position[][], camera: Camera): void {
  const hasDots = pieces.flat().length <= MOST_DOTS;
  for (const points of pieces.map((piece) => piece.map(camera.at))) {
    trace(pen, points);
    stroke(pen, side, width);
    for (const point of hasDots ? points : []) {
      circle(pen, point, 1.5 + 0.5 * width);
      fill(pen, side);
    }
  }
}

function drawLabels(pen: Pen, { axes, scale, height, isAbove }: Camera): void {
  const units = 10 ** Math.floor(Math.log10(120 / scale));
  Object.assign(pen, { fillStyle: colour("ink"), textBaseline: "middle" });
  pen.fillText(isAbove ? "From above: x →, z ↓" : `From the side: ${"xyz"[axes[0]]} →, y ↑`, 10, 14);
  pen.fillRect(10, height - 15, units * scale, 2);
  pen.fillText(`${units} units`, 16 + units * scale, height - 14);
}

function drawWater(pen: Pen, { waterLevel }: WorldMap, camera: Camera): void {
  if (waterLevel === undefined || camera.isAbove) return;
  pen.beginPath();
  pen.rect(0, Math.max(0, camera.at([0, waterLevel, 0])[1]), camera.width, camera.height);
  fill(pen, "predicted", 0.14);
}

export function scenePanel(data: PageData, scene: WorldMap, playhead: Playhead): HTMLElement {
  const position = quantityOf(data, "x");
  const paths = sidesOf(position).map((side) => new Path(data, side, scene));
  const shapes = shapesOf(scene.faces);
  const { least: lowCorner, most: highCorner } = boxOf(shapes.flatMap(({ corners }) => corners));
  const bounds = shapes.length > 0 ? [lowCorner, highCorner] : [];
  const platforms = scene.platforms.map((platform) => ({ platform, shapes: shapesOf(platform.faces) }));
  const whole = element("input", { type: "checkbox" });
  let pieces: Position[][][] = [];
  let travelled: Box = boxOf([]);

  function cameraFor(isAbove: boolean, width: number, height: number): Camera {
    const { least, most } = travelled;
    const along = most[X] - least[X] > most[Z] - least[Z] ? X : Z;
    const box = whole.checked ? boxOf([least, most, ...bounds]) : travelled;
    return new Camera(isAbove ? [X, Z] : [along, Y], box, width, height);
  }

  function drawStill(pen: Pen, camera: Camera): void {
    const depth = camera.axes[0] === X ? Z : X;
    const isNear = ({ least, most }: Box): boolean =>
      most[depth] >= travelled.least[depth] - SIDE_DEPTH && least[depth] <= travelled.most[depth] + SIDE_DEPTH;
    drawWater(pen, scene, camera);
    drawShapes(pen, camera.isAbove || whole.checked ? shapes : shapes.filter(isNear), camera);
    for (const [index, path] of paths.entries()) drawPath(pen, path, pieces[index], camera);
    drawLabels(pen, camera);
  }

  function drawMoving(pen: Pen, camera: Camera): void {
    for (const { platform, shapes } of platforms) {
      const travel = travelOf(platform, playhead.frame);
      const moved = (corner: Position): Position => corner.map((value, axis) => value + travel[axis]);
      for (const { corners } of shapes) {
        trace(pen, corners.map(moved).map(camera.at));
        pen.closePath();
        fill(pen, "lag", 0.12);
        stroke(pen, "lag", camera.isAbove ? 0.5 : 2);
      }
    }
    for (const path of paths) {
      const now = path.at(playhead.frame);
      if (!now) continue;
      circle(pen, camera.at(wrapped(now, scene)), 4 + path.width);
      fill(pen, path.side);
      stroke(pen, "ink", 1.5);
    }
  }

  // Scrubbing repaints only the upper layer, however many triangles lie beneath.
  const layers = (draw: typeof drawStill, what: string): Picture[] =>
    [true, false].map(
      (isAbove) =>
        new Picture(`${what}, from ${isAbove ? "above" : "the side"}`, (pen, width, height) =>
          draw(pen, cameraFor(isAbove, width, height)),
        ),
    );
  const [still, moving] = [layers(drawStill, "Mario's path over the scene"), layers(drawMoving, "Mario now")];
  const redraw = (): void => {
    pieces = paths.map((path) => path.pieces(playhead));
    const points = pieces.flat(2);
    travelled = boxOf(points.length > 0 ? points : [wrapped(scene.start, scene)]);
    const floors = (quantityOf(data, "floor_height").predicted as Float32Array).subarray(playhead.first, playhead.end);
    const lowestFloor = floors.reduce((lowest, height) => Math.min(lowest, height), travelled.least[Y]);
    travelled.least[Y] = Math.max(lowestFloor, travelled.least[Y] - FLOOR_REACH);
    for (const picture of [...still, ...moving]) picture.draw();
  };
  whole.onchange = redraw;
  playhead.follow("view", redraw);
  const note = caption();
  playhead.follow("frame", () => {
    for (const picture of moving) picture.draw();
    const now = paths[0].at(playhead.frame);
    const universe = now && universeOf(now, scene);
    if (!universe) note.textContent = "The simulation has stopped before this frame.";
    else if (universe.every((index) => index === 0)) note.textContent = "The path of the frames that the plots show.";
    else note.textContent = `Parallel universe (${universe.join(", ")}): Mario is drawn where he meets the scene.`;
  });

  const kinds = [...new Set(shapes.map(({ kind }) => kind))].map((kind): Key => [kind, kind, "block"]);
  const keys = legend([...sideKeys(position), ...kinds, ...platforms.slice(0, 1).map((): Key => ["platform", "lag"])]);
  const views = still.map(({ canvas }, index) => element("div", {}, canvas, moving[index].canvas));
  const top = heading("Path", keys, element("label", { className: "caption" }, whole, " Whole scene"));
  return card("scene", top, element("div", { className: "views" }, ...views), note);
}
