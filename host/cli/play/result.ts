import { stickProfile } from "../../../core/odyssey/profiles.ts";
import type { JudgeOptions } from "../../../core/verify/judge.ts";
import { exitCodeOf } from "../../exit-codes.ts";
import { readScript } from "../../formats/read.ts";
import { sceneFileOf, sceneOf } from "../../formats/scene.ts";
import type { Script, ScriptOptions } from "../../formats/script.ts";
import { type Result, resultText } from "../../text/result.ts";
import { resultJson } from "../../text/result-json.ts";
import { notice } from "../output.ts";
import { resultPrinter } from "../report-files.ts";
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

/** Prints a result, and sets the exit code by its verdict. */
export function printResult(result: Result, name: string, options: ReportOptions & { json?: boolean }): void {
  resultPrinter(options)(options.json ? JSON.stringify(resultJson(result, name)) : resultText(result, name));
  process.exitCode = exitCodeOf(result);
}
