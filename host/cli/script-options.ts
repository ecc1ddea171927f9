import { type Command, Option } from "commander";
import { numberIn } from "./parse-option.ts";

/** Adds the options of a command that reads a script. Their values can go straight to `readScript`. */
export function addScriptOptions(command: Command): Command {
  return command
    .option("--player <number>", "whose input to read, if the script has several", numberIn(1, 4, "whole number"))
    .addOption(
      new Option("--shake-keys <meaning>", "what L and the d-pad mean in an nx-TAS script").choices([
        "buttons",
        "motion",
      ]),
    );
}
