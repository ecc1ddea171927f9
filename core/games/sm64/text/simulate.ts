import { ADVICE } from "../../../advice.ts";
import { checkExpectation, expectationTable } from "../../../plan/expectations.ts";
import { counted, paragraphs } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import type { Sm64Outcome } from "../outcome.ts";
import type { Sm64Plan } from "../plan.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import { changingFrames, firstEvents, sm64RowAt } from "../timeline.ts";
import { findingLines, rowTable } from "./findings.ts";

/** A plan up to this long is listed frame by frame; a longer one by its changes, as many as this. */
const MAX_ROWS = 60;

export function sm64Headline(plan: Sm64Plan, { file, sceneFile }: Question): string {
  return `${file}: ${counted(plan.frames.length, "frame")} in ${sceneFile ?? "no scene"}`;
}

function framesText(simulation: Sm64Simulation, frame: number | undefined): string {
  const { length } = simulation;
  const tableOf = (frames: number[]): string => rowTable(frames.map((each) => sm64RowAt(simulation, each)));
  if ((frame ?? 0) >= length) return "";
  if (frame !== undefined) return tableOf([frame]);
  if (length <= MAX_ROWS) return tableOf([...Array(length).keys()]);
  const changes = changingFrames(simulation);
  const leftOut = changes.splice(MAX_ROWS - 1, changes.length - MAX_ROWS).length;
  const rest = leftOut > 0 ? `, less ${leftOut} before the last, ${ADVICE.readJson}` : "";
  return `${tableOf(changes)}\nThese are the frames on which the action or events change${rest}. ${ADVICE.showFrame}`;
}

function withoutScene(plan: Sm64Plan, { file }: Question): Answer {
  const expectations = plan.expectations.map((expectation) => checkExpectation(expectation, {}, 0));
  return {
    json: () => ({ file, game: plan.game, frames: plan.frames.length, validations: [], simulated: 0, expectations }),
    text: () =>
      paragraphs([
        sm64Headline(plan, { file }),
        `Nothing is predicted without a scene. ${ADVICE.giveScene}.`,
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}

export function sm64SimulationAnswer({ plan, predicted: { simulation } }: Sm64Outcome, question: Question): Answer {
  if (!simulation) return withoutScene(plan, question);
  const { length, stop, drop, expectations } = simulation;
  const { file, frame, sceneFile } = question;
  return {
    json: () => ({
      file,
      game: plan.game,
      frames: plan.frames.length,
      validations: [],
      scene: sceneFile,
      simulated: length,
      stop,
      drop,
      firstEvents: firstEvents(simulation),
      timeline: changingFrames(simulation).map((each) => sm64RowAt(simulation, each)),
      atFrame: frame !== undefined && frame < length ? sm64RowAt(simulation, frame) : undefined,
      expectations,
    }),
    text: () =>
      paragraphs([
        sm64Headline(plan, question),
        framesText(simulation, frame),
        findingLines(simulation).join("\n"),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
  };
}
