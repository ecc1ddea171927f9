// Tables of plans, each with what the model must hold after its last frame.
import { expect, it } from "vitest";
import { degreesOf } from "../../../../core/games/odyssey/angles.ts";
import { MARIO_MOVES } from "../../../../core/games/odyssey/library.ts";
import { CapPhase, Throw } from "../../../../core/games/odyssey/mario/cap.ts";
import { Unmodelled } from "../../../../core/games/odyssey/mario/mario.ts";
import { play, watched } from "./helpers.ts";

const readingOf = ({ velocity, facing, controls, chain, cap, ...mario }) => ({
  ...mario,
  move: MARIO_MOVES[mario.ran],
  next: MARIO_MOVES[mario.move],
  unmodelled: Unmodelled[mario.unmodelled],
  speed: velocity.length,
  velocityX: velocity.x,
  velocityY: velocity.y,
  facing: degreesOf(facing.x, facing.y),
  jumpBuffer: controls.jumpBuffer,
  throwBuffer: controls.throwBuffer,
  jumps: chain.count,
  broken: chain.broken,
  cap: CapPhase[cap.phase],
  throw: Throw[cap.kind],
  capX: cap.position.x,
  capY: cap.position.y,
  capHeight: cap.height,
  bounceSpent: cap.bounceSpent,
  rainbowSpent: cap.rainbowSpent,
});

const near = (wanted) =>
  Object.fromEntries(Object.entries(wanted).map(([name, is]) => [name, Number.isFinite(is) ? expect.closeTo(is) : is]));

export async function expectAfter(lines, wanted) {
  const mario = (await watched(lines, (live) => live)).at(-1);
  expect(readingOf(mario), lines).toMatchObject(near(wanted));
}

export const holds = (rows) => it.each(rows)("%s gives %o", expectAfter);
export const chooses = (rows) => it.each(rows)("%s chooses %s", (lines, next) => expectAfter(lines, { next }));

/** As `holds`, for the simulation's columns. */
export const shows = (rows) =>
  it.each(rows)("%s shows %o", async (lines, wanted) => {
    const { at, frames } = await play(lines);
    expect(at(frames - 1)).toMatchObject(near(wanted));
  });

/** Each gap is "frame quantity: words of its reason". */
export const loses = (rows) =>
  it.each(rows)("%s loses %j", async (lines, wanted) => {
    const gaps = (await play(lines)).gaps.map(({ frame, quantity, reason }) => `${frame} ${quantity}: ${reason}`);
    expect(gaps).toEqual(wanted.map((gap) => expect.stringMatching(`^${gap.replace(": ", ": .*")}`)));
  });
