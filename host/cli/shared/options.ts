// Parsers of option values, and the options that belong to a game.

import { type Command, InvalidArgumentError, Option } from "commander";
import { CONSOLES } from "../../../core/consoles/index.ts";
import { GAMES } from "../../../core/games/index.ts";
import { MAX_FRAMES } from "../../../core/plan/plan.ts";
import type { FrameRange } from "../../../core/plan/range.ts";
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

export const parseFrame = numberIn(0, MAX_FRAMES - 1, "whole number");

export function parseRange(text: string): FrameRange {
  const [, first, dash, last] = /^(\d+)([-–]?)(\d*)$/.exec(text.replaceAll(" ", "")) ?? [];
  if (first === undefined || (last && Number(last) < Number(first)))
    throw new InvalidArgumentError("Frames are given in rising ranges, such as 100-250, or 100- for the rest.");
  return [parseFrame(first), dash && !last ? MAX_FRAMES : parseFrame(last || first)];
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
