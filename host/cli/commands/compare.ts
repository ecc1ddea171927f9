import type { Command } from "commander";
import { compareFiles } from "../../node/compare.ts";
import { notice } from "../shared/output.ts";
import { loadScript } from "../shared/read-script.ts";
import { checkOutputs, writeReports } from "../shared/reports.ts";
import { keepsFrames } from "../shared/trace-output.ts";
import { addVerdictOptions, printResult, type VerdictOptions } from "../shared/verdicts.ts";

const HELP = `
Each file is recognised by its content. A trace and a VCD of the same run may be given together.

Examples:
  framestick compare examples/spin-rotate.plan spin.trace
  framestick compare examples/spin-rotate.plan spin.trace analyser.vcd
  framestick compare script0.txt recording.txt`;

interface CompareCommandOptions extends VerdictOptions {
  markerChannel?: string;
  vsyncChannel?: string;
}

async function compare(file: string, evidenceFiles: string[], options: CompareCommandOptions): Promise<void> {
  const { script, setting, inputs } = await loadScript(file, { ...options, isOnlyPlayed: true });
  inputs.push(...evidenceFiles);
  await checkOutputs(options, inputs);
  const channels = { marker: options.markerChannel, vsync: options.vsyncChannel };
  const { player, shakeKeys } = options;
  const result = await compareFiles(script, evidenceFiles, {
    player,
    shakeKeys,
    ...setting,
    channels,
    keepFrames: keepsFrames(options),
    onNotice: notice,
  });
  await printResult(result, file, options, script);
  await writeReports(result, options, inputs);
}

export function define(command: Command): void {
  addVerdictOptions(command)
    .argument("<script>", "the script or movie that was played")
    .argument("<files...>", "a trace from `run --trace`, an nx-TAS recording, or a VCD")
    .option("--marker-channel <name>", "the VCD's channel for the marker pin (default: found by name or shape)")
    .option("--vsync-channel <name>", "the VCD's channel for VSYNC (default: found by name or shape)")
    .addHelpText("after", HELP)
    .action(compare);
}
