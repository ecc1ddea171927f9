import { Command, CommanderError } from "commander";
import { FramestickError } from "../../core/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { ExitCode } from "../exit-codes.ts";
import { catchOutputErrors, notice, writeStdout } from "./shared/output.ts";

interface CommandEntry {
  /** Absent for a command that only Framestick itself starts. */
  summary?: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** Only the command that is named is loaded, so that a short one starts quickly. */
const COMMANDS: Record<string, CommandEntry> = {
  simulate: { load: () => import("./commands/simulate.ts"), summary: "predict what the game does with a script" },
  explain: { load: () => import("./commands/explain.ts"), summary: "say why a move works or fails, and by how much" },
  optimize: {
    load: () => import("./commands/optimize.ts"),
    summary: "find the fewest frames of stick motion that validate a spin",
  },
  search: { load: () => import("./commands/search.ts"), summary: "extend a script until a goal holds" },
  convert: { load: () => import("./commands/convert.ts"), summary: "write a script in another format" },
  studio: { load: () => import("./commands/studio.ts"), summary: "edit, practise and play in the browser" },
  run: {
    load: () => import("./commands/run.ts"),
    summary: "predict a script, play it, and verify what the console took",
  },
  compare: {
    load: () => import("./commands/compare.ts"),
    summary: "judge a saved trace, a recording or a logic analyser's capture against a script",
  },
  press: {
    load: () => import("./commands/press.ts"),
    summary: "press buttons and move sticks by hand, or pair the pad",
  },
  doctor: {
    load: () => import("./commands/doctor.ts"),
    summary: "check the board, the link, the console and VSYNC, and say how to mend each fault",
  },
  calibrate: {
    load: () => import("./commands/calibrate.ts"),
    summary: "find when the game reads its pad, and store the safest delay on the board",
  },
  upload: { load: () => import("./commands/upload.ts"), summary: "store a script in the board's flash" },
  play: { load: () => import("./commands/play.ts"), summary: "play a stored plan, and verify what the console took" },
  stop: {
    load: () => import("./commands/stop.ts"),
    summary: "end whatever the board is playing, with the pad neutral",
  },
  list: { load: () => import("./commands/list.ts"), summary: "list the plans in the board's flash" },
  remove: { load: () => import("./commands/remove.ts"), summary: "remove a stored plan" },
  "last-run": {
    load: () => import("./commands/last-run.ts"),
    summary: "verify the last run that the board's button began, from the trace that it saved",
  },
  flash: {
    load: () => import("./commands/flash.ts"),
    summary: "install the firmware on a board that runs Espruino, keeping its stored plans",
  },
  wire: {
    load: () => import("./commands/wire.ts"),
    summary: "give an ESP32 its pin map, and calibrate the centre and range of the sticks that it drives",
  },
  ports: { load: () => import("./commands/ports.ts"), summary: "list the serial ports, and what each seems to be" },
  guard: { load: () => import("./commands/guard.ts") },
};

async function main(): Promise<void> {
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

  const named = process.argv.slice(2).find((word) => word !== "help" && !word.startsWith("-"));
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name, { hidden: !summary }).description(summary ?? "");
    if (name === named) (await load()).define(command);
  }
  await program.parseAsync();
}

catchOutputErrors();
main().catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : ExitCode.error;
  else {
    notice(`framestick: ${error instanceof FramestickError ? error.message : (error as Error).stack}`);
    process.exitCode = ExitCode.error;
  }
});
