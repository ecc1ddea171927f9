import { readFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { lunaKitScript } from "../../core/formats/helpers.ts";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";

const TSV = "// run up\r\n$angle = 90\r\n60\tzl\tls($angle)\r\n";

test("optimize keeps a script's encoding and lines, and --diff gives the same edit", () => {
  const file = scratchFile("a.tsv", Buffer.from(`\uFEFF${TSV}`, "utf16le"));
  const output = join(scratchFolder(), "b.tsv");
  const { stdout } = framestick("optimize", file, "--on", "50", "--diff", "-o", output);
  const edited = readFileSync(output, "utf16le");
  expect(edited).toMatch(/^\uFEFF\/\/ run up\r\n\$angle = 90\r\n\d+\tzl\tls\(\$angle\)\r\n/);
  expect(applyPatch(TSV, stdout)).toBe(edited.slice(1));
});

test("--diff shows only the changed lines of a file whose lines end in CR", () => {
  const file = scratchFile("a.tsv", TSV.replaceAll("\n", ""));
  expect(framestick("optimize", file, "--on", "50", "--diff").stdout).toContain(" $angle = 90\n-60\tzl");
});

test("optimize says when it cannot edit in place", () => {
  const file = scratchFile("a.bin", lunaKitScript());
  expect(framestick("optimize", file, "--to", "plan", "--diff").stderr).toContain("--diff shows an edit in place");
  expect(framestick("optimize", file, "-o", `${file}2`).stderr).toContain(
    "cannot be edited in place. So it is rewritten from scratch",
  );
});

test("results name the row of each frame", () => {
  const file = scratchFile("a.tsv", "// spin\n29\n31\tls(0)/ls(120)/ls(240)\n");
  const { validations, lines } = JSON.parse(framestick("simulate", file, "--json").stdout);
  expect(lines[validations[0].frame]).toBe(3);
  expect(framestick("explain", file).stdout).toMatch(/^59 .*\[row 3\]$/m);
  const csv = framestick("simulate", file, "--csv", "-").stdout.split("\n");
  expect(csv[0]).toMatch(/,line,events,comment$/);
  expect([29, 30].map((row) => csv[row].split(",").at(-3))).toEqual(["2", "3"]);
});

test("a verdict names the line of the frame that went wrong", () => {
  const plan = scratchFile("a.plan", "framestick 1\nwait 2\n# jump\nb\n");
  const recording = scratchFile("seen.txt", "0 NONE 0;0 0;0\n2 KEY_A 0;0 0;0\n");
  expect(framestick("compare", plan, recording).stdout).toMatch(/mismatch on frame 2: .*\[line 4\]$/m);
});

test("a recording's own frame is given no line", () => {
  const plan = scratchFile("a.plan", "framestick 1\na\nb\nx\ny\nzl\nzr\n");
  const keys = ["NONE", "NONE", "KEY_A", "KEY_B", "KEY_R", "KEY_Y", "KEY_ZL", "KEY_ZR"];
  const recording = scratchFile("seen.txt", keys.map((key, frame) => `${frame} ${key} 0;0 0;0\n`).join(""));
  expect(framestick("compare", plan, recording).stdout).toMatch(/frame 2: frame 4 of the recording .*\[line 4\]$/m);
});

test("an included frame or expectation names its own file's line, and a file's name names no frame", () => {
  const inner = scratchFile("inner.plan", "# run\n\n5 stick 90\nexpect no spin by 6\n");
  const plan = scratchFile("frame 3.plan", `framestick 1\n2\ninclude ${inner}\n`);
  const rows = framestick("simulate", plan).stdout.replaceAll(inner, "inner").split("\n");
  expect(rows[0]).not.toContain("[");
  expect(rows.find((row) => row.startsWith("0-"))).toMatch(/\[lines 2-3 \(inner:3\)\]$/);
  expect(rows.find((row) => row.includes("no spin"))).toMatch(/^3 \(inner:4\) .*\[line 3 \(inner:3\)\]$/);
  const { lines, includedLines } = JSON.parse(framestick("simulate", plan, "--json").stdout);
  expect([lines[6], includedLines[6]]).toEqual([3, { file: inner, line: 3 }]);
});

test("converting two players to nx-TAS says how to get the second", () => {
  const file = scratchFile("two.tsv", "$is2p = true\n2\ta\tcb\n");
  expect(framestick("convert", file, "--to", "nx-tas").stderr).toContain("once for each --player");
  expect(framestick("convert", file, "--to", "nx-tas", "--player", "2").stdout).toContain("0 KEY_B");
});
