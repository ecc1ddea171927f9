// Rules that show only in what a result leaves out, or only at one exact value.
// The expected values are those of the decompiled game (n64decomp/sm64).
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SM64_ACTIONS, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { Anim } from "../../../../core/games/sm64/mario/animations.ts";
import { floorPitch } from "../../../../core/games/sm64/mario/floors.ts";
import { buttonsOf } from "../../../../core/games/sm64/simulate.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { jsonLines } from "../../../support/cli.ts";
import { eventsAfter, floor, held, scene } from "./scenes.ts";

/** Each sets the fields in `given`, which a scene cannot, and plays a frame or two. */
const cases = jsonLines(readFileSync("test/fixtures/sm64/inner-states.jsonl", "utf8"));

const float = (value) => Math.fround(value) + 0;
/** Level along x, and through the origin. */
const slope = (rise, run) => [-900, -rise, -run, 0, rise, run, 900, -rise, -run];
const crashes = (given) => eventsAfter(given, 127).includes("crash");

test.each(cases)("$name", ({ given: { animation, ...numbers }, inputs, after, ...layout }) => {
  const world = new World(layout);
  const { mario } = world;
  for (const [field, value] of Object.entries(numbers)) mario[field] = float(value);
  if (animation) mario.animation = Anim[animation];
  for (const [x, y, buttons] of inputs) world.advance(buttonsOf(buttons, world.frame), x, y);

  expect(world.stop).toBeUndefined();
  expect({
    action: SM64_ACTIONS[mario.action],
    pos: [mario.x + 0, mario.y + 0, mario.z + 0],
    speed: mario.speed + 0,
    pitch: mario.pitch,
    drawn: [mario.drawnX + 0, mario.drawnY + 0, mario.drawnZ + 0],
    quicksandDepth: mario.quicksandDepth,
    keepsAnimation: animation && mario.animation === Anim[animation],
  }).toEqual({
    ...after,
    pos: after.pos.map(float),
    speed: float(after.speed),
    drawn: after.drawn.map(float),
    quicksandDepth: float(after.quicksandDepth),
  });
});

test.each([
  [0.05, -9, 11117],
  [0.45, -4, 7584],
])("from %d, a level floor at %d is as far on either side, so the side behind gives the pitch", (y, height, pitch) => {
  const { mario } = new World(scene("freefall", { pos: [0, y, 0] }, { triangles: floor(900, height) }));
  expect(floorPitch(mario, 0)).toBe(pitch);
});

test("a pool does not warp him from a height that rounds up to 80", () => {
  const pool = { triangles: [slope(103, 900)], surfaces: { wobbling_warp: [0] } };
  const stopFrom = (y) => simulateSm64(scene("freefall", { pos: [0, y, 13] }, pool), held(2, 0, 0)).stop?.reason;
  expect(stopFrom(81.48778)).toBeUndefined();
  expect(stopFrom(81.48777)).toMatch(/warps him/);
});

test("a gap that rounds down to 150 squashes him", () => {
  const platforms = [{ triangles: [[-900, 100, -900, 900, 100, -900, 0, 200, 900]], moves: [] }];
  const given = scene("idle", { pos: [0, 0, 11] }, { triangles: [slope(50, 900)], platforms });
  expect(simulateSm64(given, [[0, 0]]).stop?.reason).toMatch(/squashes/);
});

test.each([
  // The game measures these walks as 16383.999 and 16384.
  [[3813.76, 0, 6441.85], 7952, false],
  [[5826.46, 0, 3888.49], 8768, true],
])("a blocked walk from %j along yaw %d overflows by its rounded parts: %s", (pos, faceYaw, wanted) => {
  expect(crashes(scene("walking", { pos, faceYaw, forwardVel: -65537.1 }))).toBe(wanted);
});

test("a run's lean overflows when pitch times speed rounds up to 40 times 2^31", () => {
  // The pitch is 9744, and he runs at 1 less than he starts with: the products fall short by 12848 and 3104.
  const hill = { triangles: [slope(1583, 1171)], surfaces: { not_slippery: [0] } };
  const crashesAt = (forwardVel) => crashes(scene("walking", { forwardVel }, hill));
  expect([-8_815_614, -8_815_615].map(crashesAt)).toEqual([false, true]);
});
