import type uPlot from "uplot";
import type { Column } from "../../../core/plots.ts";
import { bucketsOf, framesOf, type Stretch, stretchesOf, valuesOf } from "./buckets.ts";
import { colour } from "./picture.tsx";
import type { Frames } from "./playhead.ts";
import type { Area, PlotSpec } from "./plot.tsx";

/** Each frame gets a dot if it has this many pixels. */
const POINT_SPACE = 12;

export interface Line {
  /** A line without one is not drawn, and keeps its place for later. */
  column?: Column;
  colour: string;
  width: number;
  /** It is left out where the next line would hide it. */
  isBeneath?: boolean;
}

export interface LinesOptions {
  height: number;
  /** Values that the axis always takes in. */
  covers: number[];
  /** The frames on which this has no value are shaded. */
  known?: Column;
  /** Frames to shade as assumed. */
  isAssumed?(frame: number): boolean;
  backdrop?(area: Area): void;
}

/** Fills a stretch of frames, and names it if there is room. */
export function drawStretch(area: Area, stretch: Stretch<string>, top: number, height: number, fill: string): void {
  const { pen, xOf } = area;
  const [left, right] = [xOf(stretch.first - 0.5), xOf(stretch.end - 0.5)];
  pen.fillStyle = colour(fill);
  pen.fillRect(left, top, Math.max(1, right - left - (right - left > 4 ? 1 : 0)), height);
  if (right - left < 24 || pen.measureText(stretch.value).width + 6 > right - left) return;
  Object.assign(pen, { fillStyle: colour("ink"), textAlign: "center", textBaseline: "middle" });
  pen.fillText(stretch.value, (left + right) / 2, top + height / 2);
}

/** A value between two unknown ones has no line, and needs a point. */
function lonePoints({ data }: uPlot, series: number, showsAll: boolean): number[] | null {
  if (showsAll) return null;
  const values = data[series];
  const lone: number[] = [];
  const isGap = (at: number): boolean => at < 0 || at >= values.length || values[at] === null;
  for (let at = 0; at < values.length; at++) if (!isGap(at) && isGap(at - 1) && isGap(at + 1)) lone.push(at);
  return lone;
}

/** uPlot draws straight through an undefined value, and each corner that it is spared is a join less to paint. */
function withoutLevelPoints(values: (number | null)[]): (number | null | undefined)[] {
  return values.map((value, at) =>
    value !== null && values[at - 1] === value && values[at + 1] === value ? undefined : value,
  );
}

function whereApart(values: (number | null)[], above: (number | null)[]): (number | null)[] {
  const shown = new Array<number | null>(values.length).fill(null);
  for (let at = 0; at < values.length; at++) {
    if (values[at] === above[at]) continue;
    // With its neighbours, so that it leaves the other line and meets it again.
    for (let near = Math.max(0, at - 1); near <= at + 1 && near < values.length; near++) shown[near] = values[near];
  }
  return shown;
}

export function linesSpec(lines: readonly Line[], options: LinesOptions, frames: Frames): PlotSpec {
  const { height, covers, known, isAssumed } = options;
  let doubtful: Stretch<string>[] = [];
  return {
    height,
    series: lines.map(({ colour: name, width }) => ({
      width,
      stroke: () => colour(name),
      points: { size: width + 3, width: 0, space: POINT_SPACE, fill: () => colour(name), filter: lonePoints },
    })),
    dataFor(pixels): uPlot.AlignedData {
      const buckets = bucketsOf(frames, pixels);
      const xs = framesOf(buckets);
      const series = lines.map(({ column }) => (column ? valuesOf(column, buckets) : xs.map(() => null)));
      for (const [at, { isBeneath }] of lines.entries())
        if (isBeneath) series[at] = whereApart(series[at], series[at + 1]);
      const values = known && series[lines.findIndex(({ column }) => column === known)];
      const isUnknown = (bucket: number): boolean => values?.[buckets.isExact ? bucket : 2 * bucket] === null;
      const doubtAt = (bucket: number): string => {
        if (isUnknown(bucket)) return "unknown";
        return isAssumed?.(buckets.starts[bucket]) ? "assumed" : "";
      };
      doubtful = stretchesOf(buckets, doubtAt).filter(({ value }) => value);
      return [xs, ...(xs.length * POINT_SPACE > pixels ? series.map(withoutLevelPoints) : series)];
    },
    range(_, least: number | null, most: number | null): uPlot.Range.MinMax {
      const values = [least, most, ...covers].filter((value) => value !== null);
      const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
      const pad = 0.08 * (high - low) || 1;
      return [low - pad, high + pad];
    },
    backdrop(area): void {
      options.backdrop?.(area);
      for (const stretch of doubtful) drawStretch(area, stretch, 0, area.height, `state-${stretch.value}`);
    },
  };
}
