import { encodePlan } from "../../core/consoles/encode-plan.ts";
import { checkMovieSyncs } from "../../core/consoles/n64/movie.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import { padNamed } from "../../core/consoles/pads.ts";
import { FramestickError } from "../../core/errors.ts";
import { N64_JOINING_FRAMES } from "../../core/link/messages.ts";
import type { Plan } from "../../core/plan/plan.ts";
import { type JudgeOptions, judge, requireFrames } from "../../core/verify/judge.ts";
import type { Judgement } from "../../core/verify/judgement.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { Board, Playback, PlayOptions } from "./boards/board.ts";

export interface RunOptions extends PlayOptions, Omit<JudgeOptions, "states" | "capture"> {
  /** Default: the board's first pad for the plan's console. */
  pad?: Pad;
}

export type RunResult = Judgement & { trace: Trace; upload?: Playback["upload"] };

/** The pad that was asked for, or else the board's first for that game; an error if the board cannot be it. */
export function choosePad(board: Board, game: Plan["game"], wanted?: Pad): Pad {
  const system = game === "sm64" ? "n64" : "switch";
  const pad = wanted ?? board.pads.map(padNamed).find((each) => each.console === system);
  if (pad && board.pads.includes(pad.name)) return pad;
  const missing = pad ? `the ${pad.name} pad` : `a pad for the ${game === "sm64" ? "N64" : "Switch"}`;
  throw new FramestickError(`the ${board.name} board cannot be ${missing}; its pads are ${board.pads.join(", ")}`);
}

/** An N64 takes a sample at every poll, so neutral ones ahead of a movie would shift all of it. Other plans may join. */
export function leadInOf(plan: Plan): number | undefined {
  if (plan.game !== "sm64") return undefined;
  return plan.movie ? 0 : N64_JOINING_FRAMES;
}

/** Predicts a plan, plays it on a board, and judges what the board observed. */
export async function runPlan(plan: Plan, board: Board, options: RunOptions = {}): Promise<RunResult> {
  requireFrames(plan);
  if (plan.game === "sm64") checkMovieSyncs(plan, "movie");
  const { vsync, delayUs, signal, onProgress } = options;
  const pad = choosePad(board, plan.game, options.pad);
  const profile = pad.console === "switch" ? (options.profile ?? pad.defaultProfile) : undefined;
  const states = encodePlan(plan, pad, profile);
  const leadInFrames = options.leadInFrames ?? leadInOf(plan);
  const playback = await board.play(pad, states, { vsync, delayUs, leadInFrames, signal, onProgress });
  const trace = { ...playback.trace, profile: profile?.name };
  return { ...judge(plan, trace, { ...options, profile, states }), trace, upload: playback.upload };
}
