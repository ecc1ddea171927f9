import { padNamed } from "../../../core/consoles/index.ts";
import { pairingFrames } from "../../../core/consoles/switch/pairing.ts";
import { BoardError, FramestickError, InputError } from "../../../core/errors.ts";
import { parseScript } from "../../../core/formats/read.ts";
import type { Plan } from "../../../core/games/index.ts";
import { odysseyPlan } from "../../../core/games/odyssey/plan.ts";
import type { ProblemKind } from "../../../core/verify/findings.ts";
import { counted, quoted } from "../../../core/wording.ts";
import { runPlan } from "../../client/run-plan.ts";
import { ExitCode } from "../../exit-codes.ts";
import type { BoardOptions } from "../board-options.ts";
import { notice, print } from "../output.ts";
import { typedLines } from "../typed-lines.ts";
import { withBoard } from "../with-board.ts";

export interface PressOptions extends BoardOptions {
  pair?: boolean;
  frames: number;
  json?: boolean;
}

/** Neutral frames before each press, so that a menu sees two presses of one button as two. */
const GAP_FRAMES = 12;
/** A press by hand has only to arrive. */
const HARMLESS: readonly ProblemKind[] = ["poll-rate", "late", "pad"];

async function planOf(step: string, { frames, pad }: PressOptions): Promise<Plan> {
  const line = step.trim().replace(/(?<=[a-z]) *\+ *(?=[a-z])/gi, " ");
  const timed = /^(?:\d|wait\b|pattern\b)/i.test(line) ? line : `${frames} ${line}`;
  try {
    return (await parseScript(`framestick 1\n${pad === "n64" ? "game sm64\n" : ""}${timed}`, "press.plan")).plan;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const hint = /^(?:stick|camera)$/i.test(line) ? '. Put quotes around a whole input, as in "stick 90"' : "";
    throw new FramestickError(`${quoted(step)}: ${error.reason}${hint}`);
  }
}

export async function pressCommand(steps: string[], options: PressOptions): Promise<void> {
  if (options.pair && options.pad === "n64") throw new FramestickError("an N64 pad needs no pairing; leave out --pair");
  const presses: [name: string, plan: Plan][] = options.pair ? [["pairing", odysseyPlan(pairingFrames())]] : [];
  for (const step of steps) presses.push([step, await planOf(step, options)]);
  const pad = options.pad && padNamed(options.pad);

  await withBoard(options, pad, async ({ board, signal, onProgress }) => {
    const press = async (name: string, plan: Plan): Promise<boolean> => {
      const result = await runPlan(plan, board, { pad, vsync: false, leadInFrames: GAP_FRAMES, signal, onProgress });
      const problem = result.problems.find(({ kind }) => !HARMLESS.includes(kind));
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
    for (const [name, plan] of presses) if (!(await press(name, plan))) return;
    if (presses.length > 0) return;

    notice("Type inputs such as `a`, `l+r` or `30 stick 90`, each followed by Enter. Ctrl-C ends.");
    for await (const line of typedLines(signal)) {
      // A typing slip should not end the command.
      try {
        if (line) await press(line, await planOf(line, options));
      } catch (error) {
        if (error instanceof BoardError || !(error instanceof FramestickError)) throw error;
        notice(error.message);
      }
    }
  });
}
