// What the virtual game's rumble can answer, over many seeded consoles.

import { proPad } from "../../core/consoles/switch/pads/pro.ts";
import { compareRumble } from "../../core/verify/rumble/compare.ts";
import { runRumble } from "../../core/verify/rumble/events.ts";
import { calibrateByRumble, NoRumbleError } from "../../host/client/calibration/rumble-answers.ts";
import { busyPlan, picoRig, statesOf } from "../support/rig.ts";
import { NOISY, poundsPlan } from "../support/rumble.ts";
import { onFreeCore } from "./measure.ts";
import { figure, goal, mean, printTable } from "./table.ts";

const CONSOLES = 25;
const seeds = Array.from({ length: CONSOLES }, (_, index) => index + 1);
const PRO = { pad: proPad };
const GAMES = { Quiet: {}, Noisy: NOISY };
const POUNDS = 6;
const peakMegabytes = () => figure(process.resourceUsage().maxRSS / 1024);

async function calibrationTrial(seed, probe, console) {
  const rig = await picoRig({ seed, calibrated: false, console });
  const start = rig.clock.nanos;
  const result = await calibrateByRumble(rig.board, { ...PRO, probe }).catch((error) => error);
  if (result instanceof NoRumbleError) return undefined;
  if (result instanceof Error) throw result;
  const seconds = (rig.clock.nanos - start) / 1e9;
  const [plan, sinceUs] = [busyPlan(24), rig.clock.nanos / 1000];
  await rig.run(plan, PRO);
  return { ...result, seconds, isClean: rig.gameRead(statesOf(plan, proPad), proPad, sinceUs) };
}

export async function calibrationRow(probe, game, vsync) {
  const done = [];
  for (const seed of seeds)
    done.push(...[(await calibrationTrial(seed, probe, { ...GAMES[game], vsync })) ?? []].flat());
  const seconds = done.map((trial) => trial.seconds);
  const misread = done.filter(({ isClean }) => !isClean).length;
  return {
    Probe: probe,
    Game: game,
    Clock: vsync ? "VSYNC" : "USB",
    "Console time, mean and most": `${figure(mean(seconds))} s, ${figure(Math.max(...seconds))} s`,
    "Needed a person": CONSOLES - done.length,
    "Wrong answers": done.reduce((sum, { wrongAnswers }) => sum + wrongAnswers, 0),
    "Next run misread": misread,
    "Peak MB": peakMegabytes(),
    Goal: goal("under 60 s, none misread", Math.max(...seconds) < 60 && misread === 0),
  };
}

async function poundsRumble(game, seed, lag) {
  const rig = await picoRig({ seed, console: { ...GAMES[game], lag } });
  return runRumble((await rig.run(await poundsPlan(POUNDS), PRO)).trace);
}

/** Too rare to show in a few pairs, so each attempt is held against every other. */
export async function falseDesyncsRow() {
  const attempts = [];
  for (let seed = 2000; seed < 2100; seed++) attempts.push(await poundsRumble("Noisy", seed));
  const pairs = attempts.flatMap((one, at) => attempts.slice(0, at).map((other) => compareRumble(one, other)));
  return { Pairs: figure(pairs.length), Mismatch: pairs.filter(({ parting }) => parting?.isProven).length };
}

export async function lagRow(game, frames) {
  const found = [];
  for (const seed of seeds) {
    // While Mario hangs before a pound.
    const lag = frames > 0 ? { frames, after: 100 * (seed % POUNDS) + 15 } : undefined;
    const { parting } = compareRumble(await poundsRumble(game, seed), await poundsRumble(game, -seed, lag));
    if (parting) found.push({ ...parting, holdsLag: parting.fromFrame <= lag?.after && lag.after <= parting.toFrame });
  }
  const proven = found.filter(({ isProven }) => isProven);
  return {
    Game: game,
    "Frames of lag": frames,
    Mismatch: proven.length,
    "Of those, bracketed": proven.filter(({ holdsLag }) => holdsLag).length,
    Unverified: found.length - proven.length,
    "Peak MB": peakMegabytes(),
  };
}

export async function rumble() {
  const rowsOf = (task, cases) => Promise.all(cases.map((args) => onFreeCore(import.meta.url, task, ...args)));
  const games = Object.keys(GAMES);
  const noise = "A noisy game hums, loses one rumble in ten, and has ten stray ones a minute.";
  const setUps = games.flatMap((game) => [true, false].map((vsync) => [game, vsync]));
  printTable(
    `Calibration by rumble on ${CONSOLES} virtual consoles a row. ${noise} Baseline: a person answers every probe.`,
    await rowsOf(
      calibrationRow,
      ["play", "menu"].flatMap((probe) => setUps.map((setUp) => [probe, ...setUp])),
    ),
  );
  printTable(
    `${CONSOLES} pairs of attempts at ${POUNDS} ground pounds a row. Baseline: each attempt's trace alone is a match.`,
    await rowsOf(
      lagRow,
      games.flatMap((game) => [0, 3, 8, 12, 30].map((frames) => [game, frames])),
    ),
  );
  printTable("Pairs of attempts in a noisy game with no lag.", await rowsOf(falseDesyncsRow, [[]]));
}
