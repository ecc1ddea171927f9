// Reading a script and its scene, and the options that say how.

import { stat } from "node:fs/promises";
import type { Command } from "commander";
import { consoleOf } from "../../../core/consoles/index.ts";
import { stickProfile } from "../../../core/consoles/switch/profiles.ts";
import { inFile } from "../../../core/errors.ts";
import type { ScriptOptions } from "../../../core/formats/format.ts";
import type { Script } from "../../../core/formats/script.ts";
import {
  GAME_NAMES,
  GAMES,
  gameOf,
  isAtHomeOn,
  type Plan,
  resolveSteering,
  withGame,
} from "../../../core/games/index.ts";
import type { PredictOptions } from "../../../core/games/predict.ts";
import { includeReader, readSceneFor, readScript, readScriptToPlay, sceneFileOf } from "../../node/scripts.ts";
import { addGroup, Group, option } from "./help.ts";
import { numberIn, parseSetting } from "./options.ts";
import { notice } from "./output.ts";

/** Adds the options of a command that reads a script. Their values can go straight to `readScript`. */
export function addScriptOptions(command: Command): Command {
  return addGroup(
    command,
    Group.script,
    option(
      "--game <name>",
      "the script's game; none is any other game, for which nothing is predicted (default: what a plan says, or else odyssey on the Switch and sm64 on the N64)",
    ).choices(GAME_NAMES),
    option(
      "--set <name=value>",
      "override a variable of a plan or TSV-TAS script, such as gap=5; may be repeated",
      parseSetting,
    ),
    option(
      "--player <number>",
      "whose input to read, if the script has several players (default: the first, but `convert` keeps all)",
      numberIn(1, 4, "whole number"),
    ),
    option(
      "--shake-keys <meaning>",
      "whether L and the d-pad are real presses, or stand for shakes as in most nx-TAS scripts. An nx-TAS script that has them needs this to be played (default: buttons)",
    ).choices(["buttons", "motion"]),
  );
}

export interface LoadOptions extends ScriptOptions {
  profile?: string;
  scene?: string;
  /** It will not be edited, so its text need not be kept. */
  isOnlyPlayed?: boolean;
}

export interface LoadedScript {
  script: Script;
  /** The stick profile and the scene, ready for `predict` or `judge`. */
  setting: PredictOptions;
  sceneFile?: string;
  /** The files that were read, which no output may overwrite. */
  inputs: string[];
}

/** Whoever gives a scene means the game that has scenes, whatever a movie's header says. */
function withSceneGame(script: Script): Script {
  const game = GAME_NAMES.find((name) => GAMES[name].readScene && isAtHomeOn(GAMES[name], script.plan.console));
  return game && !script.namesGame ? { ...script, plan: withGame(script.plan, game) } : script;
}

function ignoredOptions(plan: Plan, options: object): string[] {
  const others = Object.values(GAMES).flatMap(({ optionNames }) => optionNames);
  const own = [...gameOf(plan).optionNames, ...(consoleOf(plan).profiles.length > 0 ? ["profile"] : [])];
  const given = Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : name));
  return [...others, "profile"].filter((name) => given.includes(name) && !own.includes(name));
}

/** Reads the scene that is wanted, or else the script's own. */
export async function withScene(
  script: Script,
  wanted?: string,
  onFile?: (file: string) => void,
): Promise<LoadedScript> {
  const { file, plan } = script;
  const inputs = filesOf(script);
  const sceneFile = sceneFileOf(file, plan, wanted);
  const noteInput = (input: string): void => {
    inputs.push(input);
    onFile?.(input);
  };
  const setting = sceneFile === undefined ? {} : await readSceneFor(gameOf(plan), sceneFile, noteInput);
  return { script, setting, sceneFile, inputs };
}

/** Turns the script's directions in the world into sticks for its scene. */
export function withSticks({ script, ...rest }: LoadedScript): LoadedScript {
  return {
    ...rest,
    script: { ...script, plan: inFile(script.file, () => resolveSteering(script.plan, rest.setting)) },
  };
}

/** The files that a script was read from, which no output may overwrite. */
export function filesOf({ file, included = [] }: Script): string[] {
  return [file, ...included];
}

/** Some hours of input, as text or as frames. */
const LONG_SCRIPT_BYTES = 20_000_000;
const LONG_SCRIPT_FRAMES = 1_000_000;

/** Beside a very long plan, the 60 MB of garbage that V8 would let gather are worth a few percent of time. */
async function readInSmallHeap(file: string, options: ScriptOptions): Promise<Script> {
  const keepSmall = async (): Promise<void> =>
    (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=10");
  if (((await stat(file).catch(() => undefined))?.size ?? 0) > LONG_SCRIPT_BYTES) await keepSmall();
  const script = await readScriptToPlay(file, options);
  if (script.plan.frames.length > LONG_SCRIPT_FRAMES) await keepSmall();
  return script;
}

/** `onFile` is called with each file that the script leads to, before it is read. */
export async function loadAsWritten(
  file: string,
  options: LoadOptions,
  onFile?: (file: string) => void,
): Promise<LoadedScript> {
  const profile = options.profile === undefined ? undefined : stickProfile(options.profile);
  const read = await (options.isOnlyPlayed ? readInSmallHeap : readScript)(file, {
    ...options,
    readIncluded: includeReader(file, onFile),
  });
  const script = options.scene === undefined ? read : withSceneGame(read);
  const { plan } = script;
  for (const line of script.notices) notice(line);
  for (const name of ignoredOptions(plan, options)) notice(`${file}: --${name} is for another game, and is ignored.`);
  const loaded = await withScene(script, options.scene, onFile);
  return { ...loaded, setting: { ...loaded.setting, profile } };
}
