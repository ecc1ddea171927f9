import type { Command } from "commander";
import { notice, print } from "./output.ts";

export interface ReportOptions {
  report?: string;
  csv?: string;
}

export const STDOUT = "-";

export function addReportOptions(command: Command): Command {
  return command
    .option("--report <file.html>", "write one offline page with plots and a frame scrubber")
    .option("--csv <file.csv>", `write one row for each frame; ${STDOUT} for stdout`);
}

/** The usual result moves to stderr while the CSV has stdout. */
export function resultPrinter({ csv }: ReportOptions): (text: string) => void {
  return csv === STDOUT ? notice : print;
}
