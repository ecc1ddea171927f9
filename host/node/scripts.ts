import type { ScriptOptions } from "../../core/formats/format.ts";
import { parseScript } from "../../core/formats/read.ts";
import type { Script } from "../../core/formats/script.ts";
import { readInputFile } from "./files.ts";
/** Reads a script of any format, which is recognised from its content. */
export async function readScript(file: string, options: ScriptOptions = {}): Promise<Script> {
  return parseScript(await readInputFile(file), file, options);
}
