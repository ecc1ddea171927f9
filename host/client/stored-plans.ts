import { crc32 } from "@exodus/bytes/crc.js";
import { ADVICE } from "../../core/advice.ts";
import { codecOf } from "../../core/consoles/codec.ts";
import { usualFramesPerSecond } from "../../core/consoles/console.ts";
import { consoleOf, isPacedByPolls, padNamed } from "../../core/consoles/index.ts";
import type { PadName } from "../../core/consoles/pad.ts";
import { BoardError, FramestickError } from "../../core/errors.ts";
import type { Plan } from "../../core/games/index.ts";
import { assumedGame, GAME_NAMES, GAMES, resolveSteering, withGame } from "../../core/games/index.ts";
import type { Loop } from "../../core/link/messages.ts";
import { isWholeIn } from "../../core/numbers.ts";
import type { MovieInfo } from "../../core/plan/plan.ts";
import { partsOf, slicedStates } from "../../core/plan/sliced.ts";
import type { StatePart } from "../../core/plan/waits.ts";
import { MAX_WAIT_FRAMES } from "../../core/plan/waits.ts";
import { type LoopOutcome, loopText } from "../../core/results/waits.ts";
import type { Finding } from "../../core/verify/findings.ts";
import { Judge, judge, requireFrames } from "../../core/verify/judge.ts";
import { withFinding } from "../../core/verify/judgement.ts";
import type { Trace } from "../../core/verify/trace.ts";
import { counted } from "../../core/wording.ts";
import type { Board, BoardStorage, Playback, PlayOptions, SaveOptions, StoredPlan } from "./boards/board.ts";
import { PLAN_NAME } from "./boards/framestick/storage.ts";
import { encodePlan } from "./encode-plan.ts";
import { loopedRun, type Tape } from "./looped-run.ts";
import {
  assertCanWait,
  assertHasKeyboard,
  cannotWait,
  choosePad,
  judgePlay,
  type RunOptions,
  type RunResult,
} from "./run-plan.ts";

interface Expected {
  plan: Plan;
  states?: Uint8Array;
  profile?: string;
  finding?: Finding;
}

export interface StoreOptions extends Omit<SaveOptions, "profile" | "loop">, Pick<RunOptions, "pad" | "profile"> {
  /** Has the button play it again and again. The gap's default is the lead-in. */
  loop?: Partial<Loop>;
}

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

/** A file's name, less its ending. Where a board cannot store that, a check number keeps it apart from others. */
export function storedName(name: string): string {
  if (PLAN_NAME.test(name)) return name;
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["plan"];
  return `${words.join("-").slice(0, 31)}-${crc32(new TextEncoder().encode(name)).toString(16)}`;
}

export const MAX_LOOP_TIMES = 1_000_000;
export const MAX_LOOP_GAP_FRAMES = MAX_WAIT_FRAMES;

function loopOf(plan: Plan, board: Board, { times, gapFrames = consoleOf(plan).leadInOf(plan) }: Partial<Loop>): Loop {
  if (!isWholeIn(times ?? 1, 1, MAX_LOOP_TIMES) || !isWholeIn(gapFrames, 0, MAX_LOOP_GAP_FRAMES))
    throw new FramestickError(`a loop has 1 to ${MAX_LOOP_TIMES} rounds, 0 to ${MAX_LOOP_GAP_FRAMES} frames apart`);
  if (plan.movie) throw new FramestickError("a movie plays from power-on, so it cannot loop");
  if (!board.waits?.length) throw cannotWait(board, "loop a plan");
  return { times, gapFrames };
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
  assertCanWait(board, plan);
  const loop = options.loop && loopOf(plan, board, options.loop);
  const pad = choosePad(board, plan.console, options.pad);
  const { profile } = codecOf(pad, options.profile);
  const find = async (): Promise<StoredPlan | undefined> =>
    (await storage.list()).plans.find((each) => each.name === name);
  const replaces = (await find()) !== undefined;
  const about = { profile: profile?.name, leadInFrames: options.leadInFrames ?? consoleOf(plan).leadInOf(plan) };
  const upload = await storage.save(name, pad, encodePlan(resolveSteering(plan, options), pad, profile), {
    ...options,
    ...about,
    loop,
  });
  return { ...((await find()) as StoredPlan), replaces, upload };
}

/** Without a loop's gap. */
export const ownFrames = ({ frames, loop }: StoredPlan): number => frames - (loop?.gapFrames ?? 0);

export function storedText(stored: StoreResult, { evidence }: Board): string {
  const { name, pad, bytes, replaces, upload, loop } = stored;
  const size = `${counted(ownFrames(stored), "frame")} for the ${pad} pad in ${bytes} bytes`;
  const rate = `${Math.round(upload?.framesPerSecond ?? 0)} frames/s (${evidence})`;
  const loops = loop ? ` The button plays it ${loopText(loop)}.` : "";
  return `${replaces ? "Replaced" : "Stored"} ${name}: ${size}, at ${rate}.${loops}`;
}

export function findingText(finding: Finding): string {
  return "problem" in finding
    ? `every run of it will be a mismatch: on frame ${finding.problem.frame}, ${finding.problem.message}.`
    : `no run of it will be better than unverified: ${finding.doubt.message}. ${finding.doubt.advice}`;
}

export function playingTime(frames: number, pad: PadName): string {
  const seconds = frames / usualFramesPerSecond(consoleOf(padNamed(pad)));
  return seconds < 60 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}

/** The plan is what the stored states hold. Of the rest of its script, only the finding is left. */
function expectedOf(stored: StoredPlan, { states, waits }: Omit<Tape, "frames">): Expected {
  const pad = padNamed(stored.pad);
  const console = consoleOf(pad);
  const { profile, decode } = codecOf(pad, stored.profile);
  // Version 0.1.0 stored neither the game nor whether the plan was a movie.
  const { finding, movie = isPacedByPolls(pad) && stored.leadInFrames === 0 } = stored;
  const input = { ...console.plan(decode(states)), movie: movie ? STORED_MOVIE : undefined };
  if (waits.length > 0) input.waits = waits;
  const plan = withGame(input, GAME_NAMES.find((game) => game === stored.game) ?? assumedGame(input));
  return { plan, states, profile: profile?.name, finding };
}

function judged({ plan, states, profile, finding }: Expected, observed: Trace): RunResult {
  const trace = { ...observed, profile };
  return { ...withFinding(judge(plan, trace, { states }), finding), trace };
}

export interface StoredRunOptions extends PlayOptions, Pick<RunOptions, "keepFrames"> {
  /** Reads it back and streams it, so that the run ends if the host does. Default: the board plays on by itself. */
  streamed?: boolean;
}

/** Plays a plan from the board's flash, once even if the button loops it, and judges the trace against it. Default: the newest. */
export async function runStoredPlan(
  board: Board,
  name?: string,
  options: StoredRunOptions = {},
): Promise<RunResult & { name: string }> {
  const storage = storageOf(board);
  const chosen = name ?? (await storage.list()).plans.at(-1)?.name;
  if (chosen === undefined) throw new BoardError(`the board holds no plan; ${ADVICE.storePlan}`);
  const loaded = await storage.load(chosen);
  const { plan, states, profile, finding } = expectedOf(loaded.plan, loaded);
  assertHasKeyboard(plan, options);
  const judge = new Judge(plan, { states, keepFrames: options.keepFrames });
  const { leadInFrames, frames } = loaded.plan;
  const pad = padNamed(loaded.plan.pad);
  const parts = (): StatePart[] => [...partsOf(slicedStates(loaded.states, pad.stateBytes), loaded.waits)];
  const result = await judgePlay(judge, profile, { leadInFrames, ...options }, (onTrace) =>
    options.streamed
      ? board.play(pad, parts(), { leadInFrames, frames, ...options, onTrace })
      : storage.play(chosen, { ...options, onTrace }),
  );
  return { ...withFinding(result, finding), trace: result.trace, name: chosen };
}

/**
 * The trace of the last run that the board's button began, and the verdict on it.
 * There is no verdict once the plan that it played has been removed or replaced.
 */
export async function readSavedRun(
  board: Board,
  options?: PlayOptions,
): Promise<{ name: string; trace: Trace; result?: RunResult & { loop?: LoopOutcome } }> {
  const storage = storageOf(board);
  const saved = await storage.savedTrace(options);
  if (!saved) throw new BoardError("the board has saved no trace; it saves one after each run that its button starts");
  const { name, trace, planIsStored } = saved;
  const builtIn = Object.values(GAMES)
    .map((game) => game.builtInPlan?.(name))
    .find(Boolean);
  if (builtIn) return { name, trace, result: judged({ plan: builtIn }, trace) };
  if (!planIsStored) return { name, trace };
  const { plan, ...loaded } = await storage.load(name);
  const round = { ...loaded, frames: plan.frames };
  const played = plan.loop ? loopedRun(round, plan.loop, saved) : { tape: round, trace, loop: undefined };
  const result = { ...judged(expectedOf(plan, played.tape), played.trace), loop: played.loop };
  return { name, trace: result.trace, result };
}
