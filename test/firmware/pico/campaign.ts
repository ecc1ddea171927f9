// One run of the fault campaign: a random plan through random faults, judged against the console's own record.

import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { BoardError } from "../../../core/errors.ts";
import { seededRandom } from "../../../core/random.ts";
import { runStoredPlan } from "../../../host/client/stored-plans.ts";
import { MILLISECOND } from "../../../host/virtual/clock.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const CTRL_C = 3;
/** Far longer than any plan here with every time-out on top. */
const HANG_MS = 600_000;

function noise(rig, random, damage) {
  const rate = 10 ** (-4.5 + 2 * random());
  const corrupt = (bytes) =>
    bytes.some(() => random() < rate) ? damage([...bytes], Math.floor(random() * bytes.length)) : bytes;
  rig.wire.toBoard.corrupt = rig.wire.toHost.corrupt = (bytes) => Uint8Array.from(corrupt(bytes));
}

function forAWhile(rig, ms, begin, end) {
  begin();
  rig.after(ms, end);
}

/** Each begins its fault now. `ms` is how long it lasts, where it ends. */
const FAULTS = {
  "bytes lost": (rig, random) => noise(rig, random, (bytes, at) => bytes.toSpliced(at, 1)),
  "bits flipped": (rig, random) => noise(rig, random, (bytes, at) => bytes.with(at, bytes[at] ^ (1 << (at % 8)))),
  "bytes repeated": (rig, random) => noise(rig, random, (bytes, at) => bytes.toSpliced(at, 0, ...bytes.slice(at))),
  "bytes turned to Ctrl-C": (rig, random) => noise(rig, random, (bytes, at) => bytes.with(at, CTRL_C)),
  "host stalled": (_rig, _random, ms, host) => {
    host.stallMs = ms;
  },
  "host killed": (rig) => rig.board.close(),
  "serial cable pulled": (rig, _random, ms) => forAWhile(rig, ms, rig.cutSerial, () => rig.cutSerial(false)),
  "USB cable pulled": (rig, _random, ms) =>
    forAWhile(
      rig,
      ms,
      () => rig.console.unplug(),
      () => rig.console.plug(rig.pico.circuit),
    ),
  "VSYNC cable pulled": (rig, _random, ms) =>
    forAWhile(
      rig,
      ms,
      () => rig.console.setVsync(false),
      () => rig.console.setVsync(true),
    ),
  "power cut": (rig, _random, ms) =>
    forAWhile(
      rig,
      ms,
      () => rig.pico.cutPower(),
      () => rig.pico.restorePower(),
    ),
  "console changed": (rig, random) => rig.changeConsole({ seed: Math.floor(1e9 * random()) }),
};

export const FAULT_NAMES = Object.keys(FAULTS);

/** `broken` lists the promises that did not hold. */
export async function faultTrial(seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const rig = await picoRig({ seed });
  const pad = pick([horiPad, horiPad, proPad]);
  const stored = random() < 0.25;
  // One plan in ten is too long for the board's memory, and streams.
  const plan = busyPlan(random() < 0.1 ? 4000 : 30 + Math.floor(400 * random()), seed);
  const states = statesOf(plan, pad);
  const earlier = statesOf(busyPlan(50, seed + 1));
  await rig.board.storage.save("earlier", horiPad, earlier);
  await rig.board.play(pad, new Uint8Array(), { leadInFrames: 0 });

  const host = { stallMs: 0 };
  const faults = [FAULT_NAMES[seed % FAULT_NAMES.length], ...(random() < 0.4 ? [pick(FAULT_NAMES)] : [])];
  const runMs = 2000 + (plan.frames.length * 50) / 3;
  // In mid-run a change of console shows as a bus reset. Before the run, only the calibration can tell of it.
  const movesFirst = faults[0] === "console changed" && random() < 0.7;
  if (movesFirst) {
    FAULTS[faults[0]](rig, random);
    rig.simulation.runFor(3000 * random());
  }
  const startedAt = rig.clock.nanos;
  const consoles = [rig.console];
  for (const name of faults.slice(movesFirst ? 1 : 0))
    rig.after(random() * (name.startsWith("b") ? 300 : runMs), () => {
      FAULTS[name](rig, random, 10 ** (1 + 3.1 * random()), host);
      consoles.push(rig.console);
    });
  const onProgress = () => {
    rig.simulation.runFor(host.stallMs);
    host.stallMs = 0;
  };
  const work = async () => {
    if (!stored) return rig.run(plan, { pad, onProgress });
    await rig.board.storage.save("plan", pad, states, { onProgress });
    return runStoredPlan(rig.board, "plan", { onProgress });
  };
  let hangTimer = { cancel() {} };
  const hang = new Promise((resolve) => {
    hangTimer = rig.after(HANG_MS, () => resolve("hang"));
  });
  const refused = (error) => (error instanceof BoardError ? "error" : Promise.reject(error));
  const outcome = await Promise.race([work().then(({ verdict }) => verdict, refused), hang]);
  hangTimer.cancel();

  const broken = outcome === "hang" ? ["it hung"] : [];
  if (outcome === "match" && !consoles.some((console) => rig.gameRead(states, pad, startedAt / 1000, console)))
    broken.push("a wrong frame was called a match");
  // Every fault has ended by then, and so has a stored plan that outlived its host.
  const calmAt = Math.max(startedAt / MILLISECOND + runMs + 13000, rig.simulation.nowMs() + (stored ? runMs : 9000));
  rig.simulation.runFor(calmAt + 3000 - rig.simulation.nowMs());
  if (!rig.staysNeutral()) broken.push("a button is stuck");
  rig.wire.toBoard.corrupt = rig.wire.toHost.corrupt = undefined;
  try {
    await rig.reopen();
    if (faults.includes("console changed")) await rig.calibrate({ pad });
    else rig.recalibrate();
    if (Buffer.compare((await rig.board.storage.load("earlier")).states, earlier)) broken.push("a stored plan changed");
    const next = busyPlan(24, seed + 2);
    const nextUs = rig.clock.nanos / 1000;
    if ((await rig.run(next, { pad })).verdict !== "match") broken.push("the next run is no match");
    else if (!rig.gameRead(statesOf(next, pad), pad, nextUs)) broken.push("a wrong frame was called a match");
  } catch (error) {
    broken.push(`the board does not answer afterwards: ${error.message}`);
  }
  broken.push(...rig.pico.interpreter.uncaught.map((error) => `the firmware threw ${error}`));
  return { seed, faults, outcome, broken };
}
