// Mario's path over the scene, for the frames that the plots show.
import type { MapAxes, WorldMap } from "../../core/plots.ts";
import type { PageData } from "../../core/results/page-data.ts";
import { colour, fill, type Pen, Picture, stroke, trace } from "./canvas.ts";
import { assumedOn, quantityOf, sideKeys, sidesOf, widthOf } from "./data.ts";
import { caption, card, element, heading, type Key, legend } from "./dom.ts";
import type { Playhead } from "./playhead.ts";
import { Path, universeOf, wrapped } from "./scene-path.ts";
import {
  type Box,
  boxOf,
  Camera,
  drawShapes,
  lookOf,
  overlaps,
  type Position,
  type Shape,
  shapesOf,
  travelOf,
  X,
  Y,
  Z,
} from "./scene-shapes.ts";

/** A side view leaves out what is further than this from the path, toward the eye or away. */
const SIDE_DEPTH = 60;
/** Or than this from the nearest part of the path, across the picture. */
const SIDE_REACH = 400;
const PATH_BOXES = 100;
/** The view from above leaves out what is this much higher than the path, as upper storeys would hide it. */
const HEADROOM = 400;
/** It takes in the floor under the path, down to this far. */
const FLOOR_REACH = 600;

const USUAL_AXES: MapAxes = ["x", "y", "z"];

function drawLabels(pen: Pen, map: WorldMap, { axes, scale, height, isAbove }: Camera): void {
  const [across, up] = axes.map((axis) => (map.axes ?? USUAL_AXES)[axis]);
  const units = 10 ** Math.floor(Math.log10(120 / scale));
  Object.assign(pen, { fillStyle: colour("ink"), textBaseline: "middle" });
  pen.fillText(
    `From ${isAbove ? "above" : "the side"}: ${across} →, ${up} ${isAbove && !map.isDepthForward ? "↓" : "↑"}`,
    10,
    14,
  );
  pen.fillRect(10, height - 15, units * scale, 2);
  pen.fillText(`${units} units`, 16 + units * scale, height - 14);
}

function drawEndlessFloor(pen: Pen, { floorLevel }: WorldMap, camera: Camera): void {
  if (floorLevel === undefined) return;
  const top = camera.isAbove ? 0 : camera.at([0, floorLevel, 0])[1];
  pen.beginPath();
  pen.rect(-2, top, camera.width + 4, camera.height);
  fill(pen, "floor-fill");
  if (!camera.isAbove) stroke(pen, "floor", 2);
}

/** Boxes that follow a path, as one box round it all cannot. */
function boxesAlong(points: readonly Position[]): Box[] {
  const step = Math.ceil(points.length / PATH_BOXES);
  return Array.from({ length: Math.ceil(points.length / step) }, (_, at) =>
    boxOf(points.slice(at * step, (at + 1) * step + 1)),
  );
}

export function scenePanel(data: PageData, scene: WorldMap, playhead: Playhead): HTMLElement {
  const position = quantityOf(data, "x");
  const { axes = USUAL_AXES, companion } = scene;
  const paths = sidesOf(position).map((side) => {
    const look = { colour: side, width: widthOf(position, side), isAssumed: assumedOn(data, side) };
    return new Path(
      axes.map((key) => quantityOf(data, key)[side] ?? []),
      scene,
      look,
      scene.start,
    );
  });
  // Its predicted path is enough: where the observed one differs, so does Mario's.
  const companionColumns = companion?.axes.map((key) => quantityOf(data, key).predicted ?? []);
  const others = companionColumns ? [new Path(companionColumns, scene, { colour: "companion", width: 1.25 })] : [];
  const everyPath = [...others, ...paths];
  const shapes = shapesOf(scene.faces, scene.boxes);
  const { least: lowCorner, most: highCorner } = boxOf(shapes.flatMap(({ corners }) => corners));
  const bounds = shapes.length > 0 ? [lowCorner, highCorner] : [];
  const platforms = scene.platforms.map((platform) => ({ platform, shapes: shapesOf(platform.faces) }));
  const floorHeights = (quantityOf(data, "floor_height").predicted ?? new Float32Array()) as Float32Array;
  const whole = element("input", { type: "checkbox" });
  let travelled: Box = boxOf([]);
  let alongPath: Box[] = [];

  function cameraFor(isAbove: boolean, width: number, height: number): Camera {
    const { least, most } = travelled;
    const along = most[X] - least[X] > most[Z] - least[Z] ? X : Z;
    const box = whole.checked ? boxOf([least, most, ...bounds]) : travelled;
    return new Camera(isAbove ? [X, Z] : [along, Y], box, width, height, scene.isDepthForward ?? false);
  }

  function drawStill(pen: Pen, camera: Camera): void {
    const depth = camera.axes[0] === X ? Z : X;
    const isBeside = (shape: Shape): boolean =>
      alongPath.some(
        (box) => overlaps(shape, box, depth, SIDE_DEPTH) && overlaps(shape, box, camera.axes[0], SIDE_REACH),
      );
    const isUnder = (shape: Shape): boolean =>
      shape.kind === "floor" || shape.kind === "wall"
        ? shape.least[Y] <= travelled.most[Y] + HEADROOM
        : shape.kind !== "ceiling" || overlaps(shape, travelled, Y, HEADROOM);
    drawEndlessFloor(pen, scene, camera);
    drawShapes(pen, whole.checked ? shapes : shapes.filter(camera.isAbove ? isUnder : isBeside), camera);
    for (const path of everyPath) path.draw(pen, camera);
    drawLabels(pen, scene, camera);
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
    for (const path of everyPath) path.drawFrame(pen, camera, playhead.frame);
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
    const points = everyPath.flatMap((path) => path.follow(playhead));
    if (points.length === 0) points.push(wrapped(scene.start, scene));
    travelled = boxOf(points);
    alongPath = boxesAlong(points);
    const floors = floorHeights.subarray(playhead.first, playhead.end);
    const lowestFloor = floors.reduce(
      (lowest, height) => Math.min(lowest, height),
      Math.min(travelled.least[Y], scene.floorLevel ?? Infinity),
    );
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
    if (!universe) note.textContent = "The model does not know where Mario is on this frame.";
    else if (universe.every((index) => index === 0)) note.textContent = "The path of the frames that the plots show.";
    else note.textContent = `Parallel universe (${universe.join(", ")}): Mario is drawn where he meets the scene.`;
  });

  const kinds = [...new Set(shapes.map(lookOf))].map((kind): Key => [kind, kind, "block"]);
  const keys = legend([
    ...sideKeys(position),
    ...(paths[0].isEverAssumed(playhead.whole) ? [["assumed", "predicted", "dashed"] as Key] : []),
    ...(companion ? [[companion.label, "companion"] as Key] : []),
    ...kinds,
    ...platforms.slice(0, 1).map((): Key => ["platform", "lag"]),
  ]);
  const views = still.map(({ canvas }, index) => element("div", {}, canvas, moving[index].canvas));
  const top = heading(
    "Path",
    keys,
    shapes.length > 0 && element("label", { className: "caption" }, whole, " Whole scene"),
  );
  return card("scene", top, element("div", { className: "views" }, ...views), note);
}
