// A scene is JSON as people write it, with comments and trailing commas.
import { findNodeAtLocation, type ParseErrorCode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { InputError, type SourceLocation } from "../../errors.ts";
import { quoted } from "../../wording.ts";
import type { SceneFileReader } from "../game.ts";
import { parseCameraFile } from "./camera-file.ts";
import { readLevel } from "./levels/level.ts";
import { cameraFileKeysOf, checkScene, SceneError, type Sm64Scene, splitFileKeys } from "./scene.ts";

const MAX_DEPTH = 16;
const SYNTAX = { allowTrailingComma: true };

function locationOf(text: string, file: string, offset: number): SourceLocation {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { file, line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** Unlike the library's `parse`, this stops at the first fault, and refuses repeated keys and deep nesting. */
function parseJson(text: string, file: string): unknown {
  const refuse = (offset: number, reason: string): never => {
    throw new InputError(locationOf(text, file, offset), `not valid JSON: ${reason}`);
  };
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  let valueEnd = 0;
  const add = (value: unknown, offset: number, length: number): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    // Assigning to `__proto__` would make no key.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
    valueEnd = offset + length;
  };
  const begin = (value: (typeof open)[number], offset: number): void => {
    if (open.length > MAX_DEPTH) refuse(offset, `it is nested more than ${MAX_DEPTH} deep`);
    add(value, offset, 1);
    open.push(value);
  };
  const end = (offset: number): void => {
    open.pop();
    valueEnd = offset + 1;
  };
  const onError = (code: ParseErrorCode, offset: number): never => {
    const found = /\S[^\r\n]{0,15}/.exec(text.slice(offset))?.[0];
    if (!found) return refuse(offset, "it ends too early");
    const fault = printParseErrorCode(code);
    // `010` reads as two numbers with nothing between them.
    if (fault === "CommaExpected" && offset === valueEnd && /\d\d/.test(text.slice(offset - 1, offset + 1)))
      return refuse(offset - 1, "a number cannot start with 0");
    if (fault === "CommaExpected" && !/^[\]}:]/.test(found)) return refuse(valueEnd, "a comma is missing");
    if (fault === "UnexpectedEndOfComment") return refuse(offset, "this comment is never closed");
    const advice = fault === "InvalidSymbol" ? "; write keys and text in double quotes, and numbers in decimal" : "";
    return refuse(offset, `unexpected ${quoted(found)}${advice}`);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: add,
      onObjectProperty: (name, offset) => {
        if (Object.hasOwn(open[open.length - 1], name)) refuse(offset, `the key ${quoted(name)} is given twice`);
        key = name;
      },
      onError,
    },
    SYNTAX,
  );
  return root[0];
}

const readNothing: SceneFileReader = async (file) => {
  throw new InputError({ file }, "a scene names this file, and nothing was given to read it with");
};

/** Puts the yaws of the file that a scene names in the name's place. */
async function loadCameraFile(scene: unknown, readFile: SceneFileReader): Promise<void> {
  const keys = cameraFileKeysOf(scene);
  if (!keys) return;
  const { text, name } = await readFile(keys.file);
  Object.assign(scene as object, parseCameraFile(text, name, keys));
}

/** The scene's own keys, over those of the level that it names. */
async function withLevel(own: Partial<Sm64Scene>, path: string, readFile: SceneFileReader): Promise<unknown> {
  const { text, name } = await readFile(path);
  const folder = path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  const level = await readLevel(text, name, (beside) => readFile(folder + beside));
  if (!own.start && !level.start) throw new SceneError([], `lacks "start", and no script gives one for ${name}`);
  return { ...level, ...(own.waterLevel !== undefined && { waterBoxes: undefined }), ...own };
}

function ignoring(ignore: string[], scene: Sm64Scene): Sm64Scene {
  const { objects = [], whirlpools = [] } = scene;
  const names = new Set(["all", ...objects.map(({ name }) => name), ...whirlpools.map(() => "whirlpool")]);
  const unknown = ignore.findIndex((name) => !names.has(name));
  if (unknown >= 0) throw new SceneError(["ignore", unknown], `must be one of ${[...names].join(", ")}`);
  const isKept = (name: string): boolean => !ignore.includes(name) && !ignore.includes("all");
  return {
    ...scene,
    objects: Object.freeze(objects.filter(({ name }) => isKept(name))),
    whirlpools: Object.freeze(isKept("whirlpool") ? whirlpools : []),
  };
}

/**
 * Reads a scene from its JSON text, or from a level's `collision.inc.c`. `name` stands for the file in errors.
 * A level lacks `start` if its script gives none for the area.
 */
export async function parseScene(text: string, name: string, readFile = readNothing): Promise<Sm64Scene> {
  if (/\.[ch]$/i.test(name) || /^[ \t]*COL_INIT[ \t]*\(/m.test(text))
    return (await readLevel(text, name, readFile)) as Sm64Scene;
  if (text.includes("\0")) throw new InputError({ file: name }, "this is not text. Save the scene as UTF-8 JSON");
  if (!/\S/.test(text)) throw new InputError({ file: name }, "the file is empty");
  // Copied text brings byte-order marks and no-break spaces. A space for each keeps the columns.
  const json = text.replace(/[\ufeff\u00a0]/g, " ");
  const value = parseJson(json, name);
  try {
    await loadCameraFile(value, readFile);
    const { collision, ignore, rest } = splitFileKeys(value);
    const scene = collision === undefined ? rest : await withLevel(rest as Partial<Sm64Scene>, collision, readFile);
    checkScene(scene);
    return ignore ? ignoring(ignore, scene) : scene;
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    const tree = parseTree(json, [], SYNTAX);
    const node = tree && findNodeAtLocation(tree, [...error.path]);
    throw new InputError(locationOf(json, name, node?.offset ?? 0), error.message);
  }
}
