// Probes' options, and their questions at a terminal.

import type { Command, Option } from "commander";
import type { Pad } from "../../../core/consoles/pad.ts";
import { RUMBLE_PROBE_NAMES, type RumbleProbeName } from "../../../core/games/probes.ts";
import { type AnswerChoice, chooseAnswerer, pauseText } from "../../client/calibration/answerers.ts";
import type { ConfirmOptions } from "../../client/calibration/confirm.ts";
import type { Answerer } from "../../client/calibration/prober.ts";
import type { BoardContext } from "./boards.ts";
import { addGroup, Group, option } from "./help.ts";
import { notice } from "./output.ts";
import { type Lines, nextLine, prompt } from "./terminal.ts";

const ANSWERS: [RegExp, boolean | "again"][] = [
  [/^y(?:es)?$/i, true],
  [/^no?$/i, false],
  [/^r(?:epeat)?$/i, "again"],
];

export function probeOption(): Option {
  const help =
    "which test inputs the game answers by rumble, on the pro pad: play moves Mario, and needs flat, open ground; menu uses the pause menu, and leaves him where he is (default: play)";
  return option("--probe <name>", help).choices(RUMBLE_PROBE_NAMES);
}

export function answererOf({ board, signal, rig }: BoardContext, pad: Pad, { probe, ask }: AnswerChoice): Answerer {
  // A run may read the keyboard between two questions, so nothing holds on to it.
  const lines: Lines = {
    next: () => nextLine(signal).then((value) => (value === undefined ? { done: true, value } : { value })),
  };
  const askPerson = async (question: string): Promise<boolean | "again"> => {
    const line = await prompt(lines, `${question} [y, n, or r to repeat]`);
    return ANSWERS.find(([pattern]) => pattern.test(line))?.[1] ?? askPerson(question);
  };
  const whenReady = (text: string): Promise<string> => prompt(lines, `${text}, and press Enter to begin.`);
  return chooseAnswerer(board, { probe, ask, pad, signal }, { tell: notice, whenReady, askPerson, virtual: rig });
}

export interface ConfirmCommandOptions {
  confirm?: boolean;
  probe?: RumbleProbeName;
}

export function addConfirmOptions(command: Command): Command {
  const help =
    "play short test inputs (probes) before and after, to find when Odyssey reads its pad. With no VSYNC wire, a match needs this; with one, it renews the calibration. Pico only, and implied by --probe";
  return addGroup(command, Group.board, option("--confirm", help), probeOption().implies({ confirm: true }));
}

/** Undefined unless the options ask for probes around a run. */
export function confirming(
  context: BoardContext,
  pad: Pad,
  { confirm, probe }: ConfirmCommandOptions,
): ConfirmOptions | undefined {
  if (!confirm) return undefined;
  const answerer = answererOf(context, pad, { probe });
  return {
    signal: context.signal,
    answerer: (work) => {
      context.clearProgress();
      return answerer(work);
    },
    onPause: (seconds) => notice(pauseText(seconds)),
  };
}
