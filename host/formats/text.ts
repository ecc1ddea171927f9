import { InputError } from "../../core/errors.ts";
import { MAX_LINE_LENGTH } from "./limits.ts";

/** Visits the lines of a text whose line ends are `\n`, without making an array of them. Numbers are from 1. */
export function forEachLine(text: string, file: string, visit: (line: string, number: number) => void): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > MAX_LINE_LENGTH)
      throw new InputError({ file, line }, `the line is longer than ${MAX_LINE_LENGTH} characters`);
    visit(text.slice(start, end), line);
    start = end + 1;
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

/** A piece of the user's file for a message: short, and with control characters spelled out. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

const LISTED = 8;

/** Such as `line 4`, or `lines 4, 9, 12 and 30 more`. */
export function listed(noun: string, numbers: readonly number[]): string {
  const all = Float64Array.from(numbers)
    .sort()
    .filter((number, at, sorted) => number !== sorted[at - 1]);
  const rest = all.length > LISTED ? ` and ${all.length - LISTED} more` : "";
  return `${noun}${all.length === 1 ? "" : "s"} ${all.slice(0, LISTED).join(", ")}${rest}`;
}
