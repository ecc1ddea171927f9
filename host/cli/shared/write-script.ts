import type { Command } from "commander";
import type { WritableFormat } from "../../../core/formats/index.ts";
import { writeScript } from "../../../core/formats/write.ts";
import type { Plan } from "../../../core/games/index.ts";
import { writeOutputFile } from "../../node/files.ts";
import { withFlagAdvice } from "./advice.ts";
import { notice, writeStdout } from "./output.ts";

export interface ScriptOutputOptions {
  output?: string;
  json?: boolean;
}

/** Adds the options of a command that writes a script. */
export function addScriptOutputOptions(command: Command): Command {
  return command
    .option("-o, --output <file>", "write to this file, not to stdout")
    .hook("preAction", (self) => {
      if (self.getOptionValue("output") === "-") self.setOptionValue("output", undefined);
    })
    .option("--json", "print the result as JSON, with the script in it unless --output is given");
}

interface ScriptNotes {
  /** The files that were read, which the output may not overwrite. */
  inputs: string[];
  notices: string[];
  /** What `--json` prints, besides the script or its file. */
  summary(losses: string[]): object;
}

/** Writes a command's script to its `--output`, or else to stdout, and names what the format cannot hold. */
export async function outputScript(
  plan: Plan,
  to: WritableFormat,
  { output, json }: ScriptOutputOptions,
  { inputs, notices, summary }: ScriptNotes,
): Promise<void> {
  const { data, losses } = await writeScript(plan, to);
  if (output !== undefined) await writeOutputFile(output, data, inputs);
  for (const line of [...notices, ...losses]) notice(line);
  // Not through `print`, which would reword advice that the script quotes in a comment.
  const written = output === undefined ? { script: data } : { output };
  if (json) writeStdout(`${JSON.stringify({ ...summary(losses.map(withFlagAdvice)), ...written })}\n`);
  else if (output === undefined) writeStdout(data);
}
