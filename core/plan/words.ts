import { InputError, type SourceLocation } from "../errors.ts";
import { quoted } from "../wording.ts";
import { Expression, NAME, type VariableScope } from "./expression.ts";
import type { FramePlace } from "./labels.ts";
import { MAX_FRAMES } from "./plan.ts";

/** Whether a number reads as a thousand or more where a point groups the digits, as `1.200` does in German. */
export function looksGrouped(number: string): boolean {
  return number.includes(".") && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(number);
}

const WORD = /[(),]|[<>!=]+|[^\s(),<>!=]+/g;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/;
const STARTS_ARITHMETIC = /^[-+]*(?:[$(]|$|[\d.]+(?:e[-+]?\d+)?[-+*/])/;
const STARTS_NAME = new RegExp(`^${NAME}`, "u");
const NO_VARIABLES: VariableScope = new Map();
/** `0.1 * 30` misses 3 by less than this. */
const WHOLE_WITHIN = 1e-9;

const isOperator = (sign: string): boolean => sign === "+" || sign === "-" || sign === "*" || sign === "/";

/** Most numbers are whole, and a loop knows those sooner than the pattern does. */
function isNumber(word: string): boolean {
  const first = word[0] === "-" ? 1 : 0;
  let end = first;
  while (end < word.length && word.charCodeAt(end) >= 0x30 && word.charCodeAt(end) <= 0x39) end++;
  return (end === word.length && end > first) || NUMBER.test(word);
}

const SUBTRACTION = /^(\(\s*)?(-?[\d.]+)-([\d.]+)(\s*\))?$/;

/** What else was probably meant by arithmetic on plain numbers, which nobody needs to write in these ways. */
function slipIn(text: string): string | undefined {
  if (text.includes("$")) return undefined;
  if (/\+\s*-/.test(text)) return 'is a sum, and a tolerance follows the word "within"';
  const [, bracket, first, second] = SUBTRACTION.exec(text) ?? [];
  if (bracket || /\d[-+*/]\s/.test(text))
    return "may lack a comma. For arithmetic, put a space on both sides of each operator";
  return Number(first) <= Number(second)
    ? 'looks like a range, and a stick moves by "to". To subtract, put a space on both sides of the minus'
    : undefined;
}

/** The words of one line of a plan, in lower case, taken from left to right. */
export class Words {
  /** Whether a whole number was written like `1.000`. */
  hasGroupedNumber = false;
  private readonly words: string[];
  private at = 0;
  private wordOffsets?: number[];

  constructor(
    private readonly text: string,
    readonly file: string,
    readonly lineInFile: number,
    private readonly variables = NO_VARIABLES,
    /** Of an included line: the `include` in the plan's own file that leads to it. */
    readonly includeLine?: number,
  ) {
    this.words = text.toLowerCase().match(WORD) ?? [];
  }

  /** The line of the plan's own file. */
  get line(): number {
    return this.includeLine ?? this.lineInFile;
  }

  get location(): SourceLocation {
    return { file: this.file, line: this.lineInFile };
  }

  /** Where the next word starts. */
  get offset(): number {
    return this.offsets()[this.at] ?? this.text.trimEnd().length;
  }

  peek(): string | undefined {
    return this.words[this.at];
  }

  /** The words that are left, without their spaces. */
  rest(): string {
    return this.words.slice(this.at).join("");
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
    for (const word of choices) if (this.take(word)) return word;
    return undefined;
  }

  oneOf<Word extends string>(choices: readonly Word[]): Word {
    return this.takeAny(choices) ?? this.expected(choices.length > 1 ? `one of ${choices.join(", ")}` : `"${choices}"`);
  }

  /** Whether a number comes next, or arithmetic. */
  atNumber(): boolean {
    const word = this.peek();
    return word !== undefined && (isNumber(word) || STARTS_ARITHMETIC.test(word));
  }

  /** Whether a number comes next that is no part of any arithmetic. */
  atPlainNumber(): boolean {
    const after = this.words[this.at + 1];
    const goesOn = after !== undefined && isOperator(after[0]) && !isNumber(after) && after[1] !== "/";
    return !goesOn && isNumber(this.peek() ?? "");
  }

  /** Takes the bracket that opens `(x, y)`, but not that of `($a + 90)`. */
  takeListBracket(): boolean {
    if (this.peek() !== "(") return false;
    if (this.words[this.at + 2] === ",") return this.take("(");
    let hasArithmetic = false;
    for (let at = this.at + 1, depth = 1; depth > 0 && at < this.words.length; at++) {
      const word = this.words[at];
      if (word === "," && depth === 1) return this.take("(");
      if (word === "(") depth++;
      else if (word === ")") depth--;
      else hasArithmetic ||= !isNumber(word) && /[-+*/$]/.test(word);
    }
    return !hasArithmetic && this.take("(");
  }

  number(what: string, least = -Number.MAX_VALUE, most = Number.MAX_VALUE, whole = false): number {
    const first = this.at;
    const isPlain = this.atPlainNumber();
    const isComputed = !isPlain && this.atNumber();
    let value = isPlain ? Number(this.words[this.at++]) : isComputed ? this.arithmetic() : NaN;
    if (isComputed && Math.abs(value - Math.round(value)) < WHOLE_WITHIN) value = Math.round(value);
    if (!(value >= least && value <= most) || (whole && !Number.isInteger(value))) {
      const range = most === Number.MAX_VALUE ? "" : ` (a ${whole ? "whole " : ""}number from ${least} to ${most})`;
      this.at = first;
      if (isComputed) this.fail(`expected ${what}${range}, but this comes to ${value}`);
      this.expected(what + range);
    }
    if (isComputed) this.refuseSlip(first);
    this.hasGroupedNumber ||= whole && looksGrouped(this.words[first]);
    return value + 0;
  }

  arithmetic(): number {
    return this.withExpression((expression) => expression.sum());
  }

  /** A frame's number, or a name with an optional offset. */
  place(what: string): FramePlace {
    if (!STARTS_NAME.test(this.peek() ?? "")) return this.integer(what, 0, MAX_FRAMES);
    return this.withExpression((expression) => {
      const label = expression.next();
      const offset = expression.atSign() ? expression.sum() + 0 : 0;
      return Number.isInteger(offset)
        ? { label, offset }
        : this.fail(`the offset comes to ${offset}, and frames are whole`);
    });
  }

  name(what: "variable" | "label"): string {
    const word = this.peek() ?? this.expected(`the ${what}'s name`);
    const name = what === "variable" ? word.replace(/^\$/, "") : word;
    if (STARTS_NAME.exec(name)?.[0] !== name)
      this.fail(`${quoted(word)} cannot name a ${what}. A name starts with a letter, and holds letters, digits and _`);
    this.at++;
    return name;
  }

  integer(what: string, least: number, most: number): number {
    return this.number(what, least, most, true);
  }

  /** `(a, b, ...)`, after its opening bracket. */
  integerList(names: readonly string[], least: number, most: number): number[] {
    return names.map((name, index) => {
      const value = this.integer(name, least, most);
      const mark = index < names.length - 1 ? "," : ")";
      if (!this.take(mark)) this.expected(`"${mark}"`);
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
    return this.failAt(reason, this.offsets()[this.at - back] ?? this.text.trimEnd().length);
  }

  failLine(reason: string): never {
    throw new InputError(this.location, reason);
  }

  private refuseSlip(first: number): void {
    const text = this.text.slice(this.offsets()[first], this.offset).trim();
    const slip = slipIn(text);
    if (slip) this.fail(`${quoted(text)} ${slip}`, this.at - first);
  }

  private failAt(reason: string, offset: number): never {
    throw new InputError({ ...this.location, column: offset + 1 }, reason);
  }

  private offsets(): number[] {
    if (this.wordOffsets) return this.wordOffsets;
    const text = this.text.toLowerCase();
    let end = 0;
    this.wordOffsets = this.words.map((word) => {
      end = text.indexOf(word, end) + word.length;
      return end - word.length;
    });
    return this.wordOffsets;
  }

  /** Arithmetic has finer tokens than words, and must end where a word does. */
  private withExpression<Result>(read: (expression: Expression) => Result): Result {
    const offsets = this.offsets();
    const fail = (reason: string, offset: number): never => this.failAt(reason, offset);
    const expression = new Expression(this.text.toLowerCase(), this.offset, this.variables, fail);
    const result = read(expression);
    while (offsets[this.at] < expression.end) this.at++;
    if (offsets[this.at - 1] + this.words[this.at - 1].length > expression.end)
      expression.expected("a space or + - * /");
    this.hasGroupedNumber ||= expression.numerals.some((each) => each.endsWith(".000") && looksGrouped(each));
    return result;
  }
}

/** Reads all of a text that stands in no file, such as an option's value. `fail` words a fault in it. */
export function readWords<Value>(
  text: string,
  read: (words: Words) => Value,
  fail: (reason: string) => never,
  variables?: VariableScope,
): Value {
  try {
    const words = new Words(text, "", 1, variables);
    const value = read(words);
    words.end();
    return value;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return fail(error.reason);
  }
}
