// The public API, with the index.ts of each folder below. Every value that it exports is named in docs/.

export * from "../core/errors.ts";
export * from "../core/odyssey/index.ts";
export { encodePlan } from "../core/pads/encode-plan.ts";
export { PADS } from "../core/pads/index.ts";
export type * from "../core/pads/pad.ts";
export { N64Button, type N64ButtonName, SwitchButton, type SwitchButtonName } from "../core/plan/buttons.ts";
export type { ExpectationResult } from "../core/plan/expectations.ts";
export * from "../core/plan/frames.ts";
export { RESTING_MOTION } from "../core/plan/motion.ts";
export * from "../core/plan/plan.ts";
export * from "../core/sm64/index.ts";
export * from "../core/verify/index.ts";
export type * from "./board/board.ts";
export * from "./connect.ts";
export * from "./formats/index.ts";
export * from "./report/index.ts";
export * from "./run/index.ts";
export type { Result } from "./text/result.ts";
export type { VirtualSwitchOptions } from "./virtual/switch/options.ts";
