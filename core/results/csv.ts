import { type Column, type Entry, type Quantity, wordOf } from "../plots.ts";
import { contentsOf } from "./page/contents.ts";
import { LINE_KEY } from "./script-lines.ts";
import type { Reportable } from "./text.ts";

const CHUNK_CHARACTERS = 1 << 18;
/** A spreadsheet set to semicolons or tabs starts a cell after each of those, whatever the quotes say. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\u3000]*[=+\-@＝＋－＠])/g;

/** Gives the cell of each frame, asked in order. */
type Cells = (frame: number) => string;

export function textCell(text: string): string {
  return `"${text.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

/** A whole number in full; any other with the fewest digits, from six, that give the same float32 back. */
function float32Text(value: number): string {
  if (Number.isInteger(value)) return `${value}`;
  for (let digits = 6; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return `${rounded}`;
  }
}

function valueCells(quantity: Quantity, column: Column): Cells {
  const numberText = column instanceof Float32Array ? float32Text : String;
  const text = quantity.words || quantity.bits ? (value: number): string => wordOf(quantity, value) : numberText;
  // Most frames repeat the one before.
  let last = NaN;
  let lastText = "";
  return (frame) => {
    const value = frame < column.length ? column[frame] : NaN;
    if (value !== last) lastText = Number.isNaN(value) ? "" : text(value);
    last = value;
    return lastText;
  };
}

function entryCells(entries: readonly Entry[]): Cells {
  let next = 0;
  return (frame) => {
    if (entries[next]?.frame !== frame) return "";
    const titles: string[] = [];
    while (entries[next]?.frame === frame) titles.push(entries[next++].title);
    return textCell(titles.join(" | "));
  };
}

/** A heading and one row for each frame, in chunks of whole lines. A value that is unknown is left empty. */
export function* reportCsv(reported: Reportable): Generator<string> {
  const { first, end, quantities, marks, comments } = contentsOf(reported);
  const columns = new Map<string, Cells>();
  for (const quantity of quantities)
    if (quantity.predicted) columns.set(quantity.key, valueCells(quantity, quantity.predicted));
  for (const quantity of quantities)
    if (quantity.observed) columns.set(`observed_${quantity.key}`, valueCells(quantity, quantity.observed));
  const lines = columns.get(LINE_KEY);
  // It goes after the observed columns, so that those keep their places.
  if (lines && columns.delete(LINE_KEY)) columns.set(LINE_KEY, lines);
  columns.set("events", entryCells(marks)).set("comment", entryCells(comments));

  const cells = [...columns.values()];
  const row = new Array<string>(1 + cells.length);
  let chunk = `frame,${[...columns.keys()].join()}\n`;
  for (let frame = first; frame < end; frame++) {
    row[0] = `${frame}`;
    for (let index = 0; index < cells.length; index++) row[1 + index] = cells[index](frame);
    chunk += `${row.join()}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
