// What the commands that give a verdict share.

import type { Command } from "commander";
import type { Script } from "../../../core/formats/script.ts";
import { resultJson } from "../../../core/results/json.ts";
import { type Result, resultText } from "../../../core/results/text.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { addJsonOption, addProfileOption, addSceneOption } from "./options.ts";
import { notice } from "./output.ts";
import { addScriptOptions, type LoadOptions, otherGameAdvice } from "./read-script.ts";
import { addReportOptions, type ReportOptions, resultPrinter } from "./reports.ts";

export interface VerdictOptions extends LoadOptions, ReportOptions {
  json?: boolean;
}

export function addVerdictOptions(command: Command): Command {
  return addJsonOption(addSceneOption(addProfileOption(addReportOptions(addScriptOptions(command)))));
}

/** Prints a result, and sets the exit code by its verdict. */
export function printResult(
  result: Result,
  name: string,
  options: ReportOptions & { json?: boolean },
  script?: Script,
): void {
  resultPrinter(options)(options.json ? JSON.stringify(resultJson(result, name)) : resultText(result, name));
  process.exitCode = exitCodeOf(result);
  const advice = script && otherGameAdvice(result, script);
  if (advice) notice(`The console got every frame. ${advice}`);
}
