import { compute, parseSum, type Value } from "../../plan/arithmetic.ts";
import { fault } from "./fault.ts";
import { Tokens } from "./tokens.ts";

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
