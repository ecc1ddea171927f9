export { parseScene, readScene } from "../../host/node/scenes.ts";
export { assertPlayable } from "./playable.ts";
export { parseScript, readScript } from "./read.ts";
export type { Script, ScriptFormat, ScriptOptions, WritableFormat, WrittenScript } from "./script.ts";
export { writeScript } from "./write.ts";
