// A run's waits, as the board's events tell of them.

import { EventKind } from "../../../../core/link/events.ts";
import { type WaitKind, waitKindOf } from "../../../../core/plan/waits.ts";
import type { TracedWait } from "../../../../core/verify/trace.ts";
import type { Waiting } from "../board.ts";

export class WaitLog {
  /** The wait that the board was last known to be in. */
  current?: { until: WaitKind; frame: number };
  private ended: TracedWait[] = [];

  /** Ignores events of other kinds. */
  add(kind: number, frame: number): void {
    const until = waitKindOf(kind - EventKind.waitBegan);
    const cause = waitKindOf(kind - EventKind.waitEnded);
    if (until) this.current = { until, frame };
    else if (cause) this.end(frame, cause);
  }

  /** `frame` is the first that was no part of it. */
  end(frame: number, endedBy?: TracedWait["endedBy"]): void {
    const { current } = this;
    if (current) this.ended.push({ ...current, frames: Math.max(1, frame - current.frame), endedBy });
    this.current = undefined;
  }

  /** Those that have ended since the last call. */
  take(): TracedWait[] {
    return this.ended.splice(0);
  }
}

/** Tells the caller of each wait, and holds their answer until the link is free. */
export class WaitPrompter {
  private shown?: { frame: number; over: AbortController };
  private answer = new AbortController();

  constructor(private readonly onWait: (waiting: Waiting) => void) {}

  /** Aborts when there is an answer to send. */
  get answered(): AbortSignal {
    return this.answer.signal;
  }

  /** Whether the board is to resume. It is true once for each answer. */
  takeAnswer(): boolean {
    const { aborted } = this.answer.signal;
    if (aborted) this.answer = new AbortController();
    return aborted;
  }

  show(wait: WaitLog["current"]): void {
    if (wait?.frame === this.shown?.frame) return;
    this.shown?.over.abort();
    this.takeAnswer();
    const over = new AbortController();
    this.shown = wait && { frame: wait.frame, over };
    let isAnswered = false;
    const resume = (): void => {
      if (!isAnswered && !over.signal.aborted) this.answer.abort();
      isAnswered = true;
    };
    if (wait) this.onWait({ ...wait, resume, over: over.signal });
  }
}
