// The one way to change a script's frames in place.

import { consoleOf } from "../../consoles/index.ts";
import { InputError } from "../../errors.ts";
import type { Plan } from "../../games/index.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import { counted, listed } from "../../wording.ts";
import { FORMATS } from "../index.ts";
import { TOO_LONG } from "../limits.ts";
import { plainText, textOf } from "../lines.ts";
import { parseScript } from "../read.ts";
import type { Script } from "../script.ts";
import { withShakesForKeys } from "../shake-keys.ts";
import type { EditJob, LinePatch, Splice } from "./editor.ts";
import { patchLines } from "./patch-lines.ts";
import { differingFrames, splicesOf, withPieces } from "./splice.ts";

/** As for an array's `splice`. Frames that it replaces by equal ones are left alone. */
export interface FrameChange {
  /** The first frame to change. The script's length appends. */
  at: number;
  /** How many frames to take out. Default: none. */
  remove?: number;
  /** A plan whose frames go in their place. Default: none. */
  insert?: Pick<Plan, "console" | "frames" | "shakes">;
}

export interface EditedScript {
  /** The whole file, as text if it was read from text. */
  data: string | Uint8Array;
  /** `data`, as it reads back. */
  script: Script;
  /** The lines that changed. */
  patches: LinePatch[];
  /** Whatever had to be expanded, each as a whole line that names the file. */
  notices: string[];
  /** Whatever the format could not hold of the new frames, each as a sentence. */
  losses: string[];
}

function spliceOf({ at, remove = 0, insert }: FrameChange, plan: Plan, file: string): Splice {
  const { length } = plan.frames;
  const added = insert?.frames.length ?? 0;
  if (![at, remove].every((count) => Number.isInteger(count) && count >= 0) || at + remove > length)
    throw new InputError(
      { file },
      `cannot change ${counted(remove, "frame")} at frame ${at}: the script has ${length}`,
    );
  if (insert && insert.console !== plan.console)
    throw new InputError({ file }, `the script is for the ${consoleOf(plan).title}, and the new frames are not`);
  if (length - remove + added > MAX_FRAMES) throw new InputError({ file }, TOO_LONG);
  return { from: at, to: at + remove, newTo: at + added };
}

export function withChange(plan: Plan, { at, remove = 0, insert }: FrameChange): Plan {
  return withPieces(plan, [
    { plan, from: 0, to: at },
    { plan: insert, from: 0, to: insert?.frames.length ?? 0 },
    { plan, from: at + remove, to: plan.frames.length },
  ]);
}

const padded = (plan: Plan, length: number): Plan => withPieces(plan, [{ plan, from: 0, to: length }]);

/** The players share their time, so frames are inserted and deleted for both. Appending moves nothing. */
function otherAfter(plan: Plan, { to, newTo }: Splice, editedLength: number): Plan {
  const common = Math.min(to, newTo);
  if (to === newTo || common === editedLength || common >= plan.frames.length) return plan;
  const rest = { plan, from: to, to: Math.max(to, plan.frames.length) };
  return withPieces(plan, [{ plan, from: 0, to: common }, { from: common, to: newTo }, rest]);
}

/** With `exactLength`, a frame that only one of them has is wrong. Otherwise it need only be neutral. */
function wrongFrames(got: Plan, due: Plan, exactLength: boolean): number[] {
  const [shorter, longer] = [got.frames.length, due.frames.length].sort((a, b) => a - b);
  if (shorter === longer) return differingFrames(got, due, 0, longer);
  if (exactLength) return [...differingFrames(got, due, 0, shorter), shorter];
  return differingFrames(padded(got, longer), padded(due, longer), 0, longer);
}

/**
 * Changes a range of frames in the bytes or text that a script was read from, and checks the result by reading it back.
 * Lines that the change does not touch stay byte for byte.
 */
export async function editScript(script: Script, change: FrameChange): Promise<EditedScript> {
  const { file, format, frameLines, source } = script;
  const editor = await FORMATS[format].text?.editor?.();
  if (!editor || !frameLines || !source)
    throw new InputError({ file }, `the format ${format} cannot be edited in place`);
  const { content, options, plan: before } = source;
  const whole = spliceOf(change, before, file);
  const spliced = withChange(before, change);
  const after = options.shakeKeys === "motion" && spliced.console === "switch" ? withShakesForKeys(spliced) : spliced;
  const losses = editor.fit?.(after, whole.from, whole.newTo, options) ?? [];
  const splices = splicesOf(before, after, whole);
  if (splices.length === 0) return { data: content, script, patches: [], notices: [], losses };

  const job: EditJob = { text: plainText(textOf(content)), file, before, frameLines, after, splices };
  const otherOptions = { ...options, player: options.player === 2 ? 1 : 2 };
  if (script.players === 2) {
    const { plan, frameLines = new Uint32Array() } = await parseScript(content, file, otherOptions);
    job.other = { before: plan, frameLines, after: otherAfter(plan, whole, before.frames.length) };
  }

  const attempts = editor.edit(job, options);
  let fault = "";
  for (let attempt = attempts.next(); !attempt.done; ) {
    const data = patchLines(content, attempt.value.patches);
    let wrong: number[];
    try {
      const result = await parseScript(data, file, options);
      if (result.format !== format) throw new InputError({ file }, `it would be taken for the format ${result.format}`);
      wrong = wrongFrames(result.plan, after, true);
      if (job.other)
        wrong = wrong.concat(wrongFrames((await parseScript(data, file, otherOptions)).plan, job.other.after, false));
      if (wrong.length === 0) return { data, script: result, ...attempt.value, losses };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const refusal = new InputError(
        { file },
        `the edit was not made, since its result cannot be read: ${error.reason}`,
      );
      try {
        attempt = attempts.throw(error);
      } catch (again) {
        throw again === error ? refusal : again;
      }
      fault = `: ${error.reason}`;
      continue;
    }
    fault = ` on ${listed("frame", wrong)}`;
    attempt = attempts.next(wrong);
  }
  throw new InputError({ file }, `the edit was not made, since its result would read back wrongly${fault}`);
}
