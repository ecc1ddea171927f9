import { readInputFile, textOf } from "../../host/node/files.ts";
import { InputError } from "../errors.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { isM64, readM64 } from "./m64.ts";
import { readNxTas } from "./nx-tas/read.ts";
import { readPlan } from "./plan/read.ts";
import { recogniseText } from "./recognise.ts";
import type { Reading, Script, ScriptFormat, ScriptOptions } from "./script.ts";

type FormatReading = Reading & { format: ScriptFormat };

async function readText(written: string, file: string, options: ScriptOptions): Promise<FormatReading> {
  const text = written.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (text.startsWith("framestick-trace "))
    throw new InputError({ file }, "this is a trace, not a script. Judge it with `framestick compare SCRIPT TRACE`");
  if (text.includes("\0"))
    throw new InputError({ file }, "this is neither text, a movie nor a LunaKit script. Save a script as UTF-8 text");
  if (!/\S/.test(text)) throw new InputError({ file }, "the file is empty");
  const format = recogniseText(text, file);
  switch (format) {
    case "plan":
      return { format, ...readPlan(text, file, options) };
    case "nx-tas":
      return { format, ...readNxTas(text, file, options) };
    case "tsv-tas":
      return { format, ...(await import("./tsv-tas/read.ts")).readTsvTas(text, file, options) };
    case "swicc":
      return { format, ...(await import("./swicc/read.ts")).readSwicc(text, file, options) };
  }
}

async function readBytes(bytes: Uint8Array, file: string, options: ScriptOptions): Promise<FormatReading> {
  if (isM64(bytes)) return { format: "m64", ...readM64(bytes, file, options) };
  const mark = String.fromCharCode(...bytes.subarray(0, 4));
  if (mark === "BOOB")
    return { format: "lunakit", ...(await import("./lunakit.ts")).readLunaKit(bytes, file, options) };
  if (mark === "PK\x03\x04")
    throw new InputError({ file }, "this is a workbook or archive. Export the sheet as TSV or CSV");
  if (mark === "STAS" && bytes.includes(0))
    throw new InputError({ file }, "STAS scripts cannot be read. Export this one as nx-TAS");
  if (bytes.length > MAX_TEXT_BYTES)
    throw new InputError({ file }, `the text is larger than the limit of ${MAX_TEXT_BYTES / 1e6} MB`);
  return readText(textOf(bytes), file, options);
}

/** Reads a script of any format from memory. `name` stands for the file in errors and notices. */
export async function parseScript(
  content: Uint8Array | string,
  name: string,
  options: ScriptOptions = {},
): Promise<Script> {
  const reading = await (typeof content === "string"
    ? readText(content, name, options)
    : readBytes(content, name, options));
  return { ...reading, file: name };
}

/** Reads a script of any format, which is recognised from its content. */
export async function readScript(file: string, options: ScriptOptions = {}): Promise<Script> {
  return parseScript(await readInputFile(file), file, options);
}
