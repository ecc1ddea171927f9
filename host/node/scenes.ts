import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { checkScene, SceneError, type Sm64Scene } from "../../core/games/sm64/scene.ts";
import type { Sm64Plan } from "../../core/plan/plan.ts";
import { readInputFile, textOf } from "./files.ts";

const MAX_SCENE_BYTES = 8e6;

/** Reads a scene from its JSON text. `name` stands for the file in errors. */
export async function parseScene(text: string, name: string): Promise<Sm64Scene> {
  if (text.includes("\0")) throw new InputError({ file: name }, "this is not text. Save the scene as UTF-8 JSON");
  if (!/\S/.test(text)) throw new InputError({ file: name }, "the file is empty");
  const { value, locate } = (await import("../../core/games/sm64/located-json.ts")).parseLocatedJson(text, name);
  try {
    checkScene(value);
    return value;
  } catch (error) {
    throw error instanceof SceneError ? new InputError(locate(error.path), error.message) : error;
  }
}

export async function readScene(file: string): Promise<Sm64Scene> {
  return parseScene(textOf(await readInputFile(file, MAX_SCENE_BYTES)), file);
}

/** The file that `--scene` names, or else the one that the plan names, which is relative to the plan. */
export function sceneFileOf(planFile: string, { sceneFile }: Sm64Plan, sceneOption?: string): string | undefined {
  if (sceneOption !== undefined || sceneFile === undefined) return sceneOption;
  // A plan written on Windows must find its scene anywhere.
  const path = sceneFile.replaceAll("\\", "/");
  return isAbsolute(path) ? path : join(dirname(planFile), path);
}

export async function sceneOf(planFile: string, plan: Sm64Plan, sceneOption?: string): Promise<Sm64Scene | undefined> {
  const file = sceneFileOf(planFile, plan, sceneOption);
  return file === undefined ? undefined : readScene(file);
}
