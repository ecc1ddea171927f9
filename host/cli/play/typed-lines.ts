import { createInterface } from "node:readline";

/** What the user types, until the input ends or the signal aborts. The terminal keeps Ctrl-C, so it still aborts. */
export async function* typedLines(signal?: AbortSignal): AsyncGenerator<string, void> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  try {
    for await (const line of lines) yield line.trim();
  } finally {
    lines.close();
  }
}
