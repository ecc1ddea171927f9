import type { Command } from "commander";
import { padNamed } from "../../../core/consoles/index.ts";
import { table } from "../../../core/wording.ts";
import { diagnose, WATCHED_SECONDS } from "../../client/doctor.ts";
import { ExitCode } from "../../exit-codes.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addJsonOption, numberIn } from "../shared/options.ts";
import { print } from "../shared/output.ts";

async function doctor(options: BoardOptions & { seconds?: number }): Promise<void> {
  const pad = options.pad && padNamed(options.pad);
  const checks = await withBoard(options, pad, ({ board, signal, onProgress }) =>
    diagnose(board, { pad, signal, onProgress, seconds: options.seconds }),
  );
  const rows = checks.flatMap(({ status, name, found, advice }) => [
    [status === "ok" ? status : status.toUpperCase(), name, found],
    ...(advice ? [["", "", advice]] : []),
  ]);
  print(options.json ? JSON.stringify({ checks }) : table(rows));
  if (checks.some(({ status }) => status === "fault")) process.exitCode = ExitCode.mismatch;
  else if (checks.some(({ status }) => status === "warning")) process.exitCode = ExitCode.unverified;
}

export function define(command: Command): void {
  addJsonOption(addBoardOptions(command), "the checks")
    .option(
      "--seconds <number>",
      `how long to watch a Switch; longer measures its clocks more finely (default: ${WATCHED_SECONDS})`,
      numberIn(WATCHED_SECONDS, 3600),
    )
    .action(doctor);
}
