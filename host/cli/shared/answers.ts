// Who answers probes: the game by its rumble, the user, or the virtual console from its own record.

import { type Command, Option } from "commander";
import { DEFAULT_CONSOLE } from "../../../core/consoles/index.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { probesFor } from "../../../core/games/index.ts";
import { RUMBLE_PROBE_NAMES, type RumbleProbeName } from "../../../core/games/probes.ts";
import { msText } from "../../../core/verify/time.ts";
import { MAX_PROBES } from "../../client/calibrate.ts";
import type { ConfirmOptions } from "../../client/confirm.ts";
import type { Answerer, Answering, ProbeQuestion } from "../../client/prober.ts";
import { canRumble, rumbleAnswerer } from "../../client/rumble-answers.ts";
import type { Rig } from "../../virtual/rig.ts";
import type { BoardContext } from "./boards.ts";
import { notice } from "./output.ts";
import { type Lines, nextLine, prompt } from "./terminal.ts";

const ANSWERS: [RegExp, boolean | "again"][] = [
  [/^y(?:es)?$/i, true],
  [/^no?$/i, false],
  [/^r(?:epeat)?$/i, "again"],
];

const SET_UP: Record<RumbleProbeName, string> = {
  play: "Mario will run, spin, jump and pound, so he needs flat, open ground. --probe menu leaves him where he is.",
  menu: "The pause menu will open and close, so the game must not be paused yet.",
};

export function probeOption(): Option {
  const help =
    "what the game answers by rumble, on the pro pad: play moves Mario; menu leaves him where he is (default: play)";
  return new Option("--probe <name>", help).choices(RUMBLE_PROBE_NAMES);
}

function questionText({ number, delayUs, stage }: ProbeQuestion, question = "did Mario spin?"): string {
  const place = stage ? `${stage} the run` : `of at most ${MAX_PROBES}`;
  return `Probe ${number} ${place}, at a delay of ${msText(delayUs)}: ${question}`;
}

function showAnswer(question: ProbeQuestion, answer: boolean | "again"): void {
  const said =
    answer === "again" ? "The rumble was unclear, so it plays again" : `${answer ? "Yes" : "No"}, says its rumble`;
  notice(`${questionText(question, "did the game read every frame?")} ${said}.`);
}

function askConsole({ console: gameConsole, clock }: Rig): Answering["ask"] {
  let askedUs = clock.nanos / 1000;
  return async (question) => {
    const { leftStick, buttons } = gameConsole.framesRead(askedUs);
    const spun = Boolean(probesFor(DEFAULT_CONSOLE)?.successesIn(leftStick, buttons));
    askedUs = clock.nanos / 1000;
    notice(`${questionText(question)} ${spun ? "Yes" : "No"}, says the virtual console.`);
    return spun;
  };
}

async function askUser(signal: AbortSignal): Promise<Answering["ask"]> {
  // A run may read the keyboard between two questions, so nothing holds on to it.
  const lines: Lines = {
    next: () => nextLine(signal).then((value) => (value === undefined ? { done: true, value } : { value })),
  };
  await prompt(lines, "Stand Mario on flat, open ground, and press Enter to begin.");
  return async (question) => {
    for (;;) {
      const line = await prompt(lines, `${questionText(question)} [y, n, or r to repeat]`);
      const answer = ANSWERS.find(([pattern]) => pattern.test(line));
      if (answer) return answer[1];
    }
  };
}

/** Rumble answers where it can, unless `ask` is set. */
export function chooseAnswerer(
  { board, signal, rig }: BoardContext,
  pad: Pad,
  { probe, ask }: { probe?: RumbleProbeName; ask?: boolean },
): Answerer {
  const askInstead = async (reason?: string): Promise<Answering["ask"]> => {
    if (reason) notice(`Rumble cannot answer, so each probe needs watching: ${reason}`);
    return rig ? askConsole(rig) : askUser(signal);
  };
  if (ask || !(probe || canRumble(board, pad))) return async (work) => work({ ask: await askInstead() });
  if (!rig) notice(SET_UP[probe ?? "play"]);
  return rumbleAnswerer(board, { pad, signal, probe, askInstead, onAnswer: showAnswer });
}

export interface ConfirmCommandOptions {
  confirm?: boolean;
  probe?: RumbleProbeName;
}

export function addConfirmOptions(command: Command): Command {
  const help =
    "probe when the game reads, before and after: with no VSYNC a match needs this; with VSYNC it renews the calibration";
  return command.option("--confirm", help).addOption(probeOption().implies({ confirm: true }));
}

/** Undefined unless the options ask for probes around a run. */
export function confirming(
  context: BoardContext,
  pad: Pad,
  { confirm, probe }: ConfirmCommandOptions,
): ConfirmOptions | undefined {
  if (!confirm) return undefined;
  const answerer = chooseAnswerer(context, pad, { probe });
  return {
    signal: context.signal,
    answerer: (work) => {
      context.clearProgress();
      return answerer(work);
    },
    onPause: (seconds) => notice(`Waiting ${seconds} s, so that the next probes would show even a slow drift.`),
  };
}
