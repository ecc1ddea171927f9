import { expect, test } from "vitest";
import { framestick } from "../../support/cli.ts";

const headingsOf = (help) => help.match(/^\S.*:$/gm);

test("the help says where to start, and groups the commands by task", () => {
  const { stdout, status } = framestick("--help");
  expect(status).toBe(0);
  expect(stdout).toContain("New here? `framestick studio`");
  expect(stdout).toMatch(/^Predict and edit.*\n {2}studio [\s\S]*^Play and verify.*\n {2}run [\s\S]*^Set up a board/m);
  expect(stdout).not.toContain("guard");
});

test("a command's help has its own options first, each with its limits and default", () => {
  const { stdout } = framestick("search", "--help");
  expect(headingsOf(stdout)).toEqual(["Arguments:", "Options:", "Reading the script:", "Output:", "Examples:"]);
  expect(stdout.replace(/\s+/g, " ")).toContain("the most frames to add (1 to 3600; default: 600)");
});

test.each([
  ["simulte", "Did you mean simulate?"],
  ["help simulte", "Did you mean simulate?"],
  ["simulate a.plan --reprot a.html", "Did you mean --report?"],
  ["a.plan", "`framestick simulate a.plan`"],
  ["convert a.plan b.tsv --to tsv-tas", "Usage: framestick convert <file> --to <format> [-o <file>]"],
])("`%s` is refused with what was meant", (words, hint) => {
  const { stderr, status } = framestick(...words.split(" "));
  expect(stderr).toContain(hint);
  expect(status).toBe(2);
});
