import type { Pad } from "../consoles/pad.ts";
import { InputError } from "../errors.ts";
import { listed } from "../wording.ts";
import type { Script } from "./script.ts";

/** Throws unless the pad can give the console everything that the script asks for. */
export function assertPlayable({ plan, file, format, shakeKeyLines }: Script, pad: Pad): void {
  if ((plan.game === "sm64") !== (pad.console === "n64")) {
    const [wanted, offered] = plan.game === "sm64" ? ["N64", "Switch"] : ["Switch", "N64"];
    throw new InputError({ file }, `the script is for the ${wanted}, but the ${pad.name} pad is for the ${offered}`);
  }
  if (shakeKeyLines?.length) {
    const reason = `L or the d-pad is on ${listed("line", shakeKeyLines)}. In nx-TAS scripts these usually stand for shakes, through a game mod. Add --shake-keys buttons to press them, or --shake-keys motion --pad pro to shake.`;
    throw new InputError({ file, line: shakeKeyLines[0] }, reason);
  }
  if (plan.game !== "odyssey" || pad.console !== "switch" || pad.hasMotion || plan.shakes.length === 0) return;
  const lines = plan.shakes.flatMap(({ line }) => line ?? []);
  const frames = plan.shakes.map(({ frame }) => frame);
  const places = lines.length > 0 ? listed(format === "tsv-tas" ? "row" : "line", lines) : listed("frame", frames);
  const reason = `the script shakes the controller on ${places}, but the ${pad.name} pad has no motion. Use --pad pro.`;
  throw new InputError({ file, line: lines[0] }, reason);
}
