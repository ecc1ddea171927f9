import { ADVICE } from "../advice.ts";
import { assertPadFits } from "../consoles/codec.ts";
import type { Pad } from "../consoles/pad.ts";
import { InputError } from "../errors.ts";
import { listed } from "../wording.ts";
import type { Reading } from "./format.ts";
import { FORMATS, type ScriptFormat } from "./index.ts";

export interface Script extends Reading {
  format: ScriptFormat;
  /** The name that it was read under. */
  file: string;
  namesGame: boolean;
}

/** Throws unless the pad can give the console everything that the script asks for. */
export function assertPlayable({ plan, file, format, shakeKeyLines }: Script, pad: Pad): void {
  if (plan.console === pad.console && shakeKeyLines?.length) {
    const reason = `L or the d-pad is on ${listed("line", shakeKeyLines)}. In nx-TAS scripts these usually stand for shakes, through a game mod. ${ADVICE.sayWhatShakeKeysMean}`;
    throw new InputError({ file, line: shakeKeyLines[0] }, reason);
  }
  assertPadFits(plan, pad, { file, lineWord: FORMATS[format].lineWord ?? "line" });
}
