// The parts of a line as its author wrote them, so that its pieces keep their spelling and their variables.

import { GESTURES } from "../../../consoles/switch/gestures.ts";
import { GAMES } from "../../../games/index.ts";
import type { StickName } from "../../../plan/frames.ts";
import type { Dialect } from "../dialect.ts";
import { fileLine } from "../files.ts";

export interface LineText {
  indent: string;
  code: string;
  /** With the space before it. */
  comment: string;
}

export function lineText(text: string): LineText {
  const mark = text.includes("#") ? text.indexOf("#", fileLine(text)?.end) : -1;
  const written = (mark < 0 ? text : text.slice(0, mark)).trimEnd();
  const code = written.trimStart();
  return {
    indent: written.slice(0, written.length - code.length),
    code,
    comment: text.slice(written.length).trimEnd(),
  };
}

/** The lines that take the place of one. The first gets its comment. */
export function inPlaceOf({ indent, comment }: LineText, codes: readonly string[]): string[] {
  if (codes.length === 0) return comment ? [indent + comment.trimStart()] : [];
  return codes.map((code, index) => indent + code + (index === 0 ? comment : ""));
}

/** A part of a count. One that was worked out from a variable still is. */
export function partOfCount(written: string, whole: number, part: number): string {
  if (!written.includes("$")) return String(part);
  return part === whole ? written : `${written}-${whole - part}`;
}

export interface InputText {
  /** The word that it starts with, in lower case. */
  word: string;
  text: string;
  stick?: StickName;
}

const BARE_WORD = /(?<![\p{L}\p{N}_$-])[a-z][\w-]*/giu;
const OTHER_WORDS = ["wait", "for", "after", "motion", ...GESTURES.map(({ word }) => word)];

/** What stands before the first input, and each input with its numbers. A tap's `for` and `after` count as inputs. */
export function inputTexts(code: string, dialect: Dialect): { lead: string; inputs: InputText[] } {
  const stickOf = (word: string): StickName | undefined =>
    dialect.stickPatterns.has(word) || word === GAMES[dialect.game].steering?.word
      ? "leftStick"
      : dialect.sticks.get(word);
  const starts: { word: string; at: number }[] = [];
  for (let found = BARE_WORD.exec(code); found; found = BARE_WORD.exec(code)) {
    const word = found[0].toLowerCase();
    if (dialect.buttons.has(word) || stickOf(word) || OTHER_WORDS.includes(word))
      starts.push({ word, at: found.index });
  }
  return {
    lead: code.slice(0, starts[0]?.at).trim(),
    inputs: starts.map(({ word, at }, index) => ({
      word,
      text: code.slice(at, starts[index + 1]?.at).trim(),
      stick: stickOf(word),
    })),
  };
}
