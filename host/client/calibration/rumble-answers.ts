// Has the game answer probes by its rumble, so that nobody need watch.

import { CONSOLES, DEFAULT_CONSOLE } from "../../../core/consoles/index.ts";
import type { Pad, SwitchPad } from "../../../core/consoles/pad.ts";
import { calibrationStopped, FramestickError } from "../../../core/errors.ts";
import { rumbleFor } from "../../../core/games/index.ts";
import type { Heard, Listener, RumbleProbeName, RumbleProbes } from "../../../core/games/probes.ts";
import type { SwitchFrames } from "../../../core/plan/frames.ts";
import { rumbleEvents } from "../../../core/verify/rumble/events.ts";
import type { Trace } from "../../../core/verify/trace.ts";
import { highestFrame } from "../../../core/verify/trace.ts";
import type { Board } from "../boards/board.ts";
import { choosePad } from "../run-plan.ts";
import { type CalibrateOptions, type CalibrationResult, calibrate } from "./calibrate.ts";
import type { Answerer, ProbeQuestion } from "./prober.ts";

/** The game's rumble cannot answer, so a person must. The message says why. */
export class NoRumbleError extends FramestickError {
  override name = "NoRumbleError";
}

export interface RumbleOptions extends Pick<CalibrateOptions, "pad" | "signal"> {
  /** `play` has Mario spin, jump and pound. `menu` taps in the pause menu, and leaves him where he is. Default: `play`. */
  probe?: RumbleProbeName;
  /** Told each answer that rumble gives; `again` when it was unclear. */
  onAnswer?(question: ProbeQuestion, answer: boolean | "again"): void;
}

/** Plays of a control before it has failed, and of one probe before the controls are played afresh. */
const MAX_PLAYS = 4;
const MAX_CONTROL_ROUNDS = 3;

function heardIn(trace: Trace): Heard[] {
  const end = 1 + highestFrame(trace.edges.frame, 0);
  return rumbleEvents(trace).map((event) => ({ ...event, frame: event.frame - end }));
}

async function playControls(
  { rumbling, silent, learn }: RumbleProbes,
  play: (frames: SwitchFrames) => Promise<Heard[]>,
): Promise<Listener> {
  let listener: Listener | undefined;
  let hasHeardAny = false;
  for (let plays = 0; !listener && plays < MAX_PLAYS; plays++) {
    const heard = await play(rumbling.frames);
    listener = learn(heard);
    hasHeardAny ||= heard.length > 0;
    if (!hasHeardAny && plays > 0)
      throw new NoRumbleError(
        `no rumble came from ${rumbling.text}. Check that the game is being played with this pad, and that rumble is on in both the console's and the game's settings.`,
      );
  }
  if (!listener) throw new NoRumbleError(`the rumble from ${rumbling.text} was not what a probe needs.`);
  for (let plays = 0; plays < MAX_PLAYS; plays++) if (!listener.recognises(await play(silent.frames))) return listener;
  throw new NoRumbleError(`the game also rumbled for ${silent.text}. Find a quieter place.`);
}

/**
 * Plays a control that must rumble and one that must not, and then gives `work` the probes to play and the way to their
 * answers. Throws a `NoRumbleError` if a control fails, or the answers stay unclear.
 */
async function withRumbleAnswers<Result>(
  board: Board,
  options: RumbleOptions,
  work: (answering: Required<Pick<CalibrateOptions, "ask" | "probes">>) => Promise<Result>,
): Promise<Result> {
  const pad = choosePad(board, options.pad?.console ?? DEFAULT_CONSOLE, options.pad);
  const probes = rumbleFor(pad.console)?.probes[options.probe ?? "play"]();
  if (!probes || !canRumble(board, pad))
    throw new NoRumbleError(`only a Pico acting as the pro pad gets rumble from a ${CONSOLES[pad.console].title}.`);
  const play = async (frames: SwitchFrames, signal?: AbortSignal): Promise<Heard[]> => {
    const { leadInFrames } = probes;
    const { trace } = await board.play(pad, pad.encode(frames, pad.defaultProfile), { leadInFrames, signal });
    if (signal?.aborted) throw calibrationStopped();
    return heardIn(trace);
  };
  const learn = (): Promise<Listener> => playControls(probes, (frames) => play(frames, options.signal));

  if (probes.enter) await play(probes.enter, options.signal);
  try {
    let listener = await learn();
    let [controlRounds, unclear] = [1, 0];
    const ask: CalibrateOptions["ask"] = async (question) => {
      const answer = listener.answer(heardIn(question.trace)) ?? "again";
      options.onAnswer?.(question, answer);
      unclear = answer === "again" ? unclear + 1 : 0;
      // A stray rumble during the control may have been learnt in place of the true one.
      if (unclear === MAX_PLAYS) {
        if (++controlRounds > MAX_CONTROL_ROUNDS)
          throw new NoRumbleError("the rumble after the probes was too often unclear.");
        [listener, unclear] = [await learn(), 0];
      }
      return answer;
    };
    return await work({ ask, probes });
  } finally {
    // A board that has gone must not hide why.
    if (probes.leave) await play(probes.leave).catch(() => undefined);
  }
}

export function canRumble(board: Board, pad: Pad): pad is SwitchPad {
  return board.name === "pico" && pad.name === "pro";
}

export interface RumbleCalibrateOptions extends RumbleOptions, Omit<CalibrateOptions, "ask" | "probes"> {
  /** Told why rumble cannot answer. It gives the way to ask a person. Default: a `NoRumbleError` is thrown. */
  askInstead?(reason: string): Promise<CalibrateOptions["ask"]>;
}

/** Answers by rumble, and where that fails has `askInstead` answer. */
export function rumbleAnswerer(board: Board, options: RumbleCalibrateOptions = {}): Answerer {
  return (work) =>
    withRumbleAnswers(board, options, work).catch(async (error) => {
      if (!(error instanceof NoRumbleError) || !options.askInstead) throw error;
      return work({ ask: await options.askInstead(error.message) });
    });
}

export type AnsweredCalibration = CalibrationResult & { answeredBy: "rumble" | "person" };

/** `calibrate`, with answers from `answerer`. */
export function calibrateWith(
  answerer: Answerer,
  board: Board,
  options: Omit<CalibrateOptions, "ask" | "probes">,
): Promise<AnsweredCalibration> {
  return answerer(async (answering) => ({
    ...(await calibrate(board, { ...options, ...answering })),
    answeredBy: answering.probes ? "rumble" : "person",
  }));
}

/** `calibrate`, with the game's rumble for its answers. */
export function calibrateByRumble(board: Board, options: RumbleCalibrateOptions = {}): Promise<AnsweredCalibration> {
  return calibrateWith(rumbleAnswerer(board, options), board, options);
}
