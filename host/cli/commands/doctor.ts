import type { Command } from "commander";
import { padNamed } from "../../../core/consoles/index.ts";
import { paragraphs, table } from "../../../core/wording.ts";
import { diagnose, diagnosisText, WATCHED_SECONDS } from "../../client/doctor.ts";
import { ExitCode } from "../../exit-codes.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption, numberIn } from "../shared/options.ts";
import { print } from "../shared/output.ts";

const HELP = `
It checks the firmware, the serial link, the console's polls, VSYNC and the calibration, and presses nothing.

Exits with 0 when all is well, 1 for a fault, 2 when no board answers, and 3 for a warning.

Examples:
  framestick doctor
  framestick doctor --pad pro --port /dev/ttyUSB0`;

async function doctor(options: BoardOptions & { seconds?: number }): Promise<void> {
  const pad = options.pad && padNamed(options.pad);
  const checks = await withBoard(options, pad, ({ board, signal, onProgress }) =>
    diagnose(board, { pad, signal, onProgress, seconds: options.seconds }),
  );
  const rows = checks.flatMap(({ status, name, found, advice }) => [
    [status === "ok" ? status : status.toUpperCase(), name, found],
    ...(advice ? [["", "", advice]] : []),
  ]);
  print(options.json ? JSON.stringify({ checks }) : paragraphs([table(rows), diagnosisText(checks)]));
  if (checks.some(({ status }) => status === "fault")) process.exitCode = ExitCode.mismatch;
  else if (checks.some(({ status }) => status === "warning")) process.exitCode = ExitCode.unverified;
}

export function define(command: Command): void {
  addJsonOption(addBoardOptions(addHelp(command, HELP)), "the checks")
    .option(
      "--seconds <number>",
      `how long to watch a Switch; longer measures its clocks more finely (default: ${WATCHED_SECONDS})`,
      numberIn(WATCHED_SECONDS, 3600),
    )
    .action(doctor);
}
