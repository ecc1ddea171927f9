// A plan's own file, and those that it includes.

import { InputError } from "../../errors.ts";
import { MAX_NESTING } from "../../plan/expression.ts";
import { quoted } from "../../wording.ts";
import type { IncludeReader } from "../format.ts";
import { MAX_INCLUDED_BYTES, MAX_INCLUDES } from "../limits.ts";
import { forEachLine, hasMatch, plainText, type Text, textOf } from "../lines.ts";

/** A line that names a file. The name keeps its case, and needs quotes only if it holds a `#`. */
const FILE_LINE = /^\s*(scene|include)\s+(?:"([^"]+)"\s*|([^#"\s][^#]*))(?=#|$)/i;

const SCENE_LINE = /^[ \t]*scene[ \t].*/im;

/** `end` is where the line's comment starts, if it has one. */
export function fileLine(text: string): { word: string; path: string; end: number } | undefined {
  const found = FILE_LINE.exec(text);
  return found ? { word: found[1].toLowerCase(), path: found[2] ?? found[3].trim(), end: found[0].length } : undefined;
}

export const spellPath = (path: string): string => (path.includes("#") ? `"${path}"` : path);

/** A scene is JSON, or a level's C. */
export const isSceneFile = (name: string): boolean => /\.(?:json|c|h)$/i.test(name);

/** The scene that a plan names, even if it cannot be read. */
export function sceneNamedIn(text: string): string | undefined {
  return fileLine(SCENE_LINE.exec(text)?.[0] ?? "")?.path;
}

/** The plan with this scene, in place of any other. */
export function withSceneLine(text: string, path: string): string {
  const line = `scene ${spellPath(path)}`;
  return SCENE_LINE.test(text)
    ? text.replace(SCENE_LINE, () => line)
    : text.replace(/^[ \t]*framestick.*/im, (header) => `${header}\n${line}`);
}

export interface PlanFile {
  name: string;
  text: Text;
  /** By line. */
  includes: Map<number, PlanFile>;
  /** These count each file below this one as often as it is included. */
  includedLength: number;
  includeCount: number;
  depth: number;
}

const TOO_DEEP = `includes may be nested ${MAX_NESTING} deep`;

/** Each file is read and measured once, so that a plan that would blow up is refused before any line is carried out. */
export function loadPlanFiles(text: Text, name: string, read?: IncludeReader): { main: PlanFile; included: string[] } {
  const loaded = new Map<string, PlanFile>();
  const open: string[] = [];

  const loadIncluded = (path: string, from: string, fail: (reason: string) => never): PlanFile => {
    if (!read) return fail("this plan was not read from a file, so it can include none");
    let found: ReturnType<IncludeReader>;
    try {
      found = read(path, from);
    } catch (error) {
      if (error instanceof InputError) fail(error.message);
      throw error;
    }
    const { name, content } = found;
    if (open.includes(name))
      fail(`the includes form a circle: ${[...open.slice(open.indexOf(name)), name].join(" includes ")}`);
    if (open.length > MAX_NESTING) fail(TOO_DEEP);
    const known = loaded.get(name);
    if (known) return known;
    const text = plainText(typeof content === "string" ? content : textOf(content));
    if (text.includes("\0") || /\.[ct]sv$/i.test(name)) fail(`${quoted(path)} is not a plan. Convert it to one first`);
    const file = load(text, name);
    loaded.set(name, file);
    return file;
  };

  const load = (text: Text, name: string): PlanFile => {
    const file: PlanFile = { name, text, includes: new Map(), includedLength: 0, includeCount: 0, depth: 0 };
    if (!hasMatch(text, /include/i)) return file;
    open.push(name);
    forEachLine(text, name, (written, line) => {
      const named = fileLine(written);
      if (named?.word !== "include") return;
      const fail = (reason: string): never => {
        throw new InputError({ file: name, line }, reason);
      };
      const inner = loadIncluded(named.path, name, fail);
      file.includes.set(line, inner);
      file.includedLength += inner.text.length + inner.includedLength;
      file.includeCount += 1 + inner.includeCount;
      file.depth = Math.max(file.depth, 1 + inner.depth);
      if (file.depth > MAX_NESTING) fail(TOO_DEEP);
      if (file.includeCount > MAX_INCLUDES || file.includedLength > MAX_INCLUDED_BYTES)
        fail(
          `counting each time that a file is included, this passes the limit of ${MAX_INCLUDES} includes or ${MAX_INCLUDED_BYTES / 1e6} MB`,
        );
    });
    open.pop();
    return file;
  };

  return { main: load(text, name), included: [...loaded.keys()] };
}
