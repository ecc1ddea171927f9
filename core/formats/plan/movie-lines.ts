// A movie's header as lines of a plan, such as `movie start power-on`. Every byte survives.

import { resetsIn } from "../../consoles/n64/movie.ts";
import { InputError, type SourceLocation } from "../../errors.ts";
import { isWholeIn } from "../../numbers.ts";
import { type BasePlan, MAX_FRAMES, type MovieInfo } from "../../plan/plan.ts";
import { quoted } from "../../wording.ts";
import { textIn } from "../binary.ts";
import { blankHeader, Field, HEADER_BYTES, movieOf, START_CODES } from "../m64-header.ts";

/** Its name and its value, up to any comment. A text keeps its case, and may hold a `#`. */
export const MOVIE_LINE = /^\s*movie\s+([\w-]+)\s+("(?:[^"\\]|\\.)*"\s*(?=#|$)|[^#]*)/i;

type Kind = "start" | "text" | "number" | "flags" | "checksum";

// biome-ignore format: a table
const FIELDS = new Map(Object.entries<[at: number, size: number, kind: Kind]>({
  start: [Field.start, 2, "start"], rom: [Field.romName, 32, "text"], checksum: [Field.checksum, 4, "checksum"],
  country: [Field.country, 2, "flags"], author: [Field.author, 222, "text"], description: [Field.description, 256, "text"],
  rerecords: [Field.rerecords, 4, "number"], id: [Field.id, 4, "number"], samples: [Field.samples, 4, "number"],
  "video-interrupts": [Field.videoInterrupts, 4, "number"], "video-rate": [Field.videoRate, 1, "number"],
  controllers: [Field.controllers, 1, "number"], "port-flags": [Field.portFlags, 4, "flags"],
  "extended-version": [Field.extendedVersion, 1, "number"], "extended-flags": [Field.extendedFlags, 1, "flags"],
  "video-plugin": [Field.videoPlugin, 64, "text"], "audio-plugin": [Field.audioPlugin, 64, "text"],
  "input-plugin": [Field.inputPlugin, 64, "text"], "rsp-plugin": [Field.rspPlugin, 64, "text"],
}));
const BYTES_PER_LINE = 32;

const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, "0");

function spell(bytes: Uint8Array, kind: Kind): string {
  if (kind === "text") return JSON.stringify(textIn(bytes));
  const value = (kind === "checksum" ? [...bytes] : [...bytes].reverse()).reduce((sum, byte) => 256 * sum + byte);
  if (kind === "start") return Object.entries(START_CODES).find(([, code]) => code === value)?.[0] ?? "";
  return kind === "number" ? String(value) : `0x${hex(value, kind === "checksum" ? 8 : 2)}`;
}

/** Nothing if the value does not suit the field. */
function parse(value: string, size: number, kind: Kind): Uint8Array | undefined {
  if (kind === "text") {
    const isText = /^"(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"$/u.test(value);
    const bytes = isText ? new TextEncoder().encode(`${JSON.parse(value)}\0`) : undefined;
    return bytes && bytes.length <= size + 1 ? bytes.subarray(0, size) : undefined;
  }
  const number =
    kind === "start" ? new Map(Object.entries(START_CODES)).get(value.toLowerCase()) : Number(value || NaN);
  if (number === undefined || !isWholeIn(number, 0, 256 ** size - 1)) return undefined;
  const bytes = Uint8Array.from({ length: size }, (_, at) => number >>> (8 * at));
  return kind === "checksum" ? bytes.reverse() : bytes;
}

export function movieLines(plan: BasePlan): string[] {
  if (plan.console !== "n64" || !plan.movie) return [];
  const { header, resets } = plan.movie;
  const said = blankHeader();
  const lines: string[] = [];
  for (const [name, [at, size, kind]] of FIELDS) {
    const value = spell(header.subarray(at, at + size), kind);
    const bytes = parse(value, size, kind);
    const isIn = (whole: Uint8Array): boolean => bytes?.every((byte, offset) => byte === whole[at + offset]) ?? false;
    if (!bytes || !isIn(header) || (isIn(said) && kind !== "start")) continue;
    said.set(bytes, at);
    lines.push(`movie ${name} ${value}`);
  }
  for (let at = Field.id; at < header.length; at++) {
    if (header[at] === said[at]) continue;
    const rest = header.subarray(at, at + BYTES_PER_LINE);
    const bytes = rest.subarray(0, rest.findLastIndex((byte, offset) => byte !== said[at + offset]) + 1);
    lines.push(`movie bytes 0x${hex(at, 3)} ${[...bytes].map((byte) => hex(byte, 2)).join("")}`);
    at += bytes.length - 1;
  }
  // The others stood among another controller's samples.
  const inFrames = new Set(resetsIn(plan.frames));
  return [...lines, ...resets.filter((frame) => !inFrames.has(frame)).map((frame) => `movie reset ${frame}`)];
}

/** Gathers a plan's `movie` lines. */
export class MovieLines {
  private readonly header = blankHeader();
  /** They are laid over any `bytes`, so that editing one always counts. */
  private readonly fields = new Map<number, Uint8Array>();
  private readonly resets: number[] = [];
  private first?: SourceLocation;

  read([, written, rest]: RegExpExecArray, location: SourceLocation): void {
    const [name, value] = [written.toLowerCase(), rest.trim()];
    const expected = (what: string, found = value): never => {
      throw new InputError(location, `expected ${what}, but found ${quoted(found)}`);
    };
    this.first ??= location;
    if (name === "reset")
      this.resets.push(/^\d+$/.test(value) && Number(value) < MAX_FRAMES ? Number(value) : expected("a frame"));
    else if (name === "bytes") {
      const [, at, digits] =
        /^(0x[\da-f]+)\s+((?:[\da-f]{2})+)$/i.exec(value) ?? expected("an offset and bytes, such as 0x024 0A1B");
      if (Number(at) < Field.id || Number(at) + digits.length / 2 > HEADER_BYTES) expected("bytes within the header");
      this.header.set(digits.match(/../g)?.map((byte) => Number.parseInt(byte, 16)) ?? [], Number(at));
    } else {
      const [at, size, kind] =
        FIELDS.get(name) ?? expected(`one of ${[...FIELDS.keys()].join(", ")}, reset, bytes`, written);
      const form =
        kind === "text" ? `a text in double quotes, of up to ${size} bytes` : `a whole number below ${256 ** size}`;
      this.fields.set(
        at,
        parse(value, size, kind) ?? expected(kind === "start" ? "power-on, saved-data or savestate" : form),
      );
    }
  }

  /** What to add to the plan. */
  finish(plan: BasePlan): { movie?: MovieInfo } {
    if (!this.first) return {};
    if (plan.console !== "n64")
      throw new InputError(this.first, 'a movie is for the N64, so its plan needs "console n64"');
    for (const [at, bytes] of this.fields) this.header.set(bytes, at);
    const resets = [...new Set([...this.resets, ...resetsIn(plan.frames)])].sort((a, b) => a - b);
    return { movie: movieOf(this.header, resets, this.first.file) };
  }
}
