// Who answers probes: the game by its rumble, the user, or the virtual console from its own record.

import { ADVICE } from "../../../core/advice.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { probesFor } from "../../../core/games/index.ts";
import type { RumbleProbeName } from "../../../core/games/probes.ts";
import type { SwitchFrames } from "../../../core/plan/frames.ts";
import type { Fact } from "../../../core/plots.ts";
import { msText } from "../../../core/verify/time.ts";
import { counted } from "../../../core/wording.ts";
import type { Board } from "../boards/board.ts";
import { MAX_PROBES } from "./calibrate.ts";
import type { Answerer, Answering, ProbeQuestion } from "./prober.ts";
import { type AnsweredCalibration, canRumble, rumbleAnswerer } from "./rumble-answers.ts";

/** By default rumble answers where it can. */
export interface AnswerChoice {
  probe?: RumbleProbeName;
  ask?: boolean;
}

/** How an interface talks to its user. */
export interface Dialogue {
  tell(text: string): void;
  /** Resolves once the user has done what the text asks. */
  whenReady(text: string): Promise<unknown>;
  askPerson(question: string): Promise<boolean | "again">;
  /** Answers in the user's place. */
  virtual?: { clock: { nanos: number }; console: { framesRead(fromUs: number): SwitchFrames } };
}

const SET_UP: Record<RumbleProbeName, string> = {
  play: `Mario will run, spin, jump and pound, so he needs flat, open ground. ${ADVICE.probeInMenu}`,
  menu: "The pause menu will open and close, so the game must not be paused yet.",
};

function questionText({ number, delayUs, stage }: ProbeQuestion, question = "did Mario spin?"): string {
  const place = stage ? `${stage} the run` : `of at most ${MAX_PROBES}`;
  return `Probe ${number} ${place}, at a delay of ${msText(delayUs)}: ${question}`;
}

export function chooseAnswerer(
  board: Board,
  { probe, ask, pad, signal }: AnswerChoice & { pad: Pad; signal?: AbortSignal },
  { tell, whenReady, askPerson, virtual }: Dialogue,
): Answerer {
  const askInstead = async (reason?: string): Promise<Answering["ask"]> => {
    if (reason) tell(`Rumble cannot answer, so you must watch Mario after each probe: ${reason}`);
    if (!virtual) {
      await whenReady("Stand Mario on flat, open ground");
      return (question) => askPerson(questionText(question));
    }
    let askedUs = virtual.clock.nanos / 1000;
    return async (question) => {
      const { leftStick, buttons } = virtual.console.framesRead(askedUs);
      const spun = Boolean(probesFor(pad.console)?.successesIn(leftStick, buttons));
      askedUs = virtual.clock.nanos / 1000;
      tell(`${questionText(question)} ${spun ? "Yes" : "No"}, says the virtual console.`);
      return spun;
    };
  };
  const onAnswer = (question: ProbeQuestion, answer: boolean | "again"): void => {
    const said =
      answer === "again" ? "The rumble was unclear, so it plays again" : `${answer ? "Yes" : "No"}, says its rumble`;
    tell(`${questionText(question, "did the game read every frame?")} ${said}.`);
  };
  if (ask || !(probe || canRumble(board, pad))) return async (work) => work({ ask: await askInstead() });
  if (!virtual) tell(SET_UP[probe ?? "play"]);
  return rumbleAnswerer(board, { pad, signal, probe, askInstead, onAnswer });
}

export function pauseText(seconds: number): string {
  return `Waiting ${seconds} s, so that the next probes would show even a slow drift.`;
}

export function calibrationFacts(result: AnsweredCalibration, { evidence }: Board): Fact[] {
  const { calibration, cleanUs, probes, confirmed, wrongAnswers, answeredBy } = result;
  const { clock, delayUs, deadlineUs, uncertaintyUs } = calibration;
  const misfits =
    wrongAnswers > 0
      ? `; ${counted(wrongAnswers, "answer")} did not fit, and ${wrongAnswers === 1 ? "was" : "were"} ignored`
      : "";
  const remark = confirmed ? ", which confirmed the stored calibration" : misfits;
  const origin = clock ? "the USB clock's tick" : "VSYNC";
  const limit = clock ? `. With no VSYNC, ${ADVICE.matchNeedsProbes}` : "";
  return [
    [
      "Stored delay",
      `${msText(delayUs)} after ${origin}, in the middle of the ${msText(cleanUs)} that is sure to be safe`,
    ],
    ["Safe window", `closes ${msText(deadlineUs)} after ${origin}, give or take ${msText(uncertaintyUs)}`],
    ["Probes", `${probes}${answeredBy === "rumble" ? ", answered by rumble" : ""}${remark}`],
    ["Good until", `the pad is reconnected${limit}`],
    ["Evidence", evidence],
  ];
}
