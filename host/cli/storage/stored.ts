import { FramestickError } from "../../../core/errors.ts";
import { table } from "../../../core/wording.ts";
import { readSavedRun, runStoredPlan, storageOf } from "../../client/stored-plans.ts";
import { ExitCode } from "../../exit-codes.ts";
import { saveTrace } from "../../node/traces.ts";
import { notice, print } from "../output.ts";
import { printResult } from "../play/result.ts";
import { checkOutputs, writeReports } from "../report-files.ts";
import type { ReportOptions } from "../report-options.ts";
import { withStoredBoard } from "./with-stored-board.ts";

export interface StoredOptions extends ReportOptions {
  port?: string;
  json?: boolean;
  trace?: string;
  vsync?: boolean;
  lastRun?: boolean;
}

function playingTime(frames: number, pad: string): string {
  const seconds = frames / (pad === "n64" ? 30 : 60);
  return seconds < 60 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}

export async function listCommand(options: StoredOptions): Promise<void> {
  const stored = await withStoredBoard(options, ({ board }) => storageOf(board).list());
  const rows = stored.plans.map(({ name, pad, frames, bytes }, index) => [
    ...[name, pad, `${frames}`, playingTime(frames, pad), `${bytes}`],
    index === stored.plans.length - 1 ? "(the button plays this one)" : "",
  ]);
  const plans = rows.length > 0 ? table([["name", "pad", "frames", "time", "bytes"], ...rows]) : "No plans are stored.";
  const trace = stored.traceBytes ? ` The last run's trace takes ${Math.ceil(stored.traceBytes / 1024)} KB.` : "";
  print(options.json ? JSON.stringify(stored) : `${plans}\n${Math.floor(stored.freeBytes / 1024)} KB free.${trace}`);
}

export async function removeCommand(name: string | undefined, options: StoredOptions): Promise<void> {
  if ((name === undefined) === !options.lastRun) throw new FramestickError("give either a plan's name or --last-run");
  await withStoredBoard(options, ({ board }) =>
    name === undefined ? storageOf(board).removeSavedTrace() : storageOf(board).remove(name),
  );
  const removed = name ?? "the last run's trace";
  print(options.json ? JSON.stringify({ removed }) : `Removed ${removed}.`);
}

export async function stopCommand(options: StoredOptions): Promise<void> {
  const wasPlaying = await withStoredBoard(options, async ({ board }) => {
    const { playing } = await board.status();
    await board.stop();
    return playing;
  });
  print(options.json ? JSON.stringify({ wasPlaying }) : wasPlaying ? "Stopped." : "Nothing was playing.");
}

export async function playCommand(name: string | undefined, options: StoredOptions): Promise<void> {
  await checkOutputs(options, []);
  const result = await withStoredBoard(options, ({ board, signal, onProgress }) =>
    runStoredPlan(board, name, { vsync: options.vsync, signal, onProgress }),
  );
  printResult(result, result.name, options);
  if (options.trace !== undefined) await saveTrace(options.trace, result.trace);
  await writeReports(result, options, [], result.name);
}

export async function lastRunCommand(options: StoredOptions): Promise<void> {
  await checkOutputs(options, []);
  const { name, trace, result } = await withStoredBoard(options, ({ board, onProgress }) =>
    readSavedRun(board, { onProgress }),
  );
  if (result) printResult(result, name, options);
  else {
    notice(
      `${name} has been removed or replaced since it was played. Save the trace with --trace, and use \`compare\`.`,
    );
    process.exitCode = ExitCode.unverified;
  }
  if (options.trace !== undefined) await saveTrace(options.trace, trace);
  if (result) await writeReports(result, options, [], name);
}
