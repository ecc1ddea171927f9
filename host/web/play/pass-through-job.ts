// The worker's side of pass-through: the user's pad and the script take turns, and all of it is recorded.

import type { Pad } from "../../../core/consoles/pad.ts";
import { writePlan } from "../../../core/formats/plan/write.ts";
import { type GameName, withGame } from "../../../core/games/index.ts";
import { switchPlan } from "../../../core/plan/plan.ts";
import { verdictLines } from "../../../core/results/text.ts";
import { FAULT_TEXT } from "../../../core/verify/checks/faults.ts";
import type { TraceFault } from "../../../core/verify/trace.ts";
import { counted, sentence } from "../../../core/wording.ts";
import { type PadInput, PassThroughRecorder, passThrough } from "../../client/pass-through.ts";
import { framesOf, type PadSample } from "../pad/samples.ts";
import type { JobContext, JobResult } from "./job.ts";

/** What the page posts: each reading of the pad, the loss of it, and each press of the button that starts the script. */
export type PadMessage = PadSample | "lost" | "button";

/** Plays the editor's script until that signal aborts. */
export type ScriptPlayer = (signal: AbortSignal) => Promise<NonNullable<JobResult["run"]>>;

/** Pass-through begins again after these, once the pad is read again. */
const PAUSES: readonly TraceFault["kind"][] = ["stopped", "link-lost"];

class Turns {
  readonly recorder = new PassThroughRecorder();
  lastRun?: JobResult["run"];
  /** How the latest script went. */
  private news = "";
  private listener?: (message: PadMessage) => void;

  constructor(
    private readonly context: JobContext,
    private readonly pad: Pad,
    port: MessagePort,
  ) {
    port.onmessage = ({ data }): void => this.listener?.(data);
  }

  awaitPad(): Promise<void> {
    const { signal, show } = this.context;
    show({ progress: undefined, note: `${this.news} Waiting for your pad. The console gets nothing meanwhile.` });
    return new Promise((resolve) => {
      this.listener = (message): unknown => typeof message === "object" && resolve();
      signal.onabort = (): void => resolve();
      if (signal.aborted) resolve();
    });
  }

  /** Until the user asks for the script, or something else ends it. */
  async byPad(): Promise<"script" | TraceFault | undefined> {
    const { board, signal, show, ask } = this.context;
    const turn = new AbortController();
    let send: Parameters<PadInput>[0] | undefined;
    this.listener = (message): void =>
      typeof message === "object" ? send?.(framesOf([message])) : turn.abort(message);
    show({ note: this.news });
    const question = { text: "Your pad is in control.", answers: ["Play the script"] };
    const asked = ask(question, turn.signal).then((answer) => answer && turn.abort("button"));
    const input: PadInput = (sender) => {
      send = sender;
      return () => (send = undefined);
    };
    try {
      const ending = await passThrough(board, input, {
        pad: this.pad,
        signal: AbortSignal.any([signal, turn.signal]),
        onTrace: (part) => this.recorder.add(part),
      });
      return turn.signal.reason === "button" && ending?.kind === "stopped" ? "script" : ending;
    } finally {
      turn.abort();
      await asked;
    }
  }

  async byScript(play: ScriptPlayer): Promise<void> {
    const turn = new AbortController();
    this.listener = (message): unknown => message === "button" && turn.abort();
    try {
      this.lastRun = await play(AbortSignal.any([this.context.signal, turn.signal]));
      this.recorder.add(this.lastRun.result.trace);
      this.news = `${this.lastRun.name}: ${verdictLines(this.lastRun.result)[0]}.`;
    } catch (error) {
      this.news = `The script was not played: ${(error as Error).message}.`;
    }
  }
}

function recordingOf(recorder: PassThroughRecorder, game: GameName, evidence: string): JobResult {
  const frames = recorder.frames();
  if (!frames) return { lines: ["The console collected nothing from your pad."] };
  const caveat = recorder.wasInStep
    ? "The board was calibrated, so the game should have read each frame once, unless it lagged."
    : "The board was not calibrated, so the game may have skipped some of these frames and read others twice.";
  const lines = [
    `Recorded ${counted(frames.length, "frame")}, as the console collected them. Evidence: ${evidence}.`,
    caveat,
  ];
  const plan = { ...switchPlan(frames), comments: lines.map((text) => ({ frame: 0, text })) };
  return { lines, recording: writePlan(withGame(plan, game)).data as string };
}

/** The recording is given however it ends. */
export async function takeTurns(
  context: JobContext,
  { pad, game }: { pad: Pad; game: GameName },
  port: MessagePort,
  play: ScriptPlayer,
): Promise<JobResult> {
  const { board, signal } = context;
  const turns = new Turns(context, pad, port);
  let error: string | undefined;
  try {
    for (await turns.awaitPad(); !signal.aborted && !error; error ?? (await turns.awaitPad())) {
      const ending = await turns.byPad();
      if (ending === "script") await turns.byScript(play);
      else if (ending && !PAUSES.includes(ending.kind)) error = sentence(`it ended because ${FAULT_TEXT[ending.kind]}`);
    }
  } catch (thrown) {
    error = sentence((thrown as Error).message);
  }
  port.close();
  return { ...recordingOf(turns.recorder, game, board.evidence), run: turns.lastRun, error };
}
