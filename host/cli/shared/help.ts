// How `--help` is laid out. It is the reference for every option, so it gives each one's limits and default.

import { type Command, Help, type HelpConfiguration, Option } from "commander";
import { sentence } from "../../../core/wording.ts";

/** Headings of the options that commands share, in the order in which they follow a command's own. */
export const Group = {
  board: "Board and timing:",
  attempts: "Repeated attempts:",
  script: "Reading the script:",
  output: "Output:",
  virtual: "Virtual console (not with --port):",
} as const;

type Heading = (typeof Group)[keyof typeof Group];

/** Reads an option's value. `limits` goes into the option's help. */
export type Parser<Value> = ((text: string, earlier: Value) => Value) & { limits?: string };

export function option<Value>(flags: string, help: string, parser?: Parser<Value>): Option {
  const made = new Option(flags, help);
  return parser ? made.argParser(parser) : made;
}

export function addGroup(command: Command, heading: Heading, ...options: Option[]): Command {
  for (const each of options) command.addOption(each.helpGroup(heading));
  return command;
}

/** `help` is paragraphs, which are wrapped to the terminal above the options, and then "Examples:", which go below. */
export function addHelp(command: Command, help: string): Command {
  const [about, examples] = help.split(/\n(?=\nExamples:)/);
  const paragraphs = about.trim().replace(/(?<!\n)\n(?!\n)/g, " ");
  return command.description(`${sentence(command.summary())}\n\n${paragraphs}`).addHelpText("after", examples);
}

export const HELP_LAYOUT: HelpConfiguration = {
  // The arguments of a command are known only once it is loaded.
  subcommandTerm: (command) => command.name(),
  groupItems<Item extends Command | Option>(
    all: Item[],
    visible: Item[],
    headingOf: (item: Item) => string,
  ): Map<string, Item[]> {
    const order: string[] = Object.values(Group);
    const groups = [...new Help().groupItems(all, visible, headingOf)];
    return new Map(groups.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
  },
  optionDescription({ description, argChoices, parseArg }): string {
    const [text, usual] = description.split(/ \((default: .*)\)$/);
    const notes = [argChoices?.join(", ") ?? (parseArg as Parser<unknown> | undefined)?.limits, usual].filter(Boolean);
    return notes.length > 0 ? `${text} (${notes.join("; ")})` : text;
  },
};
