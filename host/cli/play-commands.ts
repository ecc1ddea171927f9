import type { Command } from "commander";
import type { CompareCommandOptions } from "./play/compare.ts";
import { addScriptOptions } from "./script-options.ts";

const COMPARE_HELP = `
Each file is recognised by its content. A trace and a VCD of the same run may be given together.

Examples:
  framestick compare examples/spin-rotate.plan spin.trace
  framestick compare examples/spin-rotate.plan spin.trace analyser.vcd
  framestick compare script0.txt recording.txt`;

function addVerdictOptions(command: Command): Command {
  return addScriptOptions(command)
    .option("--profile <name>", "Odyssey: how the console is taken to read the sticks (default: the pad's own)")
    .option("--scene <file>", "Super Mario 64: the scene, in place of the one that the plan names")
    .option("--json", "print the result as one line of JSON");
}

export function addPlayCommands(program: Command): void {
  addVerdictOptions(program.command("compare"))
    .description("judge a saved trace, a recording or a logic analyser's capture against a script")
    .argument("<script>", "the script or movie that was played")
    .argument("<files...>", "a trace from `run --trace`, an nx-TAS recording, or a VCD")
    .option("--marker-channel <name>", "the VCD's channel for the marker pin (default: found by name or shape)")
    .option("--vsync-channel <name>", "the VCD's channel for VSYNC (default: found by name or shape)")
    .addHelpText("after", COMPARE_HELP)
    .action(async (script: string, files: string[], options: CompareCommandOptions) =>
      (await import("./play/compare.ts")).compareCommand(script, files, options),
    );
}
