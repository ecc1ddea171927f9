import type { Command } from "commander";

export interface ReportOptions {
  report?: string;
  csv?: string;
}

export function addReportOptions(command: Command): Command {
  return command
    .option("--report <file.html>", "write one offline page with plots and a frame scrubber")
    .option("--csv <file.csv>", "write one row for each frame; - for stdout");
}
