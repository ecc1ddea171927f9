import { type Command, Option } from "commander";
import type { PadName } from "../../core/consoles/pad.ts";
import type { BoardName } from "../../core/verify/trace.ts";
import { BOARD_NAMES } from "../../core/verify/trace.ts";
import { numberIn } from "./parse-option.ts";

const PADS: PadName[] = ["hori", "pro", "n64"];

export interface BoardOptions {
  port?: string;
  board?: BoardName;
  pad?: PadName;
  vsync?: boolean;
  consolePoll?: number;
  seed?: number;
}

export function addPortOption(command: Command): Command {
  return command.option("--port <device>", "the board's serial port (default: a virtual board and console)");
}

export function addPadOption(command: Command): Command {
  const help =
    "the controller to be: hori has 8-bit sticks; pro has 12-bit sticks and motion; n64 is for Super Mario 64 (default: the one that the board is, if it suits the game)";
  return command.addOption(new Option("--pad <name>", help).choices(PADS));
}

export function addBoardOptions(command: Command): Command {
  const virtual = (flags: string, help: string): Option => new Option(flags, help).conflicts("port");
  return addPadOption(addPortOption(command))
    .option("--no-vsync", "pace frames by the board's own clock; a virtual console then has no VSYNC wire")
    .addOption(virtual("--board <name>", "the virtual board (default: pico)").choices(BOARD_NAMES))
    .addOption(
      virtual("--console-poll <ms>", "the virtual console's poll period (default: 8)").argParser(numberIn(1, 64)),
    )
    .addOption(
      virtual("--seed <number>", "the virtual console's phases and read offset (default: 1)").argParser(
        numberIn(0, 2 ** 31 - 1, "whole number"),
      ),
    );
}

export function addProfileOption(command: Command): Command {
  return command.option(
    "--profile <name>",
    "Odyssey: how the console is taken to read the sticks (default: the pad's own)",
  );
}

export function addTraceOption(command: Command): Command {
  return command.option("--trace <file>", "save the board's trace, for `compare`");
}
