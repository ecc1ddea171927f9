import fc from "fast-check";
import { expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { stateOf } from "../../../../core/games/sm64/simulate.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { PLAYS } from "./plays.ts";

const axis = fc.integer({ min: -128, max: 127 });
const buttons = fc.constantFrom(0, 0, N64Button.a, N64Button.a, N64Button.b, N64Button.z, N64Button.z | N64Button.a);
const spans = fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), buttons, axis, axis), { minLength: 20 });

/** A frame that is to be explained makes every search that the game does. */
function play(scene, inputs, isExplained) {
  const world = new World(scene);
  const seen = [];
  for (const [frames, ...input] of inputs)
    for (let frame = 0; frame < frames; frame++) {
      world.mario.probe.details = isExplained ? [] : undefined;
      if (!world.advance(...input)) return [...seen, world.stop];
      seen.push({ ...stateOf(world.mario), floor: world.mario.floor.triangle, height: world.mario.floorHeight });
    }
  return seen;
}

test("the searches that a frame skips change no state and no event", () => {
  const property = fc.property(fc.constantFrom(...PLAYS), spans, ({ inputs: _, states: __, ...scene }, inputs) => {
    expect(play(scene, inputs, false)).toEqual(play(scene, inputs, true));
  });
  fc.assert(property, { seed: 64, numRuns: 80 });
});
