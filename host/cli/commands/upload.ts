import { parse } from "node:path";
import { crc32 } from "node:zlib";
import type { Command } from "commander";
import { padNamed } from "../../../core/consoles/index.ts";
import type { PadName } from "../../../core/consoles/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { type ScriptFinding, scriptFindings } from "../../../core/verify/script-findings.ts";
import { counted } from "../../../core/wording.ts";
import { PadLossError, PLAN_NAME } from "../../client/boards/framestick/storage.ts";
import { encodePlan } from "../../client/encode-plan.ts";
import { choosePad } from "../../client/run-plan.ts";
import { storePlan } from "../../client/stored-plans.ts";
import { addPadOption } from "../shared/boards.ts";
import {
  addLeadInOption,
  addPartOptions,
  assertAllPlayable,
  type JoinOptions,
  loadScripts,
} from "../shared/joined-scripts.ts";
import { addProfileOption, addSceneOption } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";
import { addScriptOptions, otherGameAdvice } from "../shared/read-script.ts";
import { addStorageOptions, withStoredBoard } from "../shared/stored-board.ts";
import type { VerdictOptions } from "../shared/verdicts.ts";

const HELP = `
With no serial adapter, hold the Pico's button while you plug it into this computer, and give its USB port.
A plan replaces the one of its name only once it is whole, so a power cut loses nothing.

Example:
  framestick upload examples/spin-rotate.plan`;

interface UploadOptions extends VerdictOptions, JoinOptions {
  leadIn?: number;
  port?: string;
  pad?: PadName;
  name?: string;
  force?: boolean;
}

/** The files' names. Where a board cannot store that, a check number keeps it apart from others that it is cut down to. */
function defaultName(name: string): string {
  if (PLAN_NAME.test(name)) return name;
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["plan"];
  return `${words.join("-").slice(0, 31)}-${crc32(name).toString(16)}`;
}

function findingText(finding: ScriptFinding): string {
  return "problem" in finding
    ? `every run of it will be a mismatch: on frame ${finding.problem.frame}, ${finding.problem.message}.`
    : `no run of it will be better than unverified: ${finding.doubt.message}. ${finding.doubt.advice}`;
}

async function upload(files: string[], options: UploadOptions): Promise<void> {
  const { script, setting } = await loadScripts(files, options);
  const { plan, file } = script;
  const name = options.name ?? defaultName(files.map((each) => parse(each).name).join("_"));

  await withStoredBoard(options, async ({ board, signal, onProgress }) => {
    const pad = choosePad(board, plan.console, options.pad && padNamed(options.pad));
    assertAllPlayable(script, pad);
    const { force, leadIn: leadInFrames } = options;
    const storing = storePlan(plan, board, name, { ...setting, pad, force, leadInFrames, signal, onProgress });
    const stored = await storing.catch((error) => {
      if (!(error instanceof PadLossError)) throw error;
      const { profile } = setting;
      const advice = otherGameAdvice(
        scriptFindings({ plan, profile }, pad, encodePlan(plan, pad, profile), setting),
        script,
      );
      throw new InputError({ file }, advice ? `${error.message}\n${advice}` : error.message);
    });
    if (stored.finding) notice(`${file}: ${findingText(stored.finding)}`);
    const rate = `${Math.round(stored.upload?.framesPerSecond ?? 0)} frames/s (${board.evidence})`;
    const size = `${counted(plan.frames.length, "frame")} for the ${pad.name} pad in ${stored.bytes} bytes`;
    const verb = stored.replaces ? "Replaced" : "Stored";
    print(options.json ? JSON.stringify(stored) : `${verb} ${name}: ${size}, at ${rate}.`);
  });
}

export function define(command: Command): void {
  addSceneOption(addProfileOption(addScriptOptions(addPadOption(addStorageOptions(command)))));
  addLeadInOption(addPartOptions(command))
    .argument("<scripts...>", "scripts or movies in any format, which are stored as one")
    .option("--name <name>", "what to call it (default: the file's name)")
    .option("--force", "store it even if the pad moves or loses a spin, or cannot press its buttons")
    .addHelpText("after", HELP)
    .action(upload);
}
