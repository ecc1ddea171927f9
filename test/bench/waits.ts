// How soon each kind of wait resumes, on the virtual Pico's own clock.

import assert from "node:assert/strict";
import { PicoPin } from "../../core/boards/pico-pins.ts";
import { PADS } from "../../core/consoles/index.ts";
import { seededRandom } from "../../core/random.ts";
import { rumbleEvents } from "../../core/verify/rumble/events.ts";
import { MILLISECOND } from "../../host/virtual/clock.ts";
import { planOf } from "../support/plans.ts";
import { picoRig } from "../support/rig.ts";
import { onFreeCore } from "./measure.ts";
import { HOUR } from "./plans.ts";
import { figure, printTable } from "./table.ts";

const TIMES = 200;

async function timedRig() {
  const rig = await picoRig();
  const edgesMs = [];
  rig.pico.circuit.watch(PicoPin.marker, () => edgesMs.push(rig.clock.nanos / MILLISECOND));
  return { rig, edgesMs };
}

/** From each signal, given at a random moment, to the edge of the frame after its wait. */
export async function resumeMs(until) {
  const { rig, edgesMs } = await timedRig();
  const random = seededRandom(1);
  const signalsMs = [];
  const [pin, level] = until === "pin" ? [PicoPin.wait, true] : [PicoPin.button, false];
  const give = (resume) => {
    signalsMs.push(rig.clock.nanos / MILLISECOND);
    rig.simulation.yieldToHost();
    if (until === "key") return resume();
    rig.pico.circuit.drive(pin, level);
    rig.after(80, () => rig.pico.circuit.drive(pin, undefined));
  };
  const onWait = ({ resume }) => until === "rumble" || rig.after(300 * random(), () => give(resume));
  const before = until === "rumble" ? ["60 wait", "1 b", "15 wait", "1 zl"] : ["10 a"];
  const plan = await planOf("game none", `repeat ${TIMES}`, ...before, `wait for ${until}`, "end", "1 b");
  const { verdict, trace } = await rig.run(plan, { onWait, pad: PADS.pro });
  assert.equal(verdict, "match");
  const ends = trace.waits.map(({ frame, frames }) => frame + frames);
  const first = edgesMs.length - trace.edges.frame.reduce((most, frame) => Math.max(most, frame)) - 2;
  if (until !== "rumble") return ends.map((frame, index) => edgesMs[first + frame] - signalsMs[index]);
  const events = rumbleEvents(trace);
  return ends.map((frame) => {
    const edgeUs = trace.edges.timeUs[trace.edges.frame.indexOf(frame)];
    return (edgeUs - events.findLast(({ startUs }) => startUs < edgeUs).startUs) / 1000;
  });
}

/** Without waits, a pause is the time between two runs. */
export async function newRunMs() {
  const { rig, edgesMs } = await timedRig();
  const plan = await planOf("game none", "1 b");
  const delays = [];
  for (let run = 0; run < 20; run++) {
    const askedMs = rig.clock.nanos / MILLISECOND;
    await rig.run(plan);
    delays.push(edgesMs.at(-2) - askedMs);
  }
  return delays;
}

export async function peakMegabytes(line) {
  const { frames } = await (await picoRig()).run(await planOf(line), { keepFrames: false });
  assert.ok(frames >= HOUR);
  return process.resourceUsage().maxRSS / 1024;
}

export async function waits() {
  const row = async (What, task, ...args) => {
    const delays = await onFreeCore(import.meta.url, task, ...args);
    return { What, "Least, ms": figure(Math.min(...delays)), "Most, ms": figure(Math.max(...delays)) };
  };
  const rows = ["pin", "rumble", "button", "key"].map((until) => row(`\`wait for ${until}\``, resumeMs, until));
  printTable(
    `From the signal to the next frame's edge, in ${TIMES} waits on the virtual Pico. Rumble is timed from its arrival.`,
    await Promise.all([...rows, row("Baseline: starting a new run", newRunMs)]),
  );
  const peak = async (Plan) => ({ Plan, MB: figure(await onFreeCore(import.meta.url, peakMegabytes, Plan)) });
  printTable(
    "Peak memory for the longest wait, and for as many plain frames, with the benchmark's own loader.",
    await Promise.all([`wait for pin limit ${HOUR} with a`, `${HOUR} a`].map(peak)),
  );
}
