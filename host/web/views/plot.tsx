// What every plot over time shares: the frame axis, the marks, the playhead, and the mouse.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Mark } from "../../../core/plots.ts";
import { marksByPixel } from "./buckets.ts";
import { colour, FONT, LINE_JOIN, type Pen, trace, useDrawing } from "./picture.tsx";
import type { Frames, Playhead } from "./playhead.ts";
import { numberText } from "./view.ts";
import "uplot/dist/uPlot.min.css";

/** The plot's area in CSS pixels, for drawing beneath its series. */
export interface Area {
  pen: Pen;
  width: number;
  height: number;
  xOf(frame: number): number;
  yOf(value: number): number;
}

export interface PlotSpec {
  height: number;
  series: uPlot.Series[];
  /** The frames in view, and each series there. */
  dataFor(pixels: number): uPlot.AlignedData;
  range: uPlot.Range.Function;
  /** Words in place of the numbers of the upright axis, each at its value. */
  labels?: Map<number, string>;
  backdrop?(area: Area): void;
}

const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
const LABELS_WIDTH = 56;
const AXIS_HEIGHT = 18;
const RIGHT = 10;
const TOP = 8;
/** More marks than this in view would hide the series, and keep only their flags. */
const MOST_MARK_LINES = 30;

function axis(extra: uPlot.Axis): uPlot.Axis {
  const grid = { stroke: () => colour("grid"), width: 1 };
  return { font: FONT, stroke: () => colour("muted"), grid, ticks: { show: false }, gap: 4, ...extra };
}

function drawIn(plot: uPlot, { first, end }: Frames, paint: (area: Area) => void): void {
  const { ctx: pen, bbox } = plot;
  const [width, height] = [bbox.width / uPlot.pxRatio, bbox.height / uPlot.pxRatio];
  pen.save();
  pen.translate(bbox.left, bbox.top);
  pen.scale(uPlot.pxRatio, uPlot.pxRatio);
  pen.font = FONT;
  pen.setLineDash([]);
  const xOf = (frame: number): number => ((frame - first + 0.5) / (end - first)) * width;
  paint({ pen, width, height, xOf, yOf: (value) => plot.valToPos(value, "y") });
  pen.restore();
}

function drawMarks({ pen, height, xOf }: Area, marks: readonly Mark[], frames: Frames): void {
  const shown = marksByPixel(marks, frames, xOf);
  for (const [x, kind] of shown) {
    pen.fillStyle = colour(kind);
    trace(pen, [
      [x - 4, 1 - TOP],
      [x + 4, 1 - TOP],
      [x, -1],
    ]);
    pen.fill();
    pen.globalAlpha = 0.45;
    if (shown.length <= MOST_MARK_LINES) pen.fillRect(x - 0.5, 0, 1, height);
    pen.globalAlpha = 1;
  }
}

function tickText(value: number): string {
  return Math.abs(value) >= 1e6 ? value.toExponential(1).replace("+", "") : numberText(value);
}

interface PlotProps {
  description: string;
  /** It may change in all but its series. */
  spec: PlotSpec;
  frames: Frames;
  marks: readonly Mark[];
  playhead: Playhead;
}

/** `now` gives the latest props, so that one uPlot serves through every change. */
function optionsOf(now: () => PlotProps): Omit<uPlot.Options, "width" | "height"> {
  const zoomToSelection = (plot: uPlot): void => {
    const { left, width } = plot.select;
    if (width === 0) return;
    const [from, to] = [plot.posToVal(left, "x"), plot.posToVal(left + width, "x")];
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    now().playhead.show(from + 0.5, to - from);
  };
  const upright: uPlot.Axis = now().spec.labels
    ? {
        space: 1,
        splits: () => [...(now().spec.labels?.keys() ?? [])],
        values: () => [...(now().spec.labels?.values() ?? [])],
        grid: { show: false },
      }
    : { space: 20, values: (_, ticks) => ticks.map(tickText) };
  return {
    padding: [TOP, RIGHT, 0, 0],
    pxAlign: false,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 5 }, bind: { dblclick: () => null } },
    scales: {
      x: { time: false, range: () => [now().frames.first - 0.5, now().frames.end - 0.5] },
      y: { range: (...given) => now().spec.range(...given) },
    },
    axes: [
      axis({ size: AXIS_HEIGHT, space: 70, incrs: WHOLE_STEPS, values: (_, frames) => frames.map(String) }),
      axis({ size: LABELS_WIDTH, ...upright }),
    ],
    series: [{}, ...now().spec.series],
    hooks: {
      drawAxes: [
        (plot) => drawIn(plot, now().frames, (area) => now().spec.backdrop?.(area)),
        // uPlot has no option for it.
        ({ ctx }) => (ctx.lineJoin = LINE_JOIN),
      ],
      draw: [(plot) => drawIn(plot, now().frames, (area) => drawMarks(area, now().marks, now().frames))],
      setSelect: [zoomToSelection],
    },
  };
}

/** Apart from its plot, so that a step redraws nothing. */
function PlayheadLine({ playhead }: { playhead: Playhead }): JSX.Element {
  const { first, end } = playhead.view.value;
  return (
    <div class="playhead" style={{ inset: `${TOP}px ${RIGHT}px ${AXIS_HEIGHT}px ${LABELS_WIDTH}px` }}>
      <div style={{ translate: `${(100 * (playhead.at.value - first + 0.5)) / (end - first)}%` }} />
    </div>
  );
}

export function Plot(props: PlotProps): JSX.Element {
  const { description, spec, playhead } = props;
  const latest = useRef(props);
  latest.current = props;
  const made = useRef<{ chart: uPlot; look: string; spec: PlotSpec } | undefined>(undefined);
  const height = TOP + spec.height + AXIS_HEIGHT;
  const holder = useDrawing<HTMLDivElement>(
    (target, width) => {
      // uPlot keeps the colours and widths that it has used.
      const look = `${colour("ink")} ${spec.series.map((series) => series.width)}`;
      // A change of its own height is reported after it was drawn.
      if (made.current?.look === look && made.current.spec === spec && made.current.chart.width === width) return;
      const data = spec.dataFor(Math.max(1, width - LABELS_WIDTH));
      if (made.current?.look === look) {
        const { chart } = made.current;
        made.current.spec = spec;
        if (chart.width !== width || chart.height !== height) chart.setSize({ width, height });
        return chart.setData(data);
      }
      made.current?.chart.destroy();
      const chart = new uPlot({ ...optionsOf(() => latest.current), width, height }, data, target);
      // The chart's own scale is behind until the next frame.
      chart.over.onclick = ({ offsetX }) => {
        const { first, end } = latest.current.frames;
        playhead.seek(first - 0.5 + ((end - first) * offsetX) / chart.over.clientWidth);
      };
      chart.over.ondblclick = () => playhead.zoomBy(Infinity);
      made.current = { chart, look, spec };
    },
    [spec],
  );
  useEffect(() => () => made.current?.chart.destroy(), []);
  return (
    <div class="plot" role="img" aria-label={description}>
      <div ref={holder} style={{ height: `${height}px` }} />
      <PlayheadLine playhead={playhead} />
    </div>
  );
}
