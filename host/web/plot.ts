// What every plot over time shares: the frame axis, the marks, the playhead, and the mouse.
import uPlot from "uplot";
import type { Mark } from "../../core/plots.ts";
import { colour, FONT, onAppearance, type Pen } from "./canvas.ts";
import { element, numberText } from "./dom.ts";
import { marksByPixel } from "./marks.ts";
import type { Playhead } from "./playhead.ts";

/** The plot's area in CSS pixels, for drawing beneath its series. */
export interface Area {
  pen: Pen;
  width: number;
  height: number;
  xOf(frame: number): number;
  yOf(value: number): number;
}

export interface PlotSpec {
  description: string;
  height: number;
  series: uPlot.Series[];
  /** The frames in view, and each series there. */
  dataFor(pixels: number): uPlot.AlignedData;
  range: uPlot.Scale.Range;
  axis?: uPlot.Axis;
  backdrop?(area: Area): void;
}

const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
const LABELS_WIDTH = 62;
const AXIS_HEIGHT = 22;
const TOP = 8;
/** More marks than this in view would hide the series, and keep only their flags. */
const MOST_MARK_LINES = 30;

function axis(extra: uPlot.Axis): uPlot.Axis {
  const grid = { stroke: () => colour("grid"), width: 1 };
  return { font: FONT, stroke: () => colour("muted"), grid, ticks: { show: false }, gap: 5, ...extra };
}

function drawIn(plot: uPlot, { first, span }: Playhead, paint: (area: Area) => void): void {
  const { ctx: pen, bbox } = plot;
  const [width, height] = [bbox.width / uPlot.pxRatio, bbox.height / uPlot.pxRatio];
  pen.save();
  pen.translate(bbox.left, bbox.top);
  pen.scale(uPlot.pxRatio, uPlot.pxRatio);
  pen.font = FONT;
  pen.setLineDash([]);
  const xOf = (frame: number): number => ((frame - first + 0.5) / span) * width;
  paint({ pen, width, height, xOf, yOf: (value) => plot.valToPos(value, "y") });
  pen.restore();
}

function drawMarks({ pen, height, xOf }: Area, marks: readonly Mark[], playhead: Playhead): void {
  const shown = marksByPixel(marks, playhead, xOf);
  for (const [x, kind] of shown) {
    pen.fillStyle = colour(kind);
    pen.fill(new Path2D(`M${x - 4} ${-TOP + 1}h8l-4 6z`));
    pen.globalAlpha = 0.45;
    if (shown.length <= MOST_MARK_LINES) pen.fillRect(x - 0.5, 0, 1, height);
    pen.globalAlpha = 1;
  }
}

function optionsOf(spec: PlotSpec, marks: readonly Mark[], playhead: Playhead): uPlot.Options {
  const zoomToSelection = (plot: uPlot): void => {
    const { left, width } = plot.select;
    if (width === 0) return;
    const [from, to] = [plot.posToVal(left, "x"), plot.posToVal(left + width, "x")];
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    playhead.view(from + 0.5, to - from);
  };
  return {
    width: 600,
    height: TOP + spec.height + AXIS_HEIGHT,
    padding: [TOP, 14, 0, 0],
    pxAlign: false,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 5 }, bind: { dblclick: () => null } },
    scales: { x: { time: false, range: () => [playhead.first - 0.5, playhead.end - 0.5] }, y: { range: spec.range } },
    axes: [
      axis({ size: AXIS_HEIGHT, space: 70, incrs: WHOLE_STEPS, values: (_, frames) => frames.map(String) }),
      axis({ size: LABELS_WIDTH, space: 24, values: (_, ticks) => ticks.map((tick) => tickText(tick)), ...spec.axis }),
    ],
    series: [{}, ...spec.series],
    hooks: {
      drawAxes: [(plot) => drawIn(plot, playhead, (area) => spec.backdrop?.(area))],
      draw: [(plot) => drawIn(plot, playhead, (area) => drawMarks(area, marks, playhead))],
      setSelect: [zoomToSelection],
    },
  };
}

function tickText(value: number): string {
  return Math.abs(value) >= 1e6 ? value.toExponential(1).replace("+", "") : numberText(value);
}

export function plot(spec: PlotSpec, marks: readonly Mark[], playhead: Playhead): HTMLElement {
  const holder = element("div", { className: "plot", role: "img", ariaLabel: spec.description });
  const options = optionsOf(spec, marks, playhead);
  holder.style.height = `${options.height}px`;
  const line = element("div", { className: "playhead" });
  const moveLine = (): void => {
    line.style.left = `${(100 * (playhead.frame - playhead.first + 0.5)) / playhead.span}%`;
  };
  let made: uPlot | undefined;
  const dataNow = (width: number): uPlot.AlignedData => spec.dataFor(Math.max(1, width - LABELS_WIDTH));
  onAppearance(holder, () => {
    // Made afresh, because uPlot keeps the colours that it has used.
    made?.destroy();
    const width = holder.clientWidth;
    const chart = new uPlot({ ...options, width }, dataNow(width), holder);
    chart.over.append(line);
    chart.over.onclick = ({ offsetX }) => playhead.seek(chart.posToVal(offsetX, "x"));
    chart.over.ondblclick = () => playhead.centre(playhead.frames);
    made = chart;
  });
  playhead.follow("view", () => {
    made?.setData(dataNow(made.width));
    moveLine();
  });
  playhead.follow("frame", moveLine);
  return holder;
}
