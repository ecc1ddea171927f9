// Drawing on a canvas, in the theme's colours.
import { signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export const FONT = "11px system-ui, sans-serif";

/** On lines this thin it looks like a round one, which takes three times as long to paint. */
export const LINE_JOIN = "bevel";

export const CATCH_UP_MS = 300;

const colours = new Map<string, string>();
const themeChanges = signal(0);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  colours.clear();
  themeChanges.value++;
});

/** A colour of the present theme. A kind of mark that has none of its own is drawn as an event. */
export function colour(name: string): string {
  if (!colours.has(name))
    colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`) || colour("event"));
  return colours.get(name) as string;
}

interface Drawing {
  isInSight: boolean;
  redraw(): void;
}

const due = new Set<Drawing>();
let isFrameAsked = false;
let catchUp: ReturnType<typeof setTimeout> | undefined;

function drawInSight(): void {
  isFrameAsked = false;
  for (const drawing of due) if (drawing.isInSight) drawing.redraw();
  clearTimeout(catchUp);
  if (due.size > 0) catchUp = setTimeout(drawAll, CATCH_UP_MS);
}

function drawAll(): void {
  for (const drawing of due) drawing.redraw();
}

/** Text on a canvas makes the browser lay the page out, so all is drawn together, after the page's other changes. */
function drawInNextFrame(drawing: Drawing): void {
  due.add(drawing);
  if (!isFrameAsked) requestAnimationFrame(drawInSight);
  isFrameAsked = true;
}

/**
 * Calls `draw` once its element has a size, and in the frame that shows a change of that, the theme or one of `inputs`.
 * Out of sight, it waits for a pause.
 */
export function useDrawing<Target extends HTMLElement>(
  draw: (target: Target, width: number, height: number) => void,
  inputs: unknown[],
): RefObject<Target | null> {
  const target = useRef<Target>(null);
  const drawing = useRef({
    draw,
    width: 0,
    height: 0,
    isInSight: true,
    redraw(): void {
      due.delete(this);
      if (target.current && this.width > 0) this.draw(target.current, this.width, this.height);
    },
  }).current;
  drawing.draw = draw;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(drawing, { width: contentRect.width, height: contentRect.height });
      drawing.redraw();
    });
    const lookout = new IntersectionObserver((entries) => {
      drawing.isInSight = entries.at(-1)?.isIntersecting ?? true;
      if (drawing.isInSight && due.has(drawing)) drawing.redraw();
    });
    const observers = [observer, lookout];
    for (const each of observers) each.observe(target.current as Target);
    return () => {
      for (const each of observers) each.disconnect();
    };
  }, []);
  useLayoutEffect(() => drawInNextFrame(drawing), [themeChanges.value, ...inputs]);
  return target;
}

export type Pen = CanvasRenderingContext2D;

interface PictureProps {
  /** Without one it is a layer of another picture, and screen readers pass over it. */
  description?: string;
  paint(pen: Pen, width: number, height: number): void;
  /** All that `paint` depends on. */
  inputs: unknown[];
}

/** A canvas that the style sheet sizes, drawn in CSS pixels. */
export function Picture({ description, paint, inputs }: PictureProps): JSX.Element {
  const canvas = useDrawing<HTMLCanvasElement>((target, width, height) => {
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    const pen = target.getContext("2d") as Pen;
    if (target.width !== across || target.height !== down) Object.assign(target, { width: across, height: down });
    // Setting a font makes the browser work out the page's styles. A new size resets all three.
    if (pen.lineCap !== "round") Object.assign(pen, { font: FONT, lineJoin: LINE_JOIN, lineCap: "round" });
    pen.save();
    pen.clearRect(0, 0, across, down);
    pen.scale(across / width, down / height);
    paint(pen, width, height);
    pen.restore();
  }, inputs);
  return <canvas ref={canvas} role="img" aria-label={description} aria-hidden={!description} />;
}

export type Point = [x: number, y: number];

export function trace(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(point[0], point[1]);
}

export function stroke(pen: Pen, colourName: string, width: number): void {
  pen.strokeStyle = colour(colourName);
  pen.lineWidth = width;
  pen.stroke();
}

export function fill(pen: Pen, colourName: string, alpha = 1): void {
  pen.fillStyle = colour(colourName);
  pen.globalAlpha = alpha;
  pen.fill();
  pen.globalAlpha = 1;
}

export function circle(pen: Pen, centre: Point, radius: number): void {
  pen.beginPath();
  pen.arc(...centre, radius, 0, 2 * Math.PI);
}
