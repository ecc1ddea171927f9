// Runs of each kind, for the reports to tell of.
import { n64Pad } from "../../core/pads/index.ts";
import { IDLE_FRAME, judge } from "../../core/verify/index.ts";
import { openBoard } from "../../host/board/open.ts";
import { readScript } from "../../host/formats/index.ts";
import { sceneOf } from "../../host/formats/scene.ts";
import { runPlan } from "../../host/run/index.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { ModelBoard } from "../verify/model-board.ts";

export const TICK_US = 33_366;

export async function example(name) {
  const file = `examples/${name}.plan`;
  const { plan } = await readScript(file);
  return { plan, scene: plan.game === "sm64" ? await sceneOf(file, plan) : undefined };
}

/** On the virtual rig, through the compiled firmware. */
export async function played(plan, rigOptions = {}) {
  const board = await openBoard(createRig(rigOptions).connection);
  try {
    return await runPlan(plan, board);
  } finally {
    await board.close();
  }
}

export function sabotaged(plan, sabotage) {
  return runPlan(plan, Object.assign(new ModelBoard(), { sabotage }));
}

/** On an N64 that takes half a tick longer before each of the `lagged` frames, and gets `frames`. */
export function polled({ plan, scene }, lagged, frames = plan.frames) {
  const late = new Set(lagged);
  let nowUs = 0;
  const timeUs = Float64Array.from({ length: frames.length + 1 }, (_, poll) => {
    nowUs += late.has(poll) ? 1.5 * TICK_US : TICK_US;
    return nowUs;
  });
  const edges = { timeUs, frame: Int32Array.from(timeUs, (_, poll) => (poll < frames.length ? poll : IDLE_FRAME)) };
  const outputs = { ...edges, reports: Buffer.concat([n64Pad.encode(frames), n64Pad.neutralState]) };
  const facts = { board: "pico", evidence: "virtual board", pad: "n64", clock: "poll", observes: "collected" };
  const trace = { ...facts, delayUs: 0, connectionId: 0, vsyncUs: new Float64Array(), edges, outputs, faults: [] };
  return judge(plan, trace, { scene });
}
