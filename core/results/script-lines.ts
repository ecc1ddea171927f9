// The script's own line beside each frame that a result names. No game's text has to know of it.

import type { ScriptLines } from "../plan/plan.ts";
import type { Quantity } from "../plots.ts";
import { frameRange } from "../wording.ts";

const FRAMES = /\b[Ff]rames? (\d+(?:-\d+)?(?:, \d+(?=,|\.?$| and ))*)(?![.\d]\d)/g;
/** A table whose rows start with a frame or a range, under one of these headings. */
const FRAME_TABLE = /^(?:Frames?|Validates) {2}/;
const ROW_FRAMES = /^\d+(?:-\d+)?(?= {2}|$)/;
const FRAME_KEY = /(?:^f|F)rame$/;

/** Such as `line 4` or `rows 4-7`, for `12` or `12-40`. */
function placeOf(frames: string, { word, ofFrame }: ScriptLines): string | undefined {
  const dash = frames.indexOf("-");
  const last = Math.min(Number(frames.slice(dash + 1)), ofFrame.length - 1);
  let least = Infinity;
  let most = 0;
  for (let frame = Number.parseInt(frames, 10); frame <= last; frame++) {
    least = Math.min(least, ofFrame[frame] || least);
    most = Math.max(most, ofFrame[frame]);
  }
  return most === 0 ? undefined : `${word}${least === most ? "" : "s"} ${frameRange(least, most)}`;
}

function placesIn(row: string, isTable: boolean, lines: ScriptLines): string | undefined {
  const own = isTable && ROW_FRAMES.exec(row);
  if (own) return placeOf(own[0], lines);
  if (!row.includes("rame")) return undefined;
  const named = [...new Set([...row.matchAll(FRAMES)].flatMap(([, list]) => list.split(", ")))];
  const places = named.flatMap((frames) => {
    const place = placeOf(frames, lines);
    return place ? (named.length > 1 ? `${frames}: ${place}` : place) : [];
  });
  return places.join("; ");
}

/** The text with a note, such as `[line 4]`, at the end of each line that names a frame. */
export function withScriptLines(text: string, lines: ScriptLines | undefined): string {
  if (!lines) return text;
  const noted = (paragraph: string): string => {
    const rows = paragraph.split("\n");
    const isTable = FRAME_TABLE.test(paragraph);
    const width = isTable ? rows.reduce((most, row) => Math.max(most, row.length), 0) : 0;
    const withNote = (row: string): string => {
      const places = placesIn(row, isTable, lines);
      return places ? `${row.padEnd(width)}  [${places}]` : row;
    };
    return rows.map(withNote).join("\n");
  };
  return text.split("\n\n").map(noted).join("\n\n");
}

export interface ScriptLinesJson {
  /** Of a text script: the line, or in TSV-TAS the row, of each frame that the result names, by its number. */
  lines?: Record<number, number>;
}

/** The JSON with the line of each `frame`, `lastFrame` and so on in it. */
export function withLinesJson<Json extends object>(
  json: Json,
  script: ScriptLines | undefined,
): Json & ScriptLinesJson {
  if (!script) return json;
  const lines: Record<number, number> = {};
  const visit = (node: object): void => {
    if (Array.isArray(node)) {
      if (typeof node[0] === "object") for (const item of node) visit(item ?? {});
    } else
      for (const [key, value] of Object.entries(node))
        if (typeof value === "object") visit(ArrayBuffer.isView(value) ? {} : (value ?? {}));
        else if (typeof value === "number" && FRAME_KEY.test(key) && script.ofFrame[value])
          lines[value] = script.ofFrame[value];
  };
  visit(json);
  return Object.keys(lines).length > 0 ? { ...json, lines } : json;
}

export const LINE_KEY = "line";

/** For the page and the CSV. A frame that no line gives has no value. */
export function lineQuantities(script: ScriptLines | undefined): Quantity[] {
  if (!script) return [];
  const predicted = new Float32Array(script.ofFrame).map((line) => line || NaN);
  return [{ key: LINE_KEY, label: `Script ${script.word}`, decimals: 0, predicted }];
}
