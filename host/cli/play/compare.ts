import { compareFiles } from "../../node/compare.ts";
import { notice } from "../output.ts";
import { checkOutputs, writeReports } from "../report-files.ts";
import { printResult } from "./result.ts";
import { readSubject, type VerdictOptions } from "./subject.ts";

export interface CompareCommandOptions extends VerdictOptions {
  markerChannel?: string;
  vsyncChannel?: string;
}

export async function compareCommand(file: string, accounts: string[], options: CompareCommandOptions): Promise<void> {
  const { script, profile, scene, inputs } = await readSubject(file, options);
  inputs.push(...accounts);
  await checkOutputs(options, inputs);
  const channels = { marker: options.markerChannel, vsync: options.vsyncChannel };
  const result = await compareFiles(script, accounts, { ...options, profile, scene, channels, onNotice: notice });
  printResult(result, file, options);
  await writeReports(result, options, inputs);
}
