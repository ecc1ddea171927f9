import type { SubjectType } from "../../plan/expectations.ts";
import { SM64_ACTIONS } from "./mario/action.ts";

/** What a plan's `expect` lines may speak of. Each is read after the frame has run. */
export const SM64_SUBJECTS = {
  action: { kind: "word", words: SM64_ACTIONS },
  x: { kind: "number" },
  y: { kind: "number" },
  z: { kind: "number" },
  speed: { kind: "number" },
  "vertical-speed": { kind: "number" },
  "de-facto-speed": { kind: "number" },
  yaw: { kind: "number" },
  "floor-height": { kind: "number" },
  wall: { kind: "event", words: [] },
  "double-wall": { kind: "event", words: [] },
  clip: { kind: "event", words: [] },
  ceiling: { kind: "event", words: [] },
  "exposed-ceiling": { kind: "event", words: [] },
  "out-of-bounds": { kind: "event", words: [] },
  "parallel-universe": { kind: "event", words: [] },
  crash: { kind: "event", words: [] },
  drop: { kind: "event", words: [] },
  "object-x": { kind: "number" },
  "object-y": { kind: "number" },
  "object-z": { kind: "number" },
} as const satisfies Record<string, SubjectType>;
