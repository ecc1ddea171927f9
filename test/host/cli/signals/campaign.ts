// One run of the fault campaign's double signals, through the commands' own handling, judged by the console's record.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../core/consoles/switch/pads/pro.ts";
import { BoardError } from "../../../../core/errors.ts";
import { seededRandom } from "../../../../core/random.ts";
import { withConnection } from "../../../../host/cli/shared/boards.ts";
import { openBoard } from "../../../../host/client/boards/open.ts";
import { runPlan } from "../../../../host/client/index.ts";
import { runStoredPlan } from "../../../../host/client/stored-plans.ts";
import { STOP_SIGNALS } from "../../../../host/node/temporary-file.ts";
import { readTrace, saveTrace } from "../../../../host/node/traces.ts";
import { MILLISECOND } from "../../../../host/virtual/clock.ts";
import { createRig } from "../../../../host/virtual/rig.ts";
import { playedStates } from "../../../support/playback.ts";
import { busyPlan, statesOf } from "../../../support/rig.ts";

export const SETUPS = [
  { board: "pico", stored: false },
  { board: "pico", stored: true },
  { board: "swicc", stored: false },
  { board: "2wicc", stored: false },
];

/** Finding the board, the lead-in and the download of the trace. */
const AROUND_PLAY_MS = 3000;

/** The signal listeners that are added from now on. Calling them spares the test's own process. */
function newListeners() {
  const earlier = new Set(STOP_SIGNALS.flatMap((name) => process.listeners(name)));
  return (name) => process.listeners(name).filter((listener) => !earlier.has(listener));
}

/** `broken` lists the promises that did not hold. */
export async function signalTrial(seed, folder) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const setup = SETUPS[seed % SETUPS.length];
  const rig = createRig({ board: setup.board, seed });
  const pad = { swicc: horiPad, "2wicc": proPad }[setup.board] ?? pick([horiPad, horiPad, proPad]);
  const plan = busyPlan(30 + Math.floor(400 * random()), seed);
  const states = statesOf(plan, pad);
  if (setup.stored) {
    const board = await openBoard(rig.connection);
    await board.storage.save("plan", pad, states).finally(() => board.close());
  }

  const listenersOf = newListeners();
  const firstMs = random() * (AROUND_PLAY_MS + (plan.frames.length * 50) / 3);
  const gapMs = random() < 0.2 ? 0 : 10 ** (-1 + 4.5 * random());
  const broken = [];
  const timers = [];
  let signals = 0;
  const send = () => {
    const name = pick(STOP_SIGNALS);
    const listeners = listenersOf(name);
    signals++;
    for (const listener of listeners) listener(name);
    rig.simulation.yieldToHost();
    if (listeners.length > 0) return;
    broken.push(`signal ${signals} killed the process`);
    rig.wire.toBoard.cut = true;
  };
  const result = await withConnection(rig, ({ board, signal }) => {
    for (const ms of [firstMs, firstMs + gapMs]) timers.push(rig.clock.after(ms * MILLISECOND, send));
    return setup.stored ? runStoredPlan(board, "plan", { signal }) : runPlan(plan, board, { pad, signal });
  }).catch((error) => (error instanceof BoardError ? undefined : Promise.reject(error)));
  for (const timer of timers) timer.cancel();
  for (const name of STOP_SIGNALS) for (const listener of listenersOf(name)) process.off(name, listener);

  const readSince = (us) => Buffer.from(pad.encode(rig.console.framesRead(us), pad.defaultProfile));
  const isInput = (bytes) => bytes.some((byte, at) => byte !== pad.neutralState[at % pad.stateBytes]);
  rig.simulation.runFor(50);
  const endedUs = rig.clock.nanos / 1000;
  rig.simulation.runFor(500);
  if (isInput(readSince(endedUs))) broken.push("a button is held");
  const read = readSince(0);
  if (result?.verdict === "match" && !read.includes(Buffer.concat([pad.neutralState, states, pad.neutralState])))
    broken.push("a wrong frame was called a match");
  if (!result && isInput(read)) broken.push("input was played, and there is no trace");
  if (result) {
    const file = join(folder, `${seed}.trace`);
    await saveTrace(file, result.trace);
    const traced = Buffer.from(playedStates(pad, await readTrace(file)));
    rmSync(file);
    const lastRead = plan.frames.buttons.findLastIndex((_, frame) =>
      read.includes(states.subarray(frame * pad.stateBytes, (frame + 1) * pad.stateBytes)),
    );
    const due = states.subarray(0, (lastRead + 1) * pad.stateBytes);
    if (!traced.subarray(0, due.length).equals(due)) broken.push("the trace lacks frames that the game read");
  }
  return { seed, ...setup, signals, outcome: result?.verdict ?? "not begun", broken };
}
