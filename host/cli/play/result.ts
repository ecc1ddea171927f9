import type { Script } from "../../../core/formats/script.ts";
import { gameOf } from "../../../core/games/index.ts";
import { resultJson } from "../../../core/results/json.ts";
import { type Result, resultText } from "../../../core/results/text.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import type { LoadOptions } from "../load-script.ts";
import { notice } from "../output.ts";
import { resultPrinter } from "../report-files.ts";
import type { ReportOptions } from "../report-options.ts";

export interface VerdictOptions extends LoadOptions, ReportOptions {
  json?: boolean;
}

/** Prints a result, and sets the exit code by its verdict. */
export function printResult(result: Result, name: string, options: ReportOptions & { json?: boolean }): void {
  resultPrinter(options)(options.json ? JSON.stringify(resultJson(result, name)) : resultText(result, name));
  process.exitCode = exitCodeOf(result);
}

/** A script that never named its game may be for another one. */
export function adviseOnGame(result: Result, { namesGame }: Script): void {
  if (result.isOnlyAboutGame && !namesGame)
    notice(
      `The console got every frame; this mismatch is only about ${gameOf(result).title}. If the script is for another game, add --game none, or "game none" at the top of a plan.`,
    );
}
