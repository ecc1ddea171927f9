import { fault } from "./fault.ts";
import { Tokens } from "./tokens.ts";

/** A number, or one that depends on `!` (the last value) and `@` (the frame within the row). */
export type Value = number | ((last: number, index: number) => number);

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? fault("this divides by zero") : a / b),
};

const compute = (value: Value, last: number, index: number): number =>
  typeof value === "number" ? value : value(last, index);

export function evaluate(value: Value, last: number, index: number): number {
  const number = compute(value, last, index);
  return Number.isFinite(number)
    ? number
    : fault(Number.isNaN(number) ? '"!" or "@" has no value here' : "the number is too large");
}

/** For a place where `!` and `@` mean nothing. */
export const constant = (value: Value): number => evaluate(value, NaN, NaN);

function combine(sign: string, a: Value, b: Value): Value {
  const operation = OPERATIONS[sign];
  if (typeof a === "number" && typeof b === "number") return operation(a, b);
  return (last, index) => operation(compute(a, last, index), compute(b, last, index));
}

function parseOperand(tokens: Tokens): Value {
  if (tokens.take("!")) return (last) => last;
  if (tokens.take("@")) return (_, index) => index;
  if (tokens.peek() === "(") return tokens.enclosed(() => parseSum(tokens));
  const number = Number(tokens.peek());
  if (Number.isNaN(number)) tokens.expected("a number");
  tokens.next();
  return number;
}

function parseSigned(tokens: Tokens): Value {
  let negative = false;
  while (tokens.peek() === "-" || tokens.peek() === "+") if (tokens.next() === "-") negative = !negative;
  return negative ? combine("*", -1, parseOperand(tokens)) : parseOperand(tokens);
}

function parseProduct(tokens: Tokens): Value {
  let value = parseSigned(tokens);
  while (tokens.peek() === "*" || tokens.peek() === "/") value = combine(tokens.next(), value, parseSigned(tokens));
  return value;
}

export function parseSum(tokens: Tokens): Value {
  let value = parseProduct(tokens);
  while (tokens.peek() === "+" || tokens.peek() === "-") value = combine(tokens.next(), value, parseProduct(tokens));
  return value;
}

export function parseCountExpression(tokens: Tokens): Value {
  return tokens.counting(() => parseSum(tokens));
}

/** A text that is arithmetic and nothing else. */
export function parseArithmetic(text: string, parse = parseSum): Value {
  const tokens = new Tokens(text);
  const value = parse(tokens);
  tokens.end();
  return value;
}
