import { judge } from "../../core/verify/index.ts";
import { runPlan } from "../../host/client/index.ts";
import { ModelBoard } from "../core/verify/model-board.ts";
import { inOrder, pollTrace } from "../core/verify/poll-trace.ts";
import { picoRig } from "./rig.ts";

export function sabotaged(plan, sabotage) {
  return runPlan(plan, Object.assign(new ModelBoard(), { sabotage }));
}

/** On the virtual rig, through the compiled firmware. */
export async function played(plan, rigOptions) {
  return (await picoRig(rigOptions)).run(plan);
}

/** On an N64 that takes half a tick longer before each of the `lagged` frames. */
export function polled({ plan, scene }, lagged) {
  return judge(plan, pollTrace(plan, inOrder(plan.frames.length), lagged), { scene });
}
