import { quoted } from "../wording.ts";
import { parseSum, type Terms } from "./arithmetic.ts";
import { knownNames } from "./given-values.ts";

/** Of repeats, of includes and of brackets. */
export const MAX_NESTING = 32;

/** The name of a variable or a label, as the source of a Unicode pattern. A hyphen would read as a minus. */
export const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;

const TOKEN = new RegExp(String.raw`\s*(\/\/|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\$?${NAME}|\S)`, "uy");

export type VariableScope = Pick<ReadonlyMap<string, number>, "get" | "keys">;

/** Arithmetic within a line of a plan, which is in lower case. It reads as far as the arithmetic goes. */
export class Expression implements Terms {
  /** The numbers in it, as they were written. */
  readonly numerals: string[] = [];
  /** Where the next token starts. */
  private start = 0;
  private token?: string;
  private depth = 0;

  constructor(
    private readonly text: string,
    /** Where the part that has been read ends. */
    public end: number,
    private readonly variables: VariableScope,
    private readonly failAt: (reason: string, offset: number) => never,
  ) {
    this.look();
  }

  peek(): string | undefined {
    return this.token;
  }

  next(): string {
    const token = this.token ?? "";
    this.end = this.start + token.length;
    this.look();
    return token;
  }

  sum(): number {
    const value = parseSum(this) as number;
    return Number.isFinite(value) ? value : this.fail("the number is too large");
  }

  /** Whether a sum goes on here. `(100 -5)` may lack a comma, so a sign that leans to the right is not guessed at. */
  atSign(): boolean {
    const { token, start, text } = this;
    if (token !== "+" && token !== "-") return false;
    if (start > this.end && /\S/.test(text[start + 1] ?? ""))
      this.fail(`this "${token}" could be a sign or an operator. Put a space on both sides of it, or on neither`);
    return true;
  }

  operand(): number {
    const value = this.token === "(" ? this.bracketed() : this.single();
    this.next();
    this.atSign();
    return value;
  }

  fail(reason: string): never {
    return this.failAt(reason, this.start);
  }

  expected(what: string): never {
    const hint = this.token === "," ? ". Decimals take a point" : "";
    return this.fail(`expected ${what}, but ${this.token ? `found ${quoted(this.token)}` : "the line ends"}${hint}`);
  }

  private bracketed(): number {
    if (++this.depth > MAX_NESTING) this.fail(`brackets may be nested ${MAX_NESTING} deep`);
    this.next();
    const value = this.sum();
    this.depth--;
    return this.token === ")" ? value : this.expected('")"');
  }

  private single(): number {
    const { token = "", variables } = this;
    if (token[0] === "$" && token.length > 1)
      return (
        variables.get(token.slice(1)) ??
        this.fail(`${quoted(token)} has no value: no "let" above defines it, and ${knownNames(variables.keys())}`)
      );
    if (!/^\.?\d/.test(token)) this.expected("a number or a $variable");
    this.numerals.push(token);
    return Number(token);
  }

  private look(): void {
    TOKEN.lastIndex = this.end;
    this.token = TOKEN.exec(this.text)?.[1];
    this.start = this.token ? TOKEN.lastIndex - this.token.length : this.end;
  }
}
