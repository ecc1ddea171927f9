import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { framestick, scratchFolder } from "../../support/cli.ts";

function scriptFile(text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "in"), text);
  return { folder, file: join(folder, "in") };
}

test("a shake becomes keys in nx-TAS, and convert says so", () => {
  const { status, stdout, stderr } = framestick("convert", scriptFile("1\tm-u\n").file, "--to", "nx-tas");
  expect(status).toBe(0);
  expect(stdout).toBe("0 KEY_L;KEY_DUP 0;0 0;0\n");
  expect(stderr).toMatch(/shakes are written as L and the d-pad/);
});

test("convert names all that the target cannot hold", () => {
  const { file } = scriptFile("framestick 1\nmoon\nshake stick (5, 9)\nexpect spin");
  const { losses } = JSON.parse(framestick("convert", file, "--to", "swicc", "--json").stdout);
  expect(losses.join("\n")).toMatch(/8-bit sticks.*\n.*no motion.*\n.*no expectations.*\n.*no world events/);
});

test("the input is never overwritten, under any name", () => {
  const { folder, file } = scriptFile("1\ta\n");
  symlinkSync(file, join(folder, "soft"));
  linkSync(file, join(folder, "hard"));
  for (const name of ["in", "soft", "hard"])
    expect(framestick("convert", file, "--to", "plan", "-o", join(folder, name)).stderr).toMatch(/would overwrite/);
  expect(framestick("convert", file, "--to", "plan", "-o", join(folder, "out")).status).toBe(0);
  expect(readFileSync(file, "utf8")).toBe("1\ta\n");
  expect(readFileSync(join(folder, "out"), "utf8")).toBe("framestick 1\n\n1 a\n");
  expect(readdirSync(folder).sort()).toEqual(["hard", "in", "out", "soft"]);
});

test("a missing file and a format of the other console exit with 2", () => {
  const { folder, file } = scriptFile("1\ta\n");
  const missing = framestick("convert", join(folder, "none"), "--to", "plan");
  expect(missing.status).toBe(2);
  expect(missing.stderr).toMatch(/none: cannot be read: no such file/);
  expect(framestick("convert", file, "--to", "m64").status).toBe(2);
});

test("a real L beside a shake is named, since nx-TAS writes both alike", () => {
  const { file } = scriptFile("1\tm\n1\tl\n");
  expect(framestick("convert", file, "--to", "nx-tas").stderr).toMatch(/cannot tell from a shake: frame 1\./);
});
