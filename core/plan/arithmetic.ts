// The arithmetic of plans and of TSV-TAS: + - * / with the usual precedence. Each format has its own operands.

/** A number, or one that depends on TSV-TAS's `!` (the last value) and `@` (the frame within the row). */
export type Value = number | ((last: number, index: number) => number);

/** The signs and operands of an expression, taken from left to right. */
export interface Terms {
  peek(): string | undefined;
  next(): string;
  /** A number, a sum in brackets, or whatever else stands for a number. */
  operand(): Value;
  fail(reason: string): never;
}

export const compute = (value: Value, last: number, index: number): number =>
  typeof value === "number" ? value : value(last, index);

const OPERATIONS: Record<string, (a: number, b: number, terms: Terms) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b, terms) => (b === 0 ? terms.fail("this divides by zero") : a / b),
};

function combine(terms: Terms, sign: string, a: Value, b: Value): Value {
  const operation = OPERATIONS[sign];
  if (typeof a === "number" && typeof b === "number") return operation(a, b, terms);
  return (last, index) => operation(compute(a, last, index), compute(b, last, index), terms);
}

function parseSigned(terms: Terms): Value {
  let negative = false;
  while (terms.peek() === "-" || terms.peek() === "+") if (terms.next() === "-") negative = !negative;
  return negative ? combine(terms, "*", -1, terms.operand()) : terms.operand();
}

function parseProduct(terms: Terms): Value {
  let value = parseSigned(terms);
  while (terms.peek() === "*" || terms.peek() === "/") value = combine(terms, terms.next(), value, parseSigned(terms));
  return value;
}

export function parseSum(terms: Terms): Value {
  let value = parseProduct(terms);
  while (terms.peek() === "+" || terms.peek() === "-") value = combine(terms, terms.next(), value, parseProduct(terms));
  return value;
}
