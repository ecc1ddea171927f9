import fc from "fast-check";
import { expect, test } from "vitest";
import { createSm64, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { NO_OBJECT, notesOn, Objects } from "../../../../core/games/sm64/objects.ts";
import { held, scene } from "./scenes.ts";

const tree = { name: "tree", pos: [100, 500, 200], radius: 63, height: 300 };
const whirlpool = { pos: [100, 500, 200], radius: 500 };
const metAt = (pos, rest) => createSm64(scene("idle", { pos }, rest)).met?.split(" ")[3];

// Mario's hitbox is 37 in radius and 160 high.
test.each([
  [[199.999, 500, 200], tree, true],
  [[200, 500, 200], tree, false],
  [[100, 340, 200], tree, true],
  [[-8000, 0, 200], { ...tree, pos: [-8000, 0, 200] }, true],
  [[100, 339.5, 200], tree, false],
  [[100, 290, 200], { ...tree, depth: 50 }, true],
  [[100, 289.5, 200], { ...tree, depth: 50 }, false],
])("Mario at %j meets %j: %s", (pos, object, meets) => {
  expect(metAt(pos, { objects: [object] })).toBe(meets ? "tree" : undefined);
});

test.each([
  [[399.5, 900, 200], 5000, true],
  [[400, 900, 200], 5000, false],
  [[100, 500, 200], 580, true],
  [[100, 500.5, 200], 580, false],
])("a whirlpool is a ball, and reaches %j under water at %d: %s", (pos, waterLevel, meets) => {
  expect(metAt(pos, { whirlpools: [whirlpool], waterLevel })).toBe(meets ? "whirlpool" : undefined);
});

test("the squares and bands lose no object", () => {
  const within = (min, max) => fc.noBias(fc.integer({ min, max }));
  const anyObject = fc.record({
    pos: fc.tuple(within(-7000, 7000), within(-9000, 9000), within(-7000, 7000)),
    radius: within(1, 900),
    height: fc.oneof(within(0, 600), within(0, 9000)),
  });
  const meetsAtEveryEdge = (given) => {
    const objects = new Objects({ objects: given });
    const holds = ({ pos, radius, height }, { x, y, z }) =>
      Math.hypot(x - pos[0], z - pos[2]) < radius + 37 && y >= pos[1] - 160 && y <= pos[1] + height;
    return given.every(({ pos: [x, y, z], radius, height }) =>
      [y - 160, y, y + height / 2, y + height].every((y) =>
        [-radius - 36, radius + 36]
          .flatMap((offset) => [
            { x: x + offset, y, z },
            { x, y, z: z + offset },
          ])
          .every((point) => {
            const found = objects.mayBeAt(point) ? objects.at(point) : NO_OBJECT;
            return found === given.findIndex((object) => holds(object, point));
          }),
      ),
    );
  };
  fc.assert(fc.property(fc.array(anyObject, { minLength: 10 }), meetsAtEveryEdge), { seed: 64, numRuns: 8 });
});

test("an object that is taller than all the bands is in each", () => {
  const objects = new Objects({ objects: [{ ...tree, height: 9000 }] });
  const points = Array.from({ length: 32 }, (_, band) => ({ x: 100, y: 500 + 256 * band, z: 200 }));
  expect(points.filter((point) => objects.at(point) === NO_OBJECT || !objects.mayBeAt(point))).toEqual([]);
});

test("once a square is known, the quick test says no away from its objects", () => {
  const objects = new Objects({ objects: [tree] });
  const mayBeAt = ([x, y, z]) => {
    objects.at({ x, y, z });
    return objects.mayBeAt({ x, y, z });
  };
  const away = [0, 1, 2].flatMap((axis) => [-1000, 1000].map((by) => tree.pos.with(axis, tree.pos[axis] + by)));
  expect(away.filter(mayBeAt)).toEqual([]);
  expect(mayBeAt(tree.pos)).toBe(true);
});

test("the first object that he met is the one that is named", () => {
  const objects = [400, 100].map((z) => ({ ...tree, name: `tree-${z}`, pos: [0, 0, z] }));
  const given = scene("walking", { forwardVel: 30 }, { objects });
  const game = createSm64(given);
  for (const input of held(14, 0, 127)) game.step(...input);
  expect(game.met).toContain("tree-100");
  expect(simulateSm64(given, held(14, 0, 127)).met.frame).toBe(1);
});

test("the notes count what a scene has that is not simulated", () => {
  const notesOf = (rest) => notesOn(scene("idle", {}, rest));
  expect(notesOf({ surfaces: { ice: [0] } })).toBeUndefined();
  expect(notesOf({ notes: ["Mine."] })).toEqual(["Mine."]);
  expect(notesOf({ surfaces: { warp: [0], ice: [1] }, notes: ["Mine."] })).toEqual([
    "Not simulated: 1 warping triangle. It stops where Mario comes to one.",
    "Mine.",
  ]);
  expect(notesOf({ objects: [tree] })).toEqual([expect.stringContaining("can meet him unnoticed")]);
});
