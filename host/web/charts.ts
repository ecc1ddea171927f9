// Which plots each game gets.
import { SPIN_AREA } from "../../core/games/odyssey/spin-rule.ts";
import type { Column, PageData, WindowBounds } from "../../core/results/page-data.ts";
import { colour, stroke, trace } from "./canvas.ts";
import { quantityOf, sideKeys, sidesOf, widthOf } from "./data.ts";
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

const AREA_NOTE = `The most that any window ending on a frame has swept. A spin needs ±${SPIN_AREA} over 31 to 70 frames, with ends that point alike.`;
const SPEED_NOTES = {
  odyssey: "Units a frame. Unless the plan says otherwise, Mario starts on the ground and at rest.",
  sm64: "Forward speed, in units a frame.",
};

function drawThresholds({ pen, width, yOf }: Area): void {
  pen.setLineDash([5, 4]);
  for (const area of [-SPIN_AREA, SPIN_AREA]) {
    trace(pen, [
      [0, yOf(area)],
      [width, yOf(area)],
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
  function overlaid(key: string, title: string, look: Look): Chart {
    const quantity = quantityOf(data, key);
    const lines = sidesOf(quantity).map((side) => ({
      column: quantity[side] as Column,
      colour: side,
      width: widthOf(quantity, side),
    }));
    return chart(key, title, lines, {
      ...look,
      shadesUnknown: true,
      keys: [...sideKeys(quantity), ...(look.keys ?? [])],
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
  const [state, buttons] = [quantityOf(data, data.game === "sm64" ? "action" : "state"), quantityOf(data, "buttons")];
  return [
    { id: "timeline", title: "Timeline", spec: lanesSpec(state, buttons, playhead) },
    overlaid("area", "Swept area", {
      height: 130,
      covers: [-SPIN_AREA, SPIN_AREA],
      backdrop: drawThresholds,
      keys: [["Enough for a spin", "spin", "dashed"]],
      note: AREA_NOTE,
    }),
    overlaid("speed", "Speed", { height: 110, covers: [0, 8], note: SPEED_NOTES[data.game] }),
    ...(data.game === "sm64" ? [overlaid("y", "Height", { height: 90, covers: [] })] : []),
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
