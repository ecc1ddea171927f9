import { expect, test } from "vitest";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { judge } from "../../../core/verify/index.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

const movie = randomMovie(60);

/** A board that has the movie stored, and has been moved to the console. */
async function standalone(options) {
  const bench = await n64Bench(options);
  await bench.board.storage.save("movie", n64Pad, statesOf(movie));
  bench.pico.cutPower();
  bench.pico.restorePower();
  bench.simulation.runFor(2000);
  const press = (ms) => {
    for (const held of [true, false]) {
      bench.pico.holdButton(held);
      bench.simulation.runFor(held ? ms : 100);
    }
  };
  return { ...bench, press };
}

test("a click arms the newest plan for power-on, and its trace is saved", async () => {
  const bench = await standalone();
  bench.press(100);
  bench.simulation.runFor(10_000);
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
  const { name, trace } = await bench.board.storage.savedTrace();
  expect(name).toBe("movie");
  expect(judge(movie, trace).verdict).toBe("match");
});

test("the board starts as an N64 pad, and a long press plays into the running game", async () => {
  const bench = await standalone({ n64: { attended: false } });
  bench.n64.switchOn();
  bench.press(1200);
  bench.simulation.runFor(8000);
  expect(Buffer.from(bench.n64.statesRead()).includes(statesOf(movie))).toBe(true);
  expect(bench.n64.unanswered).toEqual([]);
  expect(bench.complaints()).toEqual([]);
});

test("the clicks for a Switch pattern play nothing", async () => {
  const bench = await standalone({ n64: { attended: false } });
  bench.n64.switchOn();
  bench.press(100);
  bench.press(100);
  bench.simulation.runFor(8000);
  expect(bench.gameRead(new Uint8Array()), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
});
