// What `simulate` and `explain` share: read each file, hand it to its game, print the result.

import type { Command } from "commander";
import { FramestickError, InputError, inFile } from "../../../core/errors.ts";
import type { Answer } from "../../../core/games/game.ts";
import { gameOf } from "../../../core/games/index.ts";
import { expectationsOf, type Prediction, type PredictOptions, predict } from "../../../core/games/predict.ts";
import type { FramePlace, PlaceRange } from "../../../core/plan/labels.ts";
import { isWithin } from "../../../core/plan/range.ts";
import { unknownWaitLines } from "../../../core/plan/waits.ts";
import { withLinesJson, withScriptLines } from "../../../core/results/script-lines.ts";
import { frameRange, listed, paragraphs } from "../../../core/wording.ts";
import { ExitCode } from "../../exit-codes.ts";
import {
  addJsonOption,
  addProfileOption,
  addRangeOptions,
  addSceneOption,
  gameOption,
  labelsOf,
  parseFrame,
} from "./options.ts";
import { notice, print } from "./output.ts";
import { addScriptOptions, type LoadOptions, loadAsWritten } from "./read-script.ts";
import type { ReportOptions } from "./reports.ts";

export function addPredictionOptions(command: Command): Command {
  command
    .option("--frame <frame>", "only this frame, in detail. Give a number, or a label such as jump+3", parseFrame)
    .addOption(
      gameOption(
        "--fresh",
        "start with no stick history, so that frame 0 cannot begin a spin (default: a game that is already running)",
      ),
    );
  addRangeOptions(addScriptOptions(command), "show only these frames and their expectations");
  addSceneOption(addProfileOption(command, "none, so that they arrive unchanged"));
  return addJsonOption(command, "each file's result");
}

export interface PredictionOptions
  extends LoadOptions,
    ReportOptions,
    Omit<PredictOptions, "scene" | "profile" | "range"> {
  json?: boolean;
  frame?: FramePlace;
  range?: PlaceRange;
}

export interface Hooks {
  show?: (text: string) => void;
  /** Called with each file that a script leads to, before it is read. */
  onFile?: (file: string) => void;
  /** Called before a prediction is shown. `inputs` are the files that were read. */
  onPrediction?: (prediction: Prediction, inputs: string[]) => Promise<void>;
}

async function answerFor(
  command: "simulate" | "explain",
  file: string,
  options: PredictionOptions,
  { onFile, onPrediction }: Hooks,
): Promise<{ answer: Answer; code: number }> {
  const { script, setting, sceneFile, inputs } = await loadAsWritten(file, options, onFile);
  const { plan, shakeKeyLines } = script;
  if (shakeKeyLines)
    notice(
      `${file}: L and the d-pad on ${listed("line", shakeKeyLines)} are simulated as buttons. Add --shake-keys motion if they stand for shakes.`,
    );
  const labels = labelsOf(script);
  const frame = options.frame === undefined ? undefined : labels.frameOf(options.frame);
  const { length } = plan.frames;
  if (frame !== undefined && frame >= length)
    throw new InputError({ file }, `there is no frame ${frame}: it has ${length} frames, counted from 0`);
  const given = {
    ...options,
    frame,
    range: options.range && labels.rangeOf(options.range),
    scene: undefined,
    ...setting,
    profile: setting.profile,
  };
  const prediction = inFile(file, () => predict(plan, given));
  const { range } = prediction;
  if (range && frame !== undefined && !isWithin(frame, range))
    throw new InputError({ file }, `frame ${frame} is outside the range ${frameRange(...range)}`);
  const told = gameOf(plan).text[command](prediction, { ...given, file, sceneFile, profile: prediction.profile });
  const answer: Answer = {
    text: () =>
      withScriptLines(paragraphs([told.text(), unknownWaitLines(plan).join("\n")]), plan.scriptLines, [
        file,
        sceneFile ?? "",
      ]),
    json: () => withLinesJson({ ...told.json(), waits: plan.waits }, plan.scriptLines),
  };
  await onPrediction?.(prediction, inputs);
  const outcomes = expectationsOf(prediction, prediction.predicted).map(({ outcome }) => outcome);
  if (outcomes.includes("failed")) return { answer, code: ExitCode.mismatch };
  const isUnsure = outcomes.includes("unknown") || prediction.shortfall !== undefined;
  return { answer, code: isUnsure ? ExitCode.unverified : ExitCode.match };
}

/** Prints each file's result and returns the exit code. A bad file is reported, and the rest still run. */
export async function printEach(
  command: "simulate" | "explain",
  files: string[],
  options: PredictionOptions,
  hooks: Hooks = {},
): Promise<number> {
  const codes = new Set<number>();
  const { show = print } = hooks;
  let printed = false;
  for (const file of files)
    try {
      const { answer, code } = await answerFor(command, file, options, hooks);
      show(options.json ? JSON.stringify(answer.json()) : `${printed ? "\n" : ""}${answer.text()}`);
      printed = true;
      codes.add(code);
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
      notice(`framestick: ${error.message}`);
      codes.add(ExitCode.error);
    }
  return [ExitCode.error, ExitCode.mismatch, ExitCode.unverified].find((code) => codes.has(code)) ?? ExitCode.match;
}
