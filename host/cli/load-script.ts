// Reading a script and its scene, for every command that simulates one.

import { consoleOf } from "../../core/consoles/index.ts";
import { stickProfile } from "../../core/consoles/switch/profiles.ts";
import { InputError } from "../../core/errors.ts";
import type { Script, ScriptOptions } from "../../core/formats/script.ts";
import type { Plan } from "../../core/games/index.ts";
import { GAME_NAMES, GAMES, gameOf, isAtHomeOn, withGame } from "../../core/games/index.ts";
import type { PredictOptions } from "../../core/games/predict.ts";
import { readSceneFor, sceneFileOf } from "../node/scenes.ts";
import { readScript } from "../node/scripts.ts";
import { notice } from "./output.ts";

export interface LoadOptions extends ScriptOptions {
  profile?: string;
  scene?: string;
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

/** `onFile` hears of each file that the script leads to, before it is read. */
export async function loadScript(
  file: string,
  options: LoadOptions,
  onFile?: (file: string) => void,
): Promise<LoadedScript> {
  const profile = options.profile === undefined ? undefined : stickProfile(options.profile);
  const read = await readScript(file, options);
  const script = options.scene === undefined ? read : withSceneGame(read);
  const { plan } = script;
  for (const line of script.notices) notice(line);
  for (const name of ignoredOptions(plan, options)) notice(`${file}: --${name} is for another game, and is ignored.`);
  const inputs = [file];
  const sceneFile = sceneFileOf(file, plan, options.scene);
  const noteInput = (input: string): void => {
    inputs.push(input);
    onFile?.(input);
  };
  const scene = sceneFile === undefined ? {} : await readSceneFor(gameOf(plan), sceneFile, noteInput);
  return { script, setting: { ...scene, profile }, sceneFile, inputs };
}

/** Refuses a script that no board could play, and says what a movie needs of its console. */
export function checkFitTo(verb: "play" | "store", { file, plan }: Script): void {
  if (plan.frames.length === 0) throw new InputError({ file }, `there are no frames to ${verb}`);
  for (const line of consoleOf(plan).requirementsOf(plan, file)) notice(line);
}
