import type { SubjectType } from "../../plan/expectations.ts";
import { MARIO_MOVES } from "./mario/moves.ts";

/** What Mario does on a frame, in coarser words than his moves. A state's index here is its value in a simulation's `state` column. */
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
  "pound",
] as const;

export type MarioState = (typeof MARIO_STATES)[number];

/** What a plan's `expect` lines may speak of. */
export const ODYSSEY_SUBJECTS = {
  spin: { kind: "event", words: ["cw", "ccw"] },
  buffer: { kind: "event", words: ["cw", "ccw"] },
  state: { kind: "word", words: MARIO_STATES.slice(1) },
  move: { kind: "word", words: MARIO_MOVES.slice(1) },
  speed: { kind: "number" },
  "vertical-speed": { kind: "number" },
  facing: { kind: "number" },
  heading: { kind: "number" },
  x: { kind: "number" },
  y: { kind: "number" },
  height: { kind: "number" },
  distance: { kind: "number" },
  platform: { kind: "number" },
  margin: { kind: "number" },
} as const satisfies Record<string, SubjectType>;
