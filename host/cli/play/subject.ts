import { checkMovieSyncs } from "../../../core/consoles/n64/movie.ts";
import { stickProfile } from "../../../core/consoles/switch/profiles.ts";
import { InputError } from "../../../core/errors.ts";
import { readScript } from "../../../core/formats/read.ts";
import type { Script, ScriptOptions } from "../../../core/formats/script.ts";
import type { JudgeOptions } from "../../../core/verify/judge.ts";
import { sceneFileOf, sceneOf } from "../../node/scenes.ts";
import { notice } from "../output.ts";
import type { ReportOptions } from "../report-options.ts";

export interface VerdictOptions extends ScriptOptions, ReportOptions {
  json?: boolean;
  profile?: string;
  scene?: string;
}

export interface Subject extends Pick<JudgeOptions, "profile" | "scene"> {
  script: Script;
  /** The files that were read, which no output may overwrite. */
  inputs: string[];
}

/** Reads what `run` and `compare` judge. */
export async function readSubject(file: string, options: VerdictOptions): Promise<Subject> {
  const profile = options.profile === undefined ? undefined : stickProfile(options.profile);
  const script = await readScript(file, options);
  const { plan } = script;
  for (const line of script.notices) notice(line);
  const unused = plan.game === "sm64" ? "profile" : "scene";
  if (options[unused] !== undefined) notice(`${file}: --${unused} is for the other game, and is ignored.`);
  if (plan.game === "odyssey") return { script, profile, inputs: [file] };
  const inputs = [file, sceneFileOf(file, plan, options.scene) ?? file];
  return { script, scene: await sceneOf(file, plan, options.scene), inputs };
}

/** Refuses a script that no board could play, and says what a movie needs of its console. */
export function checkFitTo(verb: "play" | "store", { file, plan }: Script): void {
  if (plan.frames.length === 0) throw new InputError({ file }, `there are no frames to ${verb}`);
  if (plan.game === "sm64") for (const line of checkMovieSyncs(plan, file)) notice(line);
}
