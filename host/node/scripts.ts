import { dirname, isAbsolute, join, resolve } from "node:path";
import type { IncludeReader, ScriptOptions } from "../../core/formats/format.ts";
import { MAX_INCLUDED_BYTES } from "../../core/formats/limits.ts";
import { textOf } from "../../core/formats/lines.ts";
import { parseScript } from "../../core/formats/read.ts";
import type { Script } from "../../core/formats/script.ts";
import type { SceneFileReader } from "../../core/games/game.ts";
import type { AnyGame, GameOptions, Plan } from "../../core/games/index.ts";
import { GAMES, gameOf } from "../../core/games/index.ts";
import type { Sm64Scene } from "../../core/games/sm64/scene.ts";
import { openLongText, readInputFile, readNamedFile } from "./files.ts";

/** Reads each included file once, under the name by which it was first reached. `onFile` is called before that. */
export function includeReader(planFile: string, onFile?: (file: string) => void): IncludeReader {
  const files = new Map<string, ReturnType<IncludeReader>>([[resolve(planFile), { name: planFile, content: "" }]]);
  return (path, from) => {
    const name = pathFrom(from, path);
    let file = files.get(resolve(name));
    if (!file) {
      onFile?.(name);
      file = { name, content: readNamedFile(name, MAX_INCLUDED_BYTES) };
      files.set(resolve(name), file);
    }
    return file;
  };
}

/** Reads a script of any format, which is recognised from its content. */
export async function readScript(file: string, options: ScriptOptions = {}): Promise<Script> {
  return parseScript(await readInputFile(file), file, { readIncluded: includeReader(file), ...options });
}

/** Like `readScript`, but a long text is not held in memory, so the script cannot be edited in place. */
export async function readScriptToPlay(file: string, options: ScriptOptions = {}): Promise<Script> {
  const text = await openLongText(file);
  const script = text && (await parseScript(text, file, { readIncluded: includeReader(file), ...options }));
  // A sweep needs the text, to read it again with other values.
  return script && !script.variables?.length ? script : readScript(file, options);
}

const MAX_SCENE_BYTES = 8e6;

async function sceneText(file: string): Promise<string> {
  return textOf(await readInputFile(file, MAX_SCENE_BYTES));
}

/** A file written on Windows must find the files that it names anywhere. */
export function pathFrom(file: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  return isAbsolute(path) ? path : join(dirname(file), path);
}

/** The options that give a game the scene in a file. `onFile` is called with each file before it is read. */
export async function readSceneFor(game: AnyGame, file: string, onFile?: (file: string) => void): Promise<GameOptions> {
  const read = async (name: string): ReturnType<SceneFileReader> => {
    onFile?.(name);
    return { text: await sceneText(name), name };
  };
  return (await game.readScene?.((await read(file)).text, file, (path) => read(pathFrom(file, path)))) ?? {};
}

/** Reads a Super Mario 64 scene. */
export async function readScene(file: string): Promise<Sm64Scene> {
  return (await readSceneFor(GAMES.sm64, file)).scene as Sm64Scene;
}

/** The file that is asked for, or else the one that the plan names. Undefined for a game that has no scenes. */
export function sceneFileOf(planFile: string, plan: Plan, wanted?: string): string | undefined {
  if (!gameOf(plan).readScene) return undefined;
  return wanted ?? (plan.sceneFile === undefined ? undefined : pathFrom(planFile, plan.sceneFile));
}
