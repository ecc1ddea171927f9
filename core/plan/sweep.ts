// The values that a series gives to a plan's variables.

import { FramestickError } from "../errors.ts";
import { quoted } from "../wording.ts";
import { type VariableValues, variableName } from "./given-values.ts";
import { looksGrouped } from "./words.ts";

export interface Sweep {
  name: string;
  values: readonly (number | string)[];
}

/** Of all sweeps together. They would take hours to play. */
export const MAX_COMBINATIONS = 10_000;

const TOO_MANY = `a series may have ${MAX_COMBINATIONS} sets of values`;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;

function fail(reason: string): never {
  throw new FramestickError(reason);
}

function numberOf(text: string): number | undefined {
  if (looksGrouped(text)) fail(`${text} may be a thousand or a fraction; write it without the separator or the zeros`);
  return NUMBER.test(text) ? Number(text) : undefined;
}

function valuesOf(item: string): (number | string)[] {
  if (item === "") fail("a value is missing");
  if (/^\d+\s*(-|–|\.{2,})\s*\d+$/.test(item)) fail("a range is written with a colon, as in 10:20");
  if (!item.includes(":")) return [numberOf(item) ?? item];
  const numbers = item.split(":").map((word) => numberOf(word.trim()) ?? NaN);
  const [from, to, step = 1] = numbers;
  if (numbers.length > 3 || numbers.some(Number.isNaN)) fail(`${quoted(item)} is neither FROM:TO nor FROM:TO:STEP`);
  if (step === 0 || (step < 0 && to > from)) fail(`a step of ${step} never gets from ${from} to ${to}`);
  const length = Math.floor(Math.abs((to - from) / step) + 1e-9) + 1;
  if (length > MAX_COMBINATIONS) fail(TOO_MANY);
  const stride = Math.sign(to - from) * Math.abs(step);
  // Three steps of 0.1 must come to 0.3.
  return Array.from({ length }, (_, index) => Number((from + index * stride).toFixed(9)) + 0);
}

/** `gap=10:20`, `gap=10:20:2` with a step, or `gap=1,5,10:12`. Both ends are included. */
export function parseSweep(text: string): Sweep {
  const [, name, list] =
    /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? fail("a sweep is a name and values, such as gap=10:20");
  return { name: variableName(name), values: list.split(",").flatMap((item) => valuesOf(item.trim())) };
}

/** Every set of values, in the order of play: the last sweep changes fastest. With no sweep there is one, empty. */
export function combinationsOf(sweeps: readonly Sweep[]): VariableValues[] {
  const names = sweeps.map(({ name }) => variableName(name));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice !== undefined) fail(`${twice} is swept twice; give all of its values in one list`);
  const count = sweeps.reduce((product, { values }) => product * values.length, 1);
  if (count === 0) fail("a sweep has no values");
  if (count > MAX_COMBINATIONS) fail(`${TOO_MANY}, and these sweeps make ${count}`);
  return sweeps.reduce<VariableValues[]>(
    (earlier, { name, values }) => earlier.flatMap((set) => values.map((value) => ({ ...set, [name]: value }))),
    [{}],
  );
}

/** Such as `gap=3, angle=90`. */
export function valuesText(values: VariableValues): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
}
