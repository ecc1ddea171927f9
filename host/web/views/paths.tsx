// Mario's path over the scene, for the frames that the plots show.
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { MapAxes, WorldMap } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import { marksIn } from "./buckets.ts";
import { Heading, type Key, Legend, sideKeys } from "./panel.tsx";
import { Path, universeOf, wrapped } from "./path-line.ts";
import { colour, fill, type Pen, Picture, stroke, trace } from "./picture.tsx";
import type { Frames, Playhead } from "./playhead.ts";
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
  stillFits,
  travelOf,
  X,
  Y,
  Z,
} from "./scene-shapes.ts";
import { assumedOn, GHOST_WIDTH, quantityOf, type SideName, sidesOf, type View, widthOf } from "./view.ts";

/** A side view leaves out what is further than this from the path, toward the eye or away. */
const SIDE_DEPTH = 60;
/** Or than this from the nearest part of the path, across the picture. */
const SIDE_REACH = 400;
const PATH_BOXES = 50;
/** The view from above leaves out what is this much higher than the path, as upper storeys would hide it. */
const HEADROOM = 400;
/** It takes in the floor under the path, down to this far. */
const FLOOR_REACH = 600;

/** With more marks than this in view, their rings would hide the path. */
const MOST_RINGS = 40;

const USUAL_AXES: MapAxes = ["x", "y", "z"];

function drawLabels(pen: Pen, map: WorldMap, { axes, scale, height, isAbove }: Camera): void {
  const [across, up] = axes.map((axis) => (map.axes ?? USUAL_AXES)[axis]);
  const units = 10 ** Math.floor(Math.log10(120 / scale));
  Object.assign(pen, { fillStyle: colour("muted"), textBaseline: "middle" });
  pen.fillText(
    `From ${isAbove ? "above" : "the side"}: ${across} →, ${up} ${isAbove && !map.isDepthForward ? "↓" : "↑"}`,
    10,
    14,
  );
  pen.fillRect(10, height - 15, units * scale, 2);
  pen.fillText(`${units} units`, Math.round(16 + units * scale), height - 14);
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
  const step = Math.ceil(points.length / PATH_BOXES) || 1;
  return Array.from({ length: Math.ceil(points.length / step) }, (_, at) =>
    boxOf(points.slice(at * step, (at + 1) * step + 1)),
  );
}

interface Lines {
  /** The predicted one first. */
  marios: Path[];
  /** In the order of their drawing. */
  all: Path[];
  /** Round them all, and down to the floor beneath. */
  box: Box;
  along: Box[];
}

/** From where it parts from the new path, which would hide the rest. */
function ghostOf(columns: ArrayLike<number>[], map: WorldMap, now: ArrayLike<number>[], { first, end }: Frames): Path {
  const isHidden = (frame: number): boolean => columns.every((column, axis) => column[frame] === now[axis][frame]);
  let parting = first;
  while (parting < end && isHidden(parting)) parting++;
  return new Path(columns, map, { colour: "ghost", width: GHOST_WIDTH }, { first: parting, end }, map.start);
}

function linesOf(data: PageData, ghost: PageData | undefined, map: WorldMap, frames: Frames): Lines {
  const columns = (from: PageData, axes = USUAL_AXES, side: SideName = "predicted"): ArrayLike<number>[] =>
    axes.map((key) => quantityOf(from, key)[side] ?? []);
  const position = quantityOf(data, "x");
  const marios = sidesOf(position).map((side) => {
    const look = { colour: side, width: widthOf(position, side), isAssumed: assumedOn(data, side) };
    return new Path(columns(data, map.axes, side), map, look, frames, map.start);
  });
  const earlier = ghost?.map;
  const all = [
    earlier && ghostOf(columns(ghost, earlier.axes), earlier, columns(data, map.axes), frames),
    // Its predicted path is enough: where the observed one differs, so does Mario's.
    map.companion && new Path(columns(data, map.companion.axes), map, { colour: "companion", width: 1.25 }, frames),
    ...marios,
  ].filter((path) => path !== undefined);
  const along = all.flatMap(({ points }) => boxesAlong(points));
  if (along.length === 0) along.push(boxOf([wrapped(map.start, map)]));
  const box = boxOf(along.flatMap(({ least, most }) => [least, most]));
  const floors = quantityOf(data, "floor_height").predicted ?? [];
  let lowestFloor = Math.min(box.least[Y], map.floorLevel ?? Infinity);
  for (const frame of marios[0]?.frames ?? []) if (floors[frame] < lowestFloor) lowestFloor = floors[frame];
  box.least[Y] = Math.max(lowestFloor, box.least[Y] - FLOOR_REACH);
  return { marios, all, box, along };
}

/** `value`, unless the one that was last returned `isAsGood`. */
function useKept<Value>(value: Value, isAsGood: (kept: Value) => boolean): Value {
  const kept = useRef(value);
  if (kept.current !== value && !isAsGood(kept.current)) kept.current = value;
  return kept.current;
}

/** The shapes that belong in a picture of the path. */
function shapesNear(shapes: readonly Shape[], { box, along }: Lines, [across, up]: Camera["axes"]): Shape[] {
  if (up === Z)
    return shapes.filter((shape) =>
      shape.kind === "floor" || shape.kind === "wall"
        ? shape.least[Y] <= box.most[Y] + HEADROOM
        : shape.kind !== "ceiling" || overlaps(shape, box, Y, HEADROOM),
    );
  const isBeside = (shape: Shape, near: Box): boolean =>
    overlaps(shape, near, across === X ? Z : X, SIDE_DEPTH) && overlaps(shape, near, across, SIDE_REACH);
  return shapes.filter((shape) => isBeside(shape, box) && along.some((part) => isBeside(shape, part)));
}

function drawPlatforms(pen: Pen, camera: Camera, { platforms }: WorldMap, frame: number): void {
  for (const platform of platforms) {
    const travel = travelOf(platform, frame);
    const moved = (corner: Position): Position => corner.map((value, axis) => value + travel[axis]);
    for (const { corners } of shapesOf(platform.faces)) {
      trace(pen, corners.map(moved).map(camera.at));
      pen.closePath();
      fill(pen, "lag", 0.12);
      stroke(pen, "lag", camera.isAbove ? 0.5 : 2);
    }
  }
}

interface SightProps {
  axes: Camera["axes"];
  data: PageData;
  map: WorldMap;
  shapes: Shape[];
  lines: Lines;
  /** What the picture takes in. */
  box: Box;
  isWhole: boolean;
  playhead: Playhead;
}

/** In three layers: an edit seldom repaints a level's triangles, and a step repaints only Mario. */
function Sight({ axes, data, map, shapes, lines, box, isWhole, playhead }: SightProps): JSX.Element {
  const frame = playhead.at.value;
  const near = useMemo(() => (isWhole ? shapes : shapesNear(shapes, lines, axes)), [shapes, lines, isWhole, axes[0]]);
  const drawn = useKept(near, (kept) => kept.length === near.length && kept.every((shape, at) => shape === near[at]));
  const cameraFor = (width: number, height: number): Camera =>
    new Camera(axes, box, width, height, map.isDepthForward ?? false);
  const scene = (pen: Pen, width: number, height: number): void => {
    const camera = cameraFor(width, height);
    drawEndlessFloor(pen, map, camera);
    drawShapes(pen, drawn, camera);
    drawLabels(pen, map, camera);
  };
  const paths = (pen: Pen, width: number, height: number): void => {
    const camera = cameraFor(width, height);
    for (const path of lines.all) path.draw(pen, camera);
    const marks = marksIn(data.marks, playhead.view.peek());
    if (marks.length <= MOST_RINGS) for (const mark of marks) lines.marios[0]?.drawMark(pen, camera, mark);
  };
  const now = (pen: Pen, width: number, height: number): void => {
    const camera = cameraFor(width, height);
    drawPlatforms(pen, camera, map, frame);
    for (const path of lines.all) path.drawFrame(pen, camera, frame);
  };
  const seekNearest = ({ currentTarget, offsetX, offsetY }: MouseEvent & { currentTarget: HTMLElement }): void => {
    const { at } = cameraFor(currentTarget.clientWidth, currentTarget.clientHeight);
    const [{ points, frames }] = lines.marios;
    const distances = points.map(at).map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
    if (points.length > 0) playhead.seek(frames[distances.indexOf(Math.min(...distances))]);
  };
  const description = `Mario's path, from ${axes[1] === Z ? "above" : "the side"}`;
  return (
    // biome-ignore lint/a11y: the scrubber's keys do as much.
    <div class="sight" onClick={seekNearest}>
      <Picture paint={scene} inputs={[drawn, box, axes[0], map.floorLevel, map.isDepthForward]} />
      <Picture description={description} paint={paths} inputs={[lines, box]} />
      <Picture paint={now} inputs={[lines, box, frame]} />
    </div>
  );
}

/** Over the picture, so that nothing moves when it comes or goes. */
function Whereabouts({ path, map, playhead }: { path?: Path; map: WorldMap; playhead: Playhead }): JSX.Element {
  const now = path?.at(playhead.at.value);
  const universe = now && universeOf(now, map);
  return (
    <p class="whereabouts caption" hidden={universe?.every((index) => index === 0)}>
      {universe ? `In parallel universe (${universe.join(", ")})` : "Mario's place is unknown"}
    </p>
  );
}

function Scene({ data, ghost, playhead, map }: View & { map: WorldMap }): JSX.Element {
  const frames = playhead.view.value;
  const [isWhole, setWhole] = useState(false);
  const { shapes, corners, kinds } = useMemo(() => {
    const shapes = shapesOf(map.faces, map.boxes);
    const { least, most } = boxOf(shapes.flatMap((shape) => shape.corners));
    return { shapes, corners: map.faces.length > 0 ? [least, most] : [], kinds: [...new Set(shapes.map(lookOf))] };
  }, [map.faces, JSON.stringify(map.boxes)]);
  const lines = useMemo(() => linesOf(data, ghost, map, frames), [data, ghost, frames]);
  const wanted = isWhole ? boxOf([lines.box.least, lines.box.most, ...corners]) : lines.box;
  // A picture that holds still shows what an edit has changed.
  const box = useKept(wanted, (kept) => stillFits(kept, wanted));
  const along = box.most[X] - box.least[X] > box.most[Z] - box.least[Z] ? X : Z;
  const keys: (Key | false | undefined)[] = [
    ...sideKeys(quantityOf(data, "x")),
    ghost?.map && ["before the change", "ghost"],
    lines.marios[0]?.isEverAssumed && ["assumed", "predicted", "dashed"],
    map.companion && [map.companion.label, "companion"],
    ...kinds.map((kind): Key => [kind, kind, "block"]),
    map.platforms.length > 0 && ["platform", "lag"],
  ];
  const legend = <Legend keys={keys.filter((key) => !!key)} />;
  const sight = { data, map, shapes, lines, box, isWhole, playhead };
  return (
    <section class="paths card">
      <Heading title="Path">
        {shapes.length === 0 ? (
          legend
        ) : (
          <label class="caption">
            <input type="checkbox" checked={isWhole} onChange={() => setWhole(!isWhole)} /> Whole scene
          </label>
        )}
      </Heading>
      <div class="sights">
        <Sight axes={[X, Z]} {...sight} />
        <Sight axes={[along, Y]} {...sight} />
        <Whereabouts path={lines.marios[0]} map={map} playhead={playhead} />
      </div>
      {shapes.length > 0 && legend}
    </section>
  );
}

export function Paths(view: View): JSX.Element | null {
  return view.data.map ? <Scene {...view} map={view.data.map} /> : null;
}
