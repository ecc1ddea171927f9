import { ADVICE } from "../advice.ts";
import { FramestickError, InputError } from "../errors.ts";
import type { GameName, Plan } from "../games/index.ts";
import { assumedGame, gameOf, withGame } from "../games/index.ts";
import { assertAllTaken } from "../plan/given-values.ts";
import { quoted } from "../wording.ts";
import type { Format, Reading, ScriptOptions } from "./format.ts";
import type { ScriptFormat } from "./index.ts";
import { FORMAT_NAMES, FORMATS } from "./index.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";
import { hasMatch, type LongText, piecesOf, plainText, type Text, textOf } from "./lines.ts";
import type { Script } from "./script.ts";
import { leftoverKeyNotices, withShakesForKeys } from "./shake-keys.ts";

type FormatReading = Reading & { format: ScriptFormat };

const HEAD_LENGTH = 65_536;
/** Enough to finish a line that begins before the earliest sign so far. */
const SIGN_LENGTH = 1000;

/** The earliest sign decides, so a damaged first line does not. TSV-TAS has no mark of its own, so it is what is left. */
function recogniseText(text: Text, file: string): ScriptFormat {
  const [start] = piecesOf(text);
  const head = start.slice(0, HEAD_LENGTH);
  let earliest = Infinity;
  let found: ScriptFormat = /\.plan$/i.test(file) ? "plan" : "tsv-tas";
  for (const format of FORMAT_NAMES) {
    const sign = FORMATS[format].text?.sign;
    const at = sign ? head.slice(0, earliest + SIGN_LENGTH).search(sign) : -1;
    if (at >= 0 && at < earliest) [earliest, found] = [at, format];
  }
  const isInstead = (format: ScriptFormat): boolean =>
    FORMATS[format].text?.resembles === found && hasMatch(text, FORMATS[format].text.sign);
  return FORMAT_NAMES.find(isInstead) ?? found;
}

/** A zip's directory, at its end, names its members. */
function zipFault(bytes: Uint8Array): string {
  if (!textOf(bytes.subarray(-HEAD_LENGTH)).includes("Input Log.txt"))
    return "this is a workbook or archive. Export the sheet as TSV or CSV";
  return "this is a BizHawk movie. Its rows are video frames, and it does not say which of them the game read. Play it in BizHawk with a script that saves the non-lag frames as .m64 or TASD, and check the result in an emulator";
}

async function readText(written: Text, file: string, options: ScriptOptions): Promise<FormatReading> {
  const text = typeof written === "string" ? plainText(written) : written;
  const [start = ""] = piecesOf(text);
  if (start.startsWith("framestick-trace "))
    throw new InputError({ file }, `this is a trace, not a script. ${ADVICE.compareTrace}`);
  if (/^\s*\{\s*"/.test(start)) throw new InputError({ file }, "this is JSON, such as a scene, and not a script");
  if (hasMatch(text, /\0/))
    throw new InputError(
      { file },
      "this is neither text, a movie, nor a LunaKit or STAS script. Save a script as UTF-8 text",
    );
  if (!hasMatch(text, /\S/)) throw new InputError({ file }, "the file is empty");
  const format = recogniseText(text, file);
  const read = await (FORMATS[format].text as NonNullable<Format["text"]>).reader();
  return { format, ...read(text, file, options) };
}

async function readBytes(bytes: Uint8Array, file: string, options: ScriptOptions): Promise<FormatReading> {
  // A text may start with the same letters, but a binary file soon has a zero.
  const isBinary = bytes.length < 8 || bytes.subarray(0, 32).includes(0);
  const mark = isBinary ? String.fromCharCode(...bytes.subarray(0, 4)) : "";
  for (const format of FORMAT_NAMES) {
    const { binary } = FORMATS[format];
    if (binary?.signature === mark) return { format, ...(await binary.reader())(bytes, file, options) };
  }
  if (mark === "PK\x03\x04") throw new InputError({ file }, zipFault(bytes));
  if (bytes.length > MAX_TEXT_BYTES)
    throw new InputError({ file }, `the text is larger than the limit of ${MAX_TEXT_BYTES / 1e6} MB`);
  return readText(textOf(bytes), file, options);
}

export function inGame(plan: Plan, game: GameName, file: string): Plan {
  try {
    return withGame(plan, game);
  } catch (error) {
    throw error instanceof FramestickError ? new InputError({ file }, error.message) : error;
  }
}

/** Reads a script of any format from memory. `name` stands for the file in errors and notices. */
export async function parseScript(
  content: Uint8Array | string | LongText,
  name: string,
  options: ScriptOptions = {},
): Promise<Script> {
  const isBytes = ArrayBuffer.isView(content);
  const reading = await (isBytes ? readBytes(content, name, options) : readText(content, name, options));
  if (!options.sharesSet) assertAllTaken(name, options.set, reading.variables);
  const { plan: written, notices } = reading;
  if (reading.frameLines)
    written.scriptLines = {
      word: FORMATS[reading.format].lineWord ?? "line",
      ofFrame: reading.frameLines,
      ...(reading.includedLines && { included: reading.includedLines }),
    };
  if (reading.players && reading.players > 1) written.hasOtherPlayers = true;
  const named = options.game ?? (reading.namesGame ? written.game : undefined);
  const keyed = inGame(written, named ?? assumedGame(written), name);
  const shakes = options.shakeKeys === "motion" && keyed.console === "switch";
  const plan = shakes ? withShakesForKeys(keyed) : keyed;
  if (shakes) notices.push(...leftoverKeyNotices(keyed, name));
  if (written.expectations.length > plan.expectations.length)
    notices.push(`${name}: its expectations are about ${gameOf(written).title}, so they are not judged.`);
  if (plan.movie && !named && !gameOf(plan).console)
    notices.push(
      `${name}: the movie is of another game, ${quoted(plan.movie.romName)}, so nothing is predicted. ${ADVICE.nameGame}`,
    );
  // It is a mod for one game that turns L and the d-pad into shakes.
  const shakeKeyLines = gameOf(plan).console ? reading.shakeKeyLines : undefined;
  const source =
    reading.frameLines && (isBytes || typeof content === "string") ? { content, options, plan } : undefined;
  const script: Script = { ...reading, plan, shakeKeyLines, namesGame: named !== undefined, file: name, source };
  if (!options.everyPlayer) return script;
  const players = plan.movie?.ports ?? Array.from({ length: reading.players ?? 1 }, (_, at) => at + 1);
  script.otherPlayers = [];
  // A plan keeps a movie's header, but holds one of its controllers.
  for (const player of FORMATS[script.format].console
    ? players.filter((each) => each !== (options.player ?? players[0]))
    : []) {
    const other = await parseScript(content, name, { ...options, player, everyPlayer: false });
    script.otherPlayers.push({ ...other.plan, comments: [] });
  }
  return script;
}
