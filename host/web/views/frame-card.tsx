// The values of the current frame, with what happens on it.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countUpTo, type Entry, itemsOn, type Mark, type Quantity, wordOf } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import { EntryText, Heading } from "./panel.tsx";
import { assumedOn, numberText, quantityOf, SIDES, type SideName, type View } from "./view.ts";

const MOST_NOTES = 6;

function valueText(quantities: readonly Quantity[], side: SideName, frame: number): string {
  const [first] = quantities;
  if (!first[side]) return "";
  const values = quantities.map((quantity) => quantity[side]?.[frame] ?? NaN);
  if (values.some(Number.isNaN)) return first.blank ?? "unknown";
  if (first.words || first.bits) return wordOf(first, values[0]) || "none";
  return values.map((value) => `${numberText(value, first.decimals)}${first.unit ?? ""}`).join(", ");
}

interface RowProps {
  /** Those that share a label. */
  quantities: Quantity[];
  sides: readonly SideName[];
  frame: number;
}

function Row({ quantities, sides, frame }: RowProps): JSX.Element {
  const texts = sides.map((side) => valueText(quantities, side, frame));
  return (
    <tr data-value={quantities[0].key} class={new Set(texts.filter(Boolean)).size > 1 ? "differs" : ""}>
      <th scope="row">{quantities[0].label}</th>
      {texts.map((text, side) => (
        <td key={side} class={text === "unknown" ? "muted" : ""} title={text}>
          {text}
        </td>
      ))}
    </tr>
  );
}

function rowsOf({ quantities }: PageData): Quantity[][] {
  const labels = new Set(quantities.flatMap(({ label }) => label ?? []));
  return [...labels].map((label) => quantities.filter((quantity) => quantity.label === label));
}

/** The marks on this frame or over it, the latest comment, and why the speed is unknown or assumed if it is. */
function notesOn(data: PageData, lasting: readonly Mark[], frame: number): Entry[] {
  const on = <Item extends Entry>(entries: readonly Item[], at: number): Item[] =>
    itemsOn(entries, at).slice(0, MOST_NOTES);
  const latest = <Item extends Entry>(entries: readonly Item[]): Item[] =>
    on(entries, entries[countUpTo(entries, frame) - 1]?.frame ?? -1);
  const speeds = quantityOf(data, "speed").predicted;
  const isInDoubt = Number.isNaN(speeds?.[frame] ?? NaN) || assumedOn(data, "predicted")(frame);
  const gaps = isInDoubt ? latest(lasting.filter(({ kind }) => kind === "unknown")) : [];
  const earlier = [...lasting.filter(({ lastFrame = -1 }) => lastFrame >= frame), ...gaps]
    .filter((mark) => mark.frame < frame)
    .map((mark) => ({ ...mark, title: `${mark.title}, since frame ${mark.frame}` }));
  const comment = latest(data.comments).map(({ title }) => title);
  return [...on(data.marks, frame), ...earlier, ...(comment.length > 0 ? [{ frame, title: comment.join("\n") }] : [])];
}

/** Its height is the same on every frame, so that nothing moves while one steps. */
export function FrameCard({ data, playhead, frame = playhead.at.value }: View): JSX.Element {
  const sides = SIDES.filter((side) => data.quantities.some((quantity) => quantity[side]));
  const rows = useMemo(() => rowsOf(data), [data]);
  const lasting = useMemo(() => data.marks.filter(({ kind, lastFrame }) => kind === "unknown" || lastFrame), [data]);
  const label = data.labels[countUpTo(data.labels, frame) - 1];
  const place = label ? ` (${label.title}${frame > label.frame ? `+${frame - label.frame}` : ""})` : "";
  const notes = notesOn(data, lasting, frame);
  return (
    <section class="frame-card card">
      <Heading title={`Frame ${frame}${place}`} />
      <div class="notes" aria-live="polite">
        {notes.map((entry, index) => (
          <EntryText key={index} entry={entry} playhead={playhead} />
        ))}
        {notes.length === 0 && <p class="caption">No event on this frame.</p>}
      </div>
      <table>
        <tbody>
          {sides.length > 1 && (
            <tr>
              <td />
              <th scope="col">Predicted</th>
              <th scope="col">Observed</th>
            </tr>
          )}
          {rows.map((quantities) => (
            <Row key={quantities[0].key} {...{ quantities, sides, frame }} />
          ))}
        </tbody>
      </table>
      {quantityOf(data, "speed").observed && (
        <p class="caption">Observed Mario is simulated from the observed input.</p>
      )}
    </section>
  );
}
