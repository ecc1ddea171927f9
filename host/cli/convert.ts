import { dirname, isAbsolute, relative, resolve } from "node:path";
import { FramestickError } from "../../core/errors.ts";
import type { ScriptOptions, WritableFormat } from "../../core/formats/script.ts";
import { listed } from "../../core/wording.ts";
import { readScript } from "../node/scripts.ts";
import { withFlagAdvice } from "./advice.ts";
import type { ScriptOutputOptions } from "./script-options.ts";
import { outputScript } from "./script-output.ts";

export interface ConvertOptions extends ScriptOptions, ScriptOutputOptions {
  to: WritableFormat;
}

export async function convert(file: string, options: ConvertOptions): Promise<void> {
  const { to, output, json } = options;
  if (to === "m64" && output === undefined && (json || process.stdout.isTTY))
    throw new FramestickError("A movie is not text. Name its file with --output.");

  const { plan, format, notices, shakeKeyLines } = await readScript(file, options);
  const inputs = [file];
  if (plan.sceneFile !== undefined) {
    const scene = resolve(dirname(file), plan.sceneFile);
    inputs.push(scene);
    if (output !== undefined && !isAbsolute(plan.sceneFile)) plan.sceneFile = relative(dirname(output), scene);
  }
  if (shakeKeyLines && to !== "nx-tas")
    notices.push(
      `${file}: L and the d-pad on ${listed("line", shakeKeyLines)} are written as buttons. In nx-TAS they usually stand for shakes: add --shake-keys motion if they do here.`,
    );

  const summary = (losses: string[]): object => ({
    file,
    from: format,
    to,
    frames: plan.frames.length,
    notices: notices.map(withFlagAdvice),
    losses,
  });
  await outputScript(plan, to, options, { inputs, notices, summary });
}
