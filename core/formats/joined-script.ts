// What is played: one or more scripts as one, whole or in part, and again with a sweep's values.

import { consoleOf } from "../consoles/index.ts";
import type { Pad } from "../consoles/pad.ts";
import { InputError, inFile } from "../errors.ts";
import { type Plan, resolveSteering } from "../games/index.ts";
import { type PredictOptions, rangeIn, startedAt } from "../games/predict.ts";
import { assertAllTaken, type VariableValues, variableName } from "../plan/given-values.ts";
import { Labels, type PlaceRange } from "../plan/labels.ts";
import { within } from "../plan/range.ts";
import { joinScripts, partOfPlan } from "./join.ts";
import { inGame, parseScript } from "./read.ts";
import { assertPlayable, type Script } from "./script.ts";

export interface PartOptions {
  range?: PlaceRange;
  start?: string;
  /** Values that were given for variables, each of which some script must have. */
  set?: VariableValues;
}

/** A script whose `file` names all the files, and whose `plan` is ready to be played. */
export interface JoinedScript extends Script {
  parts: Script[];
}

export function joinedScript(
  parts: Script[],
  { range: places, start, set }: PartOptions,
  setting: PredictOptions,
): JoinedScript {
  const file = parts.map((part) => part.file).join(" + ");
  const variables = [...new Set(parts.flatMap((part) => part.variables ?? []))];
  assertAllTaken(file, set, variables);
  const namesGame = parts.some((part) => part.namesGame);
  const whole = { ...parts[0], file, parts, namesGame, plan: joinScripts(parts) };
  if (whole.plan.frames.length === 0) throw new InputError({ file }, "there are no frames to play");
  const plan = inFile(file, (): Plan => {
    const range = places && rangeIn(whole.plan, new Labels(whole.plan.labels).rangeOf(places));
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

/** From the files as they were first read, so that an edit cannot change a series that is under way. */
export async function withValues(
  { parts }: JoinedScript,
  set: VariableValues,
  options: PartOptions,
  setting: PredictOptions,
): Promise<JoinedScript> {
  return joinedScript(await Promise.all(parts.map((part) => readAgain(part, set))), { ...options, set }, setting);
}

/** Refuses a movie that no board could play, and says what one needs of its console. */
export function requirementsOf({ parts, plan: played }: JoinedScript): string[] {
  const isPart = (played.scriptRange?.[0] ?? 0) > 0;
  const lines: string[] = [];
  for (const [index, { plan, file }] of parts.entries()) {
    const isJoining = index > 0 || isPart;
    if (isJoining && plan.movie?.start === "power-on")
      lines.push(`${file}: the movie was recorded from power-on, and here it joins a game that is under way.`);
    if (!played.scriptRange)
      lines.push(...consoleOf(plan).requirementsOf(isJoining ? { ...plan, movie: undefined } : plan, file));
  }
  return played.scriptRange ? [...lines, ...consoleOf(played).requirementsOf(played, parts[0].file)] : lines;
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
