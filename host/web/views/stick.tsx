// The stick's path up to the current frame, with the area that it has swept.
import type { JSX } from "preact";
import { stepArea, windowArea } from "../../../core/consoles/switch/stick-area.ts";
import { type Column, countUpTo } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import { sentence } from "../../../core/wording.ts";
import { Heading, type Key, Legend } from "./panel.tsx";
import { circle, fill, type Pen, Picture, type Point, stroke, trace } from "./picture.tsx";
import { numberText, quantityOf, type SideName, sidesOf, type View, widthOf } from "./view.ts";

const SHORTEST_TRAIL = 10;

/** The last few frames of one side, as x, y pairs. The area is swept from index `anchor` on. */
interface Trail {
  sticks: Int16Array;
  anchor: number;
}

function trailOf(data: PageData, side: SideName, frame: number): Trail {
  const [xs, ys] = ["stick_x", "stick_y"].map((key) => quantityOf(data, key)[side] as Column);
  if (frame >= xs.length) return { sticks: new Int16Array(), anchor: 0 };
  const first = Math.max(0, frame - (data.sweep?.lookBack ?? SHORTEST_TRAIL));
  const last = frame - first;
  const sticks = Int16Array.from({ length: 2 * last + 2 }, (_, at) => (at % 2 ? ys : xs)[first + (at >> 1)]);
  if (!data.sweep) return { sticks, anchor: last };
  const validations = data.sweep.restarts[side] ?? [];
  const oldest = (validations[countUpTo(validations, frame - 1) - 1] ?? -1) + 1;
  const size = (from: number): number => Math.abs(windowArea(sticks, from, last));
  let anchor = last;
  for (let from = last - 1; from >= Math.max(0, oldest - first); from--) if (size(from) > size(anchor)) anchor = from;
  return { sticks, anchor };
}

function drawGate(pen: Pen, at: (x: number, y: number) => Point, fullTilt: number): void {
  const centre = at(0, 0);
  for (const axis of [
    [at(-fullTilt, 0), at(fullTilt, 0)],
    [at(0, -fullTilt), at(0, fullTilt)],
  ]) {
    trace(pen, axis);
    stroke(pen, "grid", 1);
  }
  circle(pen, centre, at(fullTilt, 0)[0] - centre[0]);
  stroke(pen, "rule", 1.5);
}

function drawSweep(pen: Pen, { sticks, anchor }: Trail, points: Point[], centre: Point): void {
  for (let step = anchor + 1; step < points.length; step++) {
    trace(pen, [centre, points[step - 1], points[step]]);
    fill(pen, stepArea(sticks, step) > 0 ? "spin" : "lag", 0.16);
  }
}

function drawTrail(pen: Pen, points: Point[], side: SideName, width: number): void {
  trace(pen, points);
  stroke(pen, side, width);
  for (const [index, point] of points.entries()) {
    const isNow = index === points.length - 1;
    circle(pen, point, width + (isNow ? 4 : 1));
    fill(pen, side);
    if (isNow) stroke(pen, "card", 1.5);
  }
}

function sweepText({ sticks, anchor }: Trail, frame: number): string {
  const last = sticks.length / 2 - 1;
  if (anchor >= last) return "no area swept lately";
  return `frames ${frame - last + anchor}-${frame} sweep ${numberText(windowArea(sticks, anchor, last), 6)}`;
}

const SWEEP_KEYS: Key[] = [
  ["ccw", "spin", "block"],
  ["cw", "lag", "block"],
];

function captionOf(trails: readonly Trail[], frame: number): string {
  const [due, seen = due] = trails.map((trail) => sweepText(trail, frame));
  return due === seen ? sentence(due) : `Predicted: ${due}.\nObserved: ${seen}.`;
}

export function Stick({ data, playhead, frame = playhead.at.value }: View): JSX.Element {
  const { sweep, stickRange } = data;
  const stick = quantityOf(data, "stick_x");
  const sides = sidesOf(stick);
  const trails = sides.map((side) => trailOf(data, side, frame));
  const paint = (pen: Pen, width: number, height: number): void => {
    const scale = (Math.min(width, height) / 2 - 10) / -stickRange.min;
    const at = (x: number, y: number): Point => [width / 2 + x * scale, height / 2 - y * scale];
    drawGate(pen, at, stickRange.fullTilt);
    for (const [index, trail] of trails.entries()) {
      const { sticks, anchor } = trail;
      const path = Array.from({ length: sticks.length / 2 }, (_, step) => at(sticks[2 * step], sticks[2 * step + 1]));
      if (index === 0) drawSweep(pen, trail, path, at(0, 0));
      const recent = path.slice(Math.max(0, Math.min(anchor, path.length - SHORTEST_TRAIL)));
      drawTrail(pen, recent, sides[index], widthOf(stick, sides[index]));
    }
  };
  return (
    <section class="stick-trail card">
      <Heading title="Stick">{sweep && <Legend keys={SWEEP_KEYS} />}</Heading>
      <Picture description="The stick's path" paint={paint} inputs={[data, frame]} />
      <p class="caption" style={{ "--lines": sides.length }}>
        {sweep ? captionOf(trails, frame) : `The last ${SHORTEST_TRAIL} frames. The ring is full tilt.`}
      </p>
    </section>
  );
}
