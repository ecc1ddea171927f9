import { InputError } from "../errors.ts";
import { quoted } from "../wording.ts";

/** Whether a number reads as a thousand or more where a point groups the digits, as `1.200` does in German. */
export function looksGrouped(number: string): boolean {
  return /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(number);
}

const WORD = /[(),]|[<>!=]+|[^\s(),<>!=]+/g;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/;

/** The words of one line of a plan, in lower case, taken from left to right. */
export class Words {
  /** Whether a whole number was written like `1.000`. */
  hasGroupedNumber = false;
  private readonly words: string[];
  private at = 0;

  constructor(
    private readonly text: string,
    readonly file: string,
    readonly line: number,
  ) {
    this.words = text.toLowerCase().match(WORD) ?? [];
  }

  peek(): string | undefined {
    return this.words[this.at];
  }

  skip(): void {
    this.at++;
  }

  /** Takes the next word if it is this one. */
  take(word: string): boolean {
    const found = this.peek() === word;
    if (found) this.at++;
    return found;
  }

  takeAny<Word extends string>(choices: readonly Word[]): Word | undefined {
    return choices.find((word) => this.take(word));
  }

  oneOf<Word extends string>(choices: readonly Word[]): Word {
    return this.takeAny(choices) ?? this.expected(choices.length > 1 ? `one of ${choices.join(", ")}` : `"${choices}"`);
  }

  atNumber(): boolean {
    return NUMBER.test(this.peek() ?? "");
  }

  number(what: string, least = -Number.MAX_VALUE, most = Number.MAX_VALUE, whole = false): number {
    const value = this.atNumber() ? Number(this.peek()) : NaN;
    if (!(value >= least && value <= most) || (whole && !Number.isInteger(value))) {
      const range = most === Number.MAX_VALUE ? "" : ` (a ${whole ? "whole " : ""}number from ${least} to ${most})`;
      this.expected(what + range);
    }
    this.hasGroupedNumber ||= whole && looksGrouped(this.words[this.at]);
    this.at++;
    return value + 0;
  }

  integer(what: string, least: number, most: number): number {
    return this.number(what, least, most, true);
  }

  /** `(a, b, ...)`, after its opening bracket. */
  integerList(names: readonly string[], least: number, most: number): number[] {
    return names.map((name, index) => {
      const value = this.integer(name, least, most);
      this.oneOf([index < names.length - 1 ? "," : ")"]);
      return value;
    });
  }

  end(): void {
    if (this.peek() !== undefined) this.expected("the end of the line");
  }

  expected(what: string): never {
    const word = this.peek();
    const hint = word === "," ? ". Decimals take a point, and coordinates take brackets: (x, y)" : "";
    return this.fail(`expected ${what}, but ${word === undefined ? "the line ends" : `found ${quoted(word)}`}${hint}`);
  }

  /** Points at the next word, or at one that many words back. */
  fail(reason: string, back = 0): never {
    const column = ([...this.text.matchAll(WORD)][this.at - back]?.index ?? this.text.trimEnd().length) + 1;
    throw new InputError({ file: this.file, line: this.line, column }, reason);
  }
}
