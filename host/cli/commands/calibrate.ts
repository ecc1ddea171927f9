import type { Command } from "commander";
import { consoleOf, DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import { probesFor } from "../../../core/games/index.ts";
import { msText } from "../../../core/verify/time.ts";
import { table } from "../../../core/wording.ts";
import {
  type CalibrateOptions,
  type CalibrationResult,
  calibrate,
  MAX_PROBES,
  type ProbeQuestion,
} from "../../client/calibrate.ts";
import type { VirtualSwitch } from "../../virtual/switch/virtual-switch.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { notice, print } from "../shared/output.ts";
import { type Lines, prompt, typedLines } from "../shared/terminal.ts";

const HELP = `
Plays up to 20 short probes in Super Mario Odyssey, and asks after each whether Mario spun. It needs VSYNC.
A calibration counts until the pad is reconnected. After that, five probes usually confirm it.`;

const ANSWERS: [RegExp, boolean | "again"][] = [
  [/^y(?:es)?$/i, true],
  [/^no?$/i, false],
  [/^r(?:epeat)?$/i, "again"],
];

function questionText({ number, delayUs }: ProbeQuestion): string {
  return `Probe ${number} of at most ${MAX_PROBES}, at a delay of ${msText(delayUs)}: did Mario spin?`;
}

function askConsole(gameConsole: VirtualSwitch): CalibrateOptions["ask"] {
  let answered = 0;
  return async (question) => {
    const { leftStick, buttons } = gameConsole.framesRead();
    const spins = probesFor(DEFAULT_CONSOLE)?.successesIn(leftStick, buttons) ?? 0;
    const spun = spins > answered;
    answered = spins;
    notice(`${questionText(question)} ${spun ? "Yes" : "No"}, says the virtual console.`);
    return spun;
  };
}

function askUser(lines: Lines): CalibrateOptions["ask"] {
  return async (question) => {
    for (;;) {
      const line = await prompt(lines, `${questionText(question)} [y, n, or r to repeat]`);
      const answer = ANSWERS.find(([pattern]) => pattern.test(line));
      if (answer) return answer[1];
    }
  };
}

function summary(
  { calibration, cleanUs, probes, confirmed, wrongAnswers }: CalibrationResult,
  evidence: string,
): string {
  const misfits = wrongAnswers > 0 ? `, of whose answers ${wrongAnswers} did not fit` : "";
  return table([
    ["Stored delay", `${msText(calibration.delayUs)} after VSYNC, the middle of ${msText(cleanUs)} of clean delays`],
    ["Deadline", `${msText(calibration.deadlineUs)} after VSYNC, within ${msText(calibration.uncertaintyUs)}`],
    ["Probes", `${probes}${confirmed ? ", which confirmed the stored calibration" : misfits}`],
    ["Evidence", evidence],
  ]);
}

async function calibrateBoard(options: BoardOptions & Pick<CalibrateOptions, "confirm">): Promise<void> {
  const pad = options.pad && padNamed(options.pad);
  if (pad && !consoleOf(pad).framesPerSecond)
    throw new FramestickError(`the ${pad.name} pad needs no calibration: the console's own polls pace it`);
  await withBoard(options, pad, async ({ board, signal, rig }) => {
    const lines = typedLines(signal);
    try {
      if (!rig) await prompt(lines, "Stand Mario on flat, open ground, and press Enter to begin.");
      const ask = rig ? askConsole(rig.console) : askUser(lines);
      const result = await calibrate(board, { pad, signal, ask, confirm: options.confirm });
      const { evidence } = board;
      print(options.json ? JSON.stringify({ ...result, evidence }) : summary(result, evidence));
    } finally {
      await lines.return();
    }
  });
}

export function define(command: Command): void {
  addBoardOptions(command)
    .option("--confirm", "try the stored calibration first (default: when it is from another connection)")
    .option("--no-confirm", "search afresh")
    .option("--json", "print the calibration as one line of JSON")
    .addHelpText("after", HELP)
    .action(calibrateBoard);
}
