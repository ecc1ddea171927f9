import { type Command, Option } from "commander";
import { consoleOf, DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import { probesFor } from "../../../core/games/index.ts";
import { RUMBLE_PROBE_NAMES, type RumbleProbeName } from "../../../core/games/probes.ts";
import { msText } from "../../../core/verify/time.ts";
import { table } from "../../../core/wording.ts";
import {
  type CalibrateOptions,
  type CalibrationResult,
  calibrate,
  MAX_PROBES,
  type ProbeQuestion,
} from "../../client/calibrate.ts";
import { calibrateByRumble, canRumble } from "../../client/rumble-answers.ts";
import { choosePad } from "../../client/run-plan.ts";
import type { Rig } from "../../virtual/rig.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { notice, print } from "../shared/output.ts";
import { type Lines, prompt, typedLines } from "../shared/terminal.ts";

const HELP = `
Plays up to 20 short probes in Super Mario Odyssey. With --pad pro the game answers them by its rumble, and nobody
need watch. With the hori pad, or if rumble fails, it asks you after each whether Mario spun.
A calibration counts until the pad is reconnected. After that, five probes usually confirm it.`;

const ANSWERS: [RegExp, boolean | "again"][] = [
  [/^y(?:es)?$/i, true],
  [/^no?$/i, false],
  [/^r(?:epeat)?$/i, "again"],
];

const SET_UP: Record<RumbleProbeName, string> = {
  play: "Mario will run, spin, jump and pound, so he needs flat, open ground. --probe menu leaves him where he is.",
  menu: "The pause menu will open and close, so the game must not be paused yet.",
};

interface CalibrateCommandOptions extends BoardOptions, Pick<CalibrateOptions, "confirm"> {
  probe?: RumbleProbeName;
  ask?: boolean;
}

type Result = CalibrationResult & { answeredBy: "rumble" | "person" };

function questionText({ number, delayUs }: ProbeQuestion, question = "did Mario spin?"): string {
  return `Probe ${number} of at most ${MAX_PROBES}, at a delay of ${msText(delayUs)}: ${question}`;
}

function showAnswer(question: ProbeQuestion, answer: boolean | "again"): void {
  const said =
    answer === "again" ? "The rumble was unclear, so it plays again" : `${answer ? "Yes" : "No"}, says its rumble`;
  notice(`${questionText(question, "did the game read every frame?")} ${said}.`);
}

function askConsole({ console: gameConsole, clock }: Rig): CalibrateOptions["ask"] {
  let askedUs = clock.nanos / 1000;
  return async (question) => {
    const { leftStick, buttons } = gameConsole.framesRead(askedUs);
    const spun = Boolean(probesFor(DEFAULT_CONSOLE)?.successesIn(leftStick, buttons));
    askedUs = clock.nanos / 1000;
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
  { calibration, cleanUs, probes, confirmed, wrongAnswers, answeredBy }: Result,
  evidence: string,
): string {
  const misfits = wrongAnswers > 0 ? `, of whose answers ${wrongAnswers} did not fit` : "";
  return table([
    ["Stored delay", `${msText(calibration.delayUs)} after VSYNC, the middle of ${msText(cleanUs)} of clean delays`],
    ["Deadline", `${msText(calibration.deadlineUs)} after VSYNC, within ${msText(calibration.uncertaintyUs)}`],
    [
      "Probes",
      `${probes}${answeredBy === "rumble" ? ", answered by rumble" : ""}${confirmed ? ", which confirmed the stored calibration" : misfits}`,
    ],
    ["Evidence", evidence],
  ]);
}

async function calibrateBoard(options: CalibrateCommandOptions): Promise<void> {
  const { confirm, probe } = options;
  const pad = options.pad ? padNamed(options.pad) : probe && padNamed("pro");
  if (pad && !consoleOf(pad).framesPerSecond)
    throw new FramestickError(`the ${pad.name} pad needs no calibration: the console's own polls pace it`);
  await withBoard(options, pad, async ({ board, signal, rig }) => {
    const lines = typedLines(signal);
    try {
      const askInstead = async (reason?: string): Promise<CalibrateOptions["ask"]> => {
        if (reason) notice(`Rumble cannot answer, so each probe needs watching: ${reason}`);
        if (rig) return askConsole(rig);
        await prompt(lines, "Stand Mario on flat, open ground, and press Enter to begin.");
        return askUser(lines);
      };
      const byRumble = !options.ask && (probe || canRumble(board, choosePad(board, DEFAULT_CONSOLE, pad)));
      if (byRumble && !rig) notice(SET_UP[probe ?? "play"]);
      const result: Result = byRumble
        ? await calibrateByRumble(board, { pad, signal, confirm, probe, askInstead, onAnswer: showAnswer })
        : { ...(await calibrate(board, { pad, signal, confirm, ask: await askInstead() })), answeredBy: "person" };
      const { evidence } = board;
      print(options.json ? JSON.stringify({ ...result, evidence }) : summary(result, evidence));
    } finally {
      await lines.return();
    }
  });
}

export function define(command: Command): void {
  addBoardOptions(command)
    .addOption(
      new Option(
        "--probe <name>",
        "what the game answers by rumble, on the pro pad: play moves Mario; menu leaves him where he is (default: play)",
      ).choices(RUMBLE_PROBE_NAMES),
    )
    .addOption(new Option("--ask", "ask after each probe, even where rumble could answer").conflicts("probe"))
    .option("--confirm", "try the stored calibration first (default: when it is from another connection)")
    .option("--no-confirm", "search afresh")
    .option("--json", "print the calibration as one line of JSON")
    .addHelpText("after", HELP)
    .action(calibrateBoard);
}
