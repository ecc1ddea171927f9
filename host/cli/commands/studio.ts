import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import { plainText, textOf } from "../../../core/formats/lines.ts";
import { isSceneFile, sceneNamedIn } from "../../../core/formats/plan/files.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { GAMES } from "../../../core/games/index.ts";
import { packageFile, readInputFile, writeOutputFile } from "../../node/files.ts";
import { includeReader, pathFrom, readSceneFor } from "../../node/scripts.ts";
import { addHelp } from "../shared/help.ts";
import { notice } from "../shared/output.ts";

const HELP = `
The studio has a text editor and piano roll that predict as you type, a trainer for your own controller, and a tab that
plays on a board. It is one offline page, which needs no server, and sends nothing anywhere.

Examples:
  framestick studio
  framestick studio examples/near-miss.plan
  framestick studio movie.m64 --scene level.json -o studio.html`;

interface StudioOptions {
  output?: string;
  scene?: string;
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

const NOTHING_OPENED = 'id="opened">null';

/** A script with a fault still opens, since the studio is where it can be fixed. */
async function filesNamedBy(file: string, content: Uint8Array, scene?: string): Promise<string[]> {
  const named = new Set<string>();
  const note = (each: string): void => void named.add(each);
  const ignoreFault = (error: unknown): void => {
    if (!(error instanceof FramestickError)) throw error;
  };
  const text = plainText(textOf(content));
  if (/include/i.test(text))
    await parseScript(text, file, { readIncluded: includeReader(file, note) }).catch(ignoreFault);
  const own = sceneNamedIn(text);
  const sceneFile = isSceneFile(file) ? file : (scene ?? (own && pathFrom(file, own)));
  for (const game of sceneFile ? Object.values(GAMES) : [])
    await readSceneFor(game, sceneFile as string, note).catch(ignoreFault);
  named.delete(file);
  return [...named];
}

/** The script and the files that it names, by their paths from its folder, so that the page holds no other folder's name. */
async function packFiles(file: string, scene?: string): Promise<{ json: string; inputs: string[] }> {
  const nameOf = (path: string): string => relative(dirname(file), path).replaceAll("\\", "/");
  const pack = async (path: string): Promise<string[]> => [
    nameOf(path),
    Buffer.from(await readInputFile(path)).toString("base64"),
  ];
  const content = await readInputFile(file);
  if (scene !== undefined) await readInputFile(scene);
  const named = await filesNamedBy(file, content, scene);
  const found = (await Promise.allSettled(named.map(pack))).flatMap((each) => ("value" in each ? [each.value] : []));
  const files = [[basename(file), Buffer.from(content).toString("base64")], ...found];
  const opened = { name: basename(file), scene: scene && nameOf(scene), files, stamp: digest(`${files}`) };
  return { json: JSON.stringify(opened).replaceAll("<", "\\u003c"), inputs: [file, ...named] };
}

/** The same for a script each time, since some browsers keep a page's unsaved work under its path. */
async function cachedPage(file = ""): Promise<string> {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "framestick");
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(() => undefined);
  return join(folder, `studio${file && `-${digest(resolve(file))}`}.html`);
}

function openInBrowser(page: string): void {
  const url = pathToFileURL(page).href;
  const opener =
    process.env.BROWSER || ({ darwin: "open", win32: "explorer" }[process.platform as string] ?? "xdg-open");
  notice(`Opening ${url}`);
  spawn(opener, [url], { detached: true, stdio: "ignore" })
    .on("error", () => notice(`No browser could be started with ${opener}. Open that address in one.`))
    .unref();
}

async function studio(file: string | undefined, { output, scene }: StudioOptions): Promise<void> {
  if (file === undefined && scene !== undefined) throw new FramestickError("--scene needs a script to go with it");
  // `studio -o jump.plan` has left out the page's name, and must not cost the user that script.
  if (output !== undefined && !/\.html?$/i.test(output) && statSync(output, { throwIfNoEntry: false })?.isFile())
    throw new FramestickError(`The page would overwrite ${output}. Give it a name that ends in .html.`);
  const empty = await readFile(packageFile("dist", "studio.html"), "utf8");
  const { json, inputs } = file === undefined ? { json: "null", inputs: [] } : await packFiles(file, scene);
  const target = output ?? (await cachedPage(file));
  await writeOutputFile(
    target,
    empty.replace(NOTHING_OPENED, () => `id="opened">${json}`),
    inputs,
  );
  if (output === undefined) openInBrowser(target);
  else notice(`Wrote ${output}.`);
}

export function define(command: Command): void {
  addHelp(command, HELP)
    .argument("[file]", "a script or movie in any format, or a scene")
    .option("-o, --output <file.html>", "save the page, and open no browser")
    .option("--scene <file>", "Super Mario 64: the level to simulate in (default: the plan's `scene` line)")
    .action(studio);
}
