// One run of the N64's fault campaign: a movie through line noise, resets and power cuts, judged against the
// console's own record.

import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { BoardError } from "../../../core/errors.ts";
import { seededRandom } from "../../../core/random.ts";
import { MICROSECOND, MILLISECOND } from "../../../host/virtual/clock.ts";
import { CONSOLE_BIT } from "../../../host/virtual/n64/waveform.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

const SAMPLES = 12;
const EXCHANGE = 180 * MICROSECOND;
const TICK = 33 * MILLISECOND;

/** Spread evenly over the orders of magnitude. */
const scaled = (random, least, most) => least * (most / least) ** random();
/** Mostly of a bit's size. The rest run from too short for any input to follow, to longer than a tick. */
const anyWidth = (random) => (random() < 0.75 ? scaled(random, 50, 5000) : scaled(random, 5, 2 * TICK));

/** Each is set off just ahead of a command: the boot query, or a poll. */
const FAULTS = {
  "spike in the exchange": ({ spike }, random) => spike(random() * EXCHANGE, anyWidth(random)),
  "spike between polls": ({ spike }, random) => spike(random() * TICK, anyWidth(random)),
  "last bit stretched": ({ spike }, random) => spike(7 * CONSOLE_BIT + 1000 * random(), 1000 + 2000 * random()),
  burst: ({ spike }, random) => {
    const [start, length] = [random() < 0.5 ? 0 : random() * TICK, scaled(random, 20 * MICROSECOND, TICK)];
    for (let left = scaled(random, 2, 40); left > 0; left--) spike(start + random() * length, anyWidth(random));
  },
  "spikes all along": ({ spike }, random) => {
    const gap = scaled(random, 2 * MILLISECOND, 400 * MILLISECOND);
    for (let at = 0; at < 1500 * MILLISECOND; at += 2 * gap * random()) spike(at, scaled(random, 5, 1500));
  },
  reset: ({ reset }) => reset(),
  "console's power cut": ({ bench, cutConsole }, random) =>
    bench.clock.after(random() * (random() < 0.5 ? EXCHANGE : TICK), () => cutConsole(scaled(random, 0.01, 2000))),
  "board's power cut": ({ bench }, random) =>
    bench.after(33 * random(), () => {
      bench.pico.cutPower();
      bench.after(scaled(random, 1, 2000), () => bench.pico.restorePower());
    }),
};
const FAULT_NAMES = Object.keys(FAULTS);

/** Lets a fault go ahead of any command. Commands are numbered as they come, from 0 for the first boot query. */
function onEachCommand({ n64 }, action) {
  const exchange = n64.port.exchange.bind(n64.port);
  let commands = 0;
  n64.port.exchange = (...bytes) => {
    action(commands++);
    return exchange(...bytes);
  };
}

/** `broken` lists the promises that did not hold, and `gameRead` is whether the game got the movie. */
export async function noiseTrial(seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const bench = await n64Bench({ seed, n64: { lag: pick([0, 0.05, 0.5]), bootQuery: pick(["reset", "identify"]) } });
  const { n64, clock } = bench;
  const movie = randomMovie(SAMPLES, seed);
  // The board then starts as an N64 pad after a power cut.
  await bench.board.storage.save("movie", n64Pad, statesOf(movie));

  let [calm, gameRead] = [false, false];
  const keepRecord = () => {
    // Noise that comes after the closing neutral sample is no longer the run's.
    const due = Buffer.concat([statesOf(movie), n64Pad.neutralState]);
    gameRead ||= due.equals(n64.statesRead().subarray(0, due.length));
  };
  const tools = {
    bench,
    spike: (after, width) => clock.after(after, () => calm || n64.port.spike(width)),
    reset: () =>
      n64.before(n64.polledAtUs.length, function* () {
        keepRecord();
        if (!calm) yield* n64.boot();
      }),
    cutConsole: (ms) => {
      keepRecord();
      n64.switchOff();
      bench.after(ms, () => n64.switchOn());
    },
  };

  // Faults come close together, since one may hide another.
  const first = pick([0, 1, SAMPLES, Math.floor(random() * SAMPLES), Math.floor(random() * SAMPLES)]);
  const faults = Array.from({ length: seed % 4 }, () => ({ name: pick(FAULT_NAMES), at: first + pick([0, 0, 1, 2]) }));
  if (faults.length > 0 && random() < 0.25) {
    faults.push({ name: "spike in the boot pause", at: -1 });
    const switchOn = n64.switchOn.bind(n64);
    n64.switchOn = () => {
      tools.spike(random() * 900 * MILLISECOND, anyWidth(random));
      switchOn();
    };
  }
  onEachCommand(bench, (command) => {
    for (const { name, at } of faults) if (at === command && !calm) FAULTS[name](tools, random);
  });

  const refused = (error) => (error instanceof BoardError ? "error" : Promise.reject(error));
  const outcome = await bench.run(movie).then(({ verdict }) => verdict, refused);
  keepRecord();
  const broken = [];
  if (outcome === "match" && !gameRead) broken.push("a game that did not get the movie was called a match");
  if (outcome !== "match" && faults.length === 0) broken.push("a run with no fault is no match");

  // Every fault has ended by then, and a board that lost its power has started again.
  calm = true;
  bench.simulation.runFor(faults.some(({ name }) => name.includes("power")) ? 5000 : 100);
  n64.switchOff();
  n64.switchOn();
  bench.simulation.runFor(2000);
  if (!bench.gameRead(new Uint8Array()) || n64.unanswered.length > 0) broken.push("the pad is not neutral afterwards");
  broken.push(...bench.pico.interpreter.uncaught.map((error) => `the firmware threw ${error}`));
  return { seed, faults, outcome, gameRead, broken };
}
