// What the button played of a stored plan that loops.

import { stretchColumn } from "../../core/games/stretch.ts";
import type { Loop } from "../../core/link/messages.ts";
import type { PlanWait } from "../../core/plan/waits.ts";
import { framesAddedBy } from "../../core/plan/waits.ts";
import type { LoopOutcome } from "../../core/results/waits.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { SavedTrace } from "./boards/board.ts";

export interface Tape {
  frames: number;
  states: Uint8Array;
  waits: PlanWait[];
}

function repeated({ frames: roundFrames, states: round, waits }: Tape, frames: number): Tape {
  const states = new Uint8Array((frames * round.length) / roundFrames);
  const all: PlanWait[] = [];
  for (let index = 0; index * roundFrames < frames; index++) {
    states.set(round.subarray(0, states.length - index * round.length), index * round.length);
    for (const wait of waits) all.push({ ...wait, frame: wait.frame + index * roundFrames });
  }
  return { frames, states, waits: all.filter(({ frame }) => frame < frames) };
}

/**
 * The rounds that were due, and the trace to hold against them. A loop with no count is due for as long as it was
 * played, since the button is its proper end. Rounds that the trace had no room for are counted, and left out.
 */
export function loopedRun(
  round: Tape,
  { times, gapFrames }: Loop,
  { trace, planFrames }: SavedTrace,
): { tape: Tape; trace: Trace; loop: LoopOutcome } {
  const { faults, waits = [] } = trace;
  const [stopped, full, ranOut] = ["stopped", "trace-full", "wait-limit"].map((wanted) =>
    faults.find(({ kind }) => kind === wanted),
  );
  const waited = framesAddedBy(waits);
  const cut = waits.find(({ endedBy }) => endedBy === undefined);
  // An N64 pad takes back a frame at a stop, which its own count of a wait's frames does not show.
  const played = stopped && !full ? stopped.frame - waited : planFrames;
  const traced = full ? Math.max(0, full.frame - waited) : played;
  const roundsIn = (frames: number, endsInWait: unknown): number =>
    Math.floor((frames - (endsInWait ? 1 : 0) + gapFrames) / round.frames);
  const rounds = roundsIn(played, ranOut ?? (cut && !full));
  const tracedRounds = Math.min(rounds, roundsIn(traced, cut));
  const loop = { times, gapFrames, roundFrames: round.frames - gapFrames, rounds, tracedRounds };

  const isProperEnd = times === undefined && stopped && played > 0;
  const due = isProperEnd ? played : round.frames * (times ?? Infinity);
  const tape = repeated(round, Math.min(due, round.frames * (Math.floor(traced / round.frames) + 1)));
  if (!isProperEnd) return { tape, trace, loop };
  const ended = { ...trace, faults: faults.filter((fault) => fault !== stopped) };
  const last = tape.waits.at(-1);
  const hasResumed = !cut && waits.length === tape.waits.length;
  if (full || last?.frame !== tape.frames - 1 || hasResumed) return { tape, trace: ended, loop };
  // A wait that the button cut short was never to resume, so it is just so many equal frames.
  const frames = cut?.frames ?? 1;
  const states = stretchColumn(tape.states, tape.frames, [{ ...last, frames }]);
  return {
    tape: { frames: tape.frames + frames - 1, states, waits: tape.waits.slice(0, -1) },
    trace: { ...ended, waits: waits.filter((wait) => wait !== cut) },
    loop,
  };
}
