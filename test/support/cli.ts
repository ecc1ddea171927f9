import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Runs the built command. */
export function framestick(...args) {
  return spawnSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "framestick-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A file in a scratch folder of its own. */
export function scratchFile(name, data) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, data);
  return file;
}

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What the tests of a file share, to be closed after its last one. A module's own `afterAll` would serve one file only. */
export const fileCleanUps = [];
