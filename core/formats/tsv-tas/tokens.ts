import { parseSum, type Terms, type Value } from "../../plan/arithmetic.ts";
import { MAX_NESTING } from "../../plan/expression.ts";
import { looksGrouped } from "../../plan/words.ts";
import { quoted } from "../../wording.ts";
import { fault } from "./fault.ts";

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
