// The values of the current frame, with what happens on it.
import { type Entry, type Quantity, wordOf } from "../../core/plots.ts";
import type { PageData } from "../../core/results/page-data.ts";
import { assumedOn, entriesUpTo, quantityOf, SIDES, type SideName } from "./data.ts";
import { caption, card, element, heading, numberText } from "./dom.ts";
import { entryBody } from "./lists.ts";
import type { Playhead } from "./playhead.ts";

const MOST_NOTES = 6;

function valueText(quantities: readonly Quantity[], side: SideName, frame: number): string {
  const [first] = quantities;
  if (!first[side]) return "";
  const values = quantities.map((quantity) => quantity[side]?.[frame] ?? NaN);
  if (values.some(Number.isNaN)) return first.blank ?? "unknown";
  if (first.words || first.bits) return wordOf(first, values[0]) || "none";
  return values.map((value) => `${numberText(value, first.decimals)}${first.unit ?? ""}`).join(", ");
}

function row(quantities: Quantity[], sides: readonly SideName[], playhead: Playhead): HTMLElement {
  const cells = sides.map(() => element("td"));
  const label = element("th", { scope: "row" }, quantities[0].label);
  const line = element("tr", { id: `value-${quantities[0].key}` }, label, ...cells);
  playhead.follow("frame", () => {
    const texts = sides.map((side) => valueText(quantities, side, playhead.frame));
    for (const [index, text] of texts.entries())
      Object.assign(cells[index], { textContent: text, className: text === "unknown" ? "muted" : "" });
    line.className = new Set(texts.filter(Boolean)).size > 1 ? "differs" : "";
  });
  return line;
}

/** This frame's marks, the latest comment, and why the speed is unknown or assumed if it is. */
function notesOn(data: PageData, gaps: readonly Entry[], frame: number): Entry[] {
  const on = (entries: readonly Entry[], at: number): Entry[] =>
    entries.slice(entriesUpTo(entries, at - 1), entriesUpTo(entries, at)).slice(0, MOST_NOTES);
  const latest = (entries: readonly Entry[]): Entry[] =>
    on(entries, entries[entriesUpTo(entries, frame) - 1]?.frame ?? -1);
  const speeds = quantityOf(data, "speed").predicted;
  const isInDoubt = Number.isNaN(speeds?.[frame] ?? NaN) || assumedOn(data, "predicted")(frame);
  const earlierGaps = (isInDoubt ? latest(gaps) : [])
    .filter((gap) => gap.frame < frame)
    .map((gap) => ({ ...gap, title: `${gap.title}, since frame ${gap.frame}` }));
  const comment = latest(data.comments).map(({ title }) => title);
  return [
    ...on(data.marks, frame),
    ...earlierGaps,
    ...(comment.length > 0 ? [{ frame, title: comment.join("\n") }] : []),
  ];
}

export function readout(data: PageData, playhead: Playhead): HTMLElement {
  const sides = SIDES.filter((side) => data.quantities.some((quantity) => quantity[side]));
  const labels = new Set(data.quantities.map(({ label }) => label));
  const rows = [...labels].map((label) => data.quantities.filter((quantity) => quantity.label === label));
  const headings = sides.map((side) => element("th", { scope: "col", className: side }, side));
  const table = element(
    "table",
    {},
    sides.length > 1 && element("tr", {}, element("td"), ...headings),
    ...rows.map((quantities) => row(quantities, sides, playhead)),
  );
  const top = heading("");
  const notes = element("div", { id: "notes", ariaLive: "polite" });
  const gaps = data.marks.filter(({ kind }) => kind === "unknown");
  playhead.follow("frame", () => {
    const { frame } = playhead;
    const label = data.labels[entriesUpTo(data.labels, frame) - 1];
    const place = label && ` (${label.title}${frame > label.frame ? `+${frame - label.frame}` : ""})`;
    (top.firstChild as Element).textContent = `Frame ${frame}${place ?? ""}`;
    notes.replaceChildren(...notesOn(data, gaps, frame).map(entryBody));
  });
  const source = quantityOf(data, "speed").observed && caption("Observed Mario is simulated from the observed input.");
  return card("readout", top, table, source, notes);
}
