import type { Terms } from "../../plan/arithmetic.ts";
import { compute, parseSum, type Value } from "../../plan/arithmetic.ts";
import { MAX_NESTING } from "../../plan/expression.ts";
import { looksGrouped } from "../../plan/words.ts";
import { quoted } from "../../wording.ts";

/** A fault in a cell. The reader adds the row and column. */
export class CellFault extends Error {}

export function fault(reason: string): never {
  throw new CellFault(reason);
}

/** The result of `parse`, or nothing if the text is not of that kind. */
export function attempt<Result>(parse: () => Result): Result | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof CellFault) return undefined;
    throw error;
  }
}

const TOKEN = /->|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-z]\w*(?:-[a-z]+)*|\S/g;

/** The numbers, words and signs of a cell, taken from left to right. */
export class Tokens implements Terms {
  private readonly tokens: string[];
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.tokens = text.toLowerCase().match(TOKEN) ?? [];
  }

  get count(): number {
    return this.tokens.length;
  }

  peek(ahead = 0): string | undefined {
    return this.tokens[this.at + ahead];
  }

  next(): string {
    return this.tokens[this.at++];
  }

  take(token: string): boolean {
    const found = this.peek() === token;
    if (found) this.at++;
    return found;
  }

  need(token: string): void {
    if (!this.take(token)) this.expected(`"${token}"`);
  }

  /** What stands between round brackets. */
  enclosed<Result>(parse: () => Result): Result {
    this.need("(");
    if (++this.depth > MAX_NESTING) fault(`brackets may be nested ${MAX_NESTING} deep`);
    const result = parse();
    this.depth--;
    this.need(")");
    return result;
  }

  operand(): Value {
    if (this.take("!")) return (last) => last;
    if (this.take("@")) return (_, index) => index;
    if (this.peek() === "(") return this.enclosed(() => parseSum(this));
    const number = Number(this.peek());
    if (Number.isNaN(number)) this.expected("a number");
    this.at++;
    return number;
  }

  /** Parses something that counts in whole numbers, where `1.200` may be meant as 1200. It is a fair factor, though. */
  counting<Result>(parse: () => Result): Result {
    const from = this.at;
    const result = parse();
    const taken = this.tokens.slice(from, this.at);
    const scales = taken.includes("*") || taken.includes("/");
    const grouped = taken.find((token) => looksGrouped(token) && (!scales || token.endsWith("0")));
    if (grouped)
      fault(
        `${quoted(grouped)} could be ${grouped.replace(".", "")} or ${Number(grouped)}. Write it without a thousands separator`,
      );
    return result;
  }

  end(): void {
    if (this.peek() !== undefined) this.expected("the end of the cell");
  }

  fail(reason: string): never {
    return fault(reason);
  }

  expected(what: string): never {
    const token = this.peek();
    const hint = token === "," ? '. Decimals take a point, and ";" stands between values' : "";
    return fault(`expected ${what}, but ${token === undefined ? "the cell ends" : `found ${quoted(token)}`}${hint}`);
  }
}

export function evaluate(value: Value, last: number, index: number): number {
  const number = compute(value, last, index);
  return Number.isFinite(number)
    ? number
    : fault(Number.isNaN(number) ? '"!" or "@" has no value here' : "the number is too large");
}

/** For a place where `!` and `@` mean nothing. */
export const constant = (value: Value): number => evaluate(value, NaN, NaN);

export function parseCountExpression(tokens: Tokens): Value {
  return tokens.counting(() => parseSum(tokens));
}

/** A text that is arithmetic and nothing else. */
export function parseArithmetic(text: string, parse: (tokens: Tokens) => Value = parseSum): Value {
  const tokens = new Tokens(text);
  const value = parse(tokens);
  tokens.end();
  return value;
}
