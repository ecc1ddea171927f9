import { expect, test } from "vitest";
import { parseScript } from "../../../core/formats/read.ts";
import { framestick } from "../../support/cli.ts";
import { planOf } from "./helpers.ts";

test.each([
  "1.200\tb",
  "1.000\tb",
  "1.234+5\tb",
  "1.200*2\tb",
  "$n = 1.200\n$n\tb",
  "5\t[1.200]b",
  "1\tlsx(32.000; 0)",
])("TSV-TAS refuses a count that may be in thousands: %j", (rows) =>
  expect(planOf(`2\ta\n${rows}`)).rejects.toThrow(/script:[23].*could be \d{4,} or .*thousands separator/),
);

test.each([
  ["2.5\tb", 2],
  ["8*1.125\tb", 9],
  ["$n = 2401/8\n$n\tb", 300],
  ["$r = 12.500\n3\tls($r)", 3],
])("TSV-TAS still cuts a plain fraction as the compiler does: %j", async (text, frames) =>
  expect((await planOf(text)).frames.length).toBe(frames),
);

test("a plan says that it takes 1.000 for 1, and an option refuses it", async () => {
  const { notices } = await parseScript("framestick 1\n1 stick 1.000\n1.000 a\n", "script");
  expect(notices).toEqual([expect.stringMatching(/1\.000 is 1, on line 3\./)]);
  expect(framestick("press", "a", "--frames", "1.000").stderr).toMatch(/must be a whole number/);
});
