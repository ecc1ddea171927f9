// The plots over time.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { QuantityChart } from "../../../core/plots.ts";
import type { PageData, WindowBounds } from "../../../core/results/page/page-data.ts";
import { lanesSpec } from "./lanes.ts";
import { type Line, type LinesOptions, linesSpec } from "./lines.ts";
import { Heading, type Key, Legend, sideKeys } from "./panel.tsx";
import { colour, stroke, trace } from "./picture.tsx";
import type { Frames } from "./playhead.ts";
import { type Area, Plot, type PlotSpec } from "./plot.tsx";
import { assumedOn, GHOST_WIDTH, quantityOf, sidesOf, type View, widthOf } from "./view.ts";

interface Chart {
  id: string;
  title: string;
  spec: PlotSpec | undefined;
  keys?: Key[];
  note?: string;
}

type Look = LinesOptions & Pick<Chart, "keys" | "note">;

/** These stand above the timeline, which grows with each button that is used. */
const LEADING_CHARTS = 2;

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

function chartsOf(data: PageData, ghost: PageData | undefined, frames: Frames): Chart[] {
  function chart(id: string, title: string, lines: Line[], look: Look): Chart {
    return {
      id,
      title,
      spec: lines.some(({ column }) => column) ? linesSpec(lines, look, frames) : undefined,
      ...look,
    };
  }
  function overlaid({ key, title, thresholds, isCertain, ...look }: QuantityChart): Chart {
    const quantity = quantityOf(data, key);
    const lines = sidesOf(quantity).map((side) => ({
      column: quantity[side],
      colour: side,
      width: widthOf(quantity, side),
    }));
    const earlier = {
      column: ghost && quantityOf(ghost, key).predicted,
      colour: "ghost",
      width: GHOST_WIDTH,
      isBeneath: true,
    };
    return chart(key, title, lines.length > 0 ? [earlier, ...lines] : [], {
      ...look,
      known: quantity.predicted,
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
  const charts = data.charts.map(overlaid);
  const [state, buttons] = [quantityOf(data, data.stateKey), quantityOf(data, "buttons")];
  return [
    ...charts.slice(0, LEADING_CHARTS),
    { id: "timeline", title: "Timeline", spec: lanesSpec(state, buttons, frames) },
    ...charts.slice(LEADING_CHARTS),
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

export function Charts({ data, ghost, playhead }: View): JSX.Element | null {
  const frames = playhead.view.value;
  const charts = useMemo(() => chartsOf(data, ghost, frames), [data, ghost, frames]);
  if (!charts.some(({ spec }) => spec)) return null;
  return (
    <section class="charts card" aria-label="Plots">
      {charts.map(
        ({ id, title, spec, keys = [], note }) =>
          spec && (
            <figure key={id} data-chart={id} aria-label={title}>
              <Heading title={title} hint={note}>
                <Legend keys={keys} />
              </Heading>
              <Plot description={`${title} over time`} {...{ spec, frames, playhead }} marks={data.marks} />
              {note && <p class="caption">{note}</p>}
            </figure>
          ),
      )}
    </section>
  );
}
