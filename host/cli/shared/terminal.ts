// Talking to the user while a board works: progress, and questions.

import { createInterface } from "node:readline";
import { calibrationStopped } from "../../../core/errors.ts";
import type { Progress } from "../../client/boards/board.ts";
import { progressText } from "../../client/boards/board.ts";
import { notice } from "./output.ts";

/** Work that is over sooner needs no progress. */
const QUIET_MS = 500;
const TERMINAL_EVERY_MS = 100;
const LOG_EVERY_MS = 10_000;
export const CLEAR_LINE = "\r\x1b[K";

/** Shows progress on stderr: on one line of a terminal, or as a line now and then in a log. A virtual N64 needs no user. */
export function progressDisplay(isVirtual = false): { show: (progress: Progress) => void; clear: () => void } {
  const { isTTY } = process.stderr;
  let nextAt = performance.now() + (isTTY ? QUIET_MS : LOG_EVERY_MS);
  let shown = false;
  let lastPhase: Progress["phase"] | undefined;
  const clear = (): void => {
    if (shown && isTTY) process.stderr.write(CLEAR_LINE);
    shown = false;
  };
  const show = (progress: Progress): void => {
    const { phase, done, total } = progress;
    const isNew = phase !== lastPhase;
    lastPhase = phase;
    if (phase === "switch-off" || phase === "switch-on") {
      clear();
      if (isNew && !isVirtual) notice(`${progressText(progress)}${phase === "switch-on" ? " Ctrl-C gives up." : ""}`);
      return;
    }
    if (done >= total) clear();
    if (done >= total || performance.now() < nextAt) return;
    nextAt = performance.now() + (isTTY ? TERMINAL_EVERY_MS : LOG_EVERY_MS);
    const text = progressText(progress);
    process.stderr.write(isTTY ? `${CLEAR_LINE}${text}` : `${text}\n`);
    shown = true;
  };
  return { show, clear };
}

/** What the user types, until the input ends or the signal aborts. The terminal keeps Ctrl-C, so it still aborts. */
export async function* typedLines(signal?: AbortSignal): AsyncGenerator<string, void> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  try {
    for await (const line of lines) yield line.trim();
  } finally {
    lines.close();
  }
}

/** A terminal hands over at once whatever was typed while nobody asked. */
const TYPED_AHEAD_MS = 100;
/** Lines that a pipe gave along with an earlier answer. */
const piped: string[] = [];

/** The next line that the user types. Undefined once the input has ended, or the signal aborts. */
export function nextLine(signal: AbortSignal): Promise<string | undefined> {
  const { stdin } = process;
  if (piped.length > 0 || stdin.readableEnded) return Promise.resolve(piped.shift());
  const askedAt = performance.now();
  const lines = createInterface({ input: stdin, terminal: false, signal });
  lines.on("line", (line) => {
    if (stdin.isTTY && performance.now() - askedAt < TYPED_AHEAD_MS) return;
    piped.push(line.trim());
    queueMicrotask(() => lines.close());
  });
  return new Promise((resolve) => lines.once("close", () => resolve(piped.shift())));
}

export type Lines = AsyncIterator<string, void>;

/** Asks a calibration's question, and gives the line that answers it. */
export async function prompt(lines: Lines, question: string): Promise<string> {
  process.stderr.write(`${question} `);
  const line = await lines.next();
  if (line.done) throw calibrationStopped();
  return line.value;
}
