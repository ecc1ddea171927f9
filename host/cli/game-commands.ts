import type { Command } from "commander";
import type { GameHandlers, GameOptions } from "./each-script.ts";
import { addOptimizeCommand, addPollingOptions, parseFrame } from "./odyssey/optimize-command.ts";
import { addScriptOptions } from "./script-options.ts";

const SIMULATE_HELP = `
Exits with 1 when an expectation fails, and with 3 when the model cannot judge one.

Examples:
  framestick simulate examples/spin-rotate.plan
  framestick simulate script0.txt --profile 8-bit --json`;

const EXPLAIN_HELP = `
For Odyssey: each spin's margins, the stick profiles and phases at which it survives, and each near miss with a mend.
For Super Mario 64: a frame's wall checks and quarter steps.

Examples:
  framestick explain examples/near-miss.plan
  framestick explain script0.txt --frame 180`;

const SIMULATE: GameHandlers = {
  odyssey: async (...given) => (await import("./odyssey/simulate.ts")).simulateOdysseyFile(...given),
  sm64: async (...given) => (await import("./sm64/simulate.ts")).simulateSm64File(...given),
};

const EXPLAIN: GameHandlers = {
  odyssey: async (...given) => (await import("./odyssey/explain.ts")).explainOdysseyFile(...given),
  sm64: async (...given) => (await import("./sm64/explain.ts")).explainSm64File(...given),
};

function addFileCommand(program: Command, name: string, handlers: GameHandlers): Command {
  const command = program
    .command(name)
    .argument("<files...>", "scripts or movies in any format")
    .option("--json", "print one line of JSON for each file")
    .option("--frame <number>", "show this frame in detail", parseFrame)
    .option("--profile <name>", "Odyssey: pass the sticks through a pad first, such as 8-bit or pro")
    .option("--fresh", "Odyssey: start a new spin analyzer, not a running game")
    .option("--scene <file>", "Super Mario 64: the scene, in place of the one that the plan names");
  return addScriptOptions(command).action(async (files: string[], options: GameOptions) => {
    process.exitCode = await (await import("./each-script.ts")).printEach(files, options, handlers);
  });
}

export function addGameCommands(program: Command): void {
  addFileCommand(program, "simulate", SIMULATE)
    .description("predict what the game does with a script")
    .addHelpText("after", SIMULATE_HELP);
  addPollingOptions(addFileCommand(program, "explain", EXPLAIN))
    .description("say why a move works or fails, and by how much")
    .addHelpText("after", EXPLAIN_HELP);
  addOptimizeCommand(program);
}
