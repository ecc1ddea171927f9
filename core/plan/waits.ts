// A wait is one frame of a plan, which the board plays again and again until something happens.

import { WaitCode } from "../link/tape.ts";

/** What a plan can wait for, as it stands after `wait for`. */
export const WAITS = {
  key: { code: WaitCode.key, noun: "a key" },
  button: { code: WaitCode.button, noun: "the board's button" },
  rumble: { code: WaitCode.rumble, noun: "rumble" },
  "pin low": { code: WaitCode.pinLow, noun: "the wait pin to be low" },
  "pin high": { code: WaitCode.pinHigh, noun: "the wait pin to be high" },
} as const;

export type WaitKind = keyof typeof WAITS;
export const WAIT_KINDS = Object.keys(WAITS) as WaitKind[];

export const waitKindOf = (code: number): WaitKind | undefined => WAIT_KINDS.find((kind) => WAITS[kind].code === code);

/** An hour at 60 frames a second. */
export const MAX_WAIT_FRAMES = 216_000;

export interface Wait {
  until: WaitKind;
  /** The most frames that it may last, its first included. If it has not resumed by then, the run ends. */
  limitFrames: number;
}

/** A wait on that frame of a plan, which counts as one frame however long it lasts. */
export interface PlanWait extends Wait {
  frame: number;
}

/** Pad states, or a wait on the frame just before it. */
export type StatePart = Uint8Array | Wait;

export const isWait = (part: StatePart): part is Wait => "until" in part;

/** A plan's states, with each wait after its frame. */
export function partsOf(states: Uint8Array, stateBytes: number, waits: readonly PlanWait[] = []): StatePart[] {
  const ends = waits.map(({ frame }) => (frame + 1) * stateBytes);
  const upTo = (index: number): Uint8Array => states.subarray(ends[index - 1] ?? 0, ends[index]);
  return [...waits.flatMap((wait, index) => [upTo(index), wait]), upTo(waits.length)];
}
