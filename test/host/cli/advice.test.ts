import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ADVICE } from "../../../core/advice.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { FLAG_ADVICE, withFlagAdvice } from "../../../host/cli/shared/advice.ts";

const COMMENT = /^\s*(?:\/[/*]|\*)/;
const FLAG_OR_COMMAND = /["'`].*(?:(?<![\w-])--(?:[a-z]{2}|\$\{)|`framestick [a-z])/;

test.each(["core", "host/client"])("no string in %s names a flag or a command", (folder) => {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const offenders = files.flatMap((file) =>
    readFileSync(`${folder}/${file}`, "utf8")
      .split("\n")
      .filter((line) => FLAG_OR_COMMAND.test(line) && !COMMENT.test(line))
      .map((line) => `${file}: ${line.trim()}`),
  );
  expect(files.length).toBeGreaterThan(20);
  expect(offenders).toEqual([]);
});

test.each(Object.entries(ADVICE))("the command line words %s with a flag or a command", (code, neutral) => {
  expect(withFlagAdvice(`A cause. ${neutral}`)).toBe(`A cause. ${FLAG_ADVICE[code]}`);
  expect(`"${FLAG_ADVICE[code]}`).toMatch(FLAG_OR_COMMAND);
  expect(neutral + FLAG_ADVICE[code], "it must stand in JSON unescaped").not.toMatch(/["\\]/);
});

test("a library's error carries advice that the command line can reword", async () => {
  const error = await parseScript("framestick-trace 1\n", "run.trace").catch((thrown) => thrown);
  expect(withFlagAdvice(error.message)).toContain(FLAG_ADVICE.compareTrace);
});
