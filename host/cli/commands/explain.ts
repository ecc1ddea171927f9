import type { Command } from "commander";
import { addHelp } from "../shared/help.ts";
import { addPollingOptions } from "../shared/options.ts";
import { addPredictionOptions, type PredictionOptions, printEach } from "../shared/predictions.ts";

const HELP = `
For Odyssey, it shows how close each spin is to failing, and gives a fix for each near miss. It also says why a triple
jump, bounce, roll or other move did not come out, and by how much. A spin validates when, within a window of 31 to 70
frames, the stick sweeps an area of 5 and ends pointing the way that it began.

For Super Mario 64, it shows a frame's wall checks and quarter steps.

Exits as \`simulate\` does.

Examples:
  framestick explain examples/near-miss.plan
  framestick explain script0.txt --frame 180`;

async function explain(files: string[], options: PredictionOptions): Promise<void> {
  process.exitCode = await printEach("explain", files, options);
}

export function define(command: Command): void {
  addPollingOptions(addPredictionOptions(addHelp(command, HELP)), "for the odds with no frame lock")
    .argument("<files...>", "scripts or movies in any format")
    .action(explain);
}
