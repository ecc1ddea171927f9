// Parsers of option values, and the options that belong to a game.

import { type Command, InvalidArgumentError, type Option } from "commander";
import { CONSOLES } from "../../../core/consoles/index.ts";
import { STICK_PROFILES } from "../../../core/consoles/switch/profiles.ts";
import { FramestickError, InputError } from "../../../core/errors.ts";
import type { Script } from "../../../core/formats/script.ts";
import { GAMES } from "../../../core/games/index.ts";
import type { VariableValues } from "../../../core/plan/given-values.ts";
import {
  type FramePlace,
  Labels,
  type PlaceRange,
  parsePlace,
  parsePlaceRange,
  RANGE_FORMS,
} from "../../../core/plan/labels.ts";
import { MAX_FRAMES } from "../../../core/plan/plan.ts";
import { MAX_WAIT_FRAMES } from "../../../core/plan/waits.ts";
import { looksGrouped } from "../../../core/plan/words.ts";
import { addGroup, Group, option, type Parser } from "./help.ts";

/** A commander option parser for a number from `least` to `most`. */
export function numberIn(
  least: number,
  most: number,
  kind: "number" | "whole number" = "number",
): (text: string) => number {
  const limits = `${least} to ${most}`;
  const parse = (text: string): number => {
    const value = text.trim() === "" ? NaN : Number(text);
    const isWhole = Number.isInteger(value) && !looksGrouped(text.trim());
    if (!(value >= least && value <= most) || (kind === "whole number" && !isWhole))
      throw new InvalidArgumentError(`It must be a ${kind} from ${limits}.`);
    return value;
  };
  return Object.assign(parse, { limits });
}

/** A parser for a number of times up to `most`, or "forever", which gives Infinity. */
export function orForever(most: number): Parser<number> {
  const parse = (text: string): number => (text === "forever" ? Infinity : numberIn(1, most, "whole number")(text));
  return Object.assign(parse, { limits: `1 to ${most}, or forever` });
}

const checkFrame = numberIn(0, MAX_FRAMES - 1, "whole number");

/** A number, or a label that `labelsOf` resolves once the script has been read. */
export function parseFrame(text: string): FramePlace {
  const place = parsePlace(text);
  if (typeof place === "object") return place;
  if (!/^\s*[-+]?[\d.]/.test(text))
    throw new InvalidArgumentError("It must be a frame's number, or a label such as jump or jump+3.");
  return checkFrame(text);
}

export function parseRange(text: string): PlaceRange {
  const range = parsePlaceRange(text);
  const numbers = range?.filter((place) => typeof place === "number") ?? [];
  if (!range || numbers[1] < numbers[0]) throw new InvalidArgumentError(RANGE_FORMS);
  for (const frame of numbers) if (frame !== MAX_FRAMES || range[0] === frame) checkFrame(String(frame));
  return range;
}

/** Resolves the frames that options give. Without a script there are no labels. */
export function labelsOf(script: Script | undefined): Labels {
  return new Labels(script?.plan.labels, (reason) => {
    throw script
      ? new InputError({ file: script.file }, reason)
      : new FramestickError("A label names a frame of a script. Give the script's file too.");
  });
}

export function parseSetting(text: string, earlier: VariableValues = {}): VariableValues {
  const [, name, value] = /^\s*\$?([^=\s]+)\s*=\s*(\S.*?)\s*$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be a name and a value, such as gap=3.");
  return { ...earlier, [name]: value };
}

export function addJsonOption(command: Command, what = "the result"): Command {
  return addGroup(command, Group.output, option("--json", `print ${what} as one line of JSON`));
}

/** The titles of the games that read an option, or of the consoles that do. */
function readersOf(name: string): string[] {
  const readers =
    name === "profile"
      ? Object.values(CONSOLES).filter(({ profiles }) => profiles.length > 0)
      : Object.values(GAMES).filter(({ optionNames }) => optionNames.includes(name));
  return readers.map(({ title }) => title);
}

/** An option whose help begins with whom it is for. */
export function gameOption<Value>(flags: string, help: string, parser?: Parser<Value>): Option {
  const made = option(flags, help, parser);
  made.description = `${readersOf(made.attributeName()).join(", ")}: ${help}`;
  return made;
}

/** `use` says what is done with the range. */
export function addRangeOptions(command: Command, use: string): Command {
  return addGroup(
    command,
    Group.script,
    option(
      "--range <first-last>",
      `${use}. Give numbers or labels, such as 100-250, jump-land+3 or 100- (default: all)`,
      parseRange,
    ),
    option(
      "--start <state>",
      'Mario\'s state just before the range, in the words of a `start` line, such as "run facing 90 speed 14". In Super Mario 64, such as "idle at (0, 0, 80) yaw 16384", or "scene" for the scene\'s own',
    ),
  );
}

/** An hour at 60 frames a second. */
export const parseIdleFrames = numberIn(0, MAX_WAIT_FRAMES, "whole number");

export function addSceneOption(command: Command): Command {
  const help = "the level to simulate in, as a JSON scene or a collision.inc.c (default: the plan's `scene` line)";
  return addGroup(command, Group.script, gameOption("--scene <file>", help));
}

export const PROFILE_NAMES = STICK_PROFILES.map(({ name }) => name).join(", ");

export function addProfileOption(command: Command, usual = "the pad's own"): Command {
  const help = `the stick profile, which is how a pad's stick values reach the game: ${PROFILE_NAMES} (default: ${usual})`;
  return addGroup(command, Group.script, gameOption("--profile <name>", help));
}

/** `when` says what they count for. */
export function addPollingOptions(command: Command, when: string): Command {
  const poll = `${when}, how often the console polls the pad. A Switch 2 may use 16 (default: 8)`;
  const refresh = `${when}, how often the console passes the pad's state on to the game, or 0 for at once (default: 4)`;
  return command
    .addOption(gameOption("--poll <ms>", poll, numberIn(1, 24)))
    .addOption(gameOption("--refresh <ms>", refresh, numberIn(0, 8)));
}
