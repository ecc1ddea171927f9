// Installs the package outside the checkout, as users do. It needs the npm registry, so `npm test` leaves it out.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { scratchFolder } from "./cli.ts";

const PROGRAM = `
import { neutralSwitchFrames, odysseyPlan, openVirtualBoard, runPlan, simulateOdyssey, spinPattern } from "framestick";
const frames = neutralSwitchFrames(40);
frames.leftStick.set(spinPattern("rotate", 90, "ccw"));
const plan = odysseyPlan(frames);
const board = await openVirtualBoard();
const verdict: "match" | "mismatch" | "unverified" = (await runPlan(plan, board)).verdict;
await board.close();
console.log(simulateOdyssey(plan).validations[0].frame, verdict);
// @ts-expect-error The types are real.
const misuse = () => spinPattern("twirl", 90, "ccw");
`;

/** With every C compiler failing, so that nothing may be built. */
const env = { ...process.env, CC: "false", CXX: "false" };
const runIn = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function packed(folder) {
  runIn(".", "npm", "pack", "--pack-destination", folder);
  return join(folder, readdirSync(folder)[0]);
}

it.each([
  ["npm pack", packed],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])("installs from %s, plays an example, and serves a typed program", { timeout: 900_000 }, (_, sourceIn) => {
  const folder = scratchFolder();
  const source = sourceIn(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
  runIn(folder, "npm", "install", source);
  const command = (...args) => runIn(folder, join(folder, "node_modules/.bin/framestick"), ...args);
  const example = "node_modules/framestick/examples/spin-rotate.plan";
  expect(command("run", "--report", "report.html")).toMatch(/^match: /m);
  expect(() => command("run", "--port", "none")).toThrow(/name the script/);
  expect(() => command("run", example, "--port", "none")).toThrow(/no such port/);

  writeFileSync(join(folder, "program.ts"), PROGRAM);
  const types = ["--typeRoots", resolve("node_modules/@types"), "--types", "node"];
  runIn(folder, resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", ...types, "program.ts");
  expect(runIn(folder, process.execPath, "program.js")).toBe("30 match\n");

  const dist = join(folder, "node_modules/framestick/dist");
  const code = readdirSync(dist, { recursive: true }).filter((path) => /^(chunks.)?[^/\\]+\.js$/.test(path));
  const imported = code.flatMap((path) => {
    const names = readFileSync(join(dist, path), "utf8").matchAll(
      /(?:^import .*from |^\} from |import\()"((?:@[\w-]+\/)?\w[\w:-]*)/gm,
    );
    return [...names].map(([, name]) => name).filter((name) => !builtinModules.includes(name.replace("node:", "")));
  });
  expect(new Set(imported)).toEqual(
    new Set(Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies)),
  );
  expect(readdirSync(join(folder, "node_modules"))).not.toContain("espruino");
});
