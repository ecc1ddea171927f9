import type { ScriptFormat } from "./script.ts";

export type TextFormat = Exclude<ScriptFormat, "m64" | "lunakit">;

const HEAD_LENGTH = 65_536;

/** Lines that only one format has. The earliest in the file decides, so a damaged first line does not. */
const SIGNS: [TextFormat, RegExp][] = [
  ["plan", /^[ \t]*framestick(?:[ \t]+\d\S*)?[ \t]*(?:#.*)?$/im],
  ["nx-tas", /^[ \t]*(?:\d+[ \t]+)?(?:none[ \t]+[-+]?\d|key_[a-z])|^\d+ \w+ -?\d+;-?\d+ /im],
  ["swicc", /^[ \t]*(?:\{[\w \t,+-]*\}|\([ \t]*\d+[ \t,]+\d[\d \t,]*\))[\d \t(),]*(?:;.*)?$/m],
  ["tsv-tas", /^(?:"?\$\w+ *=|[\d "]*\t[\t "]*c?(?:[lr]sx?\(|(?:[abxylrm]|z[lr])$))/im],
];

/** TSV-TAS has no mark of its own, so it is what is left when no line and no file name says otherwise. */
export function recogniseText(text: string, file: string): TextFormat {
  const head = text.slice(0, HEAD_LENGTH);
  let earliest = Infinity;
  let found: TextFormat = /\.plan$/i.test(file) ? "plan" : "tsv-tas";
  for (const [format, sign] of SIGNS) {
    const at = head.slice(0, earliest + 1000).search(sign);
    if (at >= 0 && at < earliest) [earliest, found] = [at, format];
  }
  return found;
}
