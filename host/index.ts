// The public API, with the index.ts of each folder below. Every value that it exports is named in docs/.

export { PADS } from "../core/consoles/index.ts";
export { N64Button, type N64ButtonName } from "../core/consoles/n64/buttons.ts";
export type * from "../core/consoles/pad.ts";
export { SwitchButton, type SwitchButtonName } from "../core/consoles/switch/buttons.ts";
export { RESTING_MOTION } from "../core/consoles/switch/motion.ts";
export * from "../core/errors.ts";
export { assertPlayable } from "../core/formats/playable.ts";
export { parseScript } from "../core/formats/read.ts";
export type { Script, ScriptFormat, ScriptOptions, WritableFormat, WrittenScript } from "../core/formats/script.ts";
export { writeScript } from "../core/formats/write.ts";
export { type GameName, type Plan, withGame } from "../core/games/index.ts";
export * from "../core/games/odyssey/library.ts";
export { type Prediction, type PredictOptions, predict } from "../core/games/predict.ts";
export * from "../core/games/sm64/library.ts";
export type { ExpectationResult } from "../core/plan/expectations.ts";
export {
  MOTION_AXES,
  type N64Frames,
  neutralN64Frames,
  neutralSwitchFrames,
  STICK_MAX,
  type SwitchFrames,
} from "../core/plan/frames.ts";
export * from "../core/plan/plan.ts";
export { reportCsv } from "../core/results/csv.ts";
export type { ResultJson } from "../core/results/json.ts";
export type { Reportable, Result } from "../core/results/text.ts";
export * from "../core/verify/index.ts";
export type * from "./client/boards/board.ts";
export { encodePlan } from "./client/encode-plan.ts";
export * from "./client/index.ts";
export * from "./node/connect.ts";
export { reportHtml } from "./node/report/html.ts";
export { readScene } from "./node/scenes.ts";
export { readScript } from "./node/scripts.ts";
export type { VirtualSwitchOptions } from "./virtual/switch/options.ts";
