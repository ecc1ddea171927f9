import { type Command, Option } from "commander";
import { consoleOf, DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import type { RumbleProbeName } from "../../../core/games/probes.ts";
import { table } from "../../../core/wording.ts";
import { calibrationFacts } from "../../client/calibration/answerers.ts";
import type { CalibrateOptions } from "../../client/calibration/calibrate.ts";
import { MAX_PROBES } from "../../client/calibration/calibrate.ts";
import { calibrateWith } from "../../client/calibration/rumble-answers.ts";
import { choosePad } from "../../client/run-plan.ts";
import { answererOf, probeOption } from "../shared/answers.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption } from "../shared/options.ts";
import { print } from "../shared/output.ts";

const HELP = `
Plays up to ${MAX_PROBES} short test inputs (probes) in Super Mario Odyssey, and stores the safest delay on the Pico. Stand
Mario on flat, open ground first. With --pad pro the game answers each probe by its rumble, and nobody need watch. With
the hori pad, or if rumble fails, you are asked whether Mario spun.

Calibrate again each time the pad is plugged in. With a VSYNC wire, that usually takes only five probes.

Examples:
  framestick calibrate
  framestick calibrate --pad pro --port /dev/ttyUSB0`;

interface CalibrateCommandOptions extends BoardOptions, Pick<CalibrateOptions, "confirm"> {
  probe?: RumbleProbeName;
  ask?: boolean;
}

async function calibrateBoard(options: CalibrateCommandOptions): Promise<void> {
  const { confirm, probe, vsync } = options;
  const pad = options.pad ? padNamed(options.pad) : probe && padNamed("pro");
  if (pad && !consoleOf(pad).framesPerSecond)
    throw new FramestickError(`the ${pad.name} pad needs no calibration: the console asks for each frame itself`);
  await withBoard(options, pad, async (context) => {
    const { board, signal } = context;
    const answerer = answererOf(context, choosePad(board, DEFAULT_CONSOLE, pad), options);
    const result = await calibrateWith(answerer, board, { pad, signal, confirm, vsync });
    const { evidence } = board;
    print(options.json ? JSON.stringify({ ...result, evidence }) : table(calibrationFacts(result, board)));
  });
}

export function define(command: Command): void {
  addJsonOption(addBoardOptions(addHelp(command, HELP)), "the calibration")
    .addOption(probeOption())
    .addOption(new Option("--ask", "ask you after each probe, even where rumble could answer").conflicts("probe"))
    .option(
      "--confirm",
      "check the stored calibration first, in five probes (default: if the pad has been reconnected)",
    )
    .option("--no-confirm", "ignore the stored calibration, and search from scratch")
    .action(calibrateBoard);
}
