import type { PageData } from "../../core/results/page-data.ts";
import { colour, Picture } from "./canvas.ts";
import { button, element } from "./dom.ts";
import { marksByPixel } from "./marks.ts";
import { bindKeys, type Move, movesOf } from "./moves.ts";
import type { Playhead } from "./playhead.ts";

function group(moves: readonly Move[]): HTMLElement {
  const buttons = moves.map(({ text, title, go, disabled }) => Object.assign(button(text, title, go), { disabled }));
  return element("span", { className: "group" }, ...buttons);
}

function frameField(playhead: Playhead): HTMLElement {
  const [first, last] = [`${playhead.whole.first}`, `${playhead.whole.end - 1}`];
  const field = element("input", { id: "frame", type: "number", min: first, max: last });
  field.style.width = `${last.length + 5}ch`;
  field.onchange = () => playhead.seek(Number.isNaN(field.valueAsNumber) ? playhead.frame : field.valueAsNumber);
  // Enter hands the keys back to the scrubber.
  field.onkeydown = ({ key }) => {
    if (key === "Enter") field.blur();
  };
  playhead.follow("frame", () => {
    field.valueAsNumber = playhead.frame;
  });
  return element("label", {}, "Frame ", field, element("span", { className: "muted" }, ` of ${first}–${last}`));
}

/** The whole run: its marks, the part that the plots show, and a slider over both. */
function track({ marks, first, end }: PageData, playhead: Playhead): HTMLElement {
  const { frames } = playhead;
  const share = (count: number): number => count / Math.max(1, frames - 1);
  const overview = new Picture("The events of the whole run", (pen, width, height) => {
    for (const [x, kind] of marksByPixel(marks, { first, end }, (frame) => share(frame - first) * width)) {
      pen.fillStyle = colour(kind);
      const inset = kind === "fault" ? 0 : height / 4;
      pen.fillRect(Math.min(Math.max(0, x - 1), width - 2), inset, 2, height - 2 * inset);
    }
  });
  const view = element("div", { className: "view" });
  playhead.follow("view", () => {
    view.hidden = playhead.span === frames;
    view.style.left = `${100 * share(playhead.first - first)}%`;
    view.style.width = `${100 * share(playhead.span - 1)}%`;
  });
  const slider = element("input", {
    id: "slider",
    type: "range",
    min: `${first}`,
    max: `${end - 1}`,
    ariaLabel: "Frame",
  });
  slider.oninput = () => playhead.seek(slider.valueAsNumber);
  playhead.follow("frame", () => {
    slider.valueAsNumber = playhead.frame;
  });
  return element("div", { className: "track" }, element("div", {}, overview.canvas, view), slider);
}

export function scrubber(data: PageData, playhead: Playhead): HTMLElement {
  const groups = movesOf(data, playhead);
  bindKeys(groups.flat());
  const controls = element("div", { className: "controls" }, frameField(playhead), ...groups.map(group));
  return element("nav", { className: "scrubber card", ariaLabel: "Frame scrubber" }, controls, track(data, playhead));
}
