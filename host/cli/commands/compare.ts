import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import { comparisonText } from "../../../core/results/rumble.ts";
import { partingText, type RumbleComparison, UNPROVEN_ADVICE } from "../../../core/verify/rumble/compare.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { compareFiles, compareTraces, countScripts } from "../../node/compare.ts";
import { addHelp } from "../shared/help.ts";
import { addPartOptions, type JoinOptions, loadJoined } from "../shared/joined-scripts.ts";
import { notice, print } from "../shared/output.ts";
import { checkOutputs, writeReports } from "../shared/reports.ts";
import { keepsFrames } from "../shared/trace-output.ts";
import { addVerdictOptions, printResult, type VerdictOptions } from "../shared/verdicts.ts";

const HELP = `
Give the script first, with the same --game, --player, --set and --shake-keys as when it was played. Each other file is
recognised by its content. A trace and a logic analyser's VCD of the same run may be given together.

Two traces of the pro pad are compared by their rumble, which can show that the game lagged in one of them.

Exits with 0 for a match, 1 for a mismatch, and 3 for unverified.

Examples:
  framestick compare examples/spin-rotate.plan spin.trace
  framestick compare examples/spin-rotate.plan spin.trace analyser.vcd
  framestick compare trick.plan first.trace second.trace
  framestick compare script0.txt recording.txt`;

interface CompareCommandOptions extends VerdictOptions, JoinOptions {
  markerChannel?: string;
  vsyncChannel?: string;
}

/** With no script there is only the rumble, which never proves a match. */
function printRumble(rumbleComparison: RumbleComparison, { json, report, csv }: CompareCommandOptions): void {
  if (report || csv) throw new FramestickError("a report or a CSV needs the script; give it before the traces");
  const { parting } = rumbleComparison;
  const verdict = parting?.isProven ? "mismatch" : "unverified";
  const reason = parting ? partingText(parting) : "rumble alone never proves a match";
  const advice = parting ? UNPROVEN_ADVICE : "Give the script before the traces, to judge their input too.";
  const text = `Attempts  ${comparisonText(rumbleComparison)}\n\n${verdict}: ${reason}${parting?.isProven ? "" : `.\n  ${advice}`}`;
  print(json ? JSON.stringify({ verdict, rumbleComparison }) : text);
  process.exitCode = exitCodeOf({ verdict });
}

async function compare(first: string, others: string[], options: CompareCommandOptions): Promise<void> {
  const files = [first, ...others];
  const rumbleOnly = await compareTraces(files);
  if (rumbleOnly) return printRumble(rumbleOnly, options);
  const evidenceFiles = files.splice(await countScripts(files));
  const { script, setting, inputs } = await loadJoined(files, options);
  const { file } = script;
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
  await writeReports(result, options, inputs, file);
}

export function define(command: Command): void {
  addPartOptions(addVerdictOptions(addHelp(command, HELP)))
    .argument("<script>", "the script or movie that was played, or several that were played as one")
    .argument(
      "<traces...>",
      "one or two traces from `run --trace`, an nx-TAS recording of what the game read, or a VCD",
    )
    .option(
      "--marker-channel <name>",
      "the VCD's channel for the Pico's marker pin, GP13 (default: found by its name or its signal)",
    )
    .option("--vsync-channel <name>", "the VCD's channel for VSYNC (default: found by its name or its signal)")
    .action(compare);
}
