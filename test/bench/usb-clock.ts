// Play with no VSYNC, judged by the virtual console's own record of what the game read.

import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { confirmAround, runPlan, withConfirmation } from "../../host/client/index.ts";
import { PHASE_FAULTS } from "../firmware/pico/phase-campaign.ts";
import { busyPlan, picoRig } from "../support/rig.ts";
import { onFreeCore } from "./measure.ts";
import { HOUR } from "./plans.ts";
import { figure, goal, printTable } from "./table.ts";
import { overSeeds } from "./trials.ts";

const RUNS = Number(process.env.RUNS ?? 1000);

/** Each frame of a busy plan holds one of three buttons, in turn, so a frame that is skipped or read twice shows. */
function misreads(buttons) {
  const turns = buttons.map((held) => held & 7);
  const [first, last] = [turns.findIndex(Boolean), turns.findLastIndex(Boolean)];
  let [count, longest, since] = [0, 0, first];
  for (let read = first + 1; read <= last + 1; read++) {
    if (read <= last && turns[read] === (turns[read - 1] * 2) % 7) continue;
    [longest, since] = [Math.max(longest, read - since), read];
    if (read <= last) count++;
  }
  return { count, cleanMinutes: longest / 3600 };
}

export async function hourRow(board, clockErrorPpm) {
  const rig = await picoRig({ board, console: { vsync: false, clockErrorPpm } });
  const plan = busyPlan(HOUR);
  const nowUs = () => rig.clock.nanos / 1000;
  // The console forgets what it read in a little over an hour, so it is asked before the last probes.
  const play = async () => {
    const fromUs = nowUs();
    const run = await runPlan(plan, rig.board, { pad: horiPad, vsync: false, keepFrames: false });
    return { run, endUs: nowUs(), ...misreads(rig.console.framesRead(fromUs).buttons) };
  };
  const { result, confirmation } =
    board === "pico"
      ? await confirmAround(rig.board, { pad: horiPad, answerer: rig.answerer() }, play)
      : { result: await play() };
  const { run, count, cleanMinutes } = result;
  const { verdict } = confirmation ? withConfirmation(run, confirmation) : run;
  const afterMinutes = (nowUs() - result.endUs) / 60e6;
  return {
    Board: board === "pico" ? "Framestick, USB clock" : "Baseline: SwiCC's model, own clock",
    "Console against crystal": `${clockErrorPpm} ppm`,
    "Frames misread": figure(count),
    "Longest clean stretch": `${figure(cleanMinutes)} min`,
    Verdict: verdict,
    Probes: confirmation && `${confirmation.probes}, until ${figure(afterMinutes)} min after`,
    "Peak memory": `${figure(process.resourceUsage().maxRSS / 1024)} MB`,
    Goal: board === "pico" ? goal("none misread, and a match", cleanMinutes === 60 && verdict === "match") : "",
  };
}

export async function usbClock() {
  const rows = ["pico", "swicc"].flatMap((board) =>
    [50, -50].map((ppm) => onFreeCore(import.meta.url, hourRow, board, ppm)),
  );
  printTable("An hour in which every frame differs, on virtual boards with no VSYNC.", await Promise.all(rows));
}

export async function confirmation() {
  const trials = await overSeeds("phaseTrial", RUNS);
  const row = (Console, runs) => {
    const count = (test) => figure(runs.filter(test).length);
    return {
      Console,
      Runs: figure(runs.length),
      "Really misread": count(({ misread }) => misread),
      Match: count(({ outcome }) => outcome === "match"),
      "False matches and other broken promises": count(({ broken }) => broken.length > 0),
      Goal: goal("none", !runs.some(({ broken }) => broken.length > 0)),
    };
  };
  const ofKind = (name) => trials.filter(({ kind }) => kind === name);
  printTable("Confirmed runs with no VSYNC, answered by rumble. In half of them rumble is lost or stray.", [
    ...PHASE_FAULTS.map((name) => row(name, ofKind(name))),
    row("All", trials),
  ]);
  for (const { seed, broken } of trials.filter((trial) => trial.broken.length > 0)) {
    console.log(`Seed ${seed}: ${broken.join("; ")}.`);
    process.exitCode = 1;
  }
}
