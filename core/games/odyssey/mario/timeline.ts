import { MARIO_STATES, type MarioState } from "../subjects.ts";
import type { MarioColumns } from "./track.ts";

/** Consecutive frames in one state. */
export interface StateSpan {
  state: MarioState;
  frame: number;
  lastFrame: number;
}

export function stateTimeline({ state }: MarioColumns): StateSpan[] {
  const spans: StateSpan[] = [];
  for (let frame = 0, start = 0; frame < state.length; frame++) {
    if (frame + 1 < state.length && state[frame + 1] === state[frame]) continue;
    spans.push({ state: MARIO_STATES[state[frame]], frame: start, lastFrame: frame });
    start = frame + 1;
  }
  return spans;
}
