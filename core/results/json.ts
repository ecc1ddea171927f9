import type { Judgement } from "../verify/judgement.ts";
import { spinsOf } from "./sides.ts";
import { effectsOf, evidenceOf, type Result } from "./text.ts";

function sideJson(result: Judgement, which: "predicted" | "observed"): object | undefined {
  if (result.game === "sm64") {
    const simulation = result[which]?.simulation;
    return simulation && { simulated: simulation.length, stop: simulation.stop, expectations: simulation.expectations };
  }
  const side = result[which];
  if (!side) return undefined;
  const { validations, expectations } = side.simulation;
  return { validations, spins: spinsOf(result, side), expectations };
}

/** A result for programs: everything but the values of each frame. `name` is the plan's. */
export function resultJson(result: Result, name: string): object {
  const { game, verdict, frames, trace, profile, problems, doubts, divergence, timing, margin, upload } = result;
  return {
    file: name,
    game,
    verdict,
    frames,
    evidence: evidenceOf(result),
    ...(trace && { board: trace.board, pad: trace.pad, clock: trace.clock, observes: trace.observes }),
    profile,
    problems,
    effects: effectsOf(result),
    doubts,
    ...(result.game === "odyssey" && { scripted: { validations: result.scripted }, survival: result.survival }),
    predicted: sideJson(result, "predicted"),
    observed: sideJson(result, "observed"),
    divergence,
    timing,
    margin,
    upload,
    capture: result.capture,
    recording: result.recording,
  };
}
