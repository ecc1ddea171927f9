import type { Command } from "commander";
import { addPadOption, addPortOption, addProfileOption, addTraceOption } from "./board-options.ts";
import { addReportOptions } from "./report-options.ts";
import { addSceneOption, addScriptOptions } from "./script-options.ts";
import type { StoredOptions } from "./storage/stored.ts";
import type { UploadOptions } from "./storage/upload.ts";

const UPLOAD_HELP = `
With no serial adapter, hold the Pico's button while you plug it into this computer, and give its USB port.
A plan replaces the one of its name only once it is whole, so a power cut loses nothing.

Example:
  framestick upload examples/spin-rotate.plan`;

const stored = (): Promise<typeof import("./storage/stored.ts")> => import("./storage/stored.ts");

export function addStorageCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    addPortOption(program.command(name).description(description)).option(
      "--json",
      "print the result as one line of JSON",
    );

  addSceneOption(
    addProfileOption(addScriptOptions(addPadOption(command("upload", "store a script in the board's flash")))),
  )
    .argument("<script>", "a script or movie in any format")
    .option("--name <name>", "what to call it (default: the file's name)")
    .option("--force", "store it even if the pad moves or loses a spin, or cannot press its buttons")
    .addHelpText("after", UPLOAD_HELP)
    .action(async (script: string, options: UploadOptions) =>
      (await import("./storage/upload.ts")).uploadCommand(script, options),
    );
  addReportOptions(addTraceOption(command("play", "play a stored plan, and verify what the console took")))
    .argument("[name]", "the plan (default: the newest)")
    .option("--no-vsync", "pace frames by the board's own clock")
    .action(async (name: string | undefined, options: StoredOptions) => (await stored()).playCommand(name, options));
  command("stop", "end whatever the board is playing, with the pad neutral").action(async (options: StoredOptions) =>
    (await stored()).stopCommand(options),
  );
  command("list", "list the plans in the board's flash").action(async (options: StoredOptions) =>
    (await stored()).listCommand(options),
  );
  command("remove", "remove a stored plan")
    .argument("[name]", "the plan")
    .option("--last-run", "remove the saved trace instead")
    .action(async (name: string | undefined, options: StoredOptions) => (await stored()).removeCommand(name, options));
  addReportOptions(
    addTraceOption(
      command("last-run", "verify the last run that the board's button began, from the trace that it saved"),
    ),
  ).action(async (options: StoredOptions) => (await stored()).lastRunCommand(options));
}
