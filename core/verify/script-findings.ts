// A board stores only pad states. What a verdict owes to the rest of the script is found at upload, and kept with them.

import { codecOf } from "../consoles/codec.ts";
import type { Pad } from "../consoles/pad.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import type { GameOptions, Plan } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import type { Finding } from "./findings.ts";
import { Findings } from "./findings.ts";
import type { Judgement } from "./judgement.ts";
import { conclude } from "./judgement.ts";

export interface EncodedPlan {
  plan: Plan;
  profile?: StickProfile;
}

/** A stored file's header holds 1,024 bytes of ASCII. */
const MAX_MESSAGE_CHARS = 240;

/** All that a faultless run of those states would find. `loops`: it is played again, from wherever it leaves the game. */
export function scriptFindings(
  { plan, profile }: EncodedPlan,
  pad: Pad,
  states: Uint8Array,
  options: GameOptions = {},
  loops = false,
): Judgement {
  const predicted = codecOf(pad, profile).decode(states);
  const findings = new Findings();
  const expectations = plan.expectations.filter(({ frame }) => frame < (plan.waits?.[0]?.frame ?? Infinity));
  if (expectations.length < plan.expectations.length)
    findings.doubt(
      "expectation",
      "a board keeps no `expect` lines, so those after a wait go unchecked",
      "Compare the run's trace with the script.",
    );
  else if (loops && expectations.length > 0)
    findings.doubt(
      "expectation",
      "a board keeps no `expect` lines, so only the first round is checked against them",
      "Repeat the script from a computer to check each.",
    );
  return conclude(gameOf(plan).outcome({ ...plan, expectations }, { predicted }, options), { timing: {} }, findings);
}

function storable<Worded extends { message: string }>(finding: Worded): Worded {
  return { ...finding, message: finding.message.slice(0, MAX_MESSAGE_CHARS).replace(/[^ -~]/g, "?") };
}

/** What stands against a script however well it plays: its first problem, or else its first doubt. */
export function worstFinding({ problems: [problem], doubts: [doubt] }: Judgement): Finding | undefined {
  if (problem) return { problem: storable(problem) };
  return doubt && { doubt: storable(doubt) };
}
