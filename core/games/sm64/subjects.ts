// What a plan's `expect` lines may speak of. Each is read after the frame has run.

import type { SubjectType } from "../../plan/expectations.ts";
import { SM64_EVENTS } from "./events.ts";
import { SM64_ACTIONS } from "./mario/action.ts";
import { SM64_SURFACE_TYPES } from "./surface-types.ts";

/** With the simulation's column for each. */
export const NUMBER_SUBJECTS = {
  x: "x",
  y: "y",
  z: "z",
  speed: "speed",
  "vertical-speed": "verticalSpeed",
  "de-facto-speed": "deFactoSpeed",
  yaw: "yaw",
  pitch: "pitch",
  health: "health",
  "floor-height": "floorHeight",
} as const;

/** By axis. */
export const OBJECT_SUBJECTS = ["object-x", "object-y", "object-z"];

export const SM64_SUBJECTS: Readonly<Record<string, SubjectType>> = Object.fromEntries([
  ["action", { kind: "word", words: SM64_ACTIONS }],
  ["floor-type", { kind: "word", words: SM64_SURFACE_TYPES }],
  ...[...Object.keys(NUMBER_SUBJECTS), ...OBJECT_SUBJECTS].map((name) => [name, { kind: "number" }]),
  ...SM64_EVENTS.map((name) => [name, { kind: "event", words: [] }]),
]);
