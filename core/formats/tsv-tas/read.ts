import { InputError } from "../../errors.ts";
import { GivenValues } from "../../plan/given-values.ts";
import type { PlanComment } from "../../plan/plan.ts";
import { listed, quoted } from "../../wording.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { countingFirst, type FillsUpTo } from "../limits.ts";
import { FrameLines, piecesOf, type Text } from "../lines.ts";
import { playerNotices, startNotices } from "../notices.ts";
import { type Cell, parseCell } from "./cell.ts";
import { forEachRow, isComment, type RowPlace } from "./rows.ts";
import { checkFrame, type Row, Scheduler } from "./scheduler.ts";
import { Settings } from "./settings.ts";
import type { StickTrack } from "./stick-track.ts";
import { attempt, CellFault, evaluate, fault, parseArithmetic, parseCountExpression } from "./tokens.ts";
import { Tracks } from "./tracks.ts";
import { Variables } from "./variables.ts";

const CACHED_CELLS = 4096;
/** Variables may make a cell this much longer before that counts as work. */
const FREE_GROWTH = 100;
const GROWTH_WORK = 10;
/** Numbers, variables and signs alone. Anything else in a first cell is text. */
const MEANT_AS_LENGTH = /^(?=.*[\d$!])(?:[-+*/().,!#\s\d]|\$[\p{L}\p{N}_]+(?![\p{L}\p{N}_])|(?<=\d)e(?=[-+]?\d))+$/iu;
const ANNOTATED_LENGTH = /^\d+\s*(?:\/\/|(?:f|frames?)$)/i;

/** A spreadsheet exports such a word for a formula that it could not work out. */
function refuseFormulaError(cell: string): void {
  if (cell[0] === "#" && /^#(?:NAME\?|N\/A|[A-Z/0]{3,}!)$/.test(cell))
    fault(`the spreadsheet saved ${cell} here. Fix its formula, or type ' before a cell that starts with + or -`);
}

class TsvReader {
  readonly settings: Settings;
  readonly tracks: Tracks;
  readonly variables = new Variables();
  private readonly given: GivenValues;
  private readonly scheduler: Scheduler;
  private readonly cells = new Map<string, Cell>();
  private readonly lines = new FrameLines();
  private readonly comments: PlanComment[] = [];
  private readonly skippedRows: number[] = [];
  private readonly commandRows: number[] = [];
  private readonly seen = { input: false, length: false, text: false };
  private start = 0;
  private lastLength = 1;
  private column = 1;

  constructor(
    text: string,
    private readonly file: string,
    private readonly options: ScriptOptions,
    private readonly fillsUpTo: FillsUpTo,
  ) {
    this.given = new GivenValues(options.set);
    this.settings = new Settings(text);
    this.tracks = new Tracks(
      [text, ...Object.values(options.set ?? {}).map(String)].some((each) => each.includes("!")),
      this.settings,
    );
    this.scheduler = new Scheduler(this.tracks, this.settings, options.player ?? 1);
  }

  /** Nothing if the row takes no part in the timing. */
  read(cells: string[], row: number): Row | undefined {
    try {
      this.column = 1;
      return this.readRow(cells, row);
    } catch (error) {
      if (!(error instanceof CellFault)) throw error;
      throw new InputError(
        { file: this.file, line: row, column: this.column },
        `${error.message} (row ${row}, column ${this.column})`,
      );
    }
  }

  finish(): Reading {
    const { file, settings, seen, skippedRows, commandRows, comments } = this;
    if (!seen.input && (seen.text || !seen.length))
      throw new InputError(
        { file, line: 1 },
        'no line holds an input in any format. A plan starts with "framestick 1"',
      );
    const notices = [
      ...playerNotices(file, settings.twoPlayers ? 2 : 1, this.options),
      ...startNotices(file, [...settings.start.values()]),
    ];
    if (settings.stickOffset !== undefined)
      notices.push(`${file}: $ls_offset turns each later ls() and rs(), as in MrKatzenGaming's fork of the compiler.`);
    if (this.variables.has("ls_offset"))
      notices.push(
        `${file}: a cell uses $ls_offset, so it is an ordinary variable here. Only a fork of the compiler turns the stick by it.`,
      );
    if (skippedRows.length > 0)
      notices.push(
        `${file}: nothing is played for ${listed("row", skippedRows)}, because the first cell is text and not a length alone.`,
      );
    if (commandRows.length > 0)
      notices.push(`${file}: only a game mod can carry out the /commands on ${listed("row", commandRows)}.`);
    const plan = { ...this.tracks.finish(settings.independentGyro), comments };
    const frameLines = this.lines.finish(plan.frames.length);
    return { plan, frameLines, variables: this.given.names, players: settings.twoPlayers ? 2 : 1, notices };
  }

  private readRow(cells: string[], number: number): Row | undefined {
    refuseFormulaError(cells[0]);
    const length = this.lengthOf(cells, number);
    if (length === undefined) return undefined;
    const frames = length === "*" ? 0 : length;
    const end = checkFrame(this.start + frames);
    const row = { number, start: this.start, length };
    if (this.fillsUpTo(end)) {
      const { builder } = this.tracks;
      const reached = builder.length;
      this.playCells(cells, row);
      builder.extendTo(end);
      // Frames that a cell adds past the last row belong to that cell's row.
      this.lines.mark(number, reached, builder.length);
      if (reached > row.start) this.lines.mark(number, row.start, end);
    }
    this.start = end;
    this.lastLength = frames;
    return row;
  }

  private playCells(cells: string[], row: Row): void {
    for (this.column = 2; this.column <= cells.length; this.column++) {
      const cell = cells[this.column - 1];
      if (isComment(cell)) this.comment([cell]);
      else if (cell !== "") {
        refuseFormulaError(cell);
        this.scheduler.play(this.parsed(this.expanded(cell, row.length)), row);
        this.seen.input = true;
      }
    }
  }

  /** Nothing if the row is a definition or text. */
  private lengthOf(cells: string[], row: number): number | "*" | undefined {
    const [first] = cells;
    if (first === "") return 1;
    if (first === "*") return first;
    if (first === "?") fault("? only works in a sequence, such as a|[?]b");
    const whole = /^\d+$/.test(first);
    if (whole || (!isComment(first) && MEANT_AS_LENGTH.test(first))) {
      this.seen.length = true;
      return whole
        ? Number(first)
        : Math.trunc(evaluate(parseArithmetic(this.expanded(first, 0), parseCountExpression), this.lastLength, NaN));
    }
    if (first.startsWith("$") && first.includes("=")) this.define(cells);
    else this.skip(cells, row);
    return undefined;
  }

  private define([first, ...rest]: string[]): void {
    const equals = first.indexOf("=");
    const name = first.slice(1, equals).trim().toLowerCase();
    const written = first.slice(equals + 1).trim();
    const value = this.given.take(name, written) ?? written;
    if (!this.settings.take(name, value)) this.variables.define(name, isComment(value) ? "" : this.expanded(value, 0));
    // A comma as decimal mark would split the value across two cells of a CSV file.
    if (/\d$/.test(value) && /^\d+$/.test(rest[0] ?? ""))
      fault(`${quoted(rest[0])} follows the value. Decimals take a point`);
  }

  /** Text in the first cell makes the row a comment, which can also be a slip that shifts every later frame. */
  private skip(cells: string[], row: number): void {
    this.comment(cells);
    const [first] = cells;
    if (isComment(first)) return;
    this.seen.text = true;
    const isInput = (cell: string): boolean =>
      /\w/.test(cell) && !isComment(cell) && attempt(() => this.parsed(this.expanded(cell, 1))) !== undefined;
    const afterLength = /^(?:\d+|\$\w+)\s+(.+)/.exec(first)?.[1];
    if (afterLength && (isInput(afterLength) || afterLength.split(/\s+(?![^(]*\))/).every(isInput)))
      fault("a tab, not a space, must follow the row's length");
    if (/^\/[a-z]/i.test(first)) this.commandRows.push(row);
    else if (ANNOTATED_LENGTH.test(first) || cells.some(isInput)) this.skippedRows.push(row);
  }

  private comment(cells: string[]): void {
    const text = cells
      .map((cell) => cell.replace(/^"?\/\/\s*/, ""))
      .filter(Boolean)
      .join(" ");
    this.comments.push({ frame: this.start, text });
  }

  private expanded(cell: string, rowLength: number | "*"): string {
    const text = this.variables.expand(cell, rowLength);
    this.scheduler.spend(GROWTH_WORK * Math.max(0, text.length - cell.length - FREE_GROWTH));
    return text;
  }

  parsed(text: string): Cell {
    // Decimal angles seldom repeat, and looking them up only costs time.
    if (text.includes(".")) return parseCell(text);
    const known = this.cells.get(text);
    if (known) return known;
    const cell = parseCell(text);
    if (this.cells.size < CACHED_CELLS) this.cells.set(text, cell);
    return cell;
  }
}

function readRows(text: string, file: string, options: ScriptOptions): TsvReader {
  return countingFirst(text, (fillsUpTo) => {
    const reader = new TsvReader(text, file, options, fillsUpTo);
    forEachRow(text, file, (cells, row) => reader.read(cells, row));
    return reader;
  });
}

export function readTsvTas(text: Text, file: string, options: ScriptOptions): Reading {
  // A quoted cell may span lines.
  return readRows([...piecesOf(text)].join(""), file, options).finish();
}

/** The left and the right stick, with each frame's radius and angle as `!` sees them. */
export function readStickTracks(text: string, file: string, options: ScriptOptions): readonly StickTrack[] {
  return readRows(text, file, options).tracks.sticks;
}

/** What the rows above have defined. */
export type Definitions = Pick<TsvReader, "settings" | "variables" | "parsed">;

/** Visits the rows that have a length, without playing their cells. Returns the definitions at the end. */
export function surveyRows(
  text: string,
  file: string,
  options: ScriptOptions,
  visit: (row: Row, cells: string[], place: RowPlace, definitions: Definitions) => void,
): Definitions {
  const reader = new TsvReader(text, file, options, () => false);
  forEachRow(text, file, (cells, number, place) => {
    const row = reader.read(cells, number);
    if (row) visit(row, cells, place, reader);
  });
  return reader;
}
