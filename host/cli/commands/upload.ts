import { parse } from "node:path";
import type { Command } from "commander";
import { padNamed } from "../../../core/consoles/index.ts";
import type { PadName } from "../../../core/consoles/pad.ts";
import { FramestickError, InputError } from "../../../core/errors.ts";
import { assertAllPlayable } from "../../../core/formats/joined-script.ts";
import { otherGameAdvice } from "../../../core/formats/script.ts";
import { scriptFindings } from "../../../core/verify/script-findings.ts";
import { PadLossError } from "../../client/boards/framestick/storage.ts";
import { encodePlan } from "../../client/encode-plan.ts";
import { choosePad } from "../../client/run-plan.ts";
import {
  findingText,
  MAX_LOOP_GAP_FRAMES,
  MAX_LOOP_TIMES,
  storedName,
  storedText,
  storePlan,
} from "../../client/stored-plans.ts";
import { addPadOption } from "../shared/boards.ts";
import { addHelp } from "../shared/help.ts";
import { addLeadInOption, addPartOptions, type JoinOptions, loadScripts } from "../shared/joined-scripts.ts";
import { addProfileOption, addSceneOption, numberIn, orForever } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";
import { addScriptOptions } from "../shared/read-script.ts";
import { addStorageOptions, VIRTUAL_PICO_HELP, withStoredBoard } from "../shared/stored-board.ts";
import type { VerdictOptions } from "../shared/verdicts.ts";

const HELP = `
The board's button then plays the newest plan. A plan replaces one of the same name only once it is whole, so a power
cut loses nothing. With no serial adapter, hold the Pico's button while you plug it into this computer, and give its own
USB port.

${VIRTUAL_PICO_HELP}

Examples:
  framestick upload examples/spin-rotate.plan
  framestick upload examples/spin-jump.plan --loop forever --gap 120`;

interface UploadOptions extends VerdictOptions, JoinOptions {
  leadIn?: number;
  port?: string;
  pad?: PadName;
  name?: string;
  force?: boolean;
  /** Infinity for no end. */
  loop?: number;
  gap?: number;
}

async function upload(files: string[], options: UploadOptions): Promise<void> {
  if (options.gap !== undefined && options.loop === undefined)
    throw new FramestickError("--gap is the pause between a loop's rounds. Add --loop.");
  const times = options.loop === Infinity ? undefined : options.loop;
  const loop = options.loop === undefined ? undefined : { times, gapFrames: options.gap };
  const { script, setting } = await loadScripts(files, options);
  const { plan, file } = script;
  const name = options.name ?? storedName(files.map((each) => parse(each).name).join("_"));

  await withStoredBoard(options, async ({ board, signal, onProgress }) => {
    const pad = choosePad(board, plan.console, options.pad && padNamed(options.pad));
    assertAllPlayable(script, pad);
    const { force, leadIn: leadInFrames } = options;
    const storing = storePlan(plan, board, name, { ...setting, pad, force, leadInFrames, loop, signal, onProgress });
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
    print(options.json ? JSON.stringify(stored) : storedText(stored, board));
  });
}

export function define(command: Command): void {
  addSceneOption(addProfileOption(addScriptOptions(addPadOption(addStorageOptions(addHelp(command, HELP))))));
  addLeadInOption(addPartOptions(command))
    .argument("<scripts...>", "scripts or movies in any format, which are stored as one")
    .option(
      "--name <name>",
      "what to call it, in up to 40 letters, digits, spaces, dots, - and _ (default: the file's name)",
    )
    .option(
      "--loop <times>",
      "have the button play it this many times, or until it is pressed again (default: once)",
      orForever(MAX_LOOP_TIMES),
    )
    .option(
      "--gap <frames>",
      "neutral frames between a loop's rounds (default: 72 on the Switch)",
      numberIn(0, MAX_LOOP_GAP_FRAMES, "whole number"),
    )
    .option("--force", "store it even if the pad moves or loses a spin, or cannot press its buttons")
    .action(upload);
}
