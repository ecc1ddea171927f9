import { parse } from "node:path";
import { crc32 } from "node:zlib";
import { codecOf, encodePlan } from "../../../core/consoles/encode-plan.ts";
import { consoleOf, padNamed } from "../../../core/consoles/index.ts";
import type { PadName } from "../../../core/consoles/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { assertPlayable } from "../../../core/formats/playable.ts";
import { gameOf } from "../../../core/games/index.ts";
import { counted } from "../../../core/wording.ts";
import { PLAN_NAME } from "../../client/boards/framestick/storage.ts";
import { choosePad } from "../../client/run-plan.ts";
import { storageOf } from "../../client/stored-plans.ts";
import { checkFitTo, loadScript } from "../load-script.ts";
import { print } from "../output.ts";
import type { VerdictOptions } from "../play/result.ts";
import { withStoredBoard } from "./with-stored-board.ts";

export interface UploadOptions extends VerdictOptions {
  port?: string;
  pad?: PadName;
  name?: string;
  force?: boolean;
}

/** The file's name. Where a board cannot store that, a check number keeps it apart from others that it is cut down to. */
function defaultName(file: string): string {
  const { name } = parse(file);
  if (PLAN_NAME.test(name)) return name;
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["plan"];
  return `${words.join("-").slice(0, 31)}-${crc32(name).toString(16)}`;
}

export async function uploadCommand(file: string, options: UploadOptions): Promise<void> {
  const subject = await loadScript(file, options);
  const { plan } = subject.script;
  const name = options.name ?? defaultName(file);
  checkFitTo("store", subject.script);

  await withStoredBoard(options, async ({ board, signal, onProgress }) => {
    const storage = storageOf(board);
    const pad = choosePad(board, plan.console, options.pad && padNamed(options.pad));
    assertPlayable(subject.script, pad);
    const { profile, decode } = codecOf(pad, subject.setting.profile);
    const states = encodePlan(plan, pad, profile);
    // The board keeps only what the pad can send, so a later verdict cannot know what the script lost.
    if (!options.force) {
      const [loss] = gameOf(plan).padLosses(gameOf(plan).outcome(plan, { predicted: decode(states) }, {}));
      const remedy = "Mend the script, try --pad pro, or add --force to store it as it is.";
      if (loss) throw new InputError({ file }, `on frame ${loss.frame}, ${loss.text}. ${remedy}`);
    }
    const replaces = (await storage.list()).plans.some((each) => each.name === name);
    const about = { profile: profile?.name, leadInFrames: consoleOf(plan).leadInOf(plan) };
    const upload = await storage.save(name, pad, states, { ...about, signal, onProgress });
    const stored = (await storage.list()).plans.find((each) => each.name === name);
    const rate = `${Math.round(upload?.framesPerSecond ?? 0)} frames/s (${board.evidence})`;
    const size = `${counted(plan.frames.length, "frame")} for the ${pad.name} pad in ${stored?.bytes} bytes`;
    print(
      options.json
        ? JSON.stringify({ ...stored, replaces, upload })
        : `${replaces ? "Replaced" : "Stored"} ${name}: ${size}, at ${rate}.`,
    );
  });
}
