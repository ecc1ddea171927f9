import type { FileResult, GameOptions } from "../../../../host/cli/each-script.ts";
import { sceneFileOf, sceneOf } from "../../../../host/node/scenes.ts";
import { expectationTable, outcomeOf } from "../../../plan/expectation-text.ts";
import { checkExpectation } from "../../../plan/expectations.ts";
import type { Sm64Plan } from "../../../plan/plan.ts";
import { counted, paragraphs } from "../../../wording.ts";
import { type Sm64Simulation, simulateSm64Plan } from "../simulate-plan.ts";
import { changingFrames, firstEvents, sm64RowAt } from "../timeline.ts";
import { findingLines, rowTable } from "./findings.ts";

/** A plan up to this long is listed frame by frame; a longer one by its changes, as many as this. */
const MAX_ROWS = 60;

export const NO_SCENE = 'Name one with --scene FILE, or with a "scene FILE" line in a plan';

export function headline(file: string, plan: Sm64Plan, { scene }: GameOptions): string {
  return `${file}: ${counted(plan.frames.length, "frame")} in ${sceneFileOf(file, plan, scene) ?? "no scene"}`;
}

function framesText(simulation: Sm64Simulation, frame: number | undefined): string {
  const { length } = simulation;
  const tableOf = (frames: number[]): string => rowTable(frames.map((each) => sm64RowAt(simulation, each)));
  if ((frame ?? 0) >= length) return "";
  if (frame !== undefined) return tableOf([frame]);
  if (length <= MAX_ROWS) return tableOf([...Array(length).keys()]);
  const changes = changingFrames(simulation);
  const leftOut = changes.splice(MAX_ROWS - 1, changes.length - MAX_ROWS).length;
  const rest = leftOut > 0 ? `, less ${leftOut} before the last, which --json lists` : "";
  return `${tableOf(changes)}\nThese are the frames on which the action or events change${rest}. --frame shows any other.`;
}

function withoutScene(file: string, plan: Sm64Plan): FileResult {
  const expectations = plan.expectations.map((expectation) => checkExpectation(expectation, {}, 0));
  return {
    json: { file, game: plan.game, frames: plan.frames.length, validations: [], simulated: 0, expectations },
    text: () =>
      paragraphs([
        headline(file, plan, {}),
        `Nothing is predicted without a scene. ${NO_SCENE}.`,
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
    ...outcomeOf({ expectations }),
    prediction: { game: "sm64", plan, predicted: { input: plan.frames, simulation: undefined } },
  };
}

export async function simulateSm64File(file: string, plan: Sm64Plan, options: GameOptions): Promise<FileResult> {
  const scene = await sceneOf(file, plan, options.scene);
  if (!scene) return withoutScene(file, plan);
  const simulation = simulateSm64Plan(plan, scene);
  const { length, stop, drop, expectations } = simulation;
  const { frame } = options;
  return {
    get json(): object {
      return {
        file,
        game: plan.game,
        frames: plan.frames.length,
        validations: [],
        scene: sceneFileOf(file, plan, options.scene),
        simulated: length,
        stop,
        drop,
        firstEvents: firstEvents(simulation),
        timeline: changingFrames(simulation).map((each) => sm64RowAt(simulation, each)),
        atFrame: frame !== undefined && frame < length ? sm64RowAt(simulation, frame) : undefined,
        expectations,
      };
    },
    text: () =>
      paragraphs([
        headline(file, plan, options),
        framesText(simulation, frame),
        findingLines(simulation).join("\n"),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
      ]),
    ...outcomeOf(simulation),
    prediction: { game: "sm64", plan, scene, predicted: { input: plan.frames, simulation } },
  };
}
