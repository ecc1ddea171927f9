// A board stores only pad states. What a verdict owes to the rest of the script is found at upload, and kept with them.

import type { PlanSource } from "../consoles/encode-plan.ts";
import type { Pad } from "../consoles/pad.ts";
import { odysseyOutcome } from "../games/odyssey/outcome.ts";
import { sm64Outcome } from "../games/sm64/outcome.ts";
import type { Sm64Scene } from "../games/sm64/scene.ts";
import { type Doubt, Findings, type Problem } from "./findings.ts";
import type { Judgement } from "./judgement.ts";

/** What stands against a script however well it plays: its first problem, or else its first doubt. */
export type ScriptFinding = { problem: Problem } | { doubt: Doubt };

/** A stored file's header holds 1,024 bytes of ASCII. */
const MAX_MESSAGE_CHARS = 240;

/** All that a faultless run of those states would find. */
export function scriptFindings(
  { plan, profile }: PlanSource,
  pad: Pad,
  states: Uint8Array,
  scene?: Sm64Scene,
): Findings {
  const findings = new Findings();
  if (plan.game === "sm64") sm64Outcome(plan, plan.frames, scene, findings);
  else if (pad.console === "switch")
    odysseyOutcome(plan, { predicted: pad.decode(states, profile ?? pad.defaultProfile) }, findings);
  return findings;
}

function storable<Finding extends { message: string }>(finding: Finding): Finding {
  return { ...finding, message: finding.message.slice(0, MAX_MESSAGE_CHARS).replace(/[^ -~]/g, "?") };
}

export function worstFinding({ problems: [problem], doubts: [doubt] }: Findings): ScriptFinding | undefined {
  if (problem) return { problem: storable(problem) };
  return doubt && { doubt: storable(doubt) };
}

/** The judgement on a stored plan's states, made no better than the one on its script. */
export function withScriptFinding(judgement: Judgement, finding?: ScriptFinding): Judgement {
  if (!finding) return judgement;
  if ("problem" in finding) {
    const problems = [...judgement.problems, finding.problem].sort((a, b) => a.frame - b.frame);
    return { ...judgement, verdict: "mismatch", problems };
  }
  const doubts = [...judgement.doubts.filter(({ kind }) => kind !== finding.doubt.kind), finding.doubt];
  return { ...judgement, verdict: judgement.verdict === "match" ? "unverified" : judgement.verdict, doubts };
}
