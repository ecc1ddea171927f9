import { element } from "./dom.ts";

export const FONT = "12px system-ui, sans-serif";

const darkTheme = matchMedia("(prefers-color-scheme: dark)");
const colours = new Map<string, string>();
darkTheme.addEventListener("change", () => colours.clear());

/** A colour of the style sheet, in the present theme. */
export function colour(name: string): string {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  return colours.get(name) as string;
}

/** Calls `redraw` once `target` has a size, and whenever that or the theme changes. */
export function onAppearance(target: Element, redraw: () => void): void {
  new ResizeObserver(redraw).observe(target);
  darkTheme.addEventListener("change", redraw);
}

export type Pen = CanvasRenderingContext2D;

/** A canvas that the style sheet sizes, drawn in CSS pixels. */
export class Picture {
  readonly canvas: HTMLCanvasElement;
  private width = 0;
  private height = 0;

  constructor(
    description: string,
    private readonly paint: (pen: Pen, width: number, height: number) => void,
  ) {
    this.canvas = element("canvas", { role: "img", ariaLabel: description });
    onAppearance(this.canvas, () => {
      ({ clientWidth: this.width, clientHeight: this.height } = this.canvas);
      this.canvas.width = Math.round(this.width * devicePixelRatio);
      this.canvas.height = Math.round(this.height * devicePixelRatio);
      this.draw();
    });
  }

  readonly draw = (): void => {
    if (this.width === 0) return;
    const pen = this.canvas.getContext("2d") as Pen;
    pen.save();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.scale(this.canvas.width / this.width, this.canvas.height / this.height);
    Object.assign(pen, { font: FONT, lineJoin: "round", lineCap: "round" });
    this.paint(pen, this.width, this.height);
    pen.restore();
  };
}

export type Point = [x: number, y: number];

export function trace(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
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
