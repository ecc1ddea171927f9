import type { GameJson } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import type { ConsoleName } from "../plan/plan.ts";
import type { FrameRange } from "../plan/range.ts";
import type { Trace } from "../verify/trace.ts";
import { type ScriptLinesJson, withLinesJson } from "./script-lines.ts";
import { effectsOf, evidenceOf, type Result } from "./text.ts";

export type ResultJson = GameJson &
  ScriptLinesJson &
  Pick<Result, "verdict" | "frames" | "profile" | "problems" | "doubts" | "divergence"> &
  Pick<Result, "timing" | "margin" | "upload" | "capture" | "recording" | "loop"> &
  Pick<Result["plan"], "waits"> &
  Partial<Pick<Trace, "board" | "pad" | "clock" | "observes" | "confirmation">> & {
    file: string;
    console: ConsoleName;
    /** The script's frames that were played, where that is not all. The result counts them from 0. */
    range?: FrameRange;
    evidence: string;
    effects: string[];
  };

/** A result for programs: everything but the values of each frame. `name` is the plan's. */
export function resultJson(result: Result, name: string): ResultJson {
  const { plan, verdict, frames, trace, profile, problems, doubts, divergence, timing, margin, upload } = result;
  const json = {
    file: name,
    console: plan.console,
    verdict,
    frames,
    range: plan.scriptRange,
    evidence: evidenceOf(result),
    ...(trace && { board: trace.board, pad: trace.pad, clock: trace.clock, observes: trace.observes }),
    profile,
    problems,
    effects: effectsOf(result).map(({ text }) => text),
    doubts,
    ...gameOf(result).text.json(result),
    divergence,
    timing,
    margin,
    confirmation: trace?.confirmation,
    upload,
    capture: result.capture,
    recording: result.recording,
    waits: plan.waits,
    loop: result.loop,
  };
  return withLinesJson(json, plan.scriptLines);
}
