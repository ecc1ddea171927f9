// A script for any game: it is played and verified, and nothing is predicted.

import { consoleOf } from "../consoles/index.ts";
import type { NoGamePlan } from "../plan/plan.ts";
import { type Answer, framesText, type Game, type Outcome, outcomeOf, type Question, subjectsOnly } from "./game.ts";

export type NoGameOutcome = Outcome<NoGamePlan, undefined>;

export interface NoGameJson {
  game: "none";
}

function nothingPredicted({ plan, range }: NoGameOutcome, { file }: Question): Answer {
  const frames = plan.frames.length;
  return {
    json: () => ({ file, game: plan.game, frames, range, validations: [] }),
    text: () => `${file}: ${framesText({ plan, range })} for the ${consoleOf(plan).title}, with no game to predict`,
  };
}

export const noGame: Game<NoGamePlan, NoGameOutcome, object, NoGameJson> = {
  title: "Any game",
  claims: () => true,
  adopt: (plan) => ({ ...plan, game: "none" }),
  optionNames: [],
  planWords: subjectsOnly({}),
  outcome: (plan, inputs) => outcomeOf(plan, inputs, undefined),
  padLosses: () => [],
  check: () => undefined,
  text: {
    simulate: nothingPredicted,
    explain: nothingPredicted,
    sideRows: () => [],
    sideNotes: () => [],
    effects: () => [],
    chances: () => [],
    json: () => ({ game: "none" }),
  },
  plots: {
    quantities: () => [],
    marks: () => [],
    gist: () => "The script is for no game that Framestick can predict.",
    facts: () => [],
    view: () => ({ charts: [], landmark: "lag" }),
  },
};
