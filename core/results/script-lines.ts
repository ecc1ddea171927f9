// The script's own line beside each frame that a result names. No game's text has to know of it.

import type { IncludedLines, ScriptLines } from "../plan/plan.ts";
import type { Quantity } from "../plots.ts";
import { frameRange } from "../wording.ts";

/** A recording counts its own frames. */
const FRAMES = /\b[Ff]rames? (\d+(?:-\d+)?(?:, \d+(?=,|\.?$| and ))*)(?![-.]?\d| of the recording)/g;
const BARE_FRAMES = /^\d+(?:-\d+)?(?= {2}|, left|\s*$)/;
/** Columns that hold a frame or a range alone, and a row that does. */
const FRAME_COLUMN = /(?<=^| {2})(?:Frames?|From frame|Validates|Ground spin)(?= {2}|$)/g;
const FRAME_ROW = /^ {2}spinning on {2}/;
/** The frame of an expectation, in a table or between backquotes. */
const EXPECTED = / (?:at|by) (\d+) {2,}(?:held|FAILED|unknown)|`expect [^`]* (?:at|by) (\d+)`/;
/** Its frames are the scene's, and it may name the scene's files and columns. */
const ASSUMPTIONS = "Assumes ";
const FRAME_KEY = /(?:^f|F)rame$|^(?:anchor|validatesOn|lagFrames)$/;

/** The least and the greatest line of the frames from `first` to `last` that have one, and that `counts`. */
function lineRange(ofFrame: Uint32Array, first: number, last: number, counts?: (frame: number) => boolean): string {
  let least = Infinity;
  let most = 0;
  for (let frame = first; frame <= last; frame++) {
    if (counts && !counts(frame)) continue;
    least = Math.min(least, ofFrame[frame] || least);
    most = Math.max(most, ofFrame[frame]);
  }
  return most === 0 ? "" : frameRange(least, most);
}

const SHOWN_FILES = 3;

/** Such as ` (spin.plan:2-7)`. */
function includedPlaces({ files, fileOfFrame, lineOfFrame }: IncludedLines, first: number, last: number): string {
  const met = new Set<number>();
  for (let frame = first; frame <= last; frame++) if (lineOfFrame[frame]) met.add(fileOfFrame[frame]);
  const places = [...met]
    .slice(0, SHOWN_FILES)
    .map((file) => `${files[file]}:${lineRange(lineOfFrame, first, last, (frame) => fileOfFrame[frame] === file)}`);
  const more = met.size > SHOWN_FILES ? ` and ${met.size - SHOWN_FILES} more` : "";
  return met.size > 0 ? ` (${places.join(", ")}${more})` : "";
}

const numbered = (word: string, range: string): string => `${word}${range.includes("-") ? "s" : ""} ${range}`;

function linesText({ word, ofFrame, included }: ScriptLines, first: number, last: number): string {
  const range = lineRange(ofFrame, first, last);
  return range && `${numbered(word, range)}${included ? includedPlaces(included, first, last) : ""}`;
}

/** Such as `line 4`, `rows 4-7` or `jump.plan line 4`, for `12` or `12-40`. */
function placeOf(frames: string, lines: ScriptLines): string {
  const first = Number.parseInt(frames, 10);
  const last = Math.min(Number(frames.slice(frames.indexOf("-") + 1)), lines.ofFrame.length - 1);
  if (!lines.files) return linesText(lines, first, last);
  const places = lines.files.flatMap(({ file, frame, word }, index, all) => {
    const [from, to] = [Math.max(first, frame), Math.min(last, (all[index + 1]?.frame ?? Infinity) - 1)];
    if (from > to) return [];
    const own = word && linesText({ ...lines, word }, from, to);
    return `${file} ${own || numbered("frame", frameRange(from - frame, to - frame))}`;
  });
  return places.join(", ");
}

/** `columns` are the offsets of a table's frames. */
function framesIn(row: string, columns: readonly number[]): string[] {
  const cells = FRAME_ROW.test(row) ? row.split(/ {2,}/) : columns.map((at) => row.slice(at));
  const named = cells.flatMap((cell) => BARE_FRAMES.exec(cell) ?? []);
  if (row.includes("rame")) for (const [, list] of row.matchAll(FRAMES)) named.push(...list.split(", "));
  const expected = named.length === 0 && EXPECTED.exec(row);
  return expected ? [expected[1] ?? expected[2]] : named;
}

function placesOf(named: readonly string[], lines: ScriptLines): string {
  if (named.length === 1) return placeOf(named[0], lines);
  const places = new Map(named.map((frames) => [frames, placeOf(frames, lines)]));
  const distinct = new Set(places.values());
  if (distinct.size === 1) return [...distinct][0];
  return [...places].flatMap(([frames, place]) => (place ? `${frames}: ${place}` : [])).join("; ");
}

/** The text with a note, such as `[line 4]`, at the end of each line that names a frame. `files` name none. */
export function withScriptLines(text: string, lines: ScriptLines | undefined, files: readonly string[] = []): string {
  if (!lines) return text;
  const misleading = files.filter((file) => /frames? \d/i.test(file));
  const noted = (paragraph: string): string => {
    const rows = paragraph.split("\n");
    const columns = [...rows[0].matchAll(FRAME_COLUMN)].map(({ index }) => index);
    const isTable = columns.length > 0 || paragraph.startsWith("Line  ");
    const width = isTable ? rows.reduce((most, row) => Math.max(most, row.length), 0) : 0;
    const withNote = (row: string): string => {
      if (row.startsWith(ASSUMPTIONS)) return row;
      const own = misleading.reduce((rest, file) => rest.replaceAll(file, ""), row);
      const places = placesOf(framesIn(own, columns), lines);
      return places ? `${row.padEnd(width)}  [${places}]` : row;
    };
    return rows.map(withNote).join("\n");
  };
  return text.split("\n\n").map(noted).join("\n\n");
}

export interface ScriptLinesJson {
  /** Of a text script: the line, or in TSV-TAS the row, of each frame that the result names, by its number. */
  lines?: Record<number, number>;
  /** For those of them that come from an included file. */
  includedLines?: Record<number, { file: string; line: number }>;
  /** Where several files play as one: each, with its first frame. A frame's line is in its own file. */
  files?: { file: string; frame: number }[];
}

/** The JSON with the line of each `frame`, `lastFrame` and so on in it. */
export function withLinesJson<Json extends object>(
  json: Json,
  script: ScriptLines | undefined,
): Json & ScriptLinesJson {
  if (!script) return json;
  const { ofFrame, included } = script;
  const found: ScriptLinesJson = script.files
    ? { files: script.files.map(({ file, frame }) => ({ file, frame })) }
    : {};
  const add = (frame: unknown): void => {
    if (typeof frame !== "number" || !ofFrame[frame]) return;
    found.lines ??= {};
    found.lines[frame] = ofFrame[frame];
    if (!included?.lineOfFrame[frame]) return;
    found.includedLines ??= {};
    found.includedLines[frame] = {
      file: included.files[included.fileOfFrame[frame]],
      line: included.lineOfFrame[frame],
    };
  };
  const visit = (node: object): void => {
    if (Array.isArray(node)) {
      if (typeof node[0] === "object") for (const item of node) visit(item ?? {});
    } else
      for (const [key, value] of Object.entries(node))
        if (FRAME_KEY.test(key) && (typeof value === "number" || Array.isArray(value))) [value].flat().forEach(add);
        else if (typeof value === "object") visit(ArrayBuffer.isView(value) ? {} : (value ?? {}));
  };
  visit(json);
  return { ...json, ...found };
}

export const LINE_KEY = "line";

/** For the page and the CSV. A frame that no line gives has no value. */
export function lineQuantities(script: ScriptLines | undefined): Quantity[] {
  if (!script) return [];
  const predicted = new Float32Array(script.ofFrame);
  for (let frame = predicted.indexOf(0); frame >= 0; frame = predicted.indexOf(0, frame)) predicted[frame] = NaN;
  return [{ key: LINE_KEY, label: `Script ${script.word}`, decimals: 0, predicted }];
}
