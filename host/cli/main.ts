import { Command, CommanderError } from "commander";
import { FramestickError } from "../../core/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { ExitCode } from "../exit-codes.ts";
import { HELP_LAYOUT } from "./shared/help.ts";
import { catchOutputErrors, notice, writeStdout } from "./shared/output.ts";

interface CommandEntry {
  /** Absent for a command that only Framestick itself starts. */
  summary?: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** By the heading that they have in `--help`. Only the command that is named is loaded, so that it starts quickly. */
const COMMANDS: Record<string, Record<string, CommandEntry>> = {
  "Predict and edit (no hardware needed):": {
    studio: { load: () => import("./commands/studio.ts"), summary: "edit, practise and play scripts in your browser" },
    simulate: { load: () => import("./commands/simulate.ts"), summary: "predict what the game does with a script" },
    explain: {
      load: () => import("./commands/explain.ts"),
      summary: "say why a move works or fails, and how to fix it",
    },
    optimize: {
      load: () => import("./commands/optimize.ts"),
      summary: "find the shortest stick motion for an Odyssey spin",
    },
    search: { load: () => import("./commands/search.ts"), summary: "find inputs that take a script on to a goal" },
    convert: { load: () => import("./commands/convert.ts"), summary: "write a script in another format" },
  },
  "Play and verify (on a virtual console, unless you give --port):": {
    run: {
      load: () => import("./commands/run.ts"),
      summary: "play a script, and verify that the console got every frame",
    },
    compare: {
      load: () => import("./commands/compare.ts"),
      summary: "verify an earlier run from its trace, recording or capture",
    },
    press: {
      load: () => import("./commands/press.ts"),
      summary: "press buttons and move sticks by hand, or pair the pad",
    },
  },
  "Store plans on a Pico, to play with no computer:": {
    upload: { load: () => import("./commands/upload.ts"), summary: "store a script on the board" },
    list: { load: () => import("./commands/list.ts"), summary: "list the stored plans" },
    play: { load: () => import("./commands/play.ts"), summary: "play a stored plan, and verify it" },
    stop: {
      load: () => import("./commands/stop.ts"),
      summary: "stop whatever the board is playing, and release every button",
    },
    "last-run": {
      load: () => import("./commands/last-run.ts"),
      summary: "verify the last run that the board's button started",
    },
    remove: { load: () => import("./commands/remove.ts"), summary: "remove a stored plan" },
  },
  "Set up a board, in this order:": {
    ports: { load: () => import("./commands/ports.ts"), summary: "list the serial ports, to find your board's" },
    flash: {
      load: () => import("./commands/flash.ts"),
      summary: "install or update the firmware on a board that runs Espruino",
    },
    wire: {
      load: () => import("./commands/wire.ts"),
      summary: "set an ESP32's pins, and calibrate the sticks that it drives",
    },
    doctor: {
      load: () => import("./commands/doctor.ts"),
      summary: "check the board and the console, and say how to fix each fault",
    },
    calibrate: {
      load: () => import("./commands/calibrate.ts"),
      summary: "find when the game reads its pad, so that runs can be verified",
    },
    guard: { load: () => import("./commands/guard.ts") },
  },
};

const WHERE_TO_START = `${manifest.description}.

New here? \`framestick studio\` opens the editor, and \`framestick run\` plays an example on a virtual console. Neither needs hardware.`;

const AFTER_COMMANDS = `
\`framestick COMMAND --help\` gives a command's options, and examples.
Exit codes: 0 success or match, 1 mismatch, 2 bad input or no board,
3 unverified (nothing went wrong that could be seen, but there is no proof).`;

function usageHint(word = ""): string {
  if (!/[./\\]/.test(word)) return "See `framestick --help`.";
  return `A command comes before the file, as in \`framestick simulate ${word}\`. See \`framestick --help\`.`;
}

async function main(): Promise<void> {
  const words = process.argv.slice(2);
  const named = words.find((word) => word !== "help" && !word.startsWith("-"));
  const program = new Command("framestick")
    .description(WHERE_TO_START)
    .usage("<command> [options]")
    .version(manifest.version, undefined, "print the version")
    .helpOption(undefined, "print this help")
    .configureHelp(HELP_LAYOUT)
    .showHelpAfterError(usageHint(named))
    .addHelpText("after", AFTER_COMMANDS)
    .configureOutput({
      writeOut: writeStdout,
      outputError: (text, write) => write(text.replace(/^error:/, "framestick:")),
    })
    .hook("preAction", (_, command) => {
      // An unset shell variable, which must not stand for the virtual board.
      if (command.opts().port === "")
        throw new FramestickError("the serial port's name is empty; `framestick ports` lists the ones that exist");
    })
    .exitOverride();

  for (const [heading, commands] of Object.entries(COMMANDS))
    for (const [name, { summary = "", load }] of Object.entries(commands)) {
      const command = program.command(name, { hidden: !summary }).summary(summary).helpGroup(heading);
      if (name !== named) continue;
      (await load()).define(command);
      command.showHelpAfterError(`Usage: framestick ${name} ${command.usage()}\nSee \`framestick ${name} --help\`.`);
    }
  program.commandsGroup("Help:").helpCommand("help [command]", "print a command's help");
  // After `help`, a mistyped command would get no suggestion.
  const isMistyped = named !== undefined && !program.commands.some((command) => command.name() === named);
  await program.parseAsync(isMistyped && words[0] === "help" ? [named] : words, { from: "user" });
}

catchOutputErrors();
main().catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : ExitCode.error;
  else {
    notice(`framestick: ${error instanceof FramestickError ? error.message : (error as Error).stack}`);
    process.exitCode = ExitCode.error;
  }
});
