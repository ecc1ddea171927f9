// Parsers of option values, and the options that belong to a game.

import { type Command, InvalidArgumentError, Option } from "commander";
import { CONSOLES } from "../../../core/consoles/index.ts";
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
import { looksGrouped } from "../../../core/plan/words.ts";

/** A commander option parser for a number from `least` to `most`. */
export function numberIn(
  least: number,
  most: number,
  kind: "number" | "whole number" = "number",
): (text: string) => number {
  return (text: string): number => {
    const value = text.trim() === "" ? NaN : Number(text);
    const isWhole = Number.isInteger(value) && !looksGrouped(text.trim());
    if (!(value >= least && value <= most) || (kind === "whole number" && !isWhole))
      throw new InvalidArgumentError(`It must be a ${kind} from ${least} to ${most}.`);
    return value;
  };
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
  return command.option("--json", `print ${what} as one line of JSON`);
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
export function gameOption(flags: string, help: string): Option {
  const option = new Option(flags);
  option.description = `${readersOf(option.attributeName()).join(", ")}: ${help}`;
  return option;
}

export function startOption(): Option {
  return new Option(
    "--start <state>",
    'Mario\'s state before the first frame of the range, such as "run facing 90 speed 14" or "idle at (0, 0, 80) yaw 16384"',
  );
}

/** An hour at 60 frames a second. */
export const parseIdleFrames = numberIn(0, 216_000, "whole number");

export function addSceneOption(command: Command): Command {
  return command.addOption(gameOption("--scene <file>", "the scene, in place of the one that the plan names"));
}

export function addProfileOption(command: Command): Command {
  return command.addOption(
    gameOption("--profile <name>", "how the console is taken to read the sticks (default: the pad's own)"),
  );
}

export function addPollingOptions(command: Command): Command {
  return command
    .addOption(gameOption("--poll <ms>", "how often the console polls the pad (default: 8)").argParser(numberIn(1, 24)))
    .addOption(
      gameOption("--refresh <ms>", "how often the system copies the pad's state, or 0 (default: 4)").argParser(
        numberIn(0, 8),
      ),
    );
}
