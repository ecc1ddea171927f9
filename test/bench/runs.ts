// The whole job on virtual boards, against the wall clock.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { PADS } from "../../core/consoles/index.ts";
import { odysseyPlan } from "../../core/games/odyssey/plan.ts";
import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { MAX_FRAMES } from "../../core/plan/plan.ts";
import { readTrace } from "../../host/node/traces.ts";
import { n64Bench, randomMovie, statesOf } from "../firmware/n64/bench.ts";
import { AS_BUTTONS, sizedRow, splittingRow } from "./commands.ts";
import { inputFile, planFile, SIZES, scratchPath } from "./files.ts";
import { onFreeCore, timeCommand, timeLibraryCall } from "./measure.ts";
import { fewButtonsPlan, HOUR, scriptPlan } from "./plans.ts";
import { cost, figure, goal, printTable } from "./table.ts";

/** A 120-star run. */
const MOVIE_SAMPLES = 175_000;
/** A run that is cut short is a mismatch, and its time would mean nothing. */
const NO_MISMATCH = { statuses: [0, 3] };
const OTHER_RUNS = {
  "--pad pro": "pro",
  "--board esp32": "analog",
  "--board espruino-pico": "pc-gamepad",
  "--board swicc": "hori",
  "--board 2wicc": "pro",
};

/** The scripts as the pad can send them. Some press up with down, or lose a spin to rounding: each is a mismatch. */
const playedFile = (length, padName = "hori") =>
  planFile(`played-${length}-${padName}`, "nx-tas", async () => {
    const pad = PADS[padName];
    const { frames } = await (padName === "analog" ? fewButtonsPlan : scriptPlan)(length);
    return odysseyPlan(pad.decode(pad.encode(frames, pad.defaultProfile), pad.defaultProfile));
  });

/** A recording begins before its script does. */
const recordingFile = (length) =>
  inputFile(`recording-${length}.txt`, async () =>
    readFileSync(await playedFile(length), "latin1").replace(/^\d+/gm, (frame) => String(Number(frame) + 100)),
  );

const traceFile = (frames) => scratchPath(`script-${frames}.trace`);

/** What a logic analyser would have seen of that run, at 1 MHz. */
const captureFile = (frames) =>
  inputFile(`capture-${frames}.vcd`, async () => {
    const { vsyncUs, edges } = await readTrace(traceFile(frames));
    const first = edges.frame.indexOf(0);
    const changes = [
      ...Array.from(vsyncUs, (us) => [
        [us, "1v"],
        [us + 74, "0v"],
      ]).flat(),
      ...Array.from(edges.timeUs.subarray(first, first + frames + 1), (us, frame) => [us, `${1 - (frame % 2)}m`]),
    ].sort(([a], [b]) => a - b);
    const head =
      "$timescale 1 us $end\n$var wire 1 v vsync $end\n$var wire 1 m marker $end\n$enddefinitions $end\n#0 0v 0m\n";
    return head + changes.map(([us, change]) => `#${us} ${change}\n`).join("");
  });

const tracedRuns = new Map();

/** Each size is played once, for its time and for its trace. */
async function tracedRun(frames) {
  if (!tracedRuns.has(frames))
    tracedRuns.set(frames, timeRun([await playedFile(frames), ...AS_BUTTONS, "--trace", traceFile(frames)]));
  return tracedRuns.get(frames);
}

function timeRun(args) {
  return timeCommand(["run", ...args], NO_MISMATCH);
}

function speedRow(What, Input, result, playedSeconds) {
  const speed = (1000 * playedSeconds) / result.ms;
  return {
    What,
    Input,
    Cost: cost(result),
    "Baseline: real time": `${figure(speed)}x`,
    Goal: goal("100x", speed >= 100),
  };
}

export async function run() {
  const rows = [];
  for (const size of ["An hour", "Ten hours"])
    rows.push(speedRow("`run`", size, await tracedRun(SIZES[size]), SIZES[size] / 60));
  for (const [options, pad] of Object.entries(OTHER_RUNS)) {
    const result = timeRun([await playedFile(HOUR / 2, pad), ...AS_BUTTONS, ...options.split(" ")]);
    rows.push(speedRow(`\`run ${options}\``, "Half an hour", result, HOUR / 120));
  }
  const movie = await planFile("120-stars", "m64", () => sm64Plan(randomMovie(MOVIE_SAMPLES).frames));
  rows.push(
    speedRow("`run`, N64", `${figure(MOVIE_SAMPLES)} samples`, timeCommand(["run", movie]), MOVIE_SAMPLES / 30),
  );
  printTable("Virtual runs, from start to exit.", rows);
}

/** The baseline is version 0.1.0, which takes 246 MB for an hour, and 1,302 MB for ten. */
export async function memory() {
  const rows = [];
  const add = (What, Input, args, isFlat = true) => {
    const result = timeRun([...args, "--json", "--trace", scratchPath("memory.trace")]);
    rows.push({ What, Input, Cost: cost(result), Goal: isFlat ? goal("200 MB", result.megabytes < 200) : "" });
  };
  for (const size of ["An hour", "Ten hours"]) {
    for (const pad of ["hori", "pro"])
      add(`\`run --pad ${pad}\``, size, [await playedFile(SIZES[size], pad), ...AS_BUTTONS, "--pad", pad]);
    const polls = SIZES[size] / 2;
    add("`run`, N64", size, [await planFile(`movie-${polls}`, "m64", () => sm64Plan(randomMovie(polls).frames))]);
  }
  add("`run --pad hori`", "The longest plan", [await playedFile(MAX_FRAMES), ...AS_BUTTONS]);
  for (const [option, file] of Object.entries({ "--report": "run.html", "--csv": "run.csv" }))
    add(`\`run ${option}\``, "An hour", [await playedFile(HOUR), ...AS_BUTTONS, option, scratchPath(file)], false);
  printTable("Virtual runs with `--json` and `--trace`, from start to exit, with their peak memory.", rows);
}

export async function compare() {
  for (const frames of Object.values(SIZES)) await tracedRun(frames);
  const against =
    (other, ...options) =>
    async (frames) =>
      timeCommand(["compare", await playedFile(frames), await other(frames), ...AS_BUTTONS, ...options], NO_MISMATCH);
  const megabytes = figure(statSync(traceFile(HOUR)).size / 1e6);
  printTable(`\`compare\`, from start to exit. An hour's trace takes ${megabytes} MB.`, [
    await splittingRow(),
    await sizedRow("With a trace", against(traceFile)),
    await sizedRow("With a trace, and `--report`", against(traceFile, "--report", scratchPath("run.html"))),
    await sizedRow("With a trace and a VCD", async (frames) => against(captureFile, traceFile(frames))(frames)),
    await sizedRow("With a recording", against(recordingFile)),
    await sizedRow("The library's `judge`", async (frames) =>
      timeLibraryCall("judge", await playedFile(frames), traceFile(frames)),
    ),
  ]);
}

export async function longMovie() {
  const movie = randomMovie(MOVIE_SAMPLES);
  const bench = await n64Bench({ pico: { collectEveryMs: 200 } });
  const { verdict, problems, timing } = await bench.run(movie);
  assert.deepEqual([verdict, problems, bench.complaints()], ["match", [], []]);
  assert(bench.gameRead(statesOf(movie)), "the console's own record differs from the movie");
  assert.deepEqual(
    timing.lagFrames,
    bench.n64.lagged.filter((poll) => poll < MOVIE_SAMPLES),
  );
  return { lagFrames: timing.lagFrames.length, ...bench.n64.port.replyDelay };
}

export async function n64() {
  const { lagFrames, least, most } = await onFreeCore(import.meta.url, longMovie);
  printTable(
    "A random movie on the virtual board, through garbage collections. The console's own record must equal it.",
    [
      {
        Samples: figure(MOVIE_SAMPLES),
        "Lag frames, all found": figure(lagFrames),
        "Reply after the stop bit": `${figure(least / 1000)} to ${figure(most / 1000)} µs`,
        Goal: goal("2 to 6 µs", least >= 2000 && most <= 6000),
      },
    ],
  );
}
