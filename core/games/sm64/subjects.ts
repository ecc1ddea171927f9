import type { SubjectType } from "../../plan/expectations.ts";
/** What Mario does on a frame, by the names of the decompiled game. An action's index here is its code. */
export const SM64_ACTIONS = [
  "walking",
  "crouch_slide",
  "jump_land",
  "freefall_land",
  "long_jump_land",
  "jump",
  "freefall",
  "long_jump",
  "wall_kick_air",
  "dive",
  "air_hit_wall",
  "soft_bonk",
  "backward_air_kb",
  "ground_pound",
  "flutter_kick",
  "ledge_grab",
  "dive_slide",
  "ground_pound_land",
  "backward_ground_kb",
  "dead",
] as const;

export type Sm64Action = (typeof SM64_ACTIONS)[number];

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
