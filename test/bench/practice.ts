// What judging a person's spins costs for each reading of the pad.

import { SPIN_PRACTICE } from "../../core/games/odyssey/practice.ts";
import { FRAME_MS } from "../../host/web/pad/samples.ts";
import { PracticeSession } from "../../host/web/practise/session.ts";
import { wanderingPlan } from "./plans.ts";
import { figure, printTable } from "./table.ts";

const READS_A_FRAME = 4;

function row(Session, minutes) {
  const { leftStick, length } = wanderingPlan(minutes * 3600, -0.1, 0.45).frames;
  for (let frame = 90; frame < length; frame += 120) leftStick.fill(0, 2 * frame, 2 * (frame + 30));
  const tries = new Set();
  const session = new PracticeSession(
    SPIN_PRACTICE,
    0,
    () => tries.size,
    ({ number }) => tries.add(number),
  );
  const timesMs = new Float64Array(length * READS_A_FRAME);
  for (let read = 0; read < timesMs.length; read++) {
    const [timeMs, at] = [(read * FRAME_MS) / READS_A_FRAME, 2 * Math.floor(read / READS_A_FRAME)];
    const sample = { timeMs, buttons: 0, leftStick: [leftStick[at], leftStick[at + 1]], rightStick: [0, 0] };
    const start = performance.now();
    session.read(sample, timeMs);
    timesMs[read] = performance.now() - start;
  }
  const totalMs = timesMs.reduce((sum, ms) => sum + ms);
  return {
    Session,
    Tries: figure(tries.size),
    "Slowest reading, ms": figure(timesMs.sort().at(-1)),
    "Baseline: real time": `${figure((length * FRAME_MS) / totalMs)}x`,
  };
}

export function practice() {
  printTable("A try every two seconds, in Node.", [row("A minute", 1), row("An hour", 60)]);
}
