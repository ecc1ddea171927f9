import { expectationTable } from "../../../plan/expectations.ts";
import { within } from "../../../plan/range.ts";
import { counted, paragraphs } from "../../../wording.ts";
import { type Answer, framesText, type Question } from "../../game.ts";
import type { OdysseyOutcome } from "../outcome.ts";
import { simulationWithin, spansWithin } from "../stretch.ts";
import { marioAt, moveTimeline, stateTimeline } from "../track/columns.ts";
import { comparisonsText } from "./changes.ts";
import { assumptionsText, frameText, gapTable, movesText, timelineTable } from "./mario.ts";
import { spinsOf } from "./run.ts";
import { spinTable } from "./spins.ts";

export function odysseyHeadline(outcome: OdysseyOutcome, { file, profile }: Question): string {
  const validations = within(outcome.predicted.simulation.validations, outcome.range);
  const sticks = profile === undefined ? "" : `, through the ${profile} stick profile`;
  return `${file}: ${framesText(outcome)}, ${counted(validations.length, "spin")}${sticks}`;
}

export function odysseySimulationAnswer(outcome: OdysseyOutcome, question: Question): Answer {
  const { plan, predicted, range, padCost } = outcome;
  const simulation = simulationWithin(predicted.simulation, range);
  const { frames, validations, mario, gaps, reversals, sidewaysRolls, crossings, assumptions, expectations } =
    simulation;
  const { file, frame, profile } = question;
  const spins = spinsOf(outcome, predicted);
  const moves = spansWithin(moveTimeline(mario), range);
  const atFrame = frame === undefined ? undefined : { frame, ...marioAt(mario, frame) };
  const details = { assumptions, spins, moves, reversals, sidewaysRolls, crossings, gaps, expectations, atFrame };
  return {
    json: () => ({
      file,
      game: plan.game,
      frames,
      range,
      profile,
      validations,
      timeline: spansWithin(stateTimeline(mario), range),
      padCost,
      ...details,
    }),
    text: () =>
      paragraphs([
        `${odysseyHeadline(outcome, question)}\n${assumptionsText(assumptions)}`,
        spins.length > 0 && spinTable(spins),
        frame === undefined ? frames > 0 && timelineTable(mario, moves) : frameText(mario, frame),
        movesText(simulation),
        comparisonsText(outcome),
        gaps.length > 0 && gapTable(gaps),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}
