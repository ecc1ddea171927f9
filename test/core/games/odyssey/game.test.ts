import fc from "fast-check";
import { expect, it } from "vitest";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { createOdyssey, findSpins, MARIO_MOVES, OdysseyInput } from "../../../../core/games/odyssey/library.ts";
import { BUFFER_FRAMES } from "../../../../core/games/odyssey/spin-rule.ts";
import { stickAt, vectors } from "./helpers.ts";

const { b, y, zl } = SwitchButton;
const { shake, shakeBothLeft } = OdysseyInput;
const spans = fc.array(
  fc.tuple(
    fc.integer({ min: 1, max: 25 }),
    fc.option(fc.integer({ min: 0, max: 359 })),
    fc.constantFrom(0, 0, 7, 100),
    fc.constantFrom(0, 0, b, y, zl, zl | y, zl | b, shake, shakeBothLeft),
  ),
  { minLength: 5, maxLength: 30 },
);
const setups = fc.record({
  gravity: fc.constantFrom("normal", "moon"),
  platforms: fc.constant([{ y: [200, 900], height: 100 }]),
  start: fc.record({
    move: fc.constantFrom(...MARIO_MOVES.slice(1)),
    speed: fc.nat(30),
    nextThrow: fc.constantFrom(1, 3),
  }),
});

function playOn(game, inputs) {
  for (const [count, degrees, step, buttons] of inputs)
    for (let frame = 0; frame < count; frame++)
      game.step(...stickAt(degrees === null ? null : degrees + step * frame), buttons);
}

it("restores every field that it saved, and keeps its numbers finite", () => {
  const property = fc.property(setups, spans, spans, (setup, before, after) => {
    const [game, twin] = [createOdyssey(setup), createOdyssey(setup)];
    playOn(game, before);
    playOn(twin, before);
    const saved = game.save();
    playOn(game, after);
    expect(Object.values(game.state()).filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual(
      [],
    );
    game.restore(saved);
    expect(game.mario).toEqual(twin.mario);
    expect(saved).toEqual(twin.mario);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("validates spins a frame at a time as findSpins does", () => {
  for (const vector of vectors("spin"))
    for (const fresh of [true, false]) {
      const sticks = Int16Array.from(vector.sticks.flat());
      const game = createOdyssey({ fresh });
      const frames = [];
      for (let frame = 0; 2 * frame < sticks.length; frame++) {
        game.step(sticks[2 * frame], sticks[2 * frame + 1]);
        if (game.mario.controls.spin.buffer === BUFFER_FRAMES) frames.push(frame);
      }
      expect(frames).toEqual(findSpins(sticks, { fresh }).map(({ frame }) => frame));
    }
});

it.each(["flying", "unknown"])("refuses to start in the move %s", (move) => {
  expect(() => createOdyssey({ start: { move } })).toThrow(`cannot start in the move "${move}"`);
});

it("gives no negative zero", () => {
  const game = createOdyssey({ start: { move: "brake", facingDegrees: 225 } });
  game.step(0, 0);
  expect(game.state()).toMatchObject({ x: 0, y: 0, velocityX: 0, velocityY: 0 });
});

it("gives Mario's state after a step", () => {
  const game = createOdyssey({ start: { move: "fall", facingDegrees: 180, speed: 5, height: 100 } });
  game.step(0, 32767);
  const near = (value) => expect.closeTo(value);
  expect(game.state()).toEqual({
    move: "fall",
    nextMove: "fall",
    x: near(-5),
    y: near(0.3),
    height: 98.5,
    speed: near(Math.hypot(5, 0.3)),
    velocityX: near(-5),
    velocityY: near(0.3),
    verticalSpeed: -1.5,
    facing: near(179.7),
    contact: false,
  });
});

it.each([
  ["roll-rolling", 0, 17 / 0.998, "roll-unroll"],
  ["roll-brake", 100, 10, "crouch-slide"],
])("ends %s at exactly its least speed", (move, height, speed, nextMove) => {
  const game = createOdyssey({ start: { move, height } });
  game.mario.velocity.set(0, speed);
  game.step(0, 0, zl);
  expect(game.state()).toMatchObject({ nextMove });
});
