import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { ExitCode } from "../../exit-codes.ts";
import { withFlagAdvice } from "./advice.ts";

let isStdoutBroken = false;

export const hasStdout = (): boolean => !isStdoutBroken;

/** The command goes on, since a run must not end half way. The reader of a pipe may leave early, as `head` does. */
function onStdoutError(error: NodeJS.ErrnoException): void {
  if (isStdoutBroken) return;
  isStdoutBroken = true;
  if (error.code === "EPIPE") return;
  notice(`framestick: the output cannot be written: ${error.message}`);
  process.once("exit", () => {
    process.exitCode = ExitCode.error;
  });
}

/** Call it before anything is written, so that neither a full disk nor a closed terminal throws. */
export function catchOutputErrors(): void {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", onStdoutError);
}

/** Every write to stdout goes through here. Node's own stream for a file takes a short write for a whole one. */
export function writeStdout(data: string | Uint8Array, onWritten?: () => void): void {
  if (!isStdoutBroken && process.stdout instanceof Socket) {
    process.stdout.write(data, onWritten);
    return;
  }
  try {
    if (!isStdoutBroken) writeFileSync(process.stdout.fd, data);
  } catch (error) {
    onStdoutError(error as NodeJS.ErrnoException);
  }
  onWritten?.();
}

/** Asks for each chunk only once the last has been written. */
export async function printChunks(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    await new Promise<void>((resolve) => writeStdout(chunk, resolve));
    if (isStdoutBroken) return;
  }
}

/** Results go to stdout. */
export function print(text: string): void {
  writeStdout(`${withFlagAdvice(text)}\n`);
}

/** Notices go to stderr, so that they never mix with a result. */
export function notice(text: string): void {
  process.stderr.write(`${withFlagAdvice(text)}\n`);
}
