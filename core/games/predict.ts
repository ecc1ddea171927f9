import { consoleOf } from "../consoles/index.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { FramestickError, refuse } from "../errors.ts";
import type { ExpectationResult } from "../plan/expectations.ts";
import { checkExpectation } from "../plan/expectations.ts";
import { type FrameRange, within } from "../plan/range.ts";
import type { Words } from "../plan/words.ts";
import { readWords } from "../plan/words.ts";
import { counted } from "../wording.ts";
import type { BaseOutcome } from "./game.ts";
import { type GameOptions, type GameOutcome, gameOf, type Plan, resolveSteering } from "./index.ts";
import { withLongerWaits } from "./stretch.ts";

/** A simulation that nothing was held against. */
export type Prediction = GameOutcome & { profile?: string; verdict?: undefined };

export type PredictOptions = GameOptions & {
  /** How the console is taken to read the sticks. Default: they reach the game unchanged. */
  profile?: StickProfile;
  /** The frames to tell of, which keep their numbers. Expectations about other frames are left out. */
  range?: FrameRange;
  /** The game's state just before the range, in the game's own words. Default: what the frames before it lead to. */
  start?: string;
};

/** A range may run past the plan's end, but not begin there. */
export function rangeIn({ frames: { length } }: Plan, [first, last]: FrameRange): FrameRange {
  const end = Math.min(last, length - 1);
  if (first >= length)
    throw new FramestickError(`there is no frame ${first}: it has ${counted(length, "frame")}, counted from 0`);
  if (!Number.isInteger(first) || !Number.isInteger(end) || first < 0 || end < first)
    throw new FramestickError(`a range is two whole frame numbers, the lower first, not ${first} and ${last}`);
  return [first, end];
}

export function startedAt(plan: Plan, frame: number, start: string): Plan {
  const { startAt, title } = gameOf(plan);
  if (!startAt) throw new FramestickError(`${title} takes no starting state`);
  const read = (words: Words): Plan => {
    words.take("start");
    return startAt(plan, frame, words);
  };
  return readWords(start, read, (reason) => refuse(`in the starting state, ${reason}`));
}

/** Simulates a plan of any game, without playing it. */
export function predict(written: Plan, options: PredictOptions = {}): Prediction {
  const range = options.range && rangeIn(written, options.range);
  const judged = range ? { ...written, expectations: within(written.expectations, range) } : written;
  const started = options.start === undefined ? judged : startedAt(judged, range?.[0] ?? 0, options.start);
  const plan = resolveSteering(started, options);
  const console = consoleOf(plan);
  const profile = console.profiles.length > 0 ? options.profile : undefined;
  const simulate = (tried: Plan, range?: FrameRange): GameOutcome => {
    const predicted = profile ? console.throughProfile(tried.frames, profile) : tried.frames;
    return gameOf(tried).outcome(tried, { predicted, range }, options);
  };
  const outcome = simulate(plan, range);
  if (!options.draft) doubtWaits(outcome, simulate);
  return { ...outcome, profile: profile?.name, range };
}

/** Makes an expectation unknown if a longer wait before it changes its outcome. */
function doubtWaits({ plan, predicted }: GameOutcome, simulate: (plan: Plan) => GameOutcome): void {
  const results = predicted.simulation?.expectations ?? [];
  const firstWait = plan.waits?.[0]?.frame ?? Infinity;
  if (!results.some(({ expectation }) => expectation.frame >= firstWait)) return;
  for (const longer of withLongerWaits(plan))
    for (const [index, { outcome }] of (simulate(longer).predicted.simulation?.expectations ?? []).entries())
      if (outcome !== results[index].outcome)
        Object.assign(results[index], { outcome: "unknown", actual: undefined, dependsOnWait: true });
}

/** The plan's expectations as one side bears them out. With no simulation, each is unknown. */
export function expectationsOf({ plan }: BaseOutcome, side: BaseOutcome["predicted"]): ExpectationResult[] {
  return side.simulation?.expectations ?? plan.expectations.map((expectation) => checkExpectation(expectation, {}, 0));
}
