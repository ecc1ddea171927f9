import { expect, test } from "vitest";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

/** Over eight minutes. The benchmark plays a whole 120-star run. */
const SAMPLES = 15_000;
const WRAPS_AFTER_US = 400e6;

test("a long movie streams through garbage collections and lag with no sample wrong, and each poll is timed", async () => {
  const bench = await n64Bench({ pico: { collectEveryMs: 200, timerStartUs: 2 ** 32 - WRAPS_AFTER_US } });
  const movie = randomMovie(SAMPLES);
  const { verdict, timing, trace } = await bench.run(movie);
  expect(verdict).toBe("match");
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
  expect(timing.lagFrames.length).toBeGreaterThan(SAMPLES / 35);
  expect(timing.lagFrames).toEqual(bench.n64.lagged.filter((poll) => poll < SAMPLES));
  const offsetsUs = trace.outputs.timeUs.map((us, poll) => us - bench.n64.polledAtUs[poll]).sort();
  expect(offsetsUs.at(-1) - offsetsUs[0]).toBeLessThan(3);
}, 300_000);
