import type { Command } from "commander";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../core/verify/trace.ts";
import { addBoardOptions, addProfileOption, addTraceOption } from "./board-options.ts";
import { numberIn } from "./parse-option.ts";
import type { CompareCommandOptions } from "./play/compare.ts";
import type { SetUpOptions } from "./play/doctor.ts";
import type { PressOptions } from "./play/press.ts";
import type { RunCommandOptions } from "./play/run.ts";
import { addReportOptions } from "./report-options.ts";
import { addSceneOption, addScriptOptions } from "./script-options.ts";

const RUN_HELP = `
Exits with 0 for a match, 1 for a mismatch, and 3 when what the game read is unverified.

Examples:
  framestick run examples/spin-rotate.plan --report spin.html
  framestick run script0.txt --port /dev/ttyUSB0 --shake-keys buttons --trace script0.trace`;

const PRESS_HELP = `
With no inputs, it plays each line that you type.

Examples:
  framestick press --pair --port /dev/ttyUSB0
  framestick press a l+r "30 stick 90"`;

const CALIBRATE_HELP = `
Plays up to 20 short probes in Super Mario Odyssey, and asks after each whether Mario spun. It needs VSYNC.
A calibration counts until the pad is reconnected. After that, five probes usually confirm it.`;

const COMPARE_HELP = `
Each file is recognised by its content. A trace and a VCD of the same run may be given together.

Examples:
  framestick compare examples/spin-rotate.plan spin.trace
  framestick compare examples/spin-rotate.plan spin.trace analyser.vcd
  framestick compare script0.txt recording.txt`;

function addVerdictOptions(command: Command): Command {
  return addSceneOption(addProfileOption(addReportOptions(addScriptOptions(command)))).option(
    "--json",
    "print the result as one line of JSON",
  );
}

function addConsoleCommands(program: Command): void {
  addBoardOptions(program.command("press"))
    .description("press buttons and move sticks by hand, or pair the pad")
    .argument("[inputs...]", "buttons and sticks as a plan writes them, played one after another")
    .option("--pair", "first play what the Change Grip/Order screen wants")
    .option("--frames <number>", "how long a press lasts, unless it says", numberIn(1, 3600, "whole number"), 6)
    .option("--json", "print one line of JSON for each press")
    .addHelpText("after", PRESS_HELP)
    .action(async (inputs: string[], options: PressOptions) =>
      (await import("./play/press.ts")).pressCommand(inputs, options),
    );
  addBoardOptions(program.command("doctor"))
    .description("check the board, the link, the console and VSYNC, and say how to mend each fault")
    .option("--json", "print the checks as one line of JSON")
    .action(async (options: SetUpOptions) => (await import("./play/doctor.ts")).doctorCommand(options));
  addBoardOptions(program.command("calibrate"))
    .description("find when the game reads its pad, and store the safest delay on the board")
    .option("--confirm", "try the stored calibration first (default: when it is from another connection)")
    .option("--no-confirm", "search afresh")
    .option("--json", "print the calibration as one line of JSON")
    .addHelpText("after", CALIBRATE_HELP)
    .action(async (options: SetUpOptions) => (await import("./play/calibrate.ts")).calibrateCommand(options));
}

export function addPlayCommands(program: Command): void {
  addTraceOption(addVerdictOptions(addBoardOptions(program.command("run"))))
    .description("predict a script, play it, and verify what the console took")
    .argument("[script]", "a script or movie in any format (default, on the virtual board: the bundled spin example)")
    .option(
      "--delay <ms>",
      "from VSYNC to each frame (default: the calibrated delay, or else 10)",
      numberIn(MIN_DELAY_US / 1000, MAX_DELAY_US / 1000),
    )
    .addHelpText("after", RUN_HELP)
    .action(async (script: string | undefined, options: RunCommandOptions) =>
      (await import("./play/run.ts")).runCommand(script, options),
    );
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
  addConsoleCommands(program);
}
