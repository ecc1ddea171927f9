import { type Command, Option } from "commander";
import { numberIn } from "./parse-option.ts";

/** Adds the options of a command that reads a script. Their values can go straight to `readScript`. */
export function addScriptOptions(command: Command): Command {
  return command
    .option("--game <name>", "the game that the script is for: odyssey, sm64, or none to predict nothing")
    .option("--player <number>", "whose input to read, if the script has several", numberIn(1, 4, "whole number"))
    .addOption(
      new Option("--shake-keys <meaning>", "what L and the d-pad mean in an nx-TAS script").choices([
        "buttons",
        "motion",
      ]),
    );
}

export interface ScriptOutputOptions {
  output?: string;
  json?: boolean;
}

/** Adds the options of a command that writes a script. */
export function addScriptOutputOptions(command: Command): Command {
  return command
    .option("-o, --output <file>", "write to this file, not to stdout")
    .hook("preAction", (self) => {
      if (self.getOptionValue("output") === "-") self.setOptionValue("output", undefined);
    })
    .option("--json", "print the result as JSON, with the script in it unless --output is given");
}

export function addSceneOption(command: Command): Command {
  return command.option("--scene <file>", "Super Mario 64: the scene, in place of the one that the plan names");
}
