// Camera yaws from a table that an emulator's tool wrote: STROOP's recorded values, Wafel's `sm64_var_dump`, or a Lua
// script's. A row holds the yaw as its frame begins, since the game moves the camera after Mario.

import { InputError } from "../../errors.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import { counted, quoted } from "../../wording.ts";

/** How a scene names the table. A column is given by its heading, or by its number from 1. */
export interface CameraFileKeys {
  file: string;
  column?: string | number;
  frameColumn?: string | number;
  /** What the frame column reads on the script's frame 0. Default: 0, or the first row's value for a timer. */
  frameZero?: number;
  unit?: "game" | "degrees";
}

/** Where a scene's list of yaws came from. */
export interface CameraFile {
  file: string;
  column: string;
  /** Absent where the rows are the frames from 0. */
  frameColumn?: string;
  frameZero?: number;
  /** The first and last frame of each span that has a yaw. The list only pads the others. */
  spans: [first: number, last: number][];
}

// Headings, in lower case and with only their letters and digits.
/** STROOP's name for the yaw that Mario's code reads. Its "Camera Yaw" is the way that Lakitu looks. */
const CENTRIPETAL = /^cent(ripetal)?angle$/;
const CAMERA_YAW = /(cam|camera|lakitustate)(yaw|angle)$/;
const ANY_YAW = /^(yaw|angle)s?$/;
const FRAME = /^(movie|input)?(frame|sample)(s|count|number|no|index)?$/;
/** The game's own count of frames, which is not a movie's. */
const TIMER = /^(g?global)?timer$/;
const VIDEO_FRAME = /^vi(s|count)?$/;

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLED_CHARACTERS = 10_000;
/** `#N/A` and the like are a spreadsheet's errors. */
const COMMENT = /^(#(?![A-Z/]{3})|\/\/|--)/;
const NUMBER = /^[-+]?(0x[\da-f]+|\d+([.,]\d+)?(e[-+]\d+)?)$/i;
/** Lua may print a whole number as `12.0`. `12.000` may be twelve thousand. */
const WHOLE = /^[-+]?(0x[\da-f]{1,16}|\d+([.,](0{1,2}|0{4,}))?|\d[.,]\d+e\+\d+)$/i;
/** Wafel writes nothing while there is no camera, and Lua `nil`. */
const NO_VALUE = /^(|nil|none|null|nan)$/i;

interface Row {
  line: number;
  cells: string[];
}

const hasCells = ({ cells }: Row): boolean => cells.length > 0;

/** The one that the most lines have. Numbers with only spaces between them are columns too. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, SAMPLED_CHARACTERS)
    .replace(/"[^"]*"/g, "")
    .split("\n");
  const counts = SEPARATORS.map((separator) => lines.filter((line) => line.includes(separator)).length);
  const spaced = lines.filter((line) => /^ *-?\d\w* +-?\d[-\w. ]*$/.test(line)).length;
  return spaced > Math.max(...counts) ? " " : SEPARATORS[counts.indexOf(Math.max(...counts))];
}

function rowsOf(written: string, file: string): Row[] {
  const text = written
    .replace(/\r\n?/g, "\n")
    .replace(/[\ufeff\u00a0]/g, " ")
    .replaceAll("\u2212", "-");
  const separator = separatorOf(text);
  const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\n]*))(?: *(\\n|$)| *[${separator}])`, "y");
  const rows: Row[] = [];
  for (let line = 1; cell.lastIndex < text.length; line++) {
    const row: Row = { line, cells: [] };
    for (let end: string | undefined; end === undefined; ) {
      const match = cell.exec(text);
      if (!match) throw new InputError({ file, line }, "a quoted cell is never closed");
      row.cells.push((match[1] ?? match[2]).trim());
      if (match[1]) line += match[1].split("\n").length - 1;
      end = match[3];
    }
    while (row.cells.at(-1) === "") row.cells.pop();
    if (!COMMENT.test(row.cells[0] ?? "")) rows.push(row);
  }
  return rows;
}

const bare = (heading: string): string => heading.toLowerCase().replace(/\([^()]*\)$|[^a-z\d]/g, "");

/** A number as a spreadsheet or a program writes it. */
function numberOf(cell: string): number {
  return (cell.startsWith("-") ? -1 : 1) * Number(cell.replace(/^[-+]/, "").replace(",", "."));
}

/** The rows of values, under the last row of words that comes before them. */
class Table {
  readonly rows: Row[];
  readonly headings: string[];
  private readonly headingLine: number;

  constructor(
    text: string,
    readonly file: string,
  ) {
    const rows = rowsOf(text, file);
    const first = rows.findIndex(({ cells }) => cells.some((cell) => NUMBER.test(cell)));
    if (first < 0) throw new InputError({ file }, "there is no row of numbers, so no camera yaw");
    // A row of units may stand under the headings.
    const above = rows.slice(0, first).filter(({ cells }) => cells.some((cell) => !NO_VALUE.test(cell)));
    const top = above.length > 0 ? rows.indexOf(above[above.length - 1]) + 1 : rows.findIndex(hasCells);
    const heading = above.findLast(({ cells }) => cells.some((cell) => /yaw|angle/i.test(cell))) ?? above.at(-1);
    this.rows = rows.slice(top, rows.findLastIndex(hasCells) + 1);
    this.headings = heading?.cells ?? rows[first].cells.map(() => "");
    this.headingLine = (heading ?? rows[first]).line;
  }

  nameOf(column: number): string {
    return this.headings[column] ? quoted(this.headings[column]) : `column ${column + 1}`;
  }

  refuse(reason: string, line = this.headingLine): never {
    throw new InputError({ file: this.file, line }, reason);
  }

  /** The column that a key of the scene names, or else the only one whose heading fits the first pattern that any does. */
  find(key: string, wanted: string | number | undefined, patterns: readonly RegExp[]): number | undefined {
    const all = [...this.headings.keys()];
    const tests =
      wanted === undefined
        ? patterns.map((pattern) => (column: number) => pattern.test(bare(this.headings[column])))
        : [
            (column: number) => column + 1 === wanted || this.headings[column] === wanted,
            (column: number) => bare(this.headings[column]) === bare(`${wanted}`),
          ];
    const found = tests.map((test) => all.filter(test)).find((columns) => columns.length > 0) ?? [];
    const names = (columns: number[]): string =>
      columns
        .slice(0, 12)
        .map((column) => this.nameOf(column))
        .join(", ");
    if (found.length > 1)
      this.refuse(`more than one column fits: ${names(found)}. Choose one with "${key}" in the scene`);
    if (found.length === 0 && wanted !== undefined)
      this.refuse(`there is no column ${quoted(`${wanted}`)}, only ${names(all)}`);
    return found[0];
  }
}

function yawColumnOf(table: Table, wanted: CameraFileKeys["column"], frameColumn: number | undefined): number {
  const { headings } = table;
  const others = [...headings.keys()].filter((column) => column !== frameColumn);
  const lone = others.length === 1 && (!headings[others[0]] || ANY_YAW.test(bare(headings[others[0]])));
  const column = table.find("column", wanted, [CENTRIPETAL, CAMERA_YAW]) ?? (lone ? others[0] : undefined);
  if (column === undefined)
    return table.refuse(
      'no heading, such as "camera yaw", tells which column holds the yaws. Give its heading or number as "column" in the scene',
    );
  if (wanted === undefined && headings[0] === "Timer" && headings[column] === "Camera Yaw")
    table.refuse(
      `STROOP's "Camera Yaw" is not the yaw that turns the stick: record "Cent Angle". If this column is that yaw, give it as "column" in the scene`,
    );
  return column;
}

function yawOfCell(table: Table, cell: string, line: number, unit: CameraFileKeys["unit"]): number {
  const degrees = cell.replace(/ ?°$/, "");
  if (unit === "degrees" && NUMBER.test(degrees)) return Math.round((numberOf(degrees) * 65536) / 360) & 0xffff;
  // Lua prints a negative number in hex with all of its bits.
  const yaw = WHOLE.test(cell) ? numberOf(cell.replace(/^0x(?:ffff)+(?=[89a-f]\w{3}$)/i, "0x")) : NaN;
  if (Number.isInteger(yaw) && yaw >= -32768 && yaw <= 65535) return yaw & 0xffff;
  const hint = /^[\da-f]{0,3}[a-f][\da-f]{0,3}$/i.test(cell)
    ? "Hex starts with 0x"
    : 'Write no thousands marks, and for degrees add "unit": "degrees" in the scene';
  return table.refuse(`${quoted(cell)} is not a yaw, a whole number from -32768 to 65535. ${hint}`, line);
}

/** Each frame's yaw. Those that the table does not give are holes. */
function yawsOf(
  table: Table,
  column: number,
  frameOf: (row: Row, index: number) => number,
  unit: CameraFileKeys["unit"],
): number[] {
  const yaws: number[] = [];
  for (const [index, row] of table.rows.entries()) {
    const { cells, line } = row;
    if (cells.length > table.headings.length)
      table.refuse(
        `the row has ${cells.length} cells, and the table ${counted(table.headings.length, "column")}`,
        line,
      );
    if (NO_VALUE.test(cells[column] ?? "")) continue;
    const frame = frameOf(row, index);
    const yaw = yawOfCell(table, cells[column], line, unit);
    if (frame >= MAX_FRAMES) table.refuse(`frame ${frame} is past the limit of ${MAX_FRAMES} frames`, line);
    // A script that runs at every video frame sees each of the game's twice.
    if (frame < 0 || (frame === yaws.length - 1 && yaw === yaws[frame])) continue;
    if (frame < yaws.length) {
      const fault = frame === yaws.length - 1 ? "has two yaws" : `follows frame ${yaws.length - 1}`;
      table.refuse(`frame ${frame} ${fault}. Record one pass, with one row for each frame`, line);
    }
    yaws[frame] = yaw;
  }
  return yaws;
}

/** `name` stands for the file in errors and results. */
export function parseCameraFile(
  text: string,
  name: string,
  keys: Omit<CameraFileKeys, "file"> = {},
): { cameraYaw: number[]; cameraFile: CameraFile } {
  if (text.includes("\0")) throw new InputError({ file: name }, "this is not text. Save the yaws as CSV");
  const table = new Table(text, name);
  const counter = table.find("frameColumn", keys.frameColumn, [FRAME, TIMER]);
  if (counter === undefined && table.headings.some((heading) => VIDEO_FRAME.test(bare(heading))))
    table.refuse("the rows count video frames, which are not the game's. Record the input's frame or the global timer");
  const blank = counter === undefined && table.rows.find((row) => !hasCells(row));
  if (blank)
    table.refuse("this empty row may be a frame or only a space. Remove it, or add a frame column", blank.line);
  const column = yawColumnOf(table, keys.column, counter);
  const heading = table.headings[column];

  const countOf = ({ cells, line }: Row, index: number): number => {
    const cell = counter === undefined ? `${index}` : (cells[counter] ?? "");
    if (WHOLE.test(cell) && Number.isInteger(numberOf(cell))) return numberOf(cell);
    return table.refuse(`${quoted(cell)} is not a frame's number, in plain digits`, line);
  };
  const isTimer = counter !== undefined && TIMER.test(bare(table.headings[counter]));
  const frameZero = keys.frameZero ?? (isTimer ? countOf(table.rows.filter(hasCells)[0], 0) : 0);
  const unit = keys.unit ?? (/\bdeg(rees)?\b|°/i.test(heading) ? "degrees" : undefined);
  const yaws = yawsOf(table, column, (row, index) => countOf(row, index) - frameZero, unit);

  const spans: CameraFile["spans"] = [];
  const cameraYaw = Array.from(yaws, (yaw: number | undefined, frame) => {
    const span = spans.at(-1);
    if (yaw === undefined) return 0;
    if (span?.[1] === frame - 1) span[1] = frame;
    else spans.push([frame, frame]);
    return yaw;
  });
  if (spans.length === 0) table.refuse(`${table.nameOf(column)} has no yaw for any frame from 0 on`);
  if (!unit && cameraYaw.every((yaw) => yaw <= 360 || yaw >= 65536 - 360) && cameraYaw.some((yaw) => yaw > 0))
    table.refuse('every yaw is within 360 of 0, as degrees would be. Add "unit": "degrees" or "game" in the scene');
  const counting = counter !== undefined && { frameColumn: table.headings[counter] || `${counter + 1}` };
  return { cameraYaw, cameraFile: { file: name, column: heading || `${column + 1}`, ...counting, frameZero, spans } };
}
