import { ADVICE } from "../../core/advice.ts";
import { codecOf } from "../../core/consoles/codec.ts";
import { consoleOf, isPacedByPolls, padNamed } from "../../core/consoles/index.ts";
import { BoardError } from "../../core/errors.ts";
import type { Plan } from "../../core/games/index.ts";
import { assumedGame, GAME_NAMES, GAMES, resolveSteering, withGame } from "../../core/games/index.ts";
import type { MovieInfo } from "../../core/plan/plan.ts";
import { judge, requireFrames } from "../../core/verify/judge.ts";
import { type ScriptFinding, withScriptFinding } from "../../core/verify/script-findings.ts";
import type { Trace } from "../../core/verify/trace.ts";
import type { Board, BoardStorage, Playback, PlayOptions, SaveOptions, StoredPlan } from "./boards/board.ts";
import { encodePlan } from "./encode-plan.ts";
import { choosePad, type RunOptions, type RunResult } from "./run-plan.ts";

interface Expected {
  plan: Plan;
  states?: Uint8Array;
  profile?: string;
  finding?: ScriptFinding;
}

export type StoreOptions = Omit<SaveOptions, "profile"> & Pick<RunOptions, "pad" | "profile">;

export interface StoreResult extends StoredPlan {
  /** Whether it took the place of a plan of that name. */
  replaces: boolean;
  upload: Playback["upload"];
}

/** A board keeps no movie's header. A verdict needs only to know that the plan is a movie. */
const STORED_MOVIE: MovieInfo = {
  start: "power-on",
  romName: "",
  checksum: 0,
  country: 0,
  resets: [],
  header: new Uint8Array(),
};

export function storageOf(board: Board): BoardStorage {
  if (board.storage) return board.storage;
  const hint = board.name === "pico" ? ` ${ADVICE.setUpBoard}` : `; ${ADVICE.streamPlans}`;
  throw new BoardError(`the ${board.name} board stores no plans${hint}`);
}

/** Stores a plan in the board's flash. Its runs get no better a verdict than `runPlan` would give. */
export async function storePlan(
  plan: Plan,
  board: Board,
  name: string,
  options: StoreOptions = {},
): Promise<StoreResult> {
  requireFrames(plan);
  const storage = storageOf(board);
  const pad = choosePad(board, plan.console, options.pad);
  const { profile } = codecOf(pad, options.profile);
  const find = async (): Promise<StoredPlan | undefined> =>
    (await storage.list()).plans.find((each) => each.name === name);
  const replaces = (await find()) !== undefined;
  const about = { profile: profile?.name, leadInFrames: options.leadInFrames ?? consoleOf(plan).leadInOf(plan) };
  const upload = await storage.save(name, pad, encodePlan(resolveSteering(plan, options), pad, profile), {
    ...options,
    ...about,
  });
  return { ...((await find()) as StoredPlan), replaces, upload };
}

/** The plan is what the stored states hold. Of the rest of its script, only the finding is left. */
async function readBack(storage: BoardStorage, name: string): Promise<Expected> {
  const { plan: stored, states } = await storage.load(name);
  const pad = padNamed(stored.pad);
  const console = consoleOf(pad);
  const { profile, decode } = codecOf(pad, stored.profile);
  // Version 0.1.0 stored neither the game nor whether the plan was a movie.
  const { finding, movie = isPacedByPolls(pad) && stored.leadInFrames === 0 } = stored;
  const input = { ...console.plan(decode(states)), movie: movie ? STORED_MOVIE : undefined };
  const plan = withGame(input, GAME_NAMES.find((game) => game === stored.game) ?? assumedGame(input));
  return { plan, states, profile: profile?.name, finding };
}

function judged({ plan, states, profile, finding }: Expected, observed: Trace): RunResult {
  const trace = { ...observed, profile };
  return { ...withScriptFinding(judge(plan, trace, { states }), finding), trace };
}

/** Plays a plan from the board's flash, and judges the trace against it. Default: the newest. */
export async function runStoredPlan(
  board: Board,
  name?: string,
  options: PlayOptions = {},
): Promise<RunResult & { name: string }> {
  const storage = storageOf(board);
  const chosen = name ?? (await storage.list()).plans.at(-1)?.name;
  if (chosen === undefined) throw new BoardError(`the board holds no plan; ${ADVICE.storePlan}`);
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
  const builtIn = Object.values(GAMES)
    .map((game) => game.builtInPlan?.(name))
    .find(Boolean);
  if (!builtIn && !planIsStored) return { name, trace };
  const result = judged(builtIn ? { plan: builtIn } : await readBack(storage, name), trace);
  return { name, trace: result.trace, result };
}
