// What a game gives to a person who practises a move on their own pad.

import type { SwitchFrames } from "../plan/frames.ts";

/** One try at the move. Frames count from the first that the coach was fed. */
export interface JudgedTry {
  /** The frames from `from` to before `end` are all that the judgement rests on. */
  from: number;
  end: number;
  /** The frame on which the try itself began. */
  start: number;
  /** How many frames the move took. Absent when it failed. */
  frames?: number;
  /** Such as `Spin in 19 frames`, or what went wrong in as few words. */
  headline: string;
  /** What to do differently, and the figures. */
  details: string[];
}

/** Watches the left stick a frame at a time, and finds the tries by itself. */
export interface Coach {
  /** What the meter shows. */
  readonly progress: number;
  /** Gives a try on the frame on which it is decided. */
  feed(x: number, y: number): JudgedTry | undefined;
}

export interface Practice {
  /** The move's name, which is also its subject in `expect`. */
  move: string;
  /** What a try looks like. */
  instructions: string;
  meter: { label: string; goal: number };
  /** No try rests on more frames than this. */
  longestTry: number;
  /** A move that comes this much later is still the same one. */
  graceFrames: number;
  createCoach(): Coach;
  comesOut(frames: SwitchFrames): boolean;
}
