// What a text format gives so that its scripts can be changed in place.

import type { Plan } from "../../games/index.ts";

/**
 * The old frames from `from` up to `to` give way to the new ones from `from` up to `newTo`.
 * It is one of three: a replacement of equal length, in which every frame differs; an insertion; or a deletion.
 */
export interface Splice {
  from: number;
  to: number;
  newTo: number;
}

export interface PlayerEdit<Edited extends Plan = Plan> {
  before: Edited;
  /** The line of each frame of `before`. */
  frameLines: Uint32Array;
  /** Only its `frames` and `shakes` differ from `before`. */
  after: Edited;
}

export interface EditJob<Edited extends Plan = Plan> extends PlayerEdit<Edited> {
  /** As the reader gets it: no byte-order mark, and `\n` ends each line. */
  text: string;
  file: string;
  /** In order, and never empty. Only the last can change the length, so frames before it keep their numbers. */
  splices: readonly Splice[];
  /** The player who is not edited. If an insertion or a deletion moves none of their frames, `after` is `before`. */
  other?: PlayerEdit<Edited>;
}

/** `remove` lines from `line` on, counted from 1, give way to `insert`. One past the last line appends. */
export interface LinePatch {
  line: number;
  remove: number;
  /** Without line ends. It need not be an array, so that millions of lines can be made one at a time. */
  insert: Pick<string[], "length" | "at">;
}

export type SpelledPatch = LinePatch & { insert: string[] };

/** Joins a patch to the one before it where that changes no line's end, since a patch for each line is slow to collect. */
export function addPatch(patches: SpelledPatch[], line: number, remove: number, insert: string[]): void {
  const last = patches.at(-1);
  if (
    last &&
    last.line + last.remove === line &&
    last.remove === last.insert.length &&
    remove === 1 &&
    insert.length === 1
  ) {
    last.remove++;
    last.insert.push(insert[0]);
  } else patches.push({ line, remove, insert });
}

/** An old frame's new number. A deleted one gets that of the next frame. */
export function movedFrame(old: number, { from, to, newTo }: Splice): number {
  return old < from ? old : newTo + Math.max(0, old - to);
}

export interface TextEdit {
  /** In order, and not overlapping. */
  patches: LinePatch[];
  /** Whatever had to be expanded, each as a whole line that names the file. */
  notices: string[];
}

export interface Editor<Options, Edited extends Plan = Plan> {
  /** Makes the new frames, from `from` up to `to`, into what the format can hold. Returns each loss as a sentence. */
  fit?(after: Edited, from: number, to: number, options: Options): string[];
  /**
   * Yields the smallest edit that it can. If that reads back wrongly, the generator is resumed with the wrong frames,
   * by their new numbers, and may yield a wider edit of the original text. If it cannot be read at all, the reader's
   * `InputError` is thrown into the generator.
   */
  edit(job: EditJob<Edited>, options: Options): Generator<TextEdit, void, number[]>;
}
