import { resultJson } from "../../../core/results/json.ts";
import { type Result, resultText } from "../../../core/results/text.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { resultPrinter } from "../report-files.ts";
import type { ReportOptions } from "../report-options.ts";

/** Prints a result, and sets the exit code by its verdict. */
export function printResult(result: Result, name: string, options: ReportOptions & { json?: boolean }): void {
  resultPrinter(options)(options.json ? JSON.stringify(resultJson(result, name)) : resultText(result, name));
  process.exitCode = exitCodeOf(result);
}
