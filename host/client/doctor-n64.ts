import { n64Pad } from "../../core/consoles/n64/pad.ts";
import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../core/plan/frames.ts";
import type { Board } from "./boards/board.ts";
import type { Check, DoctorOptions } from "./doctor.ts";
import { runPlan } from "./run-plan.ts";

/** Three seconds of Super Mario 64. */
const WATCHED_POLLS = 90;

/** Gives an N64 neutral samples, as soon as it is on, and checks that each reached the wire whole. */
export async function n64Check(board: Board, { signal, onProgress }: DoctorOptions): Promise<Check> {
  const neutral = sm64Plan(neutralN64Frames(WATCHED_POLLS));
  const { problems, trace } = await runPlan(neutral, board, { pad: n64Pad, signal, onProgress });
  const name = "Console";
  const fault = (found: string, advice: string): Check => ({ name, status: "fault", found, advice });
  const { timeUs } = trace.outputs;
  if (problems.length === 0) {
    const rate = (1e6 * (timeUs.length - 1)) / (timeUs[timeUs.length - 1] - timeUs[0]);
    return { name, status: "ok", found: `${timeUs.length} polls answered, ${rate.toFixed(1)} a second` };
  }
  if (problems.some(({ kind }) => kind === "missed-poll" || kind === "wrong"))
    return fault("polls or replies are garbled on the wire", "Shorten the data wire, and check the ground wire.");
  if ((await board.status()).console === "absent")
    return fault("no power on the data line", "Wire GP2 to the middle pin of port 1, join ground, and switch it on.");
  return fault(problems[0].message, "Check that the game starts and runs with an ordinary controller.");
}
