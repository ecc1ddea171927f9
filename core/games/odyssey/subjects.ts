import type { SubjectType } from "../../plan/expectations.ts";
/** What Mario does on a frame. A state's index here is its value in a simulation's `state` column. */
export const MARIO_STATES = [
  "unknown",
  "idle",
  "run",
  "brake",
  "pivot-wait",
  "pivot",
  "land",
  "spin",
  "spin-jump",
  "spin-pound",
  "spin-throw",
  "jump",
  "crouch",
  "cap-throw",
  "roll",
  "dive",
  "moon",
  "airborne",
] as const;

export type MarioState = (typeof MARIO_STATES)[number];

/** What a plan's `expect` lines may speak of. */
export const ODYSSEY_SUBJECTS = {
  spin: { kind: "event", words: ["cw", "ccw"] },
  buffer: { kind: "event", words: ["cw", "ccw"] },
  state: { kind: "word", words: MARIO_STATES.slice(1) },
  speed: { kind: "number" },
  "vertical-speed": { kind: "number" },
  facing: { kind: "number" },
  heading: { kind: "number" },
  x: { kind: "number" },
  y: { kind: "number" },
} as const satisfies Record<string, SubjectType>;
