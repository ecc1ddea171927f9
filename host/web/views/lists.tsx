// Events, expectations, labels and comments, each on its frame; and what the result rests on.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { countUpTo, type Entry, type Mark } from "../../../core/plots.ts";
import { EntryText, Fix, Heading, Prose } from "./panel.tsx";
import type { View } from "./view.ts";

/** A list of thousands holds one page at a time, and turns to the current frame's. */
const PAGE = 40;

/** The one that was picked if it is on this frame, or else the first on the latest frame that has any. */
function currentOf(entries: readonly Entry[], frame: number, picked: number): number {
  if (entries[picked]?.frame === frame) return picked;
  const latest = entries[countUpTo(entries, frame) - 1];
  return latest ? countUpTo(entries, latest.frame - 1) : -1;
}

/** Scrolls the list alone, where `scrollIntoView` would move the page too. */
function bringIntoView(list: HTMLElement, row: HTMLElement): void {
  const { offsetTop, offsetHeight } = row;
  list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
}

function List({ title, entries, view }: { title: string; entries: readonly Entry[]; view: View }): JSX.Element {
  const { playhead, frame = playhead.at.value } = view;
  const [picked, setPicked] = useState(-1);
  const current = currentOf(entries, frame, picked);
  const pages = Math.ceil(entries.length / PAGE);
  // A page that was turned to by hand stays until another entry is the current one.
  const [turned, setTurned] = useState<{ page: number; from: number }>();
  if (turned && turned.from !== current) setTurned(undefined);
  const page = Math.min(turned?.from === current ? turned.page : Math.floor(Math.max(0, current) / PAGE), pages - 1);
  const first = page * PAGE;
  const end = Math.min(first + PAGE, entries.length);

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const rows = list.current as HTMLElement;
    const row = rows.querySelector<HTMLElement>("[aria-current=true]");
    if (!row) rows.scrollTop = 0;
    else bringIntoView(rows, row);
    if (rows.contains(document.activeElement)) row?.querySelector("button")?.focus({ preventScroll: true });
  }, [page, current]);

  const pick = (index: number): void => {
    if (!entries[index]) return;
    setPicked(index);
    playhead.seek(entries[index].frame);
  };
  const onKey = (event: KeyboardEvent, index: number): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    pick(index + step);
  };
  // Tab stops at one row of a list, and the arrows go to the others.
  const tabStop = current >= first && current < end ? current : first;
  const rows = useMemo(
    () =>
      entries.slice(first, end).map((entry, row) => {
        const index = first + row;
        return (
          <li
            key={row}
            aria-current={index === current}
            onClick={() => pick(index)}
            onKeyDown={(event) => onKey(event, index)}
          >
            <button
              type="button"
              class="quiet"
              tabIndex={index === tabStop ? 0 : -1}
              aria-label={`Frame ${entry.frame}: ${entry.title}`}
            >
              {entry.frame}
            </button>
            <EntryText entry={entry} playhead={playhead} />
            <Fix mark={entry as Mark} view={view} />
          </li>
        );
      }),
    [entries, first, current, view],
  );
  const turner = (text: string, way: string, to: number): JSX.Element => (
    <button
      type="button"
      aria-label={`${way} ${title.toLowerCase()}`}
      disabled={to < 0 || to >= pages}
      onClick={() => setTurned({ page: to, from: current })}
    >
      {text}
    </button>
  );
  return (
    <section class="card" data-list={title.toLowerCase()}>
      <Heading title={title}>
        <span class="caption">{pages > 1 ? `${first + 1}-${end} of ${entries.length}` : entries.length}</span>
        {pages > 1 && (
          <span class="group">
            {turner("‹", "Earlier", page - 1)}
            {turner("›", "Later", page + 1)}
          </span>
        )}
      </Heading>
      <ol class="entries" ref={list}>
        {rows}
      </ol>
    </section>
  );
}

export function Lists(view: View): JSX.Element {
  const { data, summary, playhead } = view;
  const lists = { Events: data.marks, Expectations: data.expectations, Labels: data.labels, Comments: data.comments };
  return (
    <div class="lists stack">
      <div class="columns">
        {Object.entries(lists).map(
          ([title, entries]) => entries.length > 0 && <List key={title} {...{ title, entries, view }} />,
        )}
      </div>{" "}
      {summary.facts.length > 0 && (
        <section class="card">
          <Heading title="Details" />
          <dl class="facts">
            {summary.facts.map(([label, text], index) => (
              <div key={index}>
                <dt class="caption">{label}</dt>
                <dd>
                  <Prose text={text} playhead={playhead} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </div>
  );
}
