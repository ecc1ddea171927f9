import { expectationTable } from "../../../plan/expectations.ts";
import { counted, paragraphs } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import type { OdysseyOutcome } from "../outcome.ts";
import type { OdysseySimulation } from "../simulate.ts";
import { marioAt, moveTimeline, stateTimeline } from "../track/columns.ts";
import { assumptionsText, frameText, gapTable, movesText, timelineTable } from "./mario.ts";
import { spinsOf } from "./run.ts";
import { spinTable } from "./spins.ts";

export function odysseyHeadline({ frames, validations }: OdysseySimulation, { file, profile }: Question): string {
  const sticks = profile === undefined ? "" : `, through the ${profile} stick profile`;
  return `${file}: ${counted(frames, "frame")}, ${counted(validations.length, "spin")}${sticks}`;
}

export function odysseySimulationAnswer(outcome: OdysseyOutcome, question: Question): Answer {
  const { plan, predicted } = outcome;
  const { simulation } = predicted;
  const { frames, validations, mario, gaps, reversals, sidewaysRolls, crossings, assumptions, expectations } =
    simulation;
  const { file, frame, profile } = question;
  const spins = spinsOf(outcome, predicted);
  const moves = moveTimeline(mario);
  const atFrame = frame === undefined ? undefined : { frame, ...marioAt(mario, frame) };
  const details = { assumptions, spins, moves, reversals, sidewaysRolls, crossings, gaps, expectations, atFrame };
  return {
    json: () => ({ file, game: plan.game, frames, profile, validations, timeline: stateTimeline(mario), ...details }),
    text: () =>
      paragraphs([
        `${odysseyHeadline(simulation, question)}\n${assumptionsText(assumptions)}`,
        spins.length > 0 && spinTable(spins),
        frame === undefined ? frames > 0 && timelineTable(mario, moves) : frameText(mario, frame),
        movesText(simulation),
        gaps.length > 0 && gapTable(gaps),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}
