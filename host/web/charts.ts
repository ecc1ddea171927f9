import type { Column, QuantityChart } from "../../core/plots.ts";
import type { PageData, WindowBounds } from "../../core/results/page-data.ts";
import { colour, stroke, trace } from "./canvas.ts";
import { assumedOn, quantityOf, sideKeys, sidesOf, widthOf } from "./data.ts";
import { caption, card, element, heading, type Key, legend } from "./dom.ts";
import { lanesSpec } from "./lanes.ts";
import { type Line, type LinesOptions, linesSpec } from "./lines.ts";
import type { Playhead } from "./playhead.ts";
import { type Area, type PlotSpec, plot } from "./plot.ts";

interface Chart {
  id: string;
  title: string;
  spec: PlotSpec | undefined;
  keys?: Key[];
  note?: string;
}

type Look = Omit<LinesOptions, "description"> & Pick<Chart, "keys" | "note">;

function drawThresholds({ pen, width, yOf }: Area, values: readonly number[]): void {
  pen.setLineDash([5, 4]);
  for (const value of values) {
    trace(pen, [
      [0, yOf(value)],
      [width, yOf(value)],
    ]);
    stroke(pen, "spin", 1);
  }
}

function drawWindow({ pen, width, yOf }: Area, { opensMs, closesMs, allowanceMs }: WindowBounds): void {
  Object.assign(pen, { fillStyle: colour("spin"), globalAlpha: 0.11 });
  for (const inset of [0, allowanceMs]) {
    const [top, bottom] = [yOf(closesMs - inset), yOf(opensMs + inset)];
    if (bottom > top) pen.fillRect(0, top, width, bottom - top);
  }
}

function chartsOf(data: PageData, playhead: Playhead): Chart[] {
  function chart(id: string, title: string, lines: Line[], look: Look): Chart {
    const options = { ...look, description: `${title} over time` };
    return { id, title, spec: lines.length > 0 ? linesSpec(lines, options, playhead) : undefined, ...look };
  }
  function overlaid({ key, title, thresholds, isCertain, ...look }: QuantityChart): Chart {
    const quantity = quantityOf(data, key);
    const lines = sidesOf(quantity).map((side) => ({
      column: quantity[side] as Column,
      colour: side,
      width: widthOf(quantity, side),
    }));
    return chart(key, title, lines, {
      ...look,
      shadesUnknown: true,
      isAssumed: isCertain ? undefined : assumedOn(data, "predicted"),
      backdrop: thresholds && ((area) => drawThresholds(area, thresholds.values)),
      keys: thresholds ? [...sideKeys(quantity), [thresholds.label, "spin", "dashed"]] : sideKeys(quantity),
    });
  }
  function timed(key: string, colourName: string): Line[] {
    const column = quantityOf(data, key).observed;
    return column ? [{ column, colour: colourName, width: 1.25 }] : [];
  }

  const { window, caption: timingNote } = data.timing ?? {};
  const collected = timed("collected_ms", "observed");
  const timingKeys: Key[] = [["Frame edge", "event"]];
  if (collected.length > 0) timingKeys.push(["Collected", "observed"]);
  if (window) timingKeys.push(["Safe window", "state-special", "block"]);
  const [state, buttons] = [quantityOf(data, data.stateKey ?? ""), quantityOf(data, "buttons")];
  return [
    { id: "timeline", title: "Timeline", spec: lanesSpec(state, buttons, playhead) },
    ...data.charts.map(overlaid),
    chart("timing", "Frame and poll timing", [...timed("edge_ms", "event"), ...collected], {
      height: 130,
      covers: window ? [window.opensMs, window.closesMs] : [0, 1],
      backdrop: window && ((area) => drawWindow(area, window)),
      keys: timingKeys,
      note: timingNote,
    }),
    chart("edge-error", "Frame edge error", timed("edge_error_us", "event"), {
      height: 60,
      covers: [-5, 5],
      note: "Microseconds from when each frame was due to go out.",
    }),
    chart("polls", "Polls and lag", timed("poll_gap_ms", "observed"), {
      height: 110,
      covers: [0, 50],
      keys: [["Lag frame", "lag", "block"]],
      note: timingNote,
    }),
  ];
}

export function charts(data: PageData, playhead: Playhead): HTMLElement | undefined {
  const figures = chartsOf(data, playhead).flatMap(({ id, title, spec, keys = [], note }) =>
    spec
      ? element(
          "figure",
          { id },
          heading(title, legend(keys)),
          plot(spec, data.marks, playhead),
          !!note && caption(note),
        )
      : [],
  );
  return figures.length > 0 ? card("charts", ...figures) : undefined;
}
