// What a result says of a plan's waits, and of a stored plan's loop.

import type { Loop } from "../link/messages.ts";
import type { BasePlan } from "../plan/plan.ts";
import { type PlanWait, WAITS } from "../plan/waits.ts";
import type { Fact, Mark } from "../plots.ts";
import { counted, sentence } from "../wording.ts";

const SHOWN = 8;

function outcomeText({ until, frames, endedBy }: PlanWait): string {
  if (frames === undefined) return "not in the trace";
  const length = counted(frames, "frame");
  if (endedBy === undefined) return `still on after ${length}`;
  if (endedBy === "limit") return `its limit ran out after ${length}`;
  return `resumed after ${length}${endedBy === until ? "" : `, by ${WAITS[endedBy].noun}`}`;
}

/** Of a plan as it was played. */
export function waitFacts({ waits = [] }: BasePlan): Fact[] {
  const facts = waits
    .slice(0, SHOWN)
    .map((wait): Fact => ["Wait", `for ${WAITS[wait.until].noun}, from frame ${wait.frame}: ${outcomeText(wait)}`]);
  return waits.length > SHOWN ? [...facts, ["Wait", `and ${waits.length - SHOWN} more`]] : facts;
}

/** For the report and the CSV. */
export function waitMarks({ waits = [] }: BasePlan, wasPlayed: boolean): Mark[] {
  return waits.map((wait) => ({
    frame: wait.frame,
    lastFrame: wait.frame + (wait.frames ?? 1) - 1,
    kind: "event",
    title: `Wait for ${WAITS[wait.until].noun}`,
    detail: wasPlayed ? sentence(outcomeText(wait)) : "Its length is unknown, and is taken to be one frame.",
  }));
}

export interface LoopOutcome extends Loop {
  /** Without the gap, and with one for each wait. */
  roundFrames: number;
  /** How many were played whole, and how many of those the trace holds. */
  rounds: number;
  tracedRounds: number;
}

export function loopText({ times, gapFrames }: Loop): string {
  const count = times === undefined ? "until it is pressed again" : counted(times, "time");
  return `${count}, ${counted(gapFrames, "neutral frame")} apart`;
}

export function loopOutcomeText({ times, gapFrames, roundFrames, rounds, tracedRounds }: LoopOutcome): string {
  const played = times === undefined ? counted(rounds, "whole round") : `${rounds} of ${counted(times, "round")}`;
  const traced = tracedRounds < rounds ? `; the trace holds ${tracedRounds} of them` : "";
  return `${played} of ${counted(roundFrames, "frame")}, each followed by ${gapFrames} neutral${traced}`;
}
