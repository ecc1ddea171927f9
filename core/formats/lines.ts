import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.ts";
import { roomFor, trimmed } from "./frame-builder.ts";
import { MAX_LINE_LENGTH } from "./limits.ts";

/** A text as readers get it: no byte-order mark, and `\n` for each line end. */
export function plainText(written: string): string {
  return written.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** A plain text that is too long to hold. Each piece is whole lines, and is read afresh each time. */
export interface LongText {
  /** At least its number of characters. */
  length: number;
  pieces(): Iterable<string>;
}

export type Text = string | LongText;

export const piecesOf = (text: Text): Iterable<string> => (typeof text === "string" ? [text] : text.pieces());

/** For a pattern that does not span lines. */
export function hasMatch(text: Text, pattern: RegExp): boolean {
  for (const piece of piecesOf(text)) if (pattern.test(piece)) return true;
  return false;
}

/** Gathers a reading's `frameLines`. */
export class FrameLines {
  private lines = new Uint32Array(1024);

  /** The frames from `from` up to `to` are this line's. */
  mark(line: number, from: number, to: number): void {
    if (to > this.lines.length) this.lines = this.copied(roomFor(to, this.lines.length));
    if (to - from === 1) this.lines[from] = line;
    else this.lines.fill(line, from, to);
  }

  finish(frameCount: number): Uint32Array<ArrayBuffer> {
    return frameCount > this.lines.length ? this.copied(frameCount) : trimmed(this.lines, frameCount, 1);
  }

  private copied(frameCount: number): Uint32Array<ArrayBuffer> {
    const lines = new Uint32Array(frameCount);
    lines.set(this.lines.subarray(0, frameCount));
    return lines;
  }
}

/** Visits the lines of a text whose line ends are `\n`, without making an array of them. Numbers are from 1. */
export function forEachLine(whole: Text, file: string, visit: (line: string, number: number) => void): void {
  let line = 1;
  for (const text of piecesOf(whole))
    for (let start = 0; start < text.length; line++) {
      const found = text.indexOf("\n", start);
      const end = found < 0 ? text.length : found;
      if (end - start > MAX_LINE_LENGTH)
        throw new InputError({ file, line }, `the line is longer than ${MAX_LINE_LENGTH} characters`);
      visit(text.slice(start, end), line);
      start = end + 1;
    }
}

/** A text's lines by number, from 1, without a string kept for each. */
export class TextLines {
  readonly count: number;
  private readonly starts: Uint32Array;

  constructor(private readonly text: string) {
    const next = (start: number): number => text.indexOf("\n", start) + 1 || text.length + 1;
    this.count = 0;
    for (let start = 0; start < text.length; start = next(start)) this.count++;
    this.starts = new Uint32Array(this.count + 1);
    for (let line = 0; line < this.count; line++) this.starts[line + 1] = next(this.starts[line]);
  }

  at(line: number): string {
    return this.text.slice(this.starts[line - 1], this.starts[line] - 1);
  }
}

const LINES_PER_CHUNK = 1024;

/** Joins lines as they come, since millions of separate strings would cost many times their length. */
export class TextBuilder {
  private readonly chunks: string[] = [];
  private lines: string[] = [];

  add(line: string): void {
    if (this.lines.push(line) === LINES_PER_CHUNK) this.flush();
  }

  finish(): string {
    this.flush();
    return this.chunks.join("");
  }

  private flush(): void {
    this.lines.push("");
    this.chunks.push(this.lines.join("\n"));
    this.lines = [];
  }
}

/** UTF-8, or the UTF-16 that Excel's "Unicode Text" and PowerShell's `>` write, which a byte-order mark declares. */
export function textOf(content: Uint8Array | string): string {
  return typeof content === "string" ? content : legacyHookDecode(content, "utf-8");
}
