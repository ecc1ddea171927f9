// The rows that take the place of one, with its own cells wherever they still hold.

import type { Settings } from "../settings.ts";
import type { StickTrack } from "../stick-track.ts";
import { buttonsCell, polarCell, rawMotionCell, stickCell } from "../write.ts";
import { ALL_PARTS, BOTH_STICKS, BUTTONS, type Changes, MOTION, STICKS } from "./changes.ts";
import type { OldCell } from "./old-cell.ts";

/** A row, before its length is spelled. */
export interface Piece {
  count: number;
  /** By column. The first is the length's, and is empty. */
  cells: string[];
  /** Whether the edit left its frames as they were. */
  isPlain: boolean;
}

export interface OldRow {
  /** By old frame numbers. */
  start: number;
  /** By column: the cells that are copied to each piece. */
  copied: (OldCell | undefined)[];
  /** By column: the parts, for each player, of a cell or comment that stays in the first piece alone. */
  reserved: (readonly number[] | undefined)[];
  /** By column: the parts that its old cell had, which says where new ones belong. */
  former: (readonly number[] | undefined)[];
}

const KINDS = [BUTTONS, STICKS[0], STICKS[1], MOTION];
const NO_PARTS = [0, 0];
const STICK_NAMES = [
  { name: "ls", stick: "leftStick" },
  { name: "rs", stick: "rightStick" },
] as const;

export class RowSplitter {
  writesRawMotion = false;
  /** The old cells that were left out of a piece, or that a piece starts in the middle of. */
  cut: OldCell[] = [];
  /** The column in which the script last had the left stick. */
  stickColumn = 2;

  /** `exactStick` gives the sticks of the frames whose radius and angle a later `!` needs to the last digit. */
  constructor(
    private readonly changes: Changes,
    private readonly exactStick: (player: number, frame: number) => readonly StickTrack[] | undefined,
  ) {}

  /** The pieces for the new frames from `from` up to `to`. */
  split(row: OldRow, from: number, to: number, settings: Settings): Piece[] {
    const pieces: Piece[] = [];
    for (let start = from, end = from + 1; start < to; start = end++) {
      while (end < to && this.continuesOn(end)) end++;
      const piece = this.pieceOf(row, start, end - start, settings);
      const last = pieces.at(-1);
      const repeats = last && piece.cells.every((cell, column) => cell === last.cells[column] && !/[/@|]/.test(cell));
      if (repeats && last.cells.length === piece.cells.length) last.count += piece.count;
      else pieces.push(piece);
    }
    return pieces;
  }

  private continuesOn(frame: number): boolean {
    const { changes } = this;
    if (frame === changes.shift.from || frame === changes.shift.newTo) return false;
    const touched = changes.isTouched(frame);
    if (touched !== changes.isTouched(frame - 1)) return false;
    return !touched || changes.players.every((player) => player.continuesOn(frame));
  }

  private pieceOf(row: OldRow, frame: number, count: number, settings: Settings): Piece {
    const { changes } = this;
    const isInserted = changes.isInserted(frame);
    const cells = row.copied.map(() => "");
    const due = changes.players.map(({ changed, orphaned }) =>
      isInserted ? ALL_PARTS : changed[frame] | orphaned[frame],
    );
    const standing = row.reserved.slice();
    const given = [0, 0];
    for (let column = 0; column < row.copied.length; column++) {
      const cell = row.copied[column];
      if (!cell) continue;
      const isSteady = cell.steps?.length === 1 && !cell.usesLast && !cell.text.includes("@");
      const stays = !changes.changesAny(cell.parts, frame) && (isSteady || !isInserted);
      if (stays) {
        cells[column] = cell.copy(isSteady ? 0 : changes.oldOf(frame) - row.start, count);
        standing[column] = cell.parts;
      }
      if ((!stays || cells[column] !== cell.text) && !this.cut.includes(cell)) this.cut.push(cell);
      for (let player = 0; player < due.length; player++)
        if (!stays) due[player] |= cell.parts[player];
        else if (isSteady) given[player] |= cell.parts[player] & (isInserted ? ALL_PARTS : BUTTONS);
    }
    for (let player = 0; player < due.length; player++)
      for (let index = 0; index < KINDS.length && due[player] !== 0; index++) {
        const kind = KINDS[index];
        const wanted = due[player] & kind & ~given[player];
        const text = wanted && this.spell(wanted, player, frame, count, settings);
        if (!text) continue;
        const column = this.columnFor(kind, player, row, standing);
        while (cells.length <= column) cells.push("");
        cells[column] = player === 0 ? text : text.replace(/(^|&|\](?!\|))/g, "$1c");
        standing[column] = NO_PARTS;
      }
    return { count, cells, isPlain: !changes.isTouched(frame) };
  }

  /** A free column: the old cell's if there is one, and after every cell that it has to overwrite. */
  private columnFor(kind: number, player: number, { former }: OldRow, standing: OldRow["reserved"]): number {
    const has = (parts?: readonly number[]): boolean => parts !== undefined && (parts[player] & kind) !== 0;
    let least = kind === BUTTONS ? 1 : Math.max(1, standing.length);
    while (least > 1 && !has(standing[least - 1])) least--;
    for (let own = least; own < former.length; own++) if (has(former[own]) && !standing[own]) return own;
    let column = Math.max(least, kind & BOTH_STICKS ? this.stickColumn : 1);
    while (standing[column]) column++;
    return column;
  }

  private spell(parts: number, player: number, frame: number, count: number, settings: Settings): string {
    const { frames, gestures, overwritten } = this.changes.players[player];
    if (parts & BUTTONS) return buttonsCell(frames.buttons[frame] & parts);
    if (parts & BOTH_STICKS) {
      const side = Number(parts === STICKS[1]);
      const { name, stick } = STICK_NAMES[side];
      const exact = this.exactStick(player, frame)?.[side].polarOn(this.changes.oldOf(frame));
      if (exact) return polarCell(name, { radius: exact[0], degrees: exact[1] - (settings.stickOffset ?? 0) });
      const neutral = overwritten[frame] & parts ? `${name}x(0; 0)` : "";
      return stickCell(name, frames[stick], frame, Boolean(settings.stickOffset)) || neutral;
    }
    const [gesture, offset] = [gestures.get(frame), settings.motionOffset];
    if (gesture && offset === 0) return gesture.name;
    if (gesture && frame >= offset && frame + count - offset <= frames.length)
      return `[${-offset}]|[${count}]${gesture.name}`;
    const raw = rawMotionCell(frames.motion, frame);
    this.writesRawMotion ||= raw !== "";
    return raw;
  }
}
