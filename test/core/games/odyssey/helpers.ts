import { readFileSync } from "node:fs";
import { marioAt, moveTimeline, simulateOdyssey } from "../../../../core/games/odyssey/library.ts";
import { Director } from "../../../../core/games/odyssey/track/director.ts";
import { jsonLines } from "../../../support/cli.ts";
import { planOf } from "../../../support/plans.ts";

/** The plan's lines are separated by semicolons. */
export const planned = (lines) => planOf(...lines.split(";"));

export const vectors = (name) => jsonLines(readFileSync(`test/fixtures/${name}.jsonl`, "utf8"));

/** Cut toward zero, as a real stick is. `null` is neutral. */
export function stickAt(degrees, radius = 1) {
  if (degrees === null) return [0, 0];
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), Math.sin(radians)].map((part) => Math.trunc(32767 * radius * part) + 0);
}

export const sticksOf = (angles) => Int16Array.from(angles.flatMap((degrees) => stickAt(degrees)));
export const neutral = (frames) => Array(frames).fill(null);
export const turning = (frames, from, step) => Array.from({ length: frames }, (_, n) => from + n * step);
export const pairsOf = (sticks) =>
  Array.from({ length: sticks.length / 2 }, (_, n) => [sticks[2 * n], sticks[2 * n + 1]]);

/** Simulates a plan whose lines are separated by semicolons. */
export async function play(lines) {
  const plan = await planned(lines);
  const simulation = simulateOdyssey(plan);
  const at = (frame) => marioAt(simulation.mario, frame);
  const column = (name, first, last) => turning(last + 1 - first, first, 1).map((frame) => at(frame)[name]);
  const rounded = (name, first, last) => column(name, first, last).map((value) => Number(value.toFixed(2)));
  const spans = moveTimeline(simulation.mario);
  const moves = spans.map(({ move, frame }) => `${move} ${frame}`).join(", ");
  const outcomes = simulation.expectations.map(({ outcome }) => outcome);
  return { ...simulation, plan, at, column, rounded, moves, outcomes };
}

/** One reading of the live model after each frame of such a plan, for what the columns leave out. */
export async function watched(lines, read) {
  const plan = await planned(lines);
  const director = new Director(plan, {});
  return Array.from({ length: plan.frames.length }, (_, frame) => {
    director.prepare(frame);
    director.play(frame);
    return read(director.mario);
  });
}
