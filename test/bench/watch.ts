// From saving a script to its new report, with `simulate --watch`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { AS_BUTTONS, sizedRow } from "./commands.ts";
import { scratchPath, scriptFile } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { printTable } from "./table.ts";

const SAVES = 3;

const argumentsFor = (file) => ["simulate", file, ...AS_BUTTONS, "--report", scratchPath("watched.html")];

async function timeSaves(frames) {
  const [file, text] = [scratchPath("watched.txt"), readFileSync(await scriptFile(frames), "latin1")];
  writeFileSync(file, text);
  const node = ["--require", "./test/bench/probes/peak-memory.cjs", "dist/cli.js", ...argumentsFor(file), "--watch"];
  const child = spawn(process.execPath, node, { stdio: ["ignore", "ignore", "pipe", "pipe"] });
  const isWatching = async () => {
    while (!String(await once(child.stderr, "data")).includes("Watching"));
  };
  await isWatching();
  const times = [];
  for (let save = 1; save <= SAVES; save++) {
    writeFileSync(file, `${text}${frames + save} KEY_A 0;0 0;0\n`);
    const start = performance.now();
    await isWatching();
    times.push(performance.now() - start);
  }
  child.kill("SIGINT");
  return { ms: Math.min(...times), megabytes: Number(String(await once(child.stdio[3], "data"))) };
}

export async function watch() {
  printTable("From a save to its new report.", [
    await sizedRow("Baseline: `simulate --report` anew", async (frames) =>
      timeCommand(argumentsFor(await scriptFile(frames))),
    ),
    await sizedRow("`simulate --report --watch`", timeSaves),
  ]);
}
