// What the button played of a stored plan that loops.

import { stretchColumn } from "../../core/games/stretch.ts";
import type { Loop } from "../../core/link/messages.ts";
import type { PlanWait } from "../../core/plan/waits.ts";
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
  const roundsIn = (frames: number): number => Math.floor((frames + gapFrames) / round.frames);
  const stop = times === undefined && planFrames > 0 && trace.faults.find(({ kind }) => kind === "stopped");
  const due = stop ? planFrames : round.frames * (times ?? Math.floor(planFrames / round.frames) + 1);
  const full = trace.faults.find(({ kind }) => kind === "trace-full");
  const waited = (trace.waits ?? []).reduce((sum, { frames }) => sum + frames - 1, 0);
  const traced = full ? Math.max(0, full.frame - waited) : planFrames;
  const tape = repeated(round, Math.min(due, round.frames * (Math.floor(traced / round.frames) + 1)));
  const loop = {
    times,
    gapFrames,
    roundFrames: round.frames - gapFrames,
    rounds: roundsIn(planFrames),
    tracedRounds: roundsIn(traced),
  };
  if (!stop) return { tape, trace, loop };

  const faults = trace.faults.filter((fault) => fault !== stop);
  const cut = trace.waits?.at(-1);
  const last = tape.waits.at(-1);
  // A wait that the button cut short was never to resume, so it is just so many equal frames.
  if (full || last?.frame !== tape.frames - 1) return { tape, trace: { ...trace, faults }, loop };
  const isTraced = cut !== undefined && cut.endedBy === undefined;
  const frames = isTraced ? cut.frames : 1;
  const states = stretchColumn(tape.states, tape.frames, [{ ...last, frames }]);
  return {
    tape: { frames: tape.frames + frames - 1, states, waits: tape.waits.slice(0, -1) },
    trace: { ...trace, faults, waits: isTraced ? trace.waits?.slice(0, -1) : trace.waits },
    loop,
  };
}
