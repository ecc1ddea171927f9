import type { FileResult, GameOptions } from "../../../../host/cli/each-script.ts";
import { planThroughProfile, stickProfile } from "../../../consoles/switch/profiles.ts";
import { expectationTable, outcomeOf } from "../../../plan/expectation-text.ts";
import type { OdysseyPlan } from "../../../plan/plan.ts";
import { counted, paragraphs } from "../../../wording.ts";
import { stateTimeline } from "../mario/timeline.ts";
import { marioAt } from "../mario/track.ts";
import { type OdysseySimulation, simulateOdyssey } from "../simulate.ts";
import { summariseSpins } from "../spin-summary.ts";
import { frameText, gapTable, movesText, timelineTable } from "./mario.ts";
import { spinTable } from "./spins.ts";

/** The plan as the game gets it: unchanged, or through the profile that `--profile` names. */
export function receivedPlan(plan: OdysseyPlan, { profile }: GameOptions): OdysseyPlan {
  return profile === undefined ? plan : planThroughProfile(plan, stickProfile(profile));
}

export function headline(file: string, { frames, validations }: OdysseySimulation, { profile }: GameOptions): string {
  const sticks = profile === undefined ? "" : `, through the ${profile} stick profile`;
  return `${file}: ${counted(frames, "frame")}, ${counted(validations.length, "spin")}${sticks}`;
}

export function simulateOdysseyFile(file: string, original: OdysseyPlan, options: GameOptions): FileResult {
  const plan = receivedPlan(original, options);
  const simulation = simulateOdyssey(plan, options);
  const { frames, validations, mario, gaps, reversals, sidewaysRolls, expectations } = simulation;
  const { frame, profile, fresh } = options;
  const spins = summariseSpins(plan, simulation);
  const timeline = stateTimeline(mario);
  const atFrame = frame === undefined ? undefined : { frame, ...marioAt(mario, frame) };
  const details = { spins, timeline, reversals, sidewaysRolls, gaps, expectations, atFrame };
  return {
    json: { file, game: plan.game, frames, profile, validations, ...details },
    text: () =>
      paragraphs([
        headline(file, simulation, options),
        spins.length > 0 && spinTable(spins),
        frame === undefined ? frames > 0 && timelineTable(mario, timeline) : frameText(mario, frame),
        movesText(simulation),
        gaps.length > 0 && gapTable(gaps),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
    ...outcomeOf(simulation),
    prediction: { game: "odyssey", plan, predicted: { input: plan.frames, simulation }, profile, fresh },
  };
}
