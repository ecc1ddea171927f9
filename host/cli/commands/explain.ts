import type { Command } from "commander";
import { addPollingOptions } from "../shared/options.ts";
import { addPredictionOptions, type PredictionOptions, printEach } from "../shared/predictions.ts";

const HELP = `
For Odyssey: each spin's margins, the stick profiles and phases at which it survives, and each near miss with a mend.
It also says why a triple jump, bounce, roll or other move did not come out, and by how much.
For Super Mario 64: a frame's wall checks and quarter steps.

Examples:
  framestick explain examples/near-miss.plan
  framestick explain script0.txt --frame 180`;

async function explain(files: string[], options: PredictionOptions): Promise<void> {
  process.exitCode = await printEach("explain", files, options);
}

export function define(command: Command): void {
  addPollingOptions(addPredictionOptions(command))
    .argument("<files...>", "scripts or movies in any format")
    .addHelpText("after", HELP)
    .action(explain);
}
