// Many seeded runs on the virtual board, shared out over the cores.

import { availableParallelism } from "node:os";
import { findSpins } from "../../core/games/odyssey/library.ts";
import { FRAME_US, wrap } from "../../core/verify/time.ts";
import { calibrate } from "../../host/client/index.ts";
import { noiseTrial } from "../firmware/n64/campaign.ts";
import { FAULT_NAMES, faultTrial } from "../firmware/pico/campaign.ts";
import { phaseTrial } from "../firmware/pico/phase-campaign.ts";
import { signalTrial } from "../host/cli/signals/campaign.ts";
import { busyPlan, picoRig, statesOf } from "../support/rig.ts";
import { scratchPath } from "./files.ts";
import { onFreeCore } from "./measure.ts";
import { figure, goal, mean, printTable } from "./table.ts";

/** Seeded runs of each part of the fault campaign. */
const FAULT_RUNS = { switchTrial: 1800, lineNoiseTrial: 800, signalsTrial: 400 };
const CONSOLES = 12;
/** The delays that a sweep tries, to learn the true window from the console's own record. */
const SWEEP_STEPS = 64;

export async function overSeeds(task, count) {
  const shares = availableParallelism();
  const seeds = Array.from({ length: count }, (_, index) => index + 1);
  const share = (index) => seeds.filter((seed) => seed % shares === index);
  const parts = Array.from({ length: shares }, (_, index) =>
    onFreeCore(import.meta.url, runTrials, task, share(index)),
  );
  return (await Promise.all(parts)).flat();
}

export async function runTrials(task, seeds) {
  const trial = {
    switchTrial,
    lineNoiseTrial,
    signalsTrial,
    calibrationTrial,
    phaseTrial: campaignTrial(phaseTrial, ({ kind }) => kind),
  }[task];
  const results = [];
  for (const seed of seeds) results.push(await trial(seed));
  return results;
}

/** `kind` names the row in which a trial is counted. */
const campaignTrial = (trial, kindOf) => (seed) =>
  trial(seed).then(
    (result) => ({ faults: [], ...result, kind: kindOf(result) }),
    (error) => ({ seed, faults: [], broken: [`it threw ${error}`] }),
  );

const switchTrial = campaignTrial(faultTrial, ({ faults }) => faults[0]);
const lineNoiseTrial = campaignTrial(noiseTrial, () => "N64 line noise");
const signalsTrial = campaignTrial(
  (seed) => {
    // The command's notices would bury the table.
    process.stderr.write = () => true;
    return signalTrial(seed, scratchPath("."));
  },
  () => "two signals",
);

/** As a mean round the circle, since the window may wrap past VSYNC. */
async function sweptMiddleUs(rig) {
  const plan = busyPlan(13);
  let [x, y] = [0, 0];
  for (let step = 0.5; step < SWEEP_STEPS; step++) {
    const [sinceUs, share] = [rig.clock.nanos / 1000, step / SWEEP_STEPS];
    await rig.run(plan, { delayUs: Math.min(16_400, Math.max(200, share * FRAME_US)), leadInFrames: 3 });
    if (!rig.gameRead(statesOf(plan), undefined, sinceUs)) continue;
    x += Math.cos(2 * Math.PI * share);
    y += Math.sin(2 * Math.PI * share);
  }
  return (Math.atan2(y, x) / (2 * Math.PI)) * FRAME_US;
}

/** Every second console's user gives one wrong answer. */
async function calibrationTrial(seed) {
  const rig = await picoRig({ seed, calibrated: false, console: { readOffsetUs: (FRAME_US * seed) / CONSOLES } });
  const errs = seed % 2 === 0;
  let sinceUs = 0;
  const ask = async ({ number }) => {
    const spun = findSpins(rig.console.framesRead(sinceUs).leftStick).length > 0;
    sinceUs = rig.clock.nanos / 1000;
    return spun !== (errs && number === seed - 1);
  };
  const { calibration, probes } = await calibrate(rig.board, { ask });
  const apartUs = wrap(calibration.delayUs - (await sweptMiddleUs(rig)), FRAME_US);
  return { errs, probes, errorUs: Math.min(apartUs, FRAME_US - apartUs) };
}

export async function calibration() {
  const trials = await overSeeds("calibrationTrial", CONSOLES);
  const rows = [false, true].map((errs) => {
    const column = (name) => trials.filter((trial) => trial.errs === errs).map((trial) => trial[name]);
    const [most, worstUs] = [Math.max(...column("probes")), Math.max(...column("errorUs"))];
    return {
      Answers: errs ? "One is wrong" : "All true",
      "Probes, mean and most": `${figure(mean(column("probes")))}, ${most}`,
      "Furthest from the middle": `${figure(worstUs)} µs`,
      Goal: goal("20 probes, 1 ms", most <= 20 && worstUs <= 1000),
    };
  });
  printTable(
    `Calibration on ${CONSOLES} virtual consoles. Baseline: a sweep of ${SWEEP_STEPS} delays finds the middle.`,
    rows,
  );
}

export async function faults() {
  const trials = [];
  for (const [task, count] of Object.entries(FAULT_RUNS)) trials.push(...(await overSeeds(task, count)));
  const row = (Fault, runs) => {
    const count = (outcome) => runs.filter((trial) => trial.outcome === outcome).length;
    const broken = runs.filter((trial) => trial.broken.length > 0).length;
    const outcomes = {
      Match: count("match"),
      Mismatch: count("mismatch"),
      Unverified: count("unverified"),
      Error: count("error") + count("not begun"),
    };
    return {
      Fault,
      Runs: figure(runs.length),
      ...outcomes,
      "Broken promises": broken,
      Goal: goal("none", broken === 0),
    };
  };
  const byFault = [...FAULT_NAMES, "N64 line noise", "two signals"].map((name) =>
    row(
      name,
      trials.filter((trial) => trial.kind === name),
    ),
  );
  printTable("The fault campaign, judged by the console's own record. Some runs have a second fault.", [
    ...byFault,
    row("All", trials),
  ]);
  for (const { seed, faults, broken } of trials.filter((trial) => trial.broken.length > 0)) {
    console.log(`Seed ${[seed, ...faults.map((fault) => fault.name ?? fault)].join(", ")}: ${broken.join("; ")}.`);
    process.exitCode = 1;
  }
}
