import type { Command } from "commander";
import { padNamed } from "../../../core/consoles/index.ts";
import { pairingFrames } from "../../../core/consoles/switch/pairing.ts";
import { BoardError, FramestickError, InputError } from "../../../core/errors.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { GAME_NAMES, GAMES, isAtHomeOn, type Plan } from "../../../core/games/index.ts";
import { switchPlan } from "../../../core/plan/plan.ts";
import { counted, quoted } from "../../../core/wording.ts";
import { press } from "../../client/run-plan.ts";
import { ExitCode } from "../../exit-codes.ts";
import { addBoardOptions, type BoardOptions, withBoard } from "../shared/boards.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption, numberIn } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";
import { typedLines } from "../shared/terminal.ts";

const HELP = `
With no inputs, it plays each line that you type. It is for menus: where every frame counts, use \`run\`.

Examples:
  framestick press --pair --port /dev/ttyUSB0
  framestick press a l+r "30 stick 90"`;

const PRESS_FRAMES = 6;

interface PressOptions extends BoardOptions {
  pair?: boolean;
  frames: number;
}

async function planOf(step: string, { frames, pad }: PressOptions): Promise<Plan> {
  const line = step.trim().replace(/(?<=[a-z]) *\+ *(?=[a-z])/gi, " ");
  if (/^wait\s+for\b/i.test(line))
    throw new FramestickError(`${quoted(step)}: a press cannot wait. Put the line in a plan, and use \`run\``);
  const timed = /^(?:\d|wait\b|pattern\b)/i.test(line) ? line : `${frames} ${line}`;
  // The usual game of the pad's console, whose stick patterns may then be pressed too.
  const game = GAME_NAMES.find((name) => !pad || isAtHomeOn(GAMES[name], padNamed(pad).console));
  try {
    return (await parseScript(`framestick 1\ngame ${game}\n${timed}`, "press.plan")).plan;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const hint = /^(?:stick|camera)$/i.test(line) ? '. Put quotes around a whole input, as in "stick 90"' : "";
    const input = error.reason.startsWith(quoted(step)) ? "" : `${quoted(step)}: `;
    throw new FramestickError(`${input}${error.reason}${hint}`);
  }
}

async function pressAll(steps: string[], options: PressOptions): Promise<void> {
  const pad = options.pad && padNamed(options.pad);
  const presses: [name: string, plan: Plan][] = [];
  if (options.pair) {
    const pairing = switchPlan(pairingFrames());
    if (pad && pad.console !== pairing.console)
      throw new FramestickError(`the ${pad.name} pad needs no pairing; leave out --pair`);
    presses.push(["pairing", pairing]);
  }
  for (const step of steps) presses.push([step, await planOf(step, options)]);

  await withBoard(options, pad, async ({ board, signal, onProgress }) => {
    const pressAndTell = async (name: string, plan: Plan): Promise<boolean> => {
      const { problem, ...result } = await press(plan, board, { pad, signal, onProgress });
      const outcome = problem
        ? `failed on frame ${problem.frame}: ${problem.message}`
        : counted(result.frames, "frame");
      const { evidence } = board;
      print(
        options.json
          ? JSON.stringify({ input: name, frames: result.frames, problem, evidence })
          : `${name}: ${outcome} (${evidence})`,
      );
      for (const { kind, message } of result.problems) if (kind === "pad") notice(`${name}: ${message}.`);
      if (problem) process.exitCode = ExitCode.mismatch;
      return !problem;
    };
    for (const [name, plan] of presses) if (!(await pressAndTell(name, plan))) return;
    if (presses.length > 0) return;

    notice("Type inputs such as `a`, `l+r` or `30 stick 90`, each followed by Enter. Ctrl-C ends.");
    for await (const line of typedLines(signal)) {
      // A typing slip should not end the command.
      try {
        if (line) await pressAndTell(line, await planOf(line, options));
      } catch (error) {
        if (error instanceof BoardError || !(error instanceof FramestickError)) throw error;
        notice(error.message);
      }
    }
  });
}

export function define(command: Command): void {
  addJsonOption(addBoardOptions(addHelp(command, HELP)), "each press")
    .argument("[inputs...]", "buttons and sticks as a plan writes them, played one after another")
    .option("--pair", "first pair the pad, on the Switch's Change Grip/Order screen")
    .option(
      "--frames <number>",
      `how long a press lasts, unless it starts with a number (default: ${PRESS_FRAMES})`,
      numberIn(1, 3600, "whole number"),
      PRESS_FRAMES,
    )
    .action(pressAll);
}
