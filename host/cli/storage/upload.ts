import { parse } from "node:path";
import { crc32 } from "node:zlib";
import { padNamed } from "../../../core/consoles/index.ts";
import type { PadName } from "../../../core/consoles/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { assertPlayable } from "../../../core/formats/playable.ts";
import type { ScriptFinding } from "../../../core/verify/script-findings.ts";
import { counted } from "../../../core/wording.ts";
import { PadLossError, PLAN_NAME } from "../../client/boards/framestick/storage.ts";
import { choosePad } from "../../client/run-plan.ts";
import { storePlan } from "../../client/stored-plans.ts";
import { checkFitTo, loadScript } from "../load-script.ts";
import { notice, print } from "../output.ts";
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

function findingText(finding: ScriptFinding): string {
  return "problem" in finding
    ? `every run of it will be a mismatch: on frame ${finding.problem.frame}, ${finding.problem.message}.`
    : `no run of it will be better than unverified: ${finding.doubt.message}. ${finding.doubt.advice}`;
}

export async function uploadCommand(file: string, options: UploadOptions): Promise<void> {
  const subject = await loadScript(file, options);
  const { plan } = subject.script;
  const name = options.name ?? defaultName(file);
  checkFitTo("store", subject.script);

  await withStoredBoard(options, async ({ board, signal, onProgress }) => {
    const pad = choosePad(board, plan.console, options.pad && padNamed(options.pad));
    assertPlayable(subject.script, pad);
    const storing = storePlan(plan, board, name, { ...subject.setting, pad, force: options.force, signal, onProgress });
    const stored = await storing.catch((error) => {
      throw error instanceof PadLossError ? new InputError({ file }, error.message) : error;
    });
    if (stored.finding) notice(`${file}: ${findingText(stored.finding)}`);
    const rate = `${Math.round(stored.upload?.framesPerSecond ?? 0)} frames/s (${board.evidence})`;
    const size = `${counted(plan.frames.length, "frame")} for the ${pad.name} pad in ${stored.bytes} bytes`;
    const verb = stored.replaces ? "Replaced" : "Stored";
    print(options.json ? JSON.stringify(stored) : `${verb} ${name}: ${size}, at ${rate}.`);
  });
}
