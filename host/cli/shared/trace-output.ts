import type { RunOptions } from "../../client/run-plan.ts";
import { TraceWriter } from "../../node/traces.ts";
import { notice } from "./output.ts";
import type { ReportOptions } from "./reports.ts";

/** Only a report and a CSV need every frame in memory. */
export function keepsFrames({ report, csv }: ReportOptions): boolean {
  return (report ?? csv) !== undefined;
}

/**
 * Saves the trace that `play` is given for `--trace`, as it comes. `show` gets the result even if that fails, so that a
 * full disk does not cost the verdict too.
 */
export async function withTraceOutput<Result>(
  options: ReportOptions & { trace?: string },
  inputs: readonly string[],
  play: (keeping: Pick<RunOptions, "onTrace" | "keepFrames">) => Promise<Result>,
  show: (result: Result) => Promise<void>,
): Promise<void> {
  const writer = options.trace === undefined ? undefined : new TraceWriter(options.trace, inputs);
  const keeping = { keepFrames: keepsFrames(options), onTrace: writer?.add.bind(writer) };
  const result = await play(keeping).catch(async (error) => {
    await writer?.close(false).catch(() => undefined);
    throw error;
  });
  const closed = writer?.close();
  await closed?.catch(() => undefined);
  await show(result);
  if ((await closed) === false) notice(`No frame was played, so ${options.trace} is left as it was.`);
}
