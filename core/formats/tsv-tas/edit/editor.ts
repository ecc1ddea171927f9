// Edits TSV-TAS in place. Rows are split where frames change, and a cell is written out only if nothing less will do.

import type { Plan } from "../../../games/index.ts";
import type { SwitchPlan } from "../../../plan/plan.ts";
import { listed } from "../../../wording.ts";
import { addPatch, type Editor, type SpelledPatch, type TextEdit } from "../../edit/editor.ts";
import { dropStickBytes, dropSystemButtons } from "../../edit/fit.ts";
import type { ScriptOptions } from "../../format.ts";
import { type Definitions, readStickTracks, surveyRows } from "../read.ts";
import { isComment, type RowPlace, separatorOf } from "../rows.ts";
import type { Row } from "../scheduler.ts";
import type { StickTrack } from "../stick-track.ts";
import { INDEPENDENT_GYRO } from "../write.ts";
import { ALL_PARTS, Changes, type TsvJob } from "./changes.ts";
import { type OldRow, type Piece, RowSplitter } from "./new-rows.ts";
import { OldCell } from "./old-cell.ts";

const MAX_ATTEMPTS = 12;

const EXPANSIONS = {
  writtenOut: "the edit cuts through a cell, so its frames are written out",
  retimed: "a cell is given lengths of its own, so that its other frames stay",
  loop: "the edit cuts through a loop or an @, so it is split and taken up again",
  variable: "the frames that are rewritten no longer follow a variable",
  last: "what ! stood for has changed, so its value is written out",
};

/** Frames that an earlier attempt got wrong. */
interface Lessons {
  /** A cell with `!` must give way to the exact value on these. */
  pinned: Set<number>;
  /** These are written out whole. */
  literal: Set<number>;
  independentGyro: boolean;
}

const isInput = (cell: string, column: number): boolean => column > 0 && cell !== "" && !isComment(cell);
const framesOf = ({ length }: Row): number => (length === "*" ? 0 : length);

/** One attempt at an edit. */
class TsvEdit {
  private readonly changes: Changes;
  private readonly splitter: RowSplitter;
  private readonly separator: string;
  private readonly oldButtons: Uint32Array[];
  private readonly stickTracks: (readonly StickTrack[])[] = [];
  private readonly patches: SpelledPatch[] = [];
  private readonly expansions = new Map<keyof typeof EXPANSIONS, number[]>();
  /** By row and column: what becomes of the cells that cannot be copied. */
  private readonly settled = new Map<number, string[]>();
  /** The old frame on which the rows so far end, and the furthest that a cell which was changed had reached. */
  private rowsEnd = 0;
  private changedReach = 0;
  private lastLength = { old: 1, new: 1 };
  private columnCount = 1;
  private counted = { at: 0, line: 1 };

  constructor(
    private readonly job: TsvJob,
    private readonly options: ScriptOptions,
    private readonly lessons: Lessons,
  ) {
    const { text, file, before, other } = job;
    this.changes = new Changes(job, options.player ?? 1);
    this.separator = separatorOf(text);
    this.oldButtons = [before, ...(other ? [other.before] : [])].map(({ frames }) => frames.buttons);
    if (options.player === 2) this.oldButtons.reverse();
    for (const { changed } of this.changes.players) for (const frame of lessons.literal) changed[frame] = ALL_PARTS;
    this.splitter = new RowSplitter(this.changes, (player, frame) => {
      if (!lessons.pinned.has(frame) || lessons.literal.has(frame)) return undefined;
      this.stickTracks[player] ??= readStickTracks(text, file, { ...options, player: player + 1 });
      return this.stickTracks[player];
    });
  }

  make(): TextEdit {
    const { text, file } = this.job;
    const { changes, options, lessons } = this;
    const mayReach = /[[|]|^[ "]*\*|motion_offset/im.test(text) || options.set || lessons.pinned.size > 0;
    if (mayReach) surveyRows(text, file, options, (row, cells, _, known) => this.settleFarCells(row, cells, known));
    const definitions = surveyRows(text, file, options, this.rewrite.bind(this));

    // Cells may play on past the last row. Those frames, and any that are appended, get rows at the end.
    const { rowsEnd, changedReach } = this;
    const from = Math.min(changes.startOf(rowsEnd), changes.length);
    const cutsTail = changes.shift.from < changes.oldLength && changes.shift.to > rowsEnd;
    if (changes.touchesAny(from, changes.length) || changedReach > rowsEnd || cutsTail)
      this.addRows(this.lineAt(text.length) + Number(!text.endsWith("\n")), from, changes.length, definitions);

    const notices = [...this.expansions].map(
      ([kind, rows]) => `${file}: on ${listed("row", rows)}, ${EXPANSIONS[kind]}.`,
    );
    if ((this.splitter.writesRawMotion || lessons.independentGyro) && !definitions.settings.independentGyro) {
      this.patches.unshift({ line: 1, remove: 0, insert: [INDEPENDENT_GYRO] });
      notices.push(`${file}: raw motion needs ${INDEPENDENT_GYRO}, which is added as the first row.`);
    }
    return { patches: this.patches, notices };
  }

  private note(kind: keyof typeof EXPANSIONS, { number }: Row): void {
    const rows = this.expansions.get(kind) ?? [];
    if (rows.at(-1) !== number) rows.push(number);
    this.expansions.set(kind, rows);
  }

  private oldCell(text: string, row: Row, definitions: Definitions): OldCell {
    return new OldCell(text, row, definitions, this.options.shakeKeys === "motion");
  }

  private settle(cell: OldCell, row: Row, column: number): string {
    const text = cell.settle(this.changes, this.oldButtons);
    if (text === cell.text) return text;
    const texts = this.settled.get(row.number) ?? [];
    texts[column] = text;
    this.settled.set(row.number, texts);
    this.changedReach = Math.max(this.changedReach, cell.to);
    this.note(text ? "retimed" : "writtenOut", row);
    return text;
  }

  /** Cells that may reach beyond their row come first, since they decide which other rows must change. */
  private settleFarCells(row: Row, cells: string[], definitions: Definitions): void {
    const { changes, lessons } = this;
    const mayAllReach = row.length === "*" || definitions.settings.motionOffset !== 0;
    const signs = lessons.pinned.size > 0 ? /[[|!]/ : /[[|]/;
    for (const [column, text] of cells.entries()) {
      if (!isInput(text, column) || !(mayAllReach || signs.test(definitions.variables.expand(text, 0)))) continue;
      const cell = this.oldCell(text, row, definitions);
      for (const frame of cell.usesLast ? lessons.pinned : []) {
        const old = changes.oldOf(frame);
        if (old < cell.from || old >= cell.to) continue;
        for (const [player, { changed }] of changes.players.entries()) changed[frame] |= cell.parts[player];
        this.note("last", row);
      }
      if (!cell.steps) this.settle(cell, row, column);
    }
  }

  private rewrite(row: Row, cells: string[], place: RowPlace, definitions: Definitions): void {
    const { changes, lastLength } = this;
    const { shift } = changes;
    const length = framesOf(row);
    const inserts = shift.from === shift.to && shift.from < changes.oldLength;
    const stickColumn = cells.findIndex((cell) => cell.startsWith("ls(") || cell.startsWith("lsx("));
    if (stickColumn > 0) this.splitter.stickColumn = stickColumn;
    this.columnCount = cells.length;
    if (inserts && shift.from === 0 && this.patches.length === 0)
      this.addRows(this.lineAt(place.start), 0, shift.newTo, definitions);

    this.rowsEnd = row.start + length;
    const from = changes.startOf(row.start);
    const to = length === 0 ? from : changes.endOf(this.rowsEnd);
    const lostLast = lastLength.old !== lastLength.new && definitions.variables.expand(cells[0], 0).includes("!");
    lastLength.old = length;
    if (lostLast) this.note("last", row);
    // A row of no length may release a button on a frame that is deleted.
    const isCut = length === 0 ? changes.cuts(row.start, row.start + 1, row.start) : to - from !== length;
    if (lostLast || isCut || this.settled.has(row.number) || changes.touchesAny(from, to))
      this.replaceRow(row, cells, place, definitions, from, to, lostLast);
    else lastLength.new = length;

    if (inserts && length > 0 && shift.from === this.rowsEnd)
      this.addRows(this.lineAt(place.ends.at(-1) as number) + 1, shift.from, shift.newTo, definitions);
  }

  private replaceRow(
    row: Row,
    cells: string[],
    { start, ends }: RowPlace,
    definitions: Definitions,
    from: number,
    to: number,
    lostLast: boolean,
  ): void {
    const { splitter } = this;
    const length = framesOf(row);
    const oldCells = cells.map((text, column) =>
      isInput(text, column) ? this.oldCell(text, row, definitions) : undefined,
    );
    // What stays in the first piece alone.
    const once = cells.map((text, column) => {
      const cell = oldCells[column];
      if (!cell) return column > 0 ? text : "";
      return cell.steps ? "" : (this.settled.get(row.number)?.[column] ?? this.settle(cell, row, column));
    });
    const oldRow: OldRow = {
      start: row.start,
      copied: oldCells.map((cell) => (cell?.steps ? cell : undefined)),
      reserved: once.map((text, column) => (text ? (oldCells[column]?.parts ?? [0, 0]) : undefined)),
      former: oldCells.map((cell) => cell?.parts),
    };
    splitter.cut = [];
    const pieces = splitter.split(oldRow, from, to, definitions.settings);
    const remains = pieces.some(({ isPlain }) => isPlain);
    for (const { steps, text } of splitter.cut) {
      if (remains && (steps?.length !== 1 || text.includes("@"))) this.note("loop", row);
      if (text.includes("$")) this.note("variable", row);
    }
    if (pieces.length === 0 && (length === 0 || once.some((text, column) => isInput(text, column))))
      pieces.push({ count: 0, cells: cells.map(() => ""), isPlain: true });

    const isWhole = pieces.length === 1 && pieces[0].count === length;
    for (let column = 1; column < once.length && pieces.length > 0; column++) {
      const text = once[column];
      if (!text) continue;
      const cell = oldCells[column];
      pieces[0].cells[column] = !isWhole && text === cell?.text ? cell.withOwnLength() : text;
      if (pieces[0].cells[column] !== text) this.note("retimed", row);
    }

    const raw = (column: number): string =>
      this.job.text.slice(column === 0 ? start : ends[column - 1] + 1, ends[column]);
    // A length that follows a variable goes on doing so, in one of the pieces.
    const follows = cells[0].includes("$") && !definitions.variables.expand(cells[0], 0).includes("!");
    const follower = follows ? (pieces.findLast(({ isPlain }) => isPlain) ?? pieces.at(-1)) : undefined;
    const lines = pieces.map((piece) => {
      const more = piece.count - length;
      if ((isWhole && !lostLast) || (piece === follower && more === 0)) piece.cells[0] = cells[0];
      else
        piece.cells[0] =
          piece === follower ? `${cells[0]} ${more < 0 ? "-" : "+"} ${Math.abs(more)}` : String(piece.count);
      for (let column = 0; column < piece.cells.length; column++) {
        const text = piece.cells[column];
        const cell = isWhole || isComment(text) || column === 0 ? text : text.replaceAll("#", String(length));
        piece.cells[column] = cell === cells[column] ? raw(column) : this.quoted(cell);
      }
      return piece.cells.join(this.separator);
    });
    if (pieces.length === 0 && cells.some(isComment))
      lines.push(cells.flatMap((cell, column) => (isComment(cell) ? raw(column) : [])).join(this.separator));
    this.lastLength.new = pieces.at(-1)?.count ?? this.lastLength.new;

    const written = this.job.text.slice(start, ends.at(-1));
    if (lines.length === 1 && lines[0] === written) return;
    if (!written.includes("\n")) addPatch(this.patches, this.lineAt(start), 1, lines);
    else
      addPatch(
        this.patches,
        this.lineAt(start),
        written.split("\n").length,
        lines.flatMap((line) => line.split("\n")),
      );
  }

  /** Rows for frames that no old row had. */
  private addRows(line: number, from: number, to: number, { settings }: Definitions): void {
    const row = { start: from, copied: new Array(this.columnCount).fill(undefined), reserved: [], former: [] };
    const pieces = this.splitter.split(row, from, to, settings);
    const spell = ({ count, cells }: Piece): string =>
      cells.map((cell, column) => (column === 0 ? count : this.quoted(cell))).join(this.separator);
    if (pieces.length > 0) this.patches.push({ line, remove: 0, insert: pieces.map(spell) });
    this.lastLength.new = pieces.at(-1)?.count ?? this.lastLength.new;
  }

  private quoted(cell: string): string {
    return cell.includes(this.separator) || cell.includes("\n") ? `"${cell}"` : cell;
  }

  /** The line of an index in the text. Indexes must not fall. */
  private lineAt(index: number): number {
    const { counted } = this;
    const { text } = this.job;
    for (let end = text.indexOf("\n", counted.at); end >= 0 && end < index; end = text.indexOf("\n", counted.at)) {
      counted.at = end + 1;
      counted.line++;
    }
    return counted.line;
  }
}

export const tsvTasEditor: Editor<ScriptOptions, Plan & SwitchPlan> = {
  fit: (after) => [...dropSystemButtons(after, "TSV-TAS"), ...dropStickBytes(after, "TSV-TAS")],

  /** What `!` and overlapping cells make of an edit is found by trying it. */
  *edit(job, options): Generator<TextEdit, void, number[]> {
    const lessons: Lessons = { pinned: new Set(), literal: new Set(), independentGyro: false };
    const usesLast = [job.text, ...Object.values(options.set ?? {})].some((text) => String(text).includes("!"));
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const edit = new TsvEdit(job, options, lessons).make();
      if (lessons.literal.size > 0)
        edit.notices.push(
          `${job.file}: the edit would have reached ${listed("frame", [...lessons.literal])}, whose inputs are written out.`,
        );
      const wrong = new Set((yield edit).filter((frame) => frame < job.after.frames.length));
      if (wrong.size === 0) return;
      const firsts = [...wrong].filter((frame) => !wrong.has(frame - 1) && !lessons.pinned.has(frame));
      const isOld = (frame: number): boolean => !job.splices.some(({ from, newTo }) => frame >= from && frame < newTo);
      // One exact frame fixes a whole chain of `!`, so only the first after each splice is tried.
      const pins = usesLast && attempt < MAX_ATTEMPTS / 2 ? firsts.filter(isOld) : [];
      for (const frame of pins) lessons.pinned.add(frame);
      if (pins.length > 0) continue;
      // A gyro cell turns the pad on the next frame too, which no cell there can undo.
      lessons.independentGyro ||= /g\s*\(/i.test(job.text) && [...wrong].every((frame) => lessons.literal.has(frame));
      for (const frame of wrong) lessons.literal.add(frame);
    }
  },
};
