// The public API, with the index.ts of each folder below. Every value that it exports is named in docs/.

export { encodePlan } from "../core/consoles/encode-plan.ts";
export type * from "../core/consoles/pad.ts";
export { PADS } from "../core/consoles/pads.ts";
export { N64Button, type N64ButtonName, SwitchButton, type SwitchButtonName } from "../core/consoles/switch/buttons.ts";
export { RESTING_MOTION } from "../core/consoles/switch/motion.ts";
export * from "../core/errors.ts";
export * from "../core/formats/index.ts";
export * from "../core/games/odyssey/library.ts";
export * from "../core/games/sm64/library.ts";
export type { ExpectationResult } from "../core/plan/expectations.ts";
export * from "../core/plan/frames.ts";
export * from "../core/plan/plan.ts";
export type { Result } from "../core/results/text.ts";
export * from "../core/verify/index.ts";
export type * from "./client/boards/board.ts";
export * from "./client/index.ts";
export * from "./node/connect.ts";
export * from "./node/report/index.ts";
export type { VirtualSwitchOptions } from "./virtual/switch/options.ts";
