import { consoleOf } from "../consoles/index.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import type { ExpectationResult } from "../plan/expectations.ts";
import { checkExpectation } from "../plan/expectations.ts";
import type { BaseOutcome } from "./game.ts";
import { type GameOptions, type GameOutcome, gameOf, type Plan } from "./index.ts";

/** A simulation that nothing was held against. */
export type Prediction = GameOutcome & { profile?: string; verdict?: undefined };

export type PredictOptions = GameOptions & {
  /** How the console is taken to read the sticks. Default: they reach the game unchanged. */
  profile?: StickProfile;
};

/** Simulates a plan of any game, without playing it. */
export function predict(plan: Plan, options: PredictOptions = {}): Prediction {
  const console = consoleOf(plan);
  const profile = console.profiles.length > 0 ? options.profile : undefined;
  const predicted = profile ? console.throughProfile(plan.frames, profile) : plan.frames;
  return { ...gameOf(plan).outcome(plan, { predicted }, options), profile: profile?.name };
}

/** The plan's expectations as one side bears them out. With no simulation, each is unknown. */
export function expectationsOf({ plan }: BaseOutcome, side: BaseOutcome["predicted"]): ExpectationResult[] {
  return side.simulation?.expectations ?? plan.expectations.map((expectation) => checkExpectation(expectation, {}, 0));
}
