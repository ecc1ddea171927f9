import { InputError } from "../../errors.ts";
import type { Sm64Scene } from "./scene.ts";
import { checkScene, SceneError } from "./scene.ts";

/** Reads a scene from its JSON text. `name` stands for the file in errors. */
export async function parseScene(text: string, name: string): Promise<Sm64Scene> {
  if (text.includes("\0")) throw new InputError({ file: name }, "this is not text. Save the scene as UTF-8 JSON");
  if (!/\S/.test(text)) throw new InputError({ file: name }, "the file is empty");
  const { value, locate } = (await import("./located-json.ts")).parseLocatedJson(text, name);
  try {
    checkScene(value);
    return value;
  } catch (error) {
    throw error instanceof SceneError ? new InputError(locate(error.path), error.message) : error;
  }
}
