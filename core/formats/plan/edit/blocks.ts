// Repeats and includes of which a part changes, and the patches that make a plan of the old lines and the new.

import type { LinePatch } from "../../edit/editor.ts";
import { fileLine, spellPath } from "../files.ts";
import type { Block, Line } from "../steps.ts";
import { inPlaceOf, lineText, partOfCount } from "./line-text.ts";

/** A line that stays as it is, or a new one. */
export type Output = Line | string;

export const textOf = (output: Output): string => (typeof output === "string" ? output : output.text);

/** Adds the line as it was written, which for a repeat is all up to its `end`. */
export function addUnchanged(line: Line, outputs: Output[]): void {
  outputs.push(line);
  if (!line.block?.end) return;
  for (const inner of line.block.lines) addUnchanged(inner, outputs);
  outputs.push(line.block.end);
}

/** Equal rounds in a row, with their lines if they change; or else new lines between two rounds. */
export type Rounds = { times: number; changed?: Output[] } | { times: 0; between: string[] };

export function addRound(rounds: Rounds[], changed: Output[] | undefined): void {
  const last = rounds.at(-1);
  const earlier = last && !("between" in last) ? last : undefined;
  const isSame =
    earlier?.changed?.length === changed?.length &&
    (changed ?? []).every((output, index) => output === earlier?.changed?.[index]);
  if (earlier && isSame) earlier.times++;
  else rounds.push({ times: 1, changed });
}

/** What is left of the repeat on either side of the rounds that change is still a repeat. */
export function splitRepeat(line: Line, { lines, times, end }: Required<Block>, rounds: readonly Rounds[]): Output[] {
  const { indent, code, comment } = lineText(line.text);
  const body: Output[] = [];
  for (const inner of lines) addUnchanged(inner, body);
  const innerIndent = lineText(lines.find(({ text }) => lineText(text).code)?.text ?? "").indent;
  const outdented = (text: string): string =>
    text.startsWith(innerIndent) ? indent + text.slice(innerIndent.length) : text;
  // A `rounding` line lasts up to the `end`.
  const needsEnd = lines.at(-1)?.dialect.rounding !== line.dialect.rounding;
  const isRepeat = (part: Rounds): boolean => part.times > (needsEnd ? 0 : 1) || part.times === times;
  const last = rounds.findLast(isRepeat);
  const outputs: Output[][] = [];
  let unplaced = comment;
  for (const part of rounds)
    if ("between" in part) outputs.push(part.between);
    else if (!isRepeat(part))
      outputs.push((part.changed ?? body).map((each) => (innerIndent === indent ? each : outdented(textOf(each)))));
    else {
      const count = part === last ? partOfCount(code.slice("repeat".length).trim(), times, part.times) : part.times;
      outputs.push([part.times === times ? line : `${indent}repeat ${count}${unplaced}`], part.changed ?? body, [end]);
      unplaced = "";
    }
  if (!last) {
    outputs.unshift(inPlaceOf(lineText(line.text), []));
    outputs.push(inPlaceOf(lineText(end.text), []));
  }
  return outputs.flat();
}

/** The changed lines of an included file, as they must be to stand in place of the `include`. */
export function writtenOut(line: Line, { lines }: Block, changed: readonly Output[]): string[] {
  const { indent, code, comment } = lineText(line.text);
  const folder = fileLine(line.text)?.path.replace(/[^\\/]*$/, "");
  const moved = (text: string): string => {
    const named = fileLine(text);
    if (!named || /^(?:[a-z]:)?[\\/]/i.test(named.path)) return text;
    const parts = lineText(text);
    return `${parts.indent}include ${spellPath(folder + named.path)}${parts.comment}`;
  };
  const texts = changed.flatMap((each) =>
    typeof each !== "string" && each.isHeader ? inPlaceOf(lineText(each.text), []) : moved(textOf(each)),
  );
  const outer = line.dialect.rounding;
  return [
    `# ${code}, written out${comment}`,
    ...(outer === "nearest" ? [] : ["rounding nearest"]),
    ...texts,
    ...(outer === (lines.at(-1)?.dialect.rounding ?? "nearest") ? [] : [`rounding ${outer}`]),
  ].map((text) => text && indent + text);
}

/** A line that stands several times among the outputs stays in its place the first time. */
export function patchesOf(outputs: readonly Output[], lineCount: number): LinePatch[] {
  const patches: LinePatch[] = [];
  let line = 1;
  let insert: string[] = [];
  const keep = (number: number): void => {
    if (number > line || insert.length > 0) {
      patches.push({ line, remove: number - line, insert });
      insert = [];
    }
    line = number + 1;
  };
  for (const output of outputs)
    if (typeof output !== "string" && output.number >= line) keep(output.number);
    else insert.push(textOf(output));
  keep(lineCount + 1);
  return patches;
}
