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
  Pick<Result, "timing" | "margin" | "upload" | "capture" | "recording" | "loop" | "rumble" | "rumbleComparison"> &
  Pick<Result["plan"], "waits"> &
  Partial<Pick<Trace, "board" | "pad" | "clock" | "observes" | "confirmation">> & {
    file: string;
    console: ConsoleName;
    /** The script's frames that were played, where that is not all. The result counts them from 0. */
    range?: FrameRange;
    evidence: string;
    effects: string[];
  };

const ITEMS_PER_CHUNK = 64;

/** `JSON.stringify` in pieces, since a long run's result can be larger than all else that is in memory. */
export function* jsonChunks(value: unknown): Generator<string> {
  if (Array.isArray(value) && value.length > ITEMS_PER_CHUNK) {
    for (let at = 0; at < value.length; at += ITEMS_PER_CHUNK)
      yield `${at === 0 ? "[" : ","}${JSON.stringify(value.slice(at, at + ITEMS_PER_CHUNK)).slice(1, -1)}`;
    yield "]";
  } else if (value?.constructor === Object && Object.values(value).some((each) => each && typeof each === "object")) {
    let before = "{";
    for (const [key, each] of Object.entries(value)) {
      if (each === undefined) continue;
      yield `${before}${JSON.stringify(key)}:`;
      yield* jsonChunks(each);
      before = ",";
    }
    yield "}";
  } else yield JSON.stringify(value);
}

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
    rumble: result.rumble,
    rumbleComparison: result.rumbleComparison,
    waits: plan.waits,
    loop: result.loop,
  };
  return withLinesJson(json, plan.scriptLines);
}
