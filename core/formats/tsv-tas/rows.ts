import { InputError } from "../../errors.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";

const LF = 0x0a;
const SAMPLED_LINES = 500;
/** A first cell, and the separator after it. One inside brackets or quotes does not count. */
const FIRST_SEPARATOR = /^(?:[^\t,;("]|\([^)\t]*\)|"[^"]*")*([\t,;])/;

export const isComment = (cell: string): boolean => cell.startsWith("//") || cell.startsWith('"//');

/** A tab wins whenever a row has one, since text rows are full of commas. */
export function separatorOf(text: string): string {
  const votes: Record<string, number> = { "\t": 0, ",": 0, ";": 0 };
  const lines = /^(?![ "]*\/\/).*/gm;
  for (let count = 0, line = lines.exec(text); line && count < SAMPLED_LINES; line = lines.exec(text)) {
    lines.lastIndex++;
    const separator = line[0].trim() && FIRST_SEPARATOR.exec(line[0].slice(0, MAX_LINE_LENGTH))?.[1];
    if (!separator) continue;
    if (separator === "\t") return separator;
    // Only a row that starts with a length or a variable is good evidence.
    votes[separator] += /^[ "]*[\d$,;*!]/.test(line[0]) ? SAMPLED_LINES : 1;
    count++;
  }
  return Object.keys(votes).reduce((best, each) => (votes[each] > votes[best] ? each : best));
}

/** The index after the quote that closes a spreadsheet's quoted cell, or 0 if the one at `start` is only text. */
function quotedEnd(text: string, start: number, separator: string): number {
  let close = text.indexOf('"', start + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return 0;
  let end = close + 1;
  while (text[end] === " ") end++;
  if (end < text.length && text[end] !== separator && text[end] !== "\n") return 0;
  // Two stray quotes must not swallow the rows between them.
  const content = text.slice(start, close);
  return content.includes("\n") && content.includes("\t") ? 0 : end;
}

/** In a hand-typed CSV file, the semicolon of `ls(0.5; 90)` has no quotes around it. */
function bareEnd(text: string, start: number, separator: string): number {
  const nests = separator !== "\t" && !text.startsWith("//", start);
  const separatorCode = separator.charCodeAt(0);
  let end = start;
  for (let depth = 0; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code === LF || (code === separatorCode && depth <= 0)) break;
    if (nests) depth += text[end] === "(" ? 1 : text[end] === ")" ? -1 : 0;
  }
  return end;
}

/** Where a row stands in the text, without its line end. */
export interface RowPlace {
  /** The index after each cell. */
  ends: number[];
  start: number;
}

/** Visits each row's trimmed cells. A blank line is a row, and a quoted cell may span lines. */
export function forEachRow(
  text: string,
  file: string,
  visit: (cells: string[], row: number, place: RowPlace) => void,
): void {
  const separator = separatorOf(text);
  for (let at = 0, row = 1; at < text.length; row++) {
    const cells: string[] = [];
    const place: RowPlace = { ends: [], start: at };
    do {
      while (text[at] === " ") at++;
      const closed = text[at] === '"' ? quotedEnd(text, at, separator) : 0;
      const end = closed || bareEnd(text, at, separator);
      if (end - place.start > MAX_LINE_LENGTH)
        throw new InputError({ file, line: row }, `the row is longer than ${MAX_LINE_LENGTH} characters`);
      const cell = text.slice(at, end).trim();
      cells.push(closed ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell);
      place.ends.push(end);
      at = end + 1;
    } while (text[at - 1] === separator);
    visit(cells, row, place);
  }
}
