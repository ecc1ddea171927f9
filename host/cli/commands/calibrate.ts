import { type Command, Option } from "commander";
import { consoleOf, DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import type { RumbleProbeName } from "../../../core/games/probes.ts";
import { msText } from "../../../core/verify/time.ts";
import { table } from "../../../core/wording.ts";
import type { CalibrateOptions } from "../../client/calibrate.ts";
import { type AnsweredCalibration, calibrateWith } from "../../client/rumble-answers.ts";
import { choosePad } from "../../client/run-plan.ts";
import { chooseAnswerer, probeOption } from "../shared/answers.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { print } from "../shared/output.ts";

const HELP = `
Plays up to 20 short probes in Super Mario Odyssey. With --pad pro the game answers them by its rumble, and nobody
need watch. With the hori pad, or if rumble fails, it asks you after each whether Mario spun.
A calibration counts until the pad is reconnected. With VSYNC, five probes then usually confirm it.`;

interface CalibrateCommandOptions extends BoardOptions, Pick<CalibrateOptions, "confirm"> {
  probe?: RumbleProbeName;
  ask?: boolean;
}

function summary(
  { calibration, cleanUs, probes, confirmed, wrongAnswers, answeredBy }: AnsweredCalibration,
  evidence: string,
): string {
  const misfits = wrongAnswers > 0 ? `, of whose answers ${wrongAnswers} did not fit` : "";
  const origin = calibration.clock ? "the USB clock's beat" : "VSYNC";
  return table([
    [
      "Stored delay",
      `${msText(calibration.delayUs)} after ${origin}, the middle of ${msText(cleanUs)} of clean delays`,
    ],
    ["Deadline", `${msText(calibration.deadlineUs)} after ${origin}, within ${msText(calibration.uncertaintyUs)}`],
    [
      "Probes",
      `${probes}${answeredBy === "rumble" ? ", answered by rumble" : ""}${confirmed ? ", which confirmed the stored calibration" : misfits}`,
    ],
    ...(calibration.clock
      ? [["No VSYNC", "this lasts for one connection, and a match also needs `run --confirm`"]]
      : []),
    ["Evidence", evidence],
  ]);
}

async function calibrateBoard(options: CalibrateCommandOptions): Promise<void> {
  const { confirm, probe, vsync } = options;
  const pad = options.pad ? padNamed(options.pad) : probe && padNamed("pro");
  if (pad && !consoleOf(pad).framesPerSecond)
    throw new FramestickError(`the ${pad.name} pad needs no calibration: the console's own polls pace it`);
  await withBoard(options, pad, async (context) => {
    const { board, signal } = context;
    const answerer = chooseAnswerer(context, choosePad(board, DEFAULT_CONSOLE, pad), options);
    const result = await calibrateWith(answerer, board, { pad, signal, confirm, vsync });
    const { evidence } = board;
    print(options.json ? JSON.stringify({ ...result, evidence }) : summary(result, evidence));
  });
}

export function define(command: Command): void {
  addBoardOptions(command)
    .addOption(probeOption())
    .addOption(new Option("--ask", "ask after each probe, even where rumble could answer").conflicts("probe"))
    .option("--confirm", "try the stored calibration first (default: when it is from another connection)")
    .option("--no-confirm", "search afresh")
    .option("--json", "print the calibration as one line of JSON")
    .addHelpText("after", HELP)
    .action(calibrateBoard);
}
