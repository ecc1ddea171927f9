import { judge } from "../../core/verify/index.ts";
import { runPlan } from "../../host/run/index.ts";
import { picoRig } from "../rig.ts";
import { ModelBoard } from "../verify/model-board.ts";
import { inOrder, pollTrace } from "../verify/poll-trace.ts";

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
