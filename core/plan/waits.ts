// A wait is one frame of a plan, which the board plays again and again until something happens.

import { WaitCode } from "../link/tape.ts";
import { listed } from "../wording.ts";

/** What a plan can wait for, as it stands after `wait for`. By default a person gets longer than a signal. */
export const WAITS = {
  key: { code: WaitCode.key, noun: "a key", limitSeconds: 300 },
  button: { code: WaitCode.button, noun: "the board's button", limitSeconds: 300 },
  rumble: { code: WaitCode.rumble, noun: "rumble", limitSeconds: 60 },
  "pin low": { code: WaitCode.pinLow, noun: "the wait pin to be low", limitSeconds: 60 },
  "pin high": { code: WaitCode.pinHigh, noun: "the wait pin to be high", limitSeconds: 60 },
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

/** How a wait went. */
export interface WaitOutcome {
  /** How many it lasted, its first included. */
  frames: number;
  /** Absent if the run, or its trace, ended for another reason first. */
  endedBy?: WaitKind | "limit";
}

/** A wait that begins on that frame of a plan. It counts as one frame, until a run gives it its real length. */
export interface PlanWait extends Wait, Partial<WaitOutcome> {
  frame: number;
}

/** How many frames later the waits make what follows them. */
export function framesAddedBy(waits: readonly Partial<WaitOutcome>[]): number {
  return waits.reduce((sum, { frames = 1 }) => sum + frames - 1, 0);
}

/** Pad states, or a wait on the frame just before it. */
export type StatePart = Uint8Array | Wait;

export const isWait = (part: StatePart): part is Wait => "until" in part;

/** Sentences for whatever is worked out before the plan is played. None for a plan that does not wait. */
export function unknownWaitLines({ waits = [] }: { waits?: readonly PlanWait[] }): string[] {
  if (waits.length === 0) return [];
  const frames = waits.map(({ frame }) => frame);
  const what = waits.length === 1 ? ` for ${WAITS[waits[0].until].noun}` : "";
  return [
    `The plan waits${what}, for an unknown time, on ${listed("frame", frames)}.`,
    "Each wait is simulated as one frame, so what follows may differ unless the game is at rest by then.",
  ];
}
