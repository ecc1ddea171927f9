// What a series is to play. All of it is checked before any of it is played.

import { ADVICE } from "../../../core/advice.ts";
import { codecOf } from "../../../core/consoles/codec.ts";
import { SWITCH_LEAD_IN_FRAMES } from "../../../core/consoles/lead-in.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { FramestickError, InputError, refuse } from "../../../core/errors.ts";
import type { Plan } from "../../../core/games/index.ts";
import { isWholeIn } from "../../../core/numbers.ts";
import type { VariableValues } from "../../../core/plan/given-values.ts";
import { Labels, type PlaceRange } from "../../../core/plan/labels.ts";
import { MAX_FRAMES } from "../../../core/plan/plan.ts";
import { partsOf, slicedStates } from "../../../core/plan/sliced.ts";
import { combinationsOf, type Sweep, valuesText } from "../../../core/plan/sweep.ts";
import { MAX_WAIT_FRAMES, type StatePart } from "../../../core/plan/waits.ts";
import type { Attempt } from "../../../core/results/series/attempt.ts";
import type { SeriesTable } from "../../../core/results/series/table.ts";
import { JITTER_FRAMES } from "../../../core/verify/rumble/events.ts";
import type { Board } from "../boards/board.ts";
import { playableOn, type RunOptions } from "../run-plan.ts";

/** The game has forgotten the last attempt's stick by then. */
export const DEFAULT_GAP_FRAMES = SWITCH_LEAD_IN_FRAMES;

/** A plan, or a way to read it with a sweep's values. */
export type PlanSource = Plan | ((values: VariableValues) => Plan | Promise<Plan>);

export interface SeriesOptions extends Omit<RunOptions, "onTrace"> {
  /** How many times to play the plan, or the whole sweep. Infinity goes on until `signal` aborts. Default: 1. */
  repeat?: number;
  /** Every combination of their values is played. */
  sweeps?: readonly Sweep[];
  /** Neutral frames between attempts. With `ask`, they count from the answer. Default: 72. */
  gapFrames?: number;
  /** Asked after each attempt whether it worked, while the board waits. `over` aborts if no answer is wanted any more. */
  ask?: (attempt: Pick<Attempt, "number" | "values">, over: AbortSignal) => Promise<boolean | undefined>;
  /** An attempt worked if the game rumbles in these frames, or with `true` at any time before the next one. */
  byRumble?: PlaceRange | true;
  /** Gets each attempt once it is judged, and the table so far, which is all that the series keeps. */
  onAttempt?: (attempt: Attempt, table: SeriesTable) => void | Promise<void>;
}

/** One set of values, checked and ready to be played. */
export interface Variant {
  values: VariableValues;
  plan: Plan;
  pad: Pad;
  parts: StatePart[];
}

function checkOptions({ repeat = 1, gapFrames = DEFAULT_GAP_FRAMES, ask, byRumble }: SeriesOptions, pad: Pad): void {
  if (!(repeat >= 1 && Math.floor(repeat) === repeat))
    refuse(`a series is played a whole number of times, not ${repeat}`);
  if (!isWholeIn(gapFrames, 0, MAX_WAIT_FRAMES))
    refuse(`the gap between attempts is from 0 to ${MAX_WAIT_FRAMES} whole frames, not ${gapFrames}`);
  if (!byRumble) return;
  if (ask) refuse("an attempt's outcome comes from a question or from rumble, not from both");
  if (!pad.hasRumble)
    refuse(`the ${pad.name} pad gets no rumble.${pad.console === "switch" ? ` ${ADVICE.padWithMotion}` : ""}`);
  if (gapFrames < JITTER_FRAMES)
    refuse(`rumble comes up to ${JITTER_FRAMES} frames late, so it can answer only with a gap of at least that`);
}

function variantOf(read: Plan, values: VariableValues, board: Board, options: SeriesOptions): Variant {
  const { byRumble, gapFrames = DEFAULT_GAP_FRAMES } = options;
  const { plan, pad } = playableOn(board, read, options);
  if (typeof byRumble === "object") {
    const [first] = new Labels(plan.labels).rangeOf(byRumble);
    const end = plan.frames.length + gapFrames;
    if (first >= end && !plan.waits?.length)
      refuse(`no rumble can answer from frame ${first} on, since the next attempt begins on frame ${end}`);
  }
  const states = codecOf(pad, options.profile).encode(plan.frames);
  // No attempt begins at power-on, as a movie does.
  return {
    values,
    plan: { ...plan, movie: undefined },
    pad,
    parts: [...partsOf(slicedStates(states, pad.stateBytes), plan.waits)],
  };
}

function blamed(error: unknown, values: VariableValues): unknown {
  const text = valuesText(values);
  if (!text || !(error instanceof FramestickError)) return error;
  return error instanceof InputError
    ? new InputError(error.location, `with ${text}, ${error.reason}`)
    : new FramestickError(`with ${text}, ${error.message}`);
}

/** One for each set of values, in the order of play. */
export async function variantsOf(source: PlanSource, board: Board, options: SeriesOptions): Promise<Variant[]> {
  const { sweeps = [] } = options;
  if (sweeps.length > 0 && typeof source !== "function")
    refuse("a sweep needs a function that gives the plan for its values");
  const variants: Variant[] = [];
  let frames = 0;
  for (const values of combinationsOf(sweeps)) {
    try {
      variants.push(variantOf(typeof source === "function" ? await source(values) : source, values, board, options));
    } catch (error) {
      throw blamed(error, values);
    }
    frames += variants[variants.length - 1].plan.frames.length;
    if (frames > MAX_FRAMES) refuse(`one round of the sweep would pass the limit of ${MAX_FRAMES} frames (25 hours)`);
  }
  checkOptions(options, variants[0].pad);
  return variants;
}
