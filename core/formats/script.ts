import { ADVICE } from "../advice.ts";
import { assertPadFits } from "../consoles/codec.ts";
import type { Pad } from "../consoles/pad.ts";
import { InputError } from "../errors.ts";
import { gameOf, type Plan } from "../games/index.ts";
import { listed } from "../wording.ts";
import type { Reading, ScriptOptions } from "./format.ts";
import { FORMATS, type ScriptFormat } from "./index.ts";

export interface Script extends Reading {
  format: ScriptFormat;
  /** The name that it was read under. */
  file: string;
  namesGame: boolean;
  /** In order, if `everyPlayer` was asked for. */
  otherPlayers?: Reading["plan"][];
  /** Of a text: what it was read from, how, and with what result, so that it can be edited in place. */
  source?: { content: Uint8Array | string; options: ScriptOptions; plan: Plan };
}

/** Throws unless the pad can give the console everything that the script asks for. */
export function assertPlayable({ plan, file, format, shakeKeyLines }: Script, pad: Pad): void {
  if (plan.console === pad.console && shakeKeyLines?.length) {
    const reason = `L or the d-pad is on ${listed("line", shakeKeyLines)}. In nx-TAS scripts these usually stand for shakes, through a game mod. ${ADVICE.sayWhatShakeKeysMean}`;
    throw new InputError({ file, line: shakeKeyLines[0] }, reason);
  }
  assertPadFits(plan, pad, { file, lineWord: FORMATS[format].lineWord ?? "line" });
}

/** A script that never named its game, nor expects anything of it, may be for another one. */
export function otherGameAdvice(
  { isOnlyAboutGame }: { isOnlyAboutGame: boolean },
  { plan, namesGame }: Script,
): string | undefined {
  if (!isOnlyAboutGame || namesGame || plan.expectations.length > 0) return undefined;
  return `The mismatch matters only in ${gameOf(plan).title}. ${ADVICE.otherGame}`;
}
