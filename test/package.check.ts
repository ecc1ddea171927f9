// Installs the package outside the checkout, as users do. It needs the npm registry, so `npm test` leaves it out.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { hasNoChromium, openStudio } from "./host/web/studio.ts";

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

describe.each([
  ["npm pack", packed],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])("installed from %s,", (_, sourceIn) => {
  let folder: string;
  const installed = (...path) => join(folder, "node_modules/framestick", ...path);
  const command = (...args) => runIn(folder, join(folder, "node_modules/.bin/framestick"), ...args);

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "framestick-"));
    const source = sourceIn(folder);
    writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
    runIn(folder, "npm", "install", source);
  }, 900_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("`run` plays an example, and reaches the serial port's library", () => {
    expect(command("run", "--report", "report.html")).toMatch(/^match: /m);
    expect(() => command("run", "--port", "none")).toThrow(/name the script/);
    expect(() => command("run", installed("examples/spin-rotate.plan"), "--port", "none")).toThrow(/no such port/);
  });

  test("`search` finds a plan on two threads", () => {
    const goal = ["--goal", "platform = 2", "--steps", "50", "--threads", "2"];
    command("search", installed("examples/search/gap.plan"), ...goal, "-o", "across.plan");
    expect(readFileSync(join(folder, "across.plan"), "utf8")).toMatch(/^framestick \d/);
  });

  test.skipIf(hasNoChromium)("`studio` writes a page that predicts", async () => {
    command("studio", installed("examples/spin-rotate.plan"), "-o", "studio.html");
    const page = await openStudio({ html: join(folder, "studio.html") });
    await expect.poll(() => page.textContent(".headline")).toMatch(/frame 30/);
  });

  test("the library serves a typed program", () => {
    writeFileSync(join(folder, "program.ts"), PROGRAM);
    const types = ["--typeRoots", resolve("node_modules/@types"), "--types", "node"];
    runIn(folder, resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", ...types, "program.ts");
    expect(runIn(folder, process.execPath, "program.js")).toBe("30 match\n");
  });

  test("the manual and the examples are whole", () => {
    const files = runIn(".", "git", "ls-files", "-z", "docs", "examples", "*.md", "LICENSE").split("\0");
    expect(files.filter((file) => !existsSync(installed(file)))).toEqual([]);
  });

  test("what is bundled comes with its licence", () => {
    for (const [file, bundled] of [
      ["dist/licences.txt", ["@exodus/bytes", "commander", "diff", "jsonc-parser"]],
      ["dist/report/licences.txt", ["preact", "uplot"]],
      ["dist/studio.html", ["@codemirror/view", "acorn", "comlink", "preact", "rp2040js", "uplot"]],
    ]) {
      const text = readFileSync(installed(file), "utf8").replaceAll("\\n", "\n");
      const missing = bundled.filter((name) => !text.includes(`\n\n\n${name}\n\n`));
      expect(missing, file).toEqual([]);
    }
  });

  test("the dependencies are just what the code imports", () => {
    const code = readdirSync(installed("dist"), { recursive: true }).filter((path) =>
      /^(chunks.)?[^/\\]+\.js$/.test(path),
    );
    const imported = code.flatMap((path) => {
      const names = readFileSync(installed("dist", path), "utf8").matchAll(
        /(?:^import .*from |^\} from |import\()"((?:@[\w-]+\/)?\w[\w:-]*)/gm,
      );
      return [...names].map(([, name]) => name).filter((name) => !builtinModules.includes(name.replace("node:", "")));
    });
    expect(new Set(imported)).toEqual(new Set(Object.keys(manifest.dependencies)));
    expect(readdirSync(join(folder, "node_modules"))).not.toContain("espruino");
  });
});
