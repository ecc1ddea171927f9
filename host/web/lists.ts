import type { Entry } from "../../core/plots.ts";
import { entriesUpTo } from "./data.ts";
import { button, card, element, heading } from "./dom.ts";
import type { Playhead } from "./playhead.ts";

/** A list of thousands holds one page at a time, and turns to the current frame's. */
const PAGE = 40;

export function entryBody({ kind, title, detail }: Entry): HTMLElement {
  const body = element("span", { className: `entry ${kind ?? "comment"}` }, element("b", {}, title));
  if (detail) body.append(element("span", {}, detail));
  return body;
}

export function list(title: string, entries: readonly Entry[], playhead: Playhead): HTMLElement | undefined {
  if (entries.length === 0) return undefined;
  const rows = element("div", { className: "rows" });
  const place = element("span", { className: "muted" });
  const pages = Math.ceil(entries.length / PAGE);
  let page = -1;
  let current: Element | undefined;

  function turnTo(wanted: number): void {
    if (wanted === page || wanted < 0 || wanted >= pages) return;
    page = wanted;
    const shown = entries.slice(page * PAGE, (page + 1) * PAGE);
    const row = (entry: Entry): HTMLElement =>
      element(
        "button",
        { type: "button", onclick: () => playhead.seek(entry.frame) },
        element("span", { className: "muted" }, `${entry.frame}`),
        entryBody(entry),
      );
    rows.replaceChildren(...shown.map(row));
    place.textContent = `${pages > 1 ? `${page * PAGE + 1}–${page * PAGE + shown.length} of ` : ""}${entries.length}`;
  }

  playhead.follow("frame", () => {
    const index = entriesUpTo(entries, playhead.frame) - 1;
    turnTo(Math.floor(Math.max(0, index) / PAGE));
    const row = rows.children[index - page * PAGE] as HTMLElement | undefined;
    if (row === current) return;
    current?.classList.remove("current");
    row?.classList.add("current");
    current = row;
    if (row && !rows.matches(":hover")) rows.scrollTop = row.offsetTop - rows.clientHeight / 2;
  });
  const turner = (text: string, way: string, by: number): HTMLElement =>
    button(text, `${way} ${title.toLowerCase()}`, () => turnTo(page + by));
  const turners = element("span", { className: "group" }, turner("‹", "Earlier", -1), turner("›", "Later", 1));
  return card(title.toLowerCase(), heading(title, place, pages > 1 && turners), rows);
}
