// An opened file with the files that it names: its text, its scene, and its bytes when it is saved.

import { diffArrays } from "diff";
import { FramestickError, InputError } from "../../../core/errors.ts";
import type { SpelledPatch } from "../../../core/formats/edit/editor.ts";
import { patchLines } from "../../../core/formats/edit/patch-lines.ts";
import type { ScriptOptions, WrittenScript } from "../../../core/formats/format.ts";
import { FORMATS, type ScriptFormat, WRITABLE_FORMATS, type WritableFormat } from "../../../core/formats/index.ts";
import { plainText, textOf } from "../../../core/formats/lines.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { gameOf, type Plan } from "../../../core/games/index.ts";
import type { PredictOptions } from "../../../core/games/predict.ts";

/** It can be stored, and posted to a worker. */
export interface Project {
  name: string;
  /** The file as it was opened or, if it is binary, last saved. */
  original: Uint8Array;
  /** Of a file that is no text, and so is edited as a plan. */
  binaryFormat?: ScriptFormat;
  /** Those of such a file, from 1. */
  players?: number[];
  /** Those that came with it, by their paths from its folder. */
  files: Map<string, Uint8Array>;
  /** Those that were dropped, whose folders a browser does not tell. */
  dropped: Map<string, Uint8Array>;
  options: Pick<ScriptOptions, "player" | "shakeKeys">;
}

/** A fault as plain data, since an error loses its class on the way from a worker. */
export interface Fault {
  message: string;
  /** Where it is in the script's own text. */
  place?: { line: number; column?: number; reason: string };
}

export function faultOf(error: unknown, { name }: Project): Fault {
  if (!(error instanceof FramestickError)) throw error;
  const { file, line, column } = error instanceof InputError ? error.location : { file: undefined, line: 0, column: 0 };
  const place = file === name && line ? { line, column, reason: (error as InputError).reason } : undefined;
  return { message: error.message, place };
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function pathFrom(file: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  if (/^(?:[a-z]:)?\//i.test(path)) return path;
  const parts = file.split("/").slice(0, -1);
  for (const part of path.split("/"))
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  return parts.join("/");
}

/** Reads what a project's script names. */
export class Library {
  /** The base name of each file that was asked for, found or not. */
  readonly named = new Set<string>();
  readonly options: ScriptOptions;
  private scene?: { file: string; setting: Promise<PredictOptions> };

  constructor(readonly project: Project) {
    const readIncluded: ScriptOptions["readIncluded"] = (path, from) => {
      const name = pathFrom(from, path);
      return { name, content: name === project.name ? "" : this.bytesOf(name) };
    };
    // A binary file's options went into its plan.
    this.options = { ...(project.binaryFormat ? {} : project.options), readIncluded };
  }

  /** The same object for as long as the plan names the same scene. */
  async settingOf(plan: Plan): Promise<PredictOptions> {
    const { readScene } = gameOf(plan);
    if (!readScene || plan.sceneFile === undefined) return NO_SETTING;
    const file = pathFrom(this.project.name, plan.sceneFile);
    const read = async (name: string): Promise<{ text: string; name: string }> => ({
      text: textOf(this.bytesOf(name)),
      name,
    });
    if (this.scene?.file !== file)
      this.scene = {
        file,
        setting: read(file).then(({ text }) => readScene(text, file, (path) => read(pathFrom(file, path)))),
      };
    return this.scene.setting;
  }

  private bytesOf(path: string): Uint8Array {
    const { files, dropped } = this.project;
    const name = baseName(path);
    this.named.add(name);
    const anywhere = /^(?:[a-z]:)?\//i.test(path) ? [...files.keys()].find((each) => baseName(each) === name) : path;
    const bytes = dropped.get(name) ?? files.get(anywhere ?? path);
    if (bytes) return bytes;
    throw new InputError(
      { file: path },
      "the studio does not have this file. Drop it on the page, or choose it with Open",
    );
  }
}

export const NO_SETTING: PredictOptions = {};

/** A browser cannot show a text much longer than this, nor keep its undo steps. */
const MAX_TEXT_LENGTH = 200_000_000;

/** The text to edit, and what the user should know of it. A text with a fault opens, to be fixed. */
export async function openedText(project: Project): Promise<{ project: Project; text: string; notices: string[] }> {
  const { name, original, options } = project;
  if (original.length > MAX_TEXT_LENGTH)
    throw new InputError({ file: name }, `the file is larger than the studio's limit of ${MAX_TEXT_LENGTH / 1e6} MB`);
  const text = plainText(textOf(original));
  if (!text.includes("\0") && !text.startsWith("framestick-trace ")) return { project, text, notices: [] };
  const { plan, format, notices, players = 1 } = await parseScript(original, name, options);
  const { data, losses } = await writeScript(plan, "plan");
  const saves = FORMATS[format].write
    ? `Save writes it as ${format} again`
    : `Framestick cannot write ${format}, so Save writes the plan`;
  return {
    project: { ...project, binaryFormat: format, players: plan.movie?.ports ?? [1, 2].slice(0, players) },
    text: textOf(data),
    notices: [`${name} is not text, so it is shown as a plan. ${saves}.`, ...notices, ...losses],
  };
}

/** Finding more changed lines than this would take seconds. */
const MAX_DIFF_LINES = 1000;

function patchesBetween(before: string, after: string): SpelledPatch[] {
  const [old, now] = [before, after].map((text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n")));
  const parts = diffArrays(old, now, { maxEditLength: MAX_DIFF_LINES });
  if (!parts) return [{ line: 1, remove: old.length, insert: now }];
  const patches: SpelledPatch[] = [];
  let line = 1;
  for (const { added, removed, value } of parts) {
    const last = patches.at(-1);
    if (added && last && last.line + last.remove === line) last.insert = value;
    else if (added || removed) patches.push({ line, remove: removed ? value.length : 0, insert: added ? value : [] });
    if (!added) line += value.length;
  }
  return patches;
}

export interface SavedFile extends WrittenScript {
  name: string;
}

const ENDINGS: Partial<Record<ScriptFormat, string>> = { plan: "plan", "tsv-tas": "tsv", m64: "m64", stas: "stas" };

function renamed(name: string, format: ScriptFormat): string {
  return `${name.replace(/(?<=.)\.[^.]*$/, "")}.${ENDINGS[format] ?? (FORMATS[format].text ? "txt" : "bin")}`;
}

/** The script in any format, with every player that the format can hold. */
export async function exportedFile(library: Library, text: string, format: WritableFormat): Promise<SavedFile> {
  const { name, original, binaryFormat, options, players = [1, 2] } = library.project;
  const script = await parseScript(text, name, { ...library.options, everyPlayer: true });
  const { otherPlayers = [] } = binaryFormat
    ? await parseScript(original, name, { ...options, everyPlayer: true })
    : script;
  const { steering } = gameOf(script.plan);
  const steers = steering && script.plan.frames.aims && format !== "plan";
  const plan = steers
    ? { ...script.plan, frames: steering.resolve(script.plan, await library.settingOf(script.plan)) }
    : script.plan;
  const holdsAll = otherPlayers.length < (FORMATS[format].players ?? 1);
  const [first, ...others] = otherPlayers.toSpliced(
    holdsAll ? players.indexOf(options.player ?? players[0]) : 0,
    0,
    plan as Plan,
  );
  return { ...(await writeScript(first, format, others)), name: renamed(name, format) };
}

/** The script in its own format. A text keeps its encoding, and each line that is unchanged keeps its bytes. */
export async function savedFile(library: Library, text: string): Promise<SavedFile> {
  const { project } = library;
  const { name, original, binaryFormat } = project;
  const opened = (await openedText(project)).text;
  if (!binaryFormat) return { name, data: patchLines(original, patchesBetween(opened, text)), losses: [] };
  const format = WRITABLE_FORMATS.find((each) => each === binaryFormat);
  if (!format) return { name: renamed(name, "plan"), data: text, losses: [] };
  return text === opened
    ? { name, data: original, losses: [] }
    : { ...(await exportedFile(library, text, format)), name };
}
