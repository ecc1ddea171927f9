// Streams a movie the size of a 120-star run to the virtual N64: npm run build && npx tsx test/bench/long-movie.ts

import assert from "node:assert/strict";
import { n64Bench, randomMovie, statesOf } from "../n64/bench.ts";

const SAMPLES = 175_000;

const movie = randomMovie(SAMPLES);
const bench = await n64Bench({ pico: { collectEveryMs: 200 } });
const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
const { verdict, problems, timing } = await bench.run(movie);
const wallSeconds = (performance.now() - startedAt) / 1000;
const cpu = process.cpuUsage(cpuBefore);
await bench.board.close();

assert.deepEqual([verdict, problems, bench.complaints()], ["match", [], []]);
assert(bench.gameRead(statesOf(movie)), "the console's own record differs from the movie");
assert.deepEqual(
  timing.lagFrames,
  bench.n64.lagged.filter((poll) => poll < SAMPLES),
);

const playedSeconds = bench.clock.nanos / 1e9;
const { least, most } = bench.n64.port.replyDelay;
console.table({
  samples: SAMPLES,
  "lag frames": timing.lagFrames.length,
  "reply after the stop bit": `${least / 1000} to ${most / 1000} µs`,
  played: `${Math.round(playedSeconds)} s`,
  "wall clock": `${wallSeconds.toFixed(1)} s, ${Math.round(playedSeconds / wallSeconds)}x real time`,
  CPU: `${((cpu.user + cpu.system) / 1e6).toFixed(1)} s`,
  "peak memory": `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
});
