import { parse } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { findSpins } from "../../../core/odyssey/spin.ts";
import { encodePlan } from "../../../core/pads/encode-plan.ts";
import { padNamed } from "../../../core/pads/index.ts";
import type { PadName } from "../../../core/pads/pad.ts";
import { changedSpins, spinChangeText } from "../../../core/verify/spin-pairs.ts";
import { assertPlayable } from "../../formats/playable.ts";
import { choosePad, leadInOf } from "../../run/run-plan.ts";
import { storageOf } from "../../run/stored-plans.ts";
import { counted } from "../../text/wording.ts";
import { print } from "../output.ts";
import { checkFitTo, readSubject, type VerdictOptions } from "../play/subject.ts";
import { withStoredBoard } from "./with-stored-board.ts";

export interface UploadOptions extends VerdictOptions {
  port?: string;
  pad?: PadName;
  name?: string;
  force?: boolean;
}

/** The file's name, cut down to what a board can store. */
function defaultName(file: string): string {
  return parse(file)
    .name.replace(/[^\w.-]+/g, "-")
    .slice(0, 40);
}

export async function uploadCommand(file: string, options: UploadOptions): Promise<void> {
  const subject = await readSubject(file, options);
  const { plan } = subject.script;
  const name = options.name ?? defaultName(file);
  checkFitTo("store", subject.script);

  await withStoredBoard(options, async ({ board, signal, onProgress }) => {
    const storage = storageOf(board);
    const pad = choosePad(board, plan.game, options.pad && padNamed(options.pad));
    assertPlayable(subject.script, pad);
    const profile = pad.console === "switch" ? (subject.profile ?? pad.defaultProfile) : undefined;
    const states = encodePlan(plan, pad, profile);
    // The board keeps only what the pad can send, so a later verdict cannot know what the script lost.
    if (plan.game === "odyssey" && pad.console === "switch" && profile && !options.force) {
      const [change] = changedSpins(findSpins(plan.frames.leftStick), findSpins(pad.decode(states, profile).leftStick));
      const remedy = "Mend the script, try --pad pro, or add --force to store it as it is.";
      if (change) throw new InputError({ file }, `at the pad's stick resolution, ${spinChangeText(change)}. ${remedy}`);
    }
    const about = { profile: profile?.name, leadInFrames: leadInOf(plan) };
    const upload = await storage.save(name, pad, states, { ...about, signal, onProgress });
    const stored = (await storage.list()).plans.find((each) => each.name === name);
    const rate = `${Math.round(upload?.framesPerSecond ?? 0)} frames/s (${board.evidence})`;
    const size = `${counted(plan.frames.length, "frame")} for the ${pad.name} pad in ${stored?.bytes} bytes`;
    print(options.json ? JSON.stringify({ ...stored, upload }) : `Stored ${name}: ${size}, at ${rate}.`);
  });
}
