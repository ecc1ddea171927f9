import type { Command } from "commander";
import type { QuestionOptions } from "./each-script.ts";
import { addOptimizeCommand, addPollingOptions, parseFrame } from "./odyssey/optimize-command.ts";
import { addReportOptions } from "./report-options.ts";
import { addSceneOption, addScriptOptions } from "./script-options.ts";
import type { SimulateOptions } from "./simulate-outputs.ts";

const SIMULATE_HELP = `
Exits with 1 when an expectation fails, and with 3 when the model cannot judge one.

Examples:
  framestick simulate examples/spin-rotate.plan
  framestick simulate script0.txt --profile 8-bit --json
  framestick simulate examples/near-miss.plan --watch --report near-miss.html`;

const EXPLAIN_HELP = `
For Odyssey: each spin's margins, the stick profiles and phases at which it survives, and each near miss with a mend.
For Super Mario 64: a frame's wall checks and quarter steps.

Examples:
  framestick explain examples/near-miss.plan
  framestick explain script0.txt --frame 180`;

function addFileCommand(program: Command, name: string): Command {
  const command = program
    .command(name)
    .argument("<files...>", "scripts or movies in any format")
    .option("--json", "print one line of JSON for each file")
    .option("--frame <number>", "show this frame in detail", parseFrame)
    .option("--profile <name>", "Odyssey: pass the sticks through a pad first, such as 8-bit or pro")
    .option("--fresh", "Odyssey: start a new spin analyzer, not a running game");
  return addScriptOptions(addSceneOption(command));
}

async function printEach(command: "simulate" | "explain", files: string[], options: QuestionOptions): Promise<void> {
  process.exitCode = await (await import("./each-script.ts")).printEach(command, files, options);
}

async function simulate(files: string[], options: SimulateOptions): Promise<void> {
  if ((options.report ?? options.csv ?? options.watch) === undefined) return printEach("simulate", files, options);
  process.exitCode = await (await import("./simulate-outputs.ts")).simulateWithOutputs(files, options);
}

export function addGameCommands(program: Command): void {
  addReportOptions(addFileCommand(program, "simulate"))
    .description("predict what the game does with a script")
    .option("--watch", "simulate again, and rewrite the report and CSV, whenever a script or its scene is saved")
    .addHelpText("after", SIMULATE_HELP)
    .action(simulate);
  addPollingOptions(addFileCommand(program, "explain"))
    .description("say why a move works or fails, and by how much")
    .addHelpText("after", EXPLAIN_HELP)
    .action((files: string[], options: QuestionOptions) => printEach("explain", files, options));
  addOptimizeCommand(program);
}
