import { closeSync, openSync, rmSync } from "node:fs";

/** The signals that ask a program to end. Closing a terminal sends SIGHUP, often twice. */
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const files = new Set<string>();

function removeAll(): void {
  for (const file of files) rmSync(file, { force: true });
}

/** A program with a listener of its own decides for itself when to end. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  listen("off");
  process.kill(process.pid, signal);
}

function listen(how: "prependListener" | "off"): void {
  process[how]("exit", removeAll);
  for (const signal of STOP_SIGNALS) process[how](signal, onSignal);
}

/** Creates an empty file, and gives the function that removes it. It is also removed if the process ends first. */
export function createTemporaryFile(file: string): () => void {
  const forget = (): void => {
    files.delete(file);
    if (files.size === 0) listen("off");
  };
  if (files.size === 0) listen("prependListener");
  files.add(file);
  try {
    closeSync(openSync(file, "wx"));
  } catch (error) {
    forget();
    throw error;
  }
  return (): void => {
    rmSync(file, { force: true });
    forget();
  };
}
