// The files that `--report`, `--csv` and `--trace` name.

import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { Command } from "commander";
import { FramestickError } from "../../../core/errors.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { assertWritable, readInputHead, writeOutputFile } from "../../node/files.ts";
import { withFlagAdvice } from "./advice.ts";
import { addGroup, Group, option } from "./help.ts";
import { notice, print, printChunks } from "./output.ts";

export interface ReportOptions {
  report?: string;
  csv?: string;
}

export function addReportOptions(command: Command): Command {
  return addGroup(
    command,
    Group.output,
    option("--report <file.html>", "write an offline page with plots, to step through frame by frame"),
    option("--csv <file.csv>", "write a row for each frame; - writes it to stdout, and the result to stderr"),
  );
}

export function addTraceOption(command: Command): Command {
  const help = "save the trace, which is the board's record of what it sent and when, for `compare`";
  return addGroup(command, Group.output, option("--trace <file>", help));
}

export const STDOUT = "-";
const HEAD_BYTES = 1000;

const KINDS = {
  report: { ending: /\.html?$/i, start: /^<!doctype html>/ },
  // A spreadsheet's export of a TSV-TAS script ends in .csv too, so only the content can tell.
  csv: { ending: undefined, start: /^(frame,buttons,|attempt,.*prediction,predicted_to_work,)/ },
  trace: { ending: /\.trace$/i, start: /^framestick-trace / },
};

/** `simulate --report a.plan b.plan` has left out the report's name, and must not cost the user a.plan. */
async function assertReplaceable(option: keyof typeof KINDS, file: string): Promise<void> {
  const { ending, start } = KINDS[option];
  const existing = await stat(file).catch(() => undefined);
  if (ending?.test(file) || !existing?.isFile() || existing.size === 0) return;
  if (!start.test(new TextDecoder().decode(await readInputHead(file, HEAD_BYTES))))
    throw new FramestickError(
      `--${option} would overwrite ${file}, which is not a ${option} that Framestick wrote. Choose another name.`,
    );
}

/** Throws unless every output of a command can be written, so that no long run is lost to a mistyped path. */
export async function checkOutputs(options: ReportOptions & { trace?: string }, inputs: string[]): Promise<void> {
  const { report, trace } = options;
  const csv = options.csv === STDOUT ? undefined : options.csv;
  if (report === STDOUT) throw new FramestickError("--report needs the name of a file, such as report.html");
  if (trace === STDOUT) throw new FramestickError("--trace needs the name of a file, such as run.trace");
  const targets = [report, csv, trace].flatMap((file) => (file === undefined ? [] : assertWritable(file, inputs)));
  const twice = targets.find((target, index) => targets.indexOf(target) < index);
  if (twice) throw new FramestickError(`Two outputs would both be written to ${twice}. Give each its own name.`);
  if (report !== undefined) await assertReplaceable("report", report);
  if (csv !== undefined) await assertReplaceable("csv", csv);
  if (trace !== undefined) await assertReplaceable("trace", trace);
}

/** The usual result moves to stderr while the CSV has stdout. */
export function resultPrinter({ csv }: ReportOptions): (text: string) => void {
  return csv === STDOUT ? notice : print;
}

/** Writes whichever were asked for. The first of `inputs` is the script, which names the report by default. */
export async function writeReports(
  subject: Reportable,
  options: ReportOptions,
  inputs: string[],
  name: string = inputs[0],
): Promise<void> {
  const { report, csv } = options;
  if ((report ?? csv) === undefined) return;
  const [{ reportCsv }, { reportHtml }] = await Promise.all([
    import("../../../core/results/csv.ts"),
    import("../../node/report.ts"),
  ]);
  if (report !== undefined)
    await writeOutputFile(report, await reportHtml(subject, basename(name), withFlagAdvice), inputs);
  if (csv === STDOUT) await printChunks(reportCsv(subject));
  else if (csv !== undefined) await writeOutputFile(csv, reportCsv(subject), inputs);
  const written = [report, csv].filter((file) => file !== undefined && file !== STDOUT);
  if (written.length > 0) notice(`Wrote ${written.join(" and ")}.`);
}
