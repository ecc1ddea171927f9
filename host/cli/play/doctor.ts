import { padNamed } from "../../../core/consoles/index.ts";
import { table } from "../../../core/wording.ts";
import { diagnose } from "../../client/doctor.ts";
import { ExitCode } from "../../exit-codes.ts";
import type { BoardOptions } from "../board-options.ts";
import { print } from "../output.ts";
import { withBoard } from "../with-board.ts";

export interface SetUpOptions extends BoardOptions {
  json?: boolean;
}

export async function doctorCommand(options: SetUpOptions): Promise<void> {
  const pad = options.pad && padNamed(options.pad);
  const checks = await withBoard(options, pad, ({ board, signal, onProgress }) =>
    diagnose(board, { pad, signal, onProgress }),
  );
  const rows = checks.flatMap(({ status, name, found, advice }) => [
    [status === "ok" ? status : status.toUpperCase(), name, found],
    ...(advice ? [["", "", advice]] : []),
  ]);
  print(options.json ? JSON.stringify({ checks }) : table(rows));
  if (checks.some(({ status }) => status === "fault")) process.exitCode = ExitCode.mismatch;
  else if (checks.some(({ status }) => status === "warning")) process.exitCode = ExitCode.unverified;
}
