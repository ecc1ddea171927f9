import { ADVICE } from "../advice.ts";
import { FramestickError, InputError } from "../errors.ts";
import type { GameName, Plan } from "../games/index.ts";
import { assumedGame, gameOf, withGame } from "../games/index.ts";
import { quoted } from "../wording.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { textOf } from "./lines.ts";
import { isM64, readM64 } from "./m64.ts";
import { readNxTas } from "./nx-tas/read.ts";
import { readPlan } from "./plan/read.ts";
import { recogniseText } from "./recognise.ts";
import type { Reading, Script, ScriptFormat, ScriptOptions } from "./script.ts";

type FormatReading = Reading & { format: ScriptFormat };

async function readText(written: string, file: string, options: ScriptOptions): Promise<FormatReading> {
  const text = written.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (text.startsWith("framestick-trace "))
    throw new InputError({ file }, `this is a trace, not a script. ${ADVICE.compareTrace}`);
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

function inGame(plan: Plan, game: GameName, file: string): Plan {
  try {
    return withGame(plan, game);
  } catch (error) {
    throw error instanceof FramestickError ? new InputError({ file }, error.message) : error;
  }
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
  const { plan: written, notices } = reading;
  const named = options.game ?? (reading.namesGame ? written.game : undefined);
  const plan = inGame(written, named ?? assumedGame(written), name);
  if (written.expectations.length > plan.expectations.length)
    notices.push(`${name}: its expectations are about ${gameOf(written).title}, so they are not judged.`);
  if (plan.movie && !named && !gameOf(plan).console)
    notices.push(
      `${name}: the movie is of another game, ${quoted(plan.movie.romName)}, so nothing is predicted. ${ADVICE.nameGame}`,
    );
  // It is a mod for one game that turns L and the d-pad into shakes.
  const shakeKeyLines = gameOf(plan).console ? reading.shakeKeyLines : undefined;
  return { ...reading, plan, shakeKeyLines, namesGame: named !== undefined, file: name };
}
