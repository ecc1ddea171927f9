// What `run` and `upload` play: one or more files as one plan, whole or in part.

import { realpathSync } from "node:fs";
import type { Command } from "commander";
import {
  type JoinedScript,
  joinedScript,
  type PartOptions,
  requirementsOf,
  withValues,
} from "../../../core/formats/joined-script.ts";
import type { VariableValues } from "../../../core/plan/given-values.ts";
import { assertAgreed } from "../../../core/plan/pieces.ts";
import type { Sweep } from "../../../core/plan/sweep.ts";
import { addGroup, Group, option } from "./help.ts";
import { addRangeOptions, parseIdleFrames } from "./options.ts";
import { notice } from "./output.ts";
import { type LoadedScript, type LoadOptions, loadAsWritten } from "./read-script.ts";

export type JoinOptions = LoadOptions & PartOptions & { sweep?: Sweep[] };

export function addPartOptions(command: Command): Command {
  return addRangeOptions(command, "only these frames, counted from 0 and predicted alone, from rest or from --start");
}

export function addLeadInOption(command: Command): Command {
  const help =
    "neutral frames before frame 0, so that the game forgets any earlier stick motion (default: 72 on the Switch)";
  return addGroup(command, Group.board, option("--lead-in <frames>", help, parseIdleFrames));
}

export interface LoadedScripts extends LoadedScript {
  script: JoinedScript;
  withValues(values: VariableValues): Promise<JoinedScript>;
}

export async function loadJoined(files: string[], options: JoinOptions): Promise<LoadedScripts> {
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
  // A sweep does not play the script's own values, so the range need not fit those.
  const script = joinedScript(parts, options.sweep ? { ...options, range: undefined } : options, setting);
  return {
    script,
    setting,
    sceneFile,
    inputs: loaded.flatMap(({ inputs }) => inputs),
    withValues: (values) => withValues(script, values, options, setting),
  };
}

/** Like `loadJoined`, for a board: refuses a movie that none could play, and says what one needs of its console. */
export async function loadScripts(files: string[], options: JoinOptions): Promise<LoadedScripts> {
  const loaded = await loadJoined(files, options);
  for (const line of requirementsOf(loaded.script)) notice(line);
  return loaded;
}
