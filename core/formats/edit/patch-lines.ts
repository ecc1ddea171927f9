// Changes lines within a file's own bytes, so that every other line stays as it was saved.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { concatBytes } from "../../bytes.ts";
import type { LinePatch } from "./editor.ts";

const [LF, CR] = [0x0a, 0x0d];

interface Encoding {
  markBytes: number;
  unitBytes: number;
  unitAt(at: number): number;
  encode(text: string): Uint8Array;
}

function encodingOf(bytes: Uint8Array): Encoding {
  const name = getBOMEncoding(bytes);
  if (name === "utf-16le" || name === "utf-16be") {
    const [low, high] = name === "utf-16le" ? [0, 1] : [1, 0];
    const unitAt = (at: number): number => bytes[at + low] | (bytes[at + high] << 8);
    const encode = (text: string): Uint8Array =>
      low === 0 ? utf16fromStringLoose(text, "uint8-le") : utf16fromStringLoose(text, "uint8-be");
    return { markBytes: 2, unitBytes: 2, unitAt, encode };
  }
  const encoder = new TextEncoder();
  return { markBytes: name ? 3 : 0, unitBytes: 1, unitAt: (at) => bytes[at], encode: (text) => encoder.encode(text) };
}

/** Walks through a file's lines, and knows how the latest one ended. */
class LineWalker {
  line = 1;
  at: number;
  lineEnd = "\n";

  constructor(
    private readonly size: number,
    private readonly encoding: Encoding,
  ) {
    this.at = encoding.markBytes;
  }

  next(): void {
    const { unitAt, unitBytes } = this.encoding;
    let { at } = this;
    for (let unit = unitAt(at); at < this.size && unit !== LF && unit !== CR; unit = unitAt(at)) at += unitBytes;
    if (at < this.size) {
      this.lineEnd = unitAt(at) === LF ? "\n" : unitAt(at + unitBytes) === LF ? "\r\n" : "\r";
      at += this.lineEnd.length * unitBytes;
    }
    this.at = at;
    this.line++;
  }
}

/** Characters of new text. A longer string, built line by line, is slow to collect. */
const MAX_PENDING = 1 << 16;
const NOT_ASCII = /([^\0-\x7f]+)/;

/**
 * A comment that was saved in a code page, such as Windows-1252, is read with replacement characters.
 * Where it moves to a new line, it gets its own bytes back from `old`.
 */
function withForeignBytes(text: string, old: Uint8Array, { encode }: Encoding): Uint8Array {
  const decoder = new TextDecoder();
  const runs: { read: string; bytes: Uint8Array }[] = [];
  for (let start = 0, end = 0; start < old.length; start = ++end) {
    while (old[end] > 0x7f) end++;
    if (end > start) runs.push({ read: decoder.decode(old.subarray(start, end)), bytes: old.subarray(start, end) });
  }
  let next = 0;
  const bytesOf = (piece: string): Uint8Array => {
    for (let tried = 0; tried < runs.length && NOT_ASCII.test(piece); tried++) {
      const run = runs[next++ % runs.length];
      if (run.read === piece) return run.bytes;
    }
    return encode(piece);
  };
  return concatBytes(text.split(NOT_ASCII).map(bytesOf));
}

/** A new line ends as the one that it replaces, or else as its neighbour. A file with no last line end stays so. */
function patchBytes(bytes: Uint8Array, patches: readonly LinePatch[]): Uint8Array {
  const encoding = encodingOf(bytes);
  const first = new LineWalker(bytes.length, encoding);
  first.next();
  const walker = new LineWalker(bytes.length, encoding);
  walker.lineEnd = first.lineEnd;
  const endsOpen = ![LF, CR].includes(encoding.unitAt(bytes.length - encoding.unitBytes));
  const chunks: Uint8Array[] = [];
  let copied = 0;
  /** New text is gathered while patches adjoin, since each call of the encoder has its price. */
  let pending = "";
  let pendingFrom = 0;
  const flush = (): void => {
    const isForeign = encoding.unitBytes === 1 && pending.includes("\uFFFD");
    chunks.push(
      isForeign
        ? withForeignBytes(pending, bytes.subarray(pendingFrom, walker.at), encoding)
        : encoding.encode(pending),
    );
    pending = "";
  };
  for (const { line, remove, insert } of patches) {
    while (walker.line < line) walker.next();
    if (walker.at > copied) {
      flush();
      chunks.push(bytes.subarray(copied, walker.at));
      pendingFrom = walker.at;
      if (endsOpen && walker.at === bytes.length) pending = walker.lineEnd;
    }
    for (let index = 0; index < Math.max(remove, insert.length); index++) {
      if (pending.length > MAX_PENDING && index < insert.length) flush();
      if (index < remove) walker.next();
      if (index < insert.length) pending += insert.at(index) + walker.lineEnd;
    }
    copied = walker.at;
  }
  // A blank last line needs its end, or it would be no line.
  if (endsOpen && copied === bytes.length && /[^\r\n]/.test(pending.at(-walker.lineEnd.length - 1) ?? ""))
    pending = pending.slice(0, -walker.lineEnd.length);
  flush();
  chunks.push(bytes.subarray(copied));
  return concatBytes(chunks);
}

export function patchLines(content: string | Uint8Array, patches: readonly LinePatch[]): string | Uint8Array {
  if (typeof content !== "string") return patchBytes(content, patches);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(patchBytes(new TextEncoder().encode(content), patches));
}
