export { assertPlayable } from "./playable.ts";
export { parseScript, readScript } from "./read.ts";
export { parseScene, readScene } from "./scene.ts";
export type { Script, ScriptFormat, ScriptOptions, WritableFormat, WrittenScript } from "./script.ts";
export { writeScript } from "./write.ts";
