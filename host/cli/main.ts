#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { FramestickError } from "../../core/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { ExitCode } from "../exit-codes.ts";
import { addGameCommands } from "./game-commands.ts";
import { catchOutputErrors, notice, writeStdout } from "./output.ts";
import { addPlayCommands } from "./play-commands.ts";
import { addScriptCommands } from "./script-commands.ts";
import { addSetupCommands } from "./setup-commands.ts";
import { addStorageCommands } from "./storage-commands.ts";

const program = new Command("framestick")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how the command is used.")
  .addHelpText("after", "\nExit codes: 0 success or match, 1 mismatch, 2 bad input or no board, 3 unverified.")
  .configureOutput({ writeOut: writeStdout })
  .hook("preAction", (_, command) => {
    // An unset shell variable, which must not stand for the virtual board.
    if (command.opts().port === "")
      throw new FramestickError("the serial port's name is empty; `framestick ports` lists the ones that exist");
  })
  .exitOverride();

// Each command imports its implementation when it runs, so that a short one starts quickly.
for (const add of [addGameCommands, addScriptCommands, addPlayCommands, addStorageCommands, addSetupCommands])
  add(program);

program
  .command("guard <port>", { hidden: true })
  .action(async (port) => (await import("./port-guard.ts")).guardPort(port));

catchOutputErrors();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : ExitCode.error;
  else {
    notice(`framestick: ${error instanceof FramestickError ? error.message : (error as Error).stack}`);
    process.exitCode = ExitCode.error;
  }
}
