import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { IDLE_FRAME } from "../../../core/verify/trace.ts";

const TICK_US = 33_366;

export const inOrder = (length) => [...Array.from({ length }, (_, frame) => frame), IDLE_FRAME];

/** The trace of a console that was answered with these frames, and lagged before some of its polls. */
export function pollTrace({ frames }, answers, lagged = [], faults = []) {
  const states = n64Pad.encode(frames);
  const reports = answers.flatMap((frame) => [
    ...(frame < 0 ? n64Pad.neutralState : states.subarray(4 * frame, 4 * frame + 4)),
  ]);
  const timeUs = Float64Array.from(
    answers,
    (_, poll) => TICK_US * (poll + lagged.filter((at) => at <= poll).length / 2),
  );
  const polls = { timeUs, frame: Int32Array.from(answers) };
  const facts = { board: "pico", evidence: "virtual board", pad: "n64", clock: "poll", observes: "collected" };
  const outputs = { ...polls, reports: Uint8Array.from(reports) };
  return { ...facts, delayUs: 0, connectionId: 0, vsyncUs: new Float64Array(), edges: polls, outputs, faults };
}
