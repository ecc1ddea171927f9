import { readFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { framestick, scratchFile, scratchFolder } from "../../cli.ts";
import { lunaKitScript } from "../../core/formats/helpers.ts";

const TSV = "// run up\r\n$angle = 90\r\n60\tzl\tls($angle)\r\n";

test("optimize keeps a script's encoding and lines, and --diff gives the same edit", () => {
  const file = scratchFile("a.tsv", Buffer.from(`\uFEFF${TSV}`, "utf16le"));
  const output = join(scratchFolder(), "b.tsv");
  const { stdout } = framestick("optimize", file, "--on", "50", "--diff", "-o", output);
  const edited = readFileSync(output, "utf16le");
  expect(edited).toMatch(/^\uFEFF\/\/ run up\r\n\$angle = 90\r\n\d+\tzl\tls\(\$angle\)\r\n/);
  expect(applyPatch(TSV, stdout)).toBe(edited.slice(1));
});

test("optimize says when it cannot edit in place", () => {
  const file = scratchFile("a.bin", lunaKitScript());
  expect(framestick("optimize", file, "--to", "plan", "--diff").stderr).toContain("--diff shows an edit in place");
  expect(framestick("optimize", file, "-o", `${file}2`).stderr).toContain(
    "cannot be edited in place. So it is written anew",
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
