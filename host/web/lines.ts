import type uPlot from "uplot";
import type { Column } from "../../core/plots.ts";
import { bucketsOf, framesOf, type Stretch, stretchesOf, valuesOf } from "./buckets.ts";
import { colour } from "./canvas.ts";
import type { Playhead } from "./playhead.ts";
import type { Area, PlotSpec } from "./plot.ts";

export interface Line {
  column: Column;
  colour: string;
  width: number;
}

export interface LinesOptions {
  description: string;
  height: number;
  /** Values that the axis always takes in. */
  covers: number[];
  /** Whether to shade the frames on which the first line has no value. */
  shadesUnknown?: boolean;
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
  const values = Array.from<number | null | undefined>(data[series]);
  const isKnown = (index: number): boolean => typeof values[index] === "number";
  return showsAll ? null : [...values.keys()].filter((at) => isKnown(at) && !isKnown(at - 1) && !isKnown(at + 1));
}

export function linesSpec(lines: readonly Line[], options: LinesOptions, playhead: Playhead): PlotSpec {
  const { description, height, covers, shadesUnknown, isAssumed } = options;
  let doubtful: Stretch<string>[] = [];
  return {
    description,
    height,
    series: lines.map(({ colour: name, width }) => ({
      width,
      stroke: () => colour(name),
      points: { size: width + 3, width: 0, space: 12, fill: () => colour(name), filter: lonePoints },
    })),
    dataFor(pixels): uPlot.AlignedData {
      const buckets = bucketsOf(playhead, pixels);
      // Both sides of a match are one column.
      const byBuffer = new Map(lines.map(({ column }) => [column.buffer, column]));
      const values = new Map([...byBuffer].map(([buffer, column]) => [buffer, valuesOf(column, buckets)]));
      const series = lines.map(({ column }) => values.get(column.buffer) ?? []);
      const isUnknown = (bucket: number): boolean => series[0][buckets.isExact ? bucket : 2 * bucket] === null;
      const doubtAt = (bucket: number): string => {
        if (isUnknown(bucket)) return "unknown";
        return isAssumed?.(buckets.starts[bucket]) ? "assumed" : "";
      };
      doubtful = stretchesOf(buckets, doubtAt).filter(({ value }) => value);
      return [framesOf(buckets), ...series];
    },
    range(_, least: number | null, most: number | null): uPlot.Range.MinMax {
      const values = [least, most, ...covers].filter((value) => value !== null);
      const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
      const pad = 0.08 * (high - low) || 1;
      return [low - pad, high + pad];
    },
    backdrop(area): void {
      options.backdrop?.(area);
      if (shadesUnknown)
        for (const stretch of doubtful) drawStretch(area, stretch, 0, area.height, `state-${stretch.value}`);
    },
  };
}
