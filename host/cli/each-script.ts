// What `simulate` and `explain` share: read each file, hand it to its game, print the result.
import { FramestickError, InputError } from "../../core/errors.ts";
import { readScript } from "../../core/formats/read.ts";
import type { ScriptOptions } from "../../core/formats/script.ts";
import type { OdysseyPlan, Plan, Sm64Plan } from "../../core/plan/plan.ts";
import type { Prediction } from "../../core/results/subject.ts";
import { listed } from "../../core/wording.ts";
import { ExitCode } from "../exit-codes.ts";
import { notice, print } from "./output.ts";
import type { ReportOptions } from "./report-options.ts";

export interface GameOptions extends ScriptOptions, ReportOptions {
  json?: boolean;
  frame?: number;
  fresh?: boolean;
  profile?: string;
  poll?: number;
  refresh?: number;
  scene?: string;
}

export interface FileResult {
  json: object;
  text(): string;
  /** An expectation failed. */
  failed: boolean;
  /** An expectation speaks of something that the model does not know. */
  undecided?: boolean;
  /** What `--report` and `--csv` tell of. */
  prediction?: Prediction;
}

/** Each game's code is imported only when a file needs it. */
export interface GameHandlers {
  odyssey(file: string, plan: OdysseyPlan, options: GameOptions): Promise<FileResult>;
  sm64(file: string, plan: Sm64Plan, options: GameOptions): Promise<FileResult>;
}

const OTHER_GAMES_OPTIONS: Record<Plan["game"], (keyof GameOptions)[]> = {
  odyssey: ["scene"],
  sm64: ["fresh", "profile", "poll", "refresh"],
};

async function resultOf(file: string, options: GameOptions, handlers: GameHandlers): Promise<FileResult> {
  const { plan, notices, shakeKeyLines } = await readScript(file, options);
  for (const line of notices) notice(line);
  if (shakeKeyLines)
    notice(
      `${file}: L and the d-pad on ${listed("line", shakeKeyLines)} are simulated as buttons. Add --shake-keys motion if they stand for shakes.`,
    );
  for (const option of OTHER_GAMES_OPTIONS[plan.game])
    if (options[option] !== undefined) notice(`${file}: --${option} is for the other game, and is ignored.`);
  const { length } = plan.frames;
  if (options.frame !== undefined && options.frame >= length)
    throw new InputError({ file }, `there is no frame ${options.frame}: it has ${length} frames, counted from 0`);
  return plan.game === "odyssey" ? handlers.odyssey(file, plan, options) : handlers.sm64(file, plan, options);
}

/** Prints each file's result and returns the exit code. A bad file is reported, and the rest still run. */
export async function printEach(
  files: string[],
  options: GameOptions,
  handlers: GameHandlers,
  show = print,
): Promise<number> {
  const codes = new Set<number>();
  let printed = false;
  for (const file of files)
    try {
      const result = await resultOf(file, options, handlers);
      show(options.json ? JSON.stringify(result.json) : `${printed ? "\n" : ""}${result.text()}`);
      printed = true;
      if (result.failed) codes.add(ExitCode.mismatch);
      if (result.undecided) codes.add(ExitCode.unverified);
    } catch (error) {
      if (!(error instanceof FramestickError)) throw error;
      notice(`framestick: ${error.message}`);
      codes.add(ExitCode.error);
    }
  return [ExitCode.error, ExitCode.mismatch, ExitCode.unverified].find((code) => codes.has(code)) ?? ExitCode.match;
}
