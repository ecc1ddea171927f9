import { dirname, isAbsolute, resolve } from "node:path";
import type { Command } from "commander";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { FramestickError, InputError } from "../../../core/errors.ts";
import { editScript, type FrameChange } from "../../../core/formats/edit/edit-script.ts";
import type { WrittenScript } from "../../../core/formats/format.ts";
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from "../../../core/formats/index.ts";
import { textOf } from "../../../core/formats/lines.ts";
import type { Script } from "../../../core/formats/script.ts";
import { writeScript } from "../../../core/formats/write.ts";
import type { Plan } from "../../../core/games/index.ts";
import type { ConsoleName } from "../../../core/plan/plan.ts";
import { writeOutputFile } from "../../node/files.ts";
import { withFlagAdvice } from "./advice.ts";
import { addGroup, Group, option } from "./help.ts";
import { notice, writeStdout } from "./output.ts";

export interface ScriptOutputOptions {
  output?: string;
  json?: boolean;
}

/** Adds the options of a command that writes a script. */
export function addScriptOutputOptions(command: Command): Command {
  return addGroup(
    command,
    Group.output,
    option("-o, --output <file>", "write the script to this file, which must not be an input (default: stdout)"),
    option("--json", "print the result as one line of JSON, with the script in it unless --output is given"),
  ).hook("preAction", (self) => {
    if (self.getOptionValue("output") === "-") self.setOptionValue("output", undefined);
  });
}

interface ScriptNotes {
  /** The files that were read, which the output may not overwrite. */
  inputs: string[];
  notices: string[];
  /** What `--json` prints, besides the script or its file. */
  summary(losses: string[]): object;
}

async function deliver(
  { data, losses }: WrittenScript,
  { output, json }: ScriptOutputOptions,
  { inputs, notices, summary }: ScriptNotes,
  diff?: string,
): Promise<void> {
  if (output !== undefined) await writeOutputFile(output, data, inputs);
  for (const line of [...notices, ...losses]) notice(line);
  // Not through `print`, which would reword advice that the script quotes in a comment.
  if (json) {
    const written = output === undefined ? { script: textOf(data) } : { output };
    writeStdout(`${JSON.stringify({ ...summary(losses.map(withFlagAdvice)), ...written, diff })}\n`);
  } else if (diff !== undefined) writeStdout(diff);
  else if (output === undefined) writeStdout(data);
}

/** Writes a command's script to its `--output`, or else to stdout, and names what the format cannot hold. */
export async function outputScript(
  plan: Plan,
  to: WritableFormat,
  options: ScriptOutputOptions,
  notes: ScriptNotes,
  otherPlayers?: Plan[],
): Promise<void> {
  await deliver(await writeScript(plan, to, otherPlayers), options, notes);
}

export interface ChangeOptions extends ScriptOutputOptions {
  to?: WritableFormat;
  diff?: boolean;
}

/** Adds the options of a command that changes a script for `console`, or for any. */
export function addChangeOptions(command: Command, console?: ConsoleName): Command {
  const formats = WRITABLE_FORMATS.filter((format) => !console || (FORMATS[format].console ?? console) === console);
  return addGroup(
    addScriptOutputOptions(command),
    Group.output,
    option("--to <format>", "the format to write (default: the script's own, or plan)").choices(formats),
    option("--diff", "print only the lines that change"),
  );
}

/** The format in which a change to `script` is written. Call it before long work, since it refuses what cannot be done. */
export function changeFormat(script: Script | undefined, { to, diff, output, json }: ChangeOptions): WritableFormat {
  const format = to ?? WRITABLE_FORMATS.find((each) => each === script?.format) ?? "plan";
  if (diff && !script) throw new FramestickError("--diff shows how a script changes. Give the script's file too.");
  if (diff && (format !== script?.format || !script.source))
    throw new FramestickError("--diff shows an edit in place, so it needs a text script, written in its own format.");
  if (!FORMATS[format].text && output === undefined && (json || process.stdout.isTTY))
    throw new FramestickError(`The format ${format} is not text. Name its file with --output, or add --to plan.`);
  return format;
}

/** Finding more changed lines than this would take minutes. */
const MAX_DIFF_LINES = 10_000;

function diffOf({ file, source }: Script, data: WrittenScript["data"], output = file): string {
  // The library would take a file whose lines end in CR alone for one line.
  const [before, after] = [source?.content ?? "", data].map((each) => textOf(each).replace(/\r(?!\n)/g, "\n"));
  if (before === after) return "";
  const options = { context: 3, maxEditLength: MAX_DIFF_LINES, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(file, output, before, after, undefined, undefined, options);
  return diff ?? `More than ${MAX_DIFF_LINES} lines of ${file} change, which is too many to show.\n`;
}

/** The script edited in place or, with the reason why, written anew. */
async function changed(
  script: Script,
  plan: Plan,
  change: FrameChange,
  to: WritableFormat,
  output?: string,
): Promise<WrittenScript & { notices: string[] }> {
  const { file, included = [] } = script;
  try {
    const edited = await editScript(script, change);
    const namesFiles = included.length > 0 || !isAbsolute(plan.sceneFile ?? "/");
    if (namesFiles && output !== undefined && resolve(dirname(output)) !== resolve(dirname(file)))
      edited.notices.push(`${output}: it names other files as ${file} does, so move it to that folder to use it.`);
    if (script.source?.options.set)
      edited.notices.push(
        `${file}: its variables keep their own values, so give the same --set when you use the result.`,
      );
    return edited;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const anew = `${error.message}. So it is rewritten from scratch as ${to}, which keeps only this player, and only what that format can hold.`;
    return { ...(await writeScript(plan, to)), notices: [anew] };
  }
}

/**
 * As `outputScript`, for a `plan` that was made from `script`. In the script's own format only the lines that must
 * change do. Give the `change` if frames were inserted or deleted, so that the later lines are seen to be the same.
 */
export async function outputChange(
  script: Script | undefined,
  plan: Plan,
  options: ChangeOptions,
  notes: ScriptNotes,
  change: FrameChange = { at: 0, remove: script?.plan.frames.length, insert: plan },
): Promise<void> {
  const to = changeFormat(script, options);
  if (!script || (options.to ?? script.format) !== script.format) return outputScript(plan, to, options, notes);
  const written = await changed(script, plan, change, to, options.output);
  const diff = options.diff ? diffOf(script, written.data, options.output) : undefined;
  const summary = (losses: string[]): object => ({
    ...notes.summary(losses),
    notices: written.notices.map(withFlagAdvice),
  });
  await deliver(written, options, { ...notes, notices: [...notes.notices, ...written.notices], summary }, diff);
}
