// What the commands that give a verdict share.

import type { Command } from "commander";
import { otherGameAdvice, type Script } from "../../../core/formats/script.ts";
import { jsonChunks, resultJson } from "../../../core/results/json.ts";
import { type Result, resultText } from "../../../core/results/text.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { withFlagAdvice } from "./advice.ts";
import { addJsonOption, addProfileOption, addSceneOption } from "./options.ts";
import { notice, printChunks } from "./output.ts";
import { addScriptOptions, type LoadOptions } from "./read-script.ts";
import { addReportOptions, type ReportOptions, resultPrinter } from "./reports.ts";

export interface VerdictOptions extends LoadOptions, ReportOptions {
  json?: boolean;
}

export function addVerdictOptions(command: Command): Command {
  return addJsonOption(addSceneOption(addProfileOption(addReportOptions(addScriptOptions(command)))));
}

const WRITE_CHARS = 16_384;

function* jsonLine(json: object): Generator<string> {
  let text = "";
  for (const chunk of jsonChunks(json)) {
    text += chunk;
    if (text.length < WRITE_CHARS) continue;
    yield withFlagAdvice(text);
    text = "";
  }
  yield `${withFlagAdvice(text)}\n`;
}

/** Prints a result, and sets the exit code by its verdict. */
export async function printResult(
  result: Result,
  name: string,
  options: ReportOptions & { json?: boolean },
  script?: Script,
): Promise<void> {
  const show = resultPrinter(options);
  if (options.json && show !== notice) await printChunks(jsonLine(resultJson(result, name)));
  else show(options.json ? JSON.stringify(resultJson(result, name)) : resultText(result, name));
  process.exitCode = exitCodeOf(result);
  const advice = script && otherGameAdvice(result, script);
  if (advice) notice(`The console got every frame. ${advice}`);
}
