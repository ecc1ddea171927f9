import fc from "fast-check";
import { expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { buttonsOf } from "../../../../core/games/sm64/simulate.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { PLAYS, SHORT_PLAYS } from "./plays.ts";

const axis = fc.integer({ min: -128, max: 127 });
const buttons = fc.constantFrom(0, 0, N64Button.a, N64Button.a, N64Button.b, N64Button.z, N64Button.z | N64Button.a);
const spans = fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), axis, axis, buttons), { minLength: 20 });

const floorOf = ({ mario }) => [mario.floor.triangle, mario.floorHeight + 0].join();

/** A frame that is to be explained makes every search that the game does. A save holds the frame's events too. */
function expectSameWhenExplained(scene, inputs) {
  const [quick, explained] = [new World(scene), new World(scene)];
  const [saved, wanted] = [new Float32Array(quick.saveLength), new Float32Array(quick.saveLength)];
  // Wording the outcomes would take most of the test's time.
  explained.mario.noteOutcome = () => {};
  for (const [x, y, buttons] of inputs) {
    explained.mario.probe.details = [];
    const goesOn = [quick, explained].map((world) => world.advance(buttonsOf(buttons, 0), x, y));
    if (goesOn.includes(false)) break;
    quick.save(saved, 0);
    explained.save(wanted, 0);
    if (saved.some((value, at) => value !== wanted[at]) || floorOf(quick) !== floorOf(explained)) break;
  }
  const endOf = (world, row) => [world.stop, floorOf(world), row.join()];
  expect(endOf(quick, saved)).toEqual(endOf(explained, wanted));
}

test("the searches that a frame skips change no state and no event", () => {
  const property = fc.property(fc.constantFrom(...PLAYS), spans, ({ inputs: _, states: __, ...scene }, held) => {
    expectSameWhenExplained(
      scene,
      held.flatMap(([frames, ...input]) => Array(frames).fill(input)),
    );
  });
  fc.assert(property, { seed: 64, numRuns: 80 });
});

test("nor do they in the short plays, which keep to the limits of the rules", () => {
  for (const { inputs, states: _, warps: __, dropped: ___, ...scene } of SHORT_PLAYS)
    expectSameWhenExplained(scene, inputs.slice(0, 10));
});
