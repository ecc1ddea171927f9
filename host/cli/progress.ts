import type { Progress } from "../board/board.ts";

/** Work that is over sooner needs no progress. */
const QUIET_MS = 500;
const TERMINAL_EVERY_MS = 100;
const LOG_EVERY_MS = 10_000;
const VERBS: Record<Progress["phase"], string> = { upload: "Uploading", play: "Playing", download: "Downloading" };
const CLEAR_LINE = "\r\x1b[K";

/** Shows progress on stderr: on one line of a terminal, or as a line now and then in a log. */
export function progressDisplay(): { show: (progress: Progress) => void; clear: () => void } {
  const { isTTY } = process.stderr;
  let nextAt = performance.now() + (isTTY ? QUIET_MS : LOG_EVERY_MS);
  let shown = false;
  const clear = (): void => {
    if (shown && isTTY) process.stderr.write(CLEAR_LINE);
    shown = false;
  };
  const show = ({ phase, done, total }: Progress): void => {
    if (done >= total) clear();
    if (done >= total || performance.now() < nextAt) return;
    nextAt = performance.now() + (isTTY ? TERMINAL_EVERY_MS : LOG_EVERY_MS);
    const text = `${VERBS[phase]}: ${Math.floor((100 * done) / total)}%${phase === "play" ? `, frame ${done} of ${total}` : ""}`;
    process.stderr.write(isTTY ? `${CLEAR_LINE}${text}` : `${text}\n`);
    shown = true;
  };
  return { show, clear };
}
