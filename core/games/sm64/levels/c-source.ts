// As much of C as a level's files use: arrays of macro calls, whole-number expressions, comments and `#if`.
import { InputError } from "../../../errors.ts";
import { quoted } from "../../../wording.ts";

const MAX_DEPTH = 32;
const MAX_EXPRESSION_LENGTH = 1000;
/** The release that is modelled. */
const RELEASE = "VERSION_US";

export interface Macro {
  name: string;
  args: string[];
  offset: number;
}

/** The value of a name, or of a call such as `BPARAM1(5)`. Undefined for one that is not known. */
export type Names = (name: string, argument?: number) => number | undefined;

/** From the loosest to the tightest. */
const OPERATORS: Record<string, (a: number, b: number) => number>[] = [
  { "||": (a, b) => Number(a !== 0 || b !== 0) },
  { "&&": (a, b) => Number(a !== 0 && b !== 0) },
  { "|": (a, b) => a | b },
  { "&": (a, b) => a & b },
  { "==": (a, b) => Number(a === b), "!=": (a, b) => Number(a !== b) },
  { "<<": (a, b) => a << b, ">>": (a, b) => a >> b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b) },
];

function literalOf(token: string): number | undefined {
  const digits = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)[ul]{0,3}$/i.exec(token)?.[1];
  return digits === undefined ? undefined : /^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
}

/** Undefined if the text is no whole-number expression. */
export function evaluate(text: string, names?: Names): number | undefined {
  if (/^-?[1-9]\d*$|^0$/.test(text)) return Number(text);
  if (text.length > MAX_EXPRESSION_LENGTH) return undefined;
  const tokens = text.match(/[\w.]+|\|\||&&|<<|>>|[=!]=|\S/g) ?? [];
  let at = 0;
  let isValid = true;
  const known = (value: number | undefined): number => {
    isValid &&= Number.isSafeInteger(value);
    return value ?? 0;
  };
  const operand = (depth: number): number => {
    const token = depth < MAX_DEPTH ? (tokens[at++] ?? "") : "";
    if (token === "-") return 0 - operand(depth + 1);
    if (token === "+") return operand(depth + 1);
    if (token === "!") return Number(operand(depth + 1) === 0);
    if (token === "(") {
      const value = binary(0, depth + 1);
      return known(tokens[at++] === ")" ? value : undefined);
    }
    if (!/^[a-z_]\w*$/i.test(token)) return known(literalOf(token));
    return known(names?.(token, tokens[at] === "(" ? operand(depth + 1) : undefined));
  };
  const binary = (level: number, depth: number): number => {
    const operators = OPERATORS[level];
    if (!operators) return operand(depth);
    let value = binary(level + 1, depth);
    while (isValid && Object.hasOwn(operators, tokens[at]))
      value = known(operators[tokens[at++]](value, binary(level + 1, depth)));
    return value;
  };
  const value = binary(0, 0);
  return isValid && at === tokens.length ? value : undefined;
}

const blanked = (text: string): string => text.replace(/[^\n]/g, " ");

export class CSource {
  /** With blanks for comments, directives and other releases' code, so that every offset is the file's. */
  private text: string;

  constructor(
    text: string,
    readonly file: string,
  ) {
    this.text = text.replace(/\r\n?/g, "\n");
    if (text.includes("\0")) throw new InputError({ file }, "this is not text. Save it as UTF-8");
    this.text = this.text.replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, (comment, end, offset) =>
      end === "" ? this.refuse(offset, "this comment is never closed") : blanked(comment),
    );
    this.text = this.withoutDirectives();
  }

  refuse(offset: number, reason: string): never {
    throw new InputError({ file: this.file, line: this.text.slice(0, offset).split("\n").length }, reason);
  }

  private holds(directive: string, condition: string, offset: number): boolean {
    const test = directive === "ifndef" ? `!${condition}` : condition.replace(/\bdefined\b/g, "");
    // Any other name may be set in a header that is not read.
    const value = evaluate(test, (name) => (name.startsWith("VERSION_") ? Number(name === RELEASE) : undefined));
    if (value !== undefined) return value !== 0;
    return this.refuse(
      offset,
      `cannot tell whether ${quoted(condition.trim())} holds: keep only the branch that is built`,
    );
  }

  private withoutDirectives(): string {
    const open: { offset: number; isOn: boolean; isSettled: boolean }[] = [];
    const isOn = (): boolean => open.at(-1)?.isOn ?? true;
    let kept = "";
    for (const { 0: line, 1: directive, 2: condition, index } of this.text.matchAll(/#[ \t]*(\w*)((?:\\\n|.)*)/g)) {
      const before = this.text.slice(kept.length, index);
      kept += (isOn() ? before : blanked(before)) + blanked(line);
      if (/^if(n?def)?$/.test(directive)) open.push({ offset: index, isOn: false, isSettled: !isOn() });
      else if (!/^(elif|else|endif)$/.test(directive)) continue;
      const branch = open.at(-1) ?? this.refuse(index, `#${directive} has no #if`);
      if (directive === "endif") open.pop();
      else {
        branch.isOn = !branch.isSettled && (directive === "else" || this.holds(directive, condition, index));
        branch.isSettled ||= branch.isOn;
      }
    }
    if (open.length > 0) this.refuse(open[0].offset, "this #if has no #endif");
    return kept + this.text.slice(kept.length);
  }

  /** The arrays of a type, each with the offset at which its items begin. */
  arraysOf(type: string): Map<string, number> {
    const heads = this.text.matchAll(new RegExp(`\\b${type}\\s+(\\w+)\\s*\\[[^[\\]]*\\]\\s*=\\s*\\{`, "g"));
    return new Map(Array.from(heads, (head) => [head[1], head.index + head[0].length]));
  }

  /** `what` is the kind of file that has one. */
  firstArrayOf(type: string, what: string): [name: string, offset: number] {
    const [first] = this.arraysOf(type);
    if (!first)
      throw new InputError({ file: this.file }, `there is no \`const ${type} NAME[]\`, so this is not ${what}`);
    return first;
  }

  /** The items of the array that begins at an offset. */
  macrosFrom(start: number): Macro[] {
    const { text } = this;
    const macros: Macro[] = [];
    const next = /\S/g;
    const call = /(\w+)\s*(?:\(([^()]*)\)|(\())?/y;
    const skipBlanks = (from: number): number => {
      next.lastIndex = from;
      return next.test(text)
        ? next.lastIndex - 1
        : this.refuse(start, "this array is never closed: the file ends early");
    };
    for (let at = skipBlanks(start); text[at] !== "}"; ) {
      call.lastIndex = at;
      const found = call.exec(text) ?? this.refuse(at, `unexpected ${quoted(text.slice(at, at + 16).split("\n")[0])}`);
      const [args, end] = found[3]
        ? this.nestedArguments(call.lastIndex)
        : [found[2]?.split(",") ?? [], call.lastIndex];
      for (let index = 0; index < args.length; index++) args[index] = args[index].trim();
      macros.push({ name: found[1], args: args.length === 1 && args[0] === "" ? [] : args, offset: at });
      const after = skipBlanks(end);
      if (text[after] !== "," && text[after] !== "}") this.refuse(at, `a comma is missing after ${quoted(found[1])}`);
      at = text[after] === "," ? skipBlanks(after + 1) : after;
    }
    return macros;
  }

  private nestedArguments(start: number): [args: string[], end: number] {
    const { text } = this;
    const args: string[] = [];
    for (let at = start, from = start, depth = 0; at < text.length && text[at] !== "}"; at++) {
      if (depth === 0 && (text[at] === "," || text[at] === ")")) {
        args.push(text.slice(from, at));
        from = at + 1;
      }
      if (text[at] === "(") depth++;
      else if (text[at] === ")" && depth-- === 0) return [args, at + 1];
    }
    return this.refuse(start, "this bracket is never closed");
  }

  checkArguments({ name, args, offset }: Macro, count: number): void {
    if (args.length !== count) this.refuse(offset, `${name} takes ${count} arguments, and has ${args.length}`);
  }

  /** An argument that the game keeps in 16 bits. */
  number({ name, args, offset }: Macro, index: number, least = -32768, most = 32767): number {
    const value = evaluate(args[index] ?? "");
    if (value !== undefined && value >= least && value <= most) return value;
    return this.refuse(
      offset,
      `${quoted(args[index] ?? "")} in ${name} must be a whole number from ${least} to ${most}`,
    );
  }

  /** Three arguments in a row. */
  vector(macro: Macro, index: number): number[] {
    return [this.number(macro, index), this.number(macro, index + 1), this.number(macro, index + 2)];
  }
}
