import { ADVICE } from "../../../advice.ts";
import { checkExpectation, expectationTable } from "../../../plan/expectations.ts";
import { paragraphs } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import type { Sm64Outcome } from "../outcome.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import { changingFrames, firstEvents, sm64RowAt } from "../timeline.ts";
import { commonJson, findingLines, headline, rowTable, studied } from "./findings.ts";

/** A plan up to this long is listed frame by frame; a longer one by its changes, as many as this. */
const MAX_ROWS = 60;

function framesTable(simulation: Sm64Simulation, frame: number | undefined): string {
  const { first, length } = simulation;
  const tableOf = (frames: number[]): string => rowTable(frames.map((each) => sm64RowAt(simulation, each)));
  if ((frame ?? first) >= length) return "";
  if (frame !== undefined) return tableOf([frame]);
  if (length - first <= MAX_ROWS) return tableOf(Array.from({ length: length - first }, (_, row) => first + row));
  const changes = changingFrames(simulation);
  const leftOut = changes.splice(MAX_ROWS - 1, changes.length - MAX_ROWS).length;
  const rest = leftOut > 0 ? `, less ${leftOut} before the last, ${ADVICE.readJson}` : "";
  return `${tableOf(changes)}\nThese are the frames on which the action or events change${rest}. ${ADVICE.showFrame}`;
}

function withoutScene(outcome: Sm64Outcome, { file }: Question): Answer {
  const { plan } = outcome;
  const expectations = plan.expectations.map((expectation) => checkExpectation(expectation, {}, 0));
  return {
    json: () => ({ file, game: plan.game, frames: plan.frames.length, validations: [], simulated: 0, expectations }),
    text: () =>
      paragraphs([
        headline(outcome, { file }),
        `Nothing is predicted without a scene. ${ADVICE.giveScene}.`,
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}

export function sm64SimulationAnswer(outcome: Sm64Outcome, question: Question): Answer {
  const { plan, predicted, range } = outcome;
  if (!predicted.simulation) return withoutScene(outcome, question);
  const simulation = studied(predicted.simulation, range);
  const { length, expectations } = simulation;
  const { frame } = question;
  return {
    json: () => ({
      ...commonJson(outcome, simulation, question),
      validations: [],
      firstEvents: firstEvents(simulation),
      timeline: changingFrames(simulation).map((each) => sm64RowAt(simulation, each)),
      atFrame: frame !== undefined && frame < length ? sm64RowAt(simulation, frame) : undefined,
    }),
    text: () =>
      paragraphs([
        headline(outcome, question),
        framesTable(simulation, frame),
        findingLines(simulation).join("\n"),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}
