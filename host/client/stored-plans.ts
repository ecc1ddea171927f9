import { padNamed } from "../../core/consoles/index.ts";
import { stickProfile } from "../../core/consoles/switch/profiles.ts";
import { BoardError } from "../../core/errors.ts";
import type { Plan } from "../../core/games/index.ts";
import { buttonPattern, PATTERN_PREFIX } from "../../core/games/odyssey/button-patterns.ts";
import { PATTERN_NAMES, type PatternName } from "../../core/games/odyssey/patterns.ts";
import { odysseyPlan } from "../../core/games/odyssey/plan.ts";
import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { neutralSwitchFrames } from "../../core/plan/frames.ts";
import { judge } from "../../core/verify/judge.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { Board, BoardStorage, PlayOptions } from "./boards/board.ts";
import type { RunResult } from "./run-plan.ts";

interface Expected {
  plan: Plan;
  states?: Uint8Array;
  profile?: string;
}

export function storageOf(board: Board): BoardStorage {
  if (board.storage) return board.storage;
  const hint = board.name === "pico" ? " until `framestick flash` has set it up" : "; `framestick run` streams them";
  throw new BoardError(`the ${board.name} board stores no plans${hint}`);
}

/** A board stores only pad states, so the plan is what they hold, with no expectations or world events. */
async function readBack(storage: BoardStorage, name: string): Promise<Expected> {
  const { plan: stored, states } = await storage.load(name);
  const pad = padNamed(stored.pad);
  if (pad.console === "n64") return { plan: sm64Plan(pad.decode(states)), states };
  const profile = stored.profile === undefined ? pad.defaultProfile : stickProfile(stored.profile);
  return { plan: odysseyPlan(pad.decode(states, profile)), states, profile: profile.name };
}

function builtInPattern(name: string): Expected {
  const sticks = buttonPattern(PATTERN_NAMES.indexOf(name.slice(PATTERN_PREFIX.length) as PatternName));
  return { plan: odysseyPlan({ ...neutralSwitchFrames(sticks.length / 2), leftStick: Int16Array.from(sticks) }) };
}

function judged({ plan, states, profile }: Expected, observed: Trace): RunResult {
  const trace = { ...observed, profile };
  return { ...judge(plan, trace, { states }), trace };
}

/** Plays a plan from the board's flash, and judges the trace against it. Default: the newest. */
export async function runStoredPlan(
  board: Board,
  name?: string,
  options: PlayOptions = {},
): Promise<RunResult & { name: string }> {
  const storage = storageOf(board);
  const chosen = name ?? (await storage.list()).plans.at(-1)?.name;
  if (chosen === undefined) throw new BoardError("the board holds no plan; `framestick upload` stores one");
  const expected = await readBack(storage, chosen);
  return { ...judged(expected, (await storage.play(chosen, options)).trace), name: chosen };
}

/**
 * The trace of the last run that the board's button began, and the verdict on it.
 * There is no verdict once the plan that it played has been removed or replaced.
 */
export async function readSavedRun(
  board: Board,
  options?: PlayOptions,
): Promise<{ name: string; trace: Trace; result?: RunResult }> {
  const storage = storageOf(board);
  const saved = await storage.savedTrace(options);
  if (!saved) throw new BoardError("the board has saved no trace; it saves one after each run that its button begins");
  const { name, trace, planIsStored } = saved;
  const isPattern = name.startsWith(PATTERN_PREFIX);
  if (!isPattern && !planIsStored) return { name, trace };
  const result = judged(isPattern ? builtInPattern(name) : await readBack(storage, name), trace);
  return { name, trace: result.trace, result };
}
