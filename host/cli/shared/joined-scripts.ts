// What `run` and `upload` play: one or more files as one plan, whole or in part.

import { realpathSync } from "node:fs";
import type { Command } from "commander";
import { consoleOf } from "../../../core/consoles/index.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { joinScripts, partOfPlan } from "../../../core/formats/join.ts";
import { inGame, parseScript } from "../../../core/formats/read.ts";
import { assertPlayable, type Script } from "../../../core/formats/script.ts";
import { type Plan, resolveSteering } from "../../../core/games/index.ts";
import { type PredictOptions, rangeIn, startedAt } from "../../../core/games/predict.ts";
import { assertAllTaken, type VariableValues, variableName } from "../../../core/plan/given-values.ts";
import type { PlaceRange } from "../../../core/plan/labels.ts";
import { assertAgreed } from "../../../core/plan/pieces.ts";
import { within } from "../../../core/plan/range.ts";
import { labelsOf, parseIdleFrames, parseRange, startOption } from "./options.ts";
import { notice } from "./output.ts";
import { inFile, type LoadedScript, type LoadOptions, loadAsWritten } from "./read-script.ts";

export interface JoinOptions extends LoadOptions {
  range?: PlaceRange;
  start?: string;
}

export function addPartOptions(command: Command): Command {
  return command
    .option("--range <first-last>", "only these frames, such as 100-250 or jump-land+3, with none before", parseRange)
    .addOption(startOption());
}

export function addLeadInOption(command: Command): Command {
  return command.option(
    "--lead-in <frames>",
    "neutral frames before frame 0 (default: 72 on the Switch, after which the game has forgotten any earlier stick)",
    parseIdleFrames,
  );
}

/** A script whose `file` names all the files, and whose `plan` is ready to be played. */
export interface JoinedScript extends Script {
  parts: Script[];
}

export interface LoadedScripts extends LoadedScript {
  script: JoinedScript;
  /** From the files as they were first read, so that an edit cannot change a series that is under way. */
  withValues(values: VariableValues): Promise<JoinedScript>;
}

function joined(parts: Script[], { range: places, start, set }: JoinOptions, setting: PredictOptions): JoinedScript {
  const file = parts.map((part) => part.file).join(" + ");
  const variables = [...new Set(parts.flatMap((part) => part.variables ?? []))];
  assertAllTaken(file, set, variables);
  const namesGame = parts.some((part) => part.namesGame);
  const whole = { ...parts[0], file, parts, namesGame, plan: joinScripts(parts) };
  if (whole.plan.frames.length === 0) throw new InputError({ file }, "there are no frames to play");
  const plan = inFile(file, (): Plan => {
    const range = places && rangeIn(whole.plan, labelsOf(whole).rangeOf(places));
    const started = start === undefined ? whole.plan : startedAt(whole.plan, range?.[0] ?? 0, start);
    return resolveSteering(range ? partOfPlan(started, range) : started, setting);
  });
  return { ...whole, plan };
}

async function readAgain(script: Script, values: VariableValues): Promise<Script> {
  const { source, variables = [], file } = script;
  if (!source || !Object.keys(values).some((name) => variables.includes(variableName(name)))) return script;
  const read = await parseScript(source.content, file, {
    ...source.options,
    set: { ...source.options.set, ...values },
  });
  return { ...read, plan: inGame(read.plan, script.plan.game, file) };
}

/** Refuses a movie that no board could play, and says what one needs of its console. */
function tellRequirements({ parts, plan: played }: JoinedScript): void {
  const isPart = (played.scriptRange?.[0] ?? 0) > 0;
  for (const [index, { plan, file }] of parts.entries()) {
    const isJoining = index > 0 || isPart;
    if (isJoining && plan.movie?.start === "power-on")
      notice(`${file}: the movie was recorded from power-on, and here it joins a game that is under way.`);
    if (played.scriptRange) continue;
    for (const line of consoleOf(plan).requirementsOf(isJoining ? { ...plan, movie: undefined } : plan, file))
      notice(line);
  }
  if (played.scriptRange) for (const line of consoleOf(played).requirementsOf(played, parts[0].file)) notice(line);
}

export async function loadScripts(files: string[], options: JoinOptions): Promise<LoadedScripts> {
  const loaded: LoadedScript[] = [];
  for (const file of files) loaded.push(await loadAsWritten(file, { ...options, sharesSet: true, isOnlyPlayed: true }));
  const scenes = loaded.map(({ script: { file }, sceneFile }) => ({ file, sceneFile }));
  assertAgreed(
    scenes,
    ({ sceneFile }) => sceneFile && `the scene ${realpathSync(sceneFile)}`,
    "Choose one with --scene.",
  );
  const { setting, sceneFile } = loaded.find((each) => each.sceneFile) ?? loaded[0];
  const parts = loaded.map(({ script }) => script);
  const script = joined(parts, options, setting);
  tellRequirements(script);
  return {
    script,
    setting,
    sceneFile,
    inputs: loaded.flatMap(({ inputs }) => inputs),
    withValues: async (values) =>
      joined(await Promise.all(parts.map((part) => readAgain(part, values))), { ...options, set: values }, setting),
  };
}

/** Throws, with the line of the file that is at fault, unless the pad can send every frame that is played. */
export function assertAllPlayable({ parts, plan: { scriptRange } }: JoinedScript, pad: Pad): void {
  let first = 0;
  for (const part of parts) {
    const { plan } = part;
    const shakes = within(plan.shakes, scriptRange && [scriptRange[0] - first, scriptRange[1] - first]);
    assertPlayable({ ...part, plan: { ...plan, shakes } }, pad);
    first += plan.frames.length;
  }
}
