import { createInterface } from "node:readline";
import { CalibrationError } from "../../core/errors.ts";

/** What the user types, until the input ends or the signal aborts. The terminal keeps Ctrl-C, so it still aborts. */
export async function* typedLines(signal?: AbortSignal): AsyncGenerator<string, void> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  try {
    for await (const line of lines) yield line.trim();
  } finally {
    lines.close();
  }
}

export type Lines = AsyncIterator<string, void>;

/** Asks a calibration's question, and gives the line that answers it. */
export async function prompt(lines: Lines, question: string): Promise<string> {
  process.stderr.write(`${question} `);
  const line = await lines.next();
  if (line.done) throw new CalibrationError("calibration was stopped.");
  return line.value;
}
