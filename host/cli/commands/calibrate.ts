import { type Command, Option } from "commander";
import { consoleOf, DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import type { RumbleProbeName } from "../../../core/games/probes.ts";
import { table } from "../../../core/wording.ts";
import { calibrationFacts } from "../../client/answerers.ts";
import type { CalibrateOptions } from "../../client/calibrate.ts";
import { calibrateWith } from "../../client/rumble-answers.ts";
import { choosePad } from "../../client/run-plan.ts";
import { answererOf, probeOption } from "../shared/answers.ts";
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

async function calibrateBoard(options: CalibrateCommandOptions): Promise<void> {
  const { confirm, probe, vsync } = options;
  const pad = options.pad ? padNamed(options.pad) : probe && padNamed("pro");
  if (pad && !consoleOf(pad).framesPerSecond)
    throw new FramestickError(`the ${pad.name} pad needs no calibration: the console's own polls pace it`);
  await withBoard(options, pad, async (context) => {
    const { board, signal } = context;
    const answerer = answererOf(context, choosePad(board, DEFAULT_CONSOLE, pad), options);
    const result = await calibrateWith(answerer, board, { pad, signal, confirm, vsync });
    const { evidence } = board;
    print(options.json ? JSON.stringify({ ...result, evidence }) : table(calibrationFacts(result, board)));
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
