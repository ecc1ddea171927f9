import { expect, it } from "vitest";
import { combinationsOf, parseSweep } from "../../../core/plan/sweep.ts";

it.for([
  ["gap=3:6", [3, 4, 5, 6]],
  [" $Gap = 1 : 6 : 2 ", [1, 3, 5]],
  ["gap=2:-2:2", [2, 0, -2]],
  ["gap=2:0:-1", [2, 1, 0]],
  ["gap=0:0.3:0.1", [0, 0.1, 0.2, 0.3]],
  ["gap=7, 1:2,zl", [7, 1, 2, "zl"]],
  ["gap=5:5", [5]],
])("reads the sweep %j", ([text, values]) => {
  expect(parseSweep(text)).toEqual({ name: "gap", values });
});

it.for([
  ["gap", "a name and values"],
  ["gap=", "a value is missing"],
  ["gap=10-20", "with a colon"],
  ["gap=1:", "neither FROM:TO"],
  ["gap=1:5:0", "never gets from 1 to 5"],
  ["gap=1:5:-1", "never gets from 1 to 5"],
  ["gap=1:1.000", "a thousand or a fraction"],
  ["gap=0:999999999999", "10000 sets of values"],
])("refuses the sweep %j", ([text, message]) => {
  expect(() => parseSweep(text)).toThrow(message);
});

it("combines sweeps, the last one fastest", () => {
  const combined = (...texts) => combinationsOf(texts.map(parseSweep));
  expect(combined("a=1:2", "b=3,4").map(({ a, b }) => `${a}${b}`)).toEqual(["13", "14", "23", "24"]);
  expect(() => combined("a=1", "A=2")).toThrow("a is swept twice");
  expect(() => combined("a=1:1000", "b=1:1000")).toThrow("these sweeps make 1000000");
});
