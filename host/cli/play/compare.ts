import { compareFiles } from "../../node/compare.ts";
import { loadScript } from "../load-script.ts";
import { notice } from "../output.ts";
import { checkOutputs, writeReports } from "../report-files.ts";
import type { VerdictOptions } from "./result.ts";
import { adviseOnGame, printResult } from "./result.ts";

export interface CompareCommandOptions extends VerdictOptions {
  markerChannel?: string;
  vsyncChannel?: string;
}

export async function compareCommand(file: string, accounts: string[], options: CompareCommandOptions): Promise<void> {
  const { script, setting, inputs } = await loadScript(file, options);
  inputs.push(...accounts);
  await checkOutputs(options, inputs);
  const channels = { marker: options.markerChannel, vsync: options.vsyncChannel };
  const { player, shakeKeys } = options;
  const result = await compareFiles(script, accounts, { player, shakeKeys, ...setting, channels, onNotice: notice });
  printResult(result, file, options);
  adviseOnGame(result, script);
  await writeReports(result, options, inputs);
}
