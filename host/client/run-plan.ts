import { assertPadFits, codecOf } from "../../core/consoles/codec.ts";
import { CONSOLES, consoleOf, padNamed } from "../../core/consoles/index.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import { FramestickError } from "../../core/errors.ts";
import { type Plan, resolveSteering } from "../../core/games/index.ts";
import type { ConsoleName } from "../../core/plan/plan.ts";
import { slicedFrames, slicesOf } from "../../core/plan/sliced.ts";
import { Judge, type JudgeOptions, requireFrames } from "../../core/verify/judge.ts";
import type { Judgement } from "../../core/verify/judgement.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { Board, Playback, PlayOptions } from "./boards/board.ts";

export interface RunOptions extends Omit<PlayOptions, "frames">, Omit<JudgeOptions, "states" | "capture"> {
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

/** Predicts a plan, plays it on a board, and judges what the board observed. */
export async function runPlan(written: Plan, board: Board, options: RunOptions = {}): Promise<RunResult> {
  const plan = resolveSteering(written, options);
  requireFrames(plan);
  consoleOf(plan).requirementsOf(plan, "movie");
  const { vsync, delayUs, signal, onProgress } = options;
  const pad = choosePad(board, plan.console, options.pad);
  assertPadFits(plan, pad);
  const { profile, encode } = codecOf(pad, options.profile);
  const states = {
    *[Symbol.iterator](): Generator<Uint8Array> {
      for (const [frames] of slicesOf(slicedFrames(plan.frames))) yield encode(frames);
    },
  };
  const leadInFrames = options.leadInFrames ?? consoleOf(plan).leadInOf(plan);
  const play = { vsync, delayUs, leadInFrames, signal, onProgress, frames: plan.frames.length };
  const judge = new Judge(plan, { ...options, profile });
  return judgePlay(judge, profile?.name, options, (onTrace) => board.play(pad, states, { ...play, onTrace }));
}

/** Judges the trace that `play` gives to its argument, with the name of the stick profile added. */
export async function judgePlay(
  judge: Judge,
  profile: string | undefined,
  { onTrace }: PlayOptions,
  play: (onTrace: NonNullable<PlayOptions["onTrace"]>) => Promise<Playback>,
): Promise<RunResult> {
  const { upload } = await play((observed) => {
    const part = { ...observed, profile };
    judge.add(part);
    return onTrace?.(part);
  });
  return { ...judge.finish(), upload };
}
