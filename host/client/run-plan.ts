import { ADVICE } from "../../core/advice.ts";
import { assertPadFits, codecOf } from "../../core/consoles/codec.ts";
import { CONSOLES, consoleOf, padNamed } from "../../core/consoles/index.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import { FramestickError } from "../../core/errors.ts";
import type { Plan } from "../../core/games/index.ts";
import { resolveSteering } from "../../core/games/index.ts";
import type { ConsoleName } from "../../core/plan/plan.ts";
import { mapSlices, partsOf, slicedFrames } from "../../core/plan/sliced.ts";
import { type StatePart, WAITS } from "../../core/plan/waits.ts";
import { withScriptLines } from "../../core/results/script-lines.ts";
import type { Problem, ProblemKind } from "../../core/verify/findings.ts";
import { Judge, type JudgeOptions, requireFrames } from "../../core/verify/judge.ts";
import type { Judgement } from "../../core/verify/judgement.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { Board, Playback, PlayOptions } from "./boards/board.ts";

export interface RunOptions extends Omit<PlayOptions, "frames" | "sample">, Omit<JudgeOptions, "states" | "capture"> {
  /** Default: the board's first pad for the plan's console. */
  pad?: Pad;
}

export type RunResult = Judgement & { trace: Trace; upload?: Playback["upload"] };

/** The pad that was asked for, or else the board's first for that console; an error if the board cannot be it. */
export function choosePad(board: Board, console: ConsoleName, wanted?: Pad): Pad {
  const pad = wanted ?? board.pads.map(padNamed).find((each) => each.console === console);
  if (pad && board.pads.includes(pad.name)) return pad;
  const missing = pad ? `the ${pad.name} pad` : `a pad for the ${CONSOLES[console].title}`;
  const cause = board.padLimit ? `: ${board.padLimit}` : `; its pads are ${board.pads.join(", ")}`;
  throw new FramestickError(`the ${board.name} board cannot be ${missing}${cause}`);
}

/** `what`: such as "wait for a key". */
export function cannotWait({ name }: Board, what: string): FramestickError {
  return new FramestickError(
    name === "pico"
      ? `this Pico's firmware is too old to ${what}; ${ADVICE.updateFirmware}`
      : `the ${name} board cannot ${what}; a Raspberry Pi Pico can`,
  );
}

export function assertCanWait(board: Board, { waits = [], scriptLines }: Plan): void {
  const refused = waits.find(({ until }) => !board.waits?.includes(until));
  if (!refused) return;
  const { message } = cannotWait(board, `wait for ${WAITS[refused.until].noun}, as frame ${refused.frame} does`);
  throw new FramestickError(withScriptLines(message, scriptLines));
}

/** A wait that nothing can end would hold its inputs up to its limit. */
export function assertHasKeyboard({ waits }: Plan, { onWait }: PlayOptions): void {
  if (!onWait && waits?.some(({ until }) => until === "key"))
    throw new FramestickError("the plan waits for a key, so it needs the option `onWait`, which can resume it");
}

/** The plan with its steering resolved, and the pad for it; an error if that board cannot play it. */
export function playableOn(board: Board, written: Plan, options: RunOptions): { plan: Plan; pad: Pad } {
  const plan = resolveSteering(written, options);
  requireFrames(plan);
  consoleOf(plan).requirementsOf(plan, "movie");
  assertCanWait(board, plan);
  assertHasKeyboard(plan, options);
  const pad = choosePad(board, plan.console, options.pad);
  assertPadFits(plan, pad);
  return { plan, pad };
}

/** Predicts a plan, plays it on a board, and judges what the board observed. */
export async function runPlan(written: Plan, board: Board, options: RunOptions = {}): Promise<RunResult> {
  const { plan, pad } = playableOn(board, written, options);
  const { vsync, delayUs, signal, onProgress, onWait } = options;
  const { profile, encode } = codecOf(pad, options.profile);
  const states = {
    [Symbol.iterator]: (): Generator<StatePart> => partsOf(mapSlices(slicedFrames(plan.frames), encode), plan.waits),
  };
  const leadInFrames = options.leadInFrames ?? consoleOf(plan).leadInOf(plan);
  const play = { vsync, delayUs, leadInFrames, signal, onProgress, onWait, frames: plan.frames.length };
  const judge = new Judge(plan, { ...options, profile });
  return judgePlay(judge, profile?.name, options, (onTrace) => board.play(pad, states, { ...play, onTrace }));
}

/** Judges the trace that `play` gives to its argument, with the name of the stick profile added. */
export async function judgePlay(
  judge: Judge,
  profile: string | undefined,
  { onTrace, leadInFrames }: PlayOptions,
  play: (onTrace: NonNullable<PlayOptions["onTrace"]>) => Promise<Playback>,
): Promise<RunResult> {
  const { upload } = await play((observed) => {
    const part = { ...observed, profile, ...(leadInFrames !== undefined && { leadInFrames }) };
    judge.add(part);
    return onTrace?.(part);
  });
  return { ...judge.finish(), upload };
}

/** Neutral frames before each press, so that a menu sees two presses of one button as two. */
const GAP_FRAMES = 12;
/** A press by hand has only to arrive. */
const HARMLESS: readonly ProblemKind[] = ["poll-rate", "late", "pad"];

/** Plays input for a menu, which need not be frame-exact. `problem` is why it did not arrive. */
export async function press(plan: Plan, board: Board, options: RunOptions): Promise<RunResult & { problem?: Problem }> {
  const result = await runPlan(plan, board, { ...options, vsync: false, leadInFrames: GAP_FRAMES });
  return { ...result, problem: result.problems.find(({ kind }) => !HARMLESS.includes(kind)) };
}
