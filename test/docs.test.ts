// The docs are run as a reader would run them: each page's commands in order, in a folder that has the examples.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { parseScript } from "../core/formats/read.ts";
import { framestick, scratchFolder } from "./support/cli.ts";

const docs = readdirSync("docs", { recursive: true }).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
/** Its blocks of text are what the command before them prints. */
const LESSON = "docs/first-lesson.md";

function blocksOf(page, language) {
  const blocks = readFileSync(page, "utf8").matchAll(
    new RegExp(`^ *\`\`\`${language}(?: .*)?\n([^]*?)^ *\`\`\``, "gm"),
  );
  return [...blocks].map(([, text]) => text);
}

const commandsIn = (blocks) => blocks.flatMap((text) => text.match(/(?<=^ *)framestick .*/gm) ?? []);

function anchorsOf(page) {
  const headings = readFileSync(page, "utf8").match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function readersFolder() {
  const folder = scratchFolder();
  cpSync("examples", join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/framestick"));
  const env = { ...process.env, FRAMESTICK_VIRTUAL_FLASH: join(folder, "flash.bin") };
  const shell = (command) => spawnSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
  return {
    folder,
    run: (command) => shell(`framestick() { node node_modules/framestick/dist/cli.js "$@"; }; ${command}`),
  };
}

describe.each(PAGES)("%s", (page) => {
  it("links only to what exists", () => {
    const broken = [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  if (commandsIn(blocksOf(page, "sh")).length > 0)
    it("shows commands that end as it says", () => {
      const { folder, run } = readersFolder();
      let printed = "";
      for (const [, language, name, text] of readFileSync(page, "utf8").matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)) {
        if (name) writeFileSync(join(folder, name), text);
        if (language === "text" && page === LESSON) expect(printed).toContain(text);
        for (const command of language === "sh" ? commandsIn([text]) : []) {
          const { status, stdout, stderr } = run(command);
          expect(status, `${command}\n${stderr}`).toBe(Number(command.match(/# exits? (\d)/)?.[1] ?? 0));
          printed = stdout;
        }
      }
    });

  const forHardware = commandsIn(blocksOf(page, "text"));
  if (forHardware.length > 0)
    it("gives hardware commands only options that they have", () => {
      for (const command of forHardware) {
        const { stdout } = framestick("help", command.split(" ")[1]);
        expect(stdout, command).toContain(`Usage: framestick ${command.split(" ")[1]}`);
        for (const option of command.match(/--[\w-]+/g) ?? []) expect(stdout, command).toContain(option);
      }
    });

  it.for(blocksOf(page, "framestick").map((text, index) => [index + 1, text]))(
    "shows plan %i, which is valid",
    async ([, text]) => {
      expect((await parseScript(text, page)).plan.frames.length).toBeGreaterThan(0);
    },
  );

  it.for(blocksOf(page, "ts").map((text, index) => [index + 1, text]))("shows program %i, which runs", ([, text]) => {
    const { folder, run } = readersFolder();
    writeFileSync(join(folder, "program.mts"), text);
    expect(run(`node --import "${import.meta.resolve("tsx")}" program.mts`)).toMatchObject({ status: 0, stderr: "" });
  });
});

it("is under 20,000 words", () => {
  const manual = PAGES.filter((page) => page !== "CHANGELOG.md").map((page) => readFileSync(page, "utf8"));
  expect(manual.join(" ").split(/\s+/).length).toBeLessThan(20_000);
});

it("names everything that the library exports", async () => {
  const text = PAGES.map((page) => readFileSync(page, "utf8")).join();
  const names = Object.keys(await import("../host/index.ts"));
  expect(names.filter((name) => !new RegExp(`[\`{,] ?${name}\\b`).test(text))).toEqual([]);
});

it("lists every source folder on the architecture page", () => {
  const page = readFileSync("docs/maintainers/architecture.md", "utf8");
  const folders = ["core", "firmware", "host"].flatMap((top) =>
    readdirSync(top, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? `${top}/${entry.name}/` : [])),
  );
  expect(new Set(page.match(/(?<=`)(core|firmware|host)\/[\w-]+\/(?=`)/g))).toEqual(new Set(folders));
});
