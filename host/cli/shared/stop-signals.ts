import { closeSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { STOP_SIGNALS } from "../../node/temporary-file.ts";

/** How long a command may go on writing its trace and reports, after a signal that finds the board closed. */
const SAVING_MS = 10_000;
/** Signals closer than this are one act, such as closing the terminal. */
const SAME_ACT_MS = 500;

export interface HeldSignals {
  /** Aborted by the first signal. */
  signal: AbortSignal;
  /** From now on a signal ends the process, once its files have had time to be written. */
  boardClosed(): void;
}

/** As it exits, Node restores its terminal's settings, and aborts if that terminal has been closed. */
function outliveTerminal(): void {
  const terminals = [0, 1, 2].filter((fd) => isatty(fd));
  process.once("exit", () => {
    for (const fd of terminals) if (!isatty(fd)) closeSync(fd);
  });
}

/**
 * Keeps signals from killing the process for the rest of its life. However many come, the stop must reach the board
 * and the trace must be saved. Every wait for a board has its own time limit.
 */
export function holdStopSignals(say: (text: string) => void): HeldSignals {
  const stopper = new AbortController();
  let isBoardOpen = true;
  let lastMs = 0;
  const onSignal = (name: NodeJS.Signals): void => {
    if (!isBoardOpen) setTimeout(() => process.exit(128 + constants.signals[name]), SAVING_MS).unref();
    else if (!stopper.signal.aborted) say("Stopping, with the pad neutral.");
    else if (performance.now() - lastMs > SAME_ACT_MS) say("Still stopping, and reading the board's trace.");
    lastMs = performance.now();
    stopper.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  outliveTerminal();
  return {
    signal: stopper.signal,
    boardClosed(): void {
      isBoardOpen = false;
    },
  };
}
