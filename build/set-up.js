// Installs and builds, each only if it is out of date. It is plain JavaScript because it runs before anything is installed.

import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCE_FOLDERS = ["build", "core", "examples", "firmware", "host"];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  // Their output goes to stderr, to leave stdout to the command that follows.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// No dependency needs its install script: each native part comes prebuilt.
if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json"))
  run("npm ci --ignore-scripts --include=dev");

const sources = SOURCE_FOLDERS.flatMap((folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((path) => join(folder, path)),
]);
const builtAt = changedAt("dist/.built");
if ([...sources, "package.json", "package-lock.json"].some((path) => changedAt(path) > builtAt))
  run("npm run --silent build");
