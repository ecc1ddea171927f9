import { expect, test } from "vitest";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

/** The size of a 120-star run: over an hour and a half, so the board's timer wraps on the way. */
const SAMPLES = 175_000;

test("a long movie streams through garbage collections and lag with no sample wrong, and each poll is timed", async () => {
  const bench = await n64Bench({ pico: { collectEveryMs: 200 } });
  const movie = randomMovie(SAMPLES);
  const { verdict, timing, trace } = await bench.run(movie);
  expect(verdict).toBe("match");
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
  expect(timing.lagFrames.length).toBeGreaterThan(5000);
  expect(timing.lagFrames).toEqual(bench.n64.lagged.filter((poll) => poll < SAMPLES));
  const offsetsUs = trace.outputs.timeUs.map((us, poll) => us - bench.n64.polledAtUs[poll]).sort();
  expect(offsetsUs.at(-1) - offsetsUs[0]).toBeLessThan(3);
}, 300_000);
