import type { OpenOptions } from "@serialport/stream";
import type { Evidence } from "../../../core/verify/trace.ts";

/** Time as the host sees it: the wall clock for a real port, simulated time for a virtual one. */
export interface HostClock {
  nowMs(): number;
  /** Returns a function that cancels the timer. */
  setTimer(ms: number, callback: () => void): () => void;
}

/** Where a board is. Real and virtual boards differ in nothing else. */
export interface Connection {
  path: string;
  binding: OpenOptions["binding"];
  clock: HostClock;
  evidence: Evidence;
  /** Called once the console reads the board as another pad, which is a new connection to it. */
  onPadChange?(): void;
}

export const wallClock: HostClock = {
  nowMs: () => performance.timeOrigin + performance.now(),
  setTimer(ms: number, callback: () => void): () => void {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** An abort ends it early. */
export function sleep(clock: HostClock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.setTimer(signal?.aborted ? 0 : ms, wake);
    signal?.addEventListener("abort", wake);
  });
}
