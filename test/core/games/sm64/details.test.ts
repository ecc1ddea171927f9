// What `explain` is told of a frame: the game's checks and steps, in its order.
import { expect, test } from "vitest";
import { buttonsOf, simulateSm64 } from "../../../../core/games/sm64/simulate.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { ceiling, floor, held, scene, wall } from "./scenes.ts";

/** Of the last frame. */
function detailsOf(given, { frames = 1, stickY = 0, buttons = "" } = {}) {
  const world = new World(given);
  const details = [];
  for (let frame = 1; frame <= frames; frame++) {
    if (frame === frames) world.mario.probe.details = details;
    world.advance(buttonsOf(buttons, frame), 0, stickY);
  }
  return details;
}

const outline = (details) =>
  details.filter(({ kind }) => kind !== "walls").map(({ name, outcome, action }) => name ?? outcome ?? action);
const quarters = (kind) => [1, 2, 3, 4].flatMap((quarter) => [`${kind} quarter ${quarter}`, "moved"]);

test("a frame starts with two wall checks, and names what it found", () => {
  const triangles = [...floor(500), ...wall(100), ...ceiling(500, 400)];
  const given = scene("idle", { pos: [0, 0, 60] }, { triangles, surfaces: { ice: [0] } });
  expect(detailsOf(given)).toEqual([
    { kind: "step", name: "start of frame", to: [0, 0, 60] },
    { kind: "walls", lift: 60, radius: 50, walls: [{ triangle: 3, distance: 40 }], to: [0, 0, 50] },
    { kind: "walls", lift: 30, radius: 24, walls: [], to: [0, 0, 50] },
    {
      kind: "outcome",
      outcome: "placed",
      floor: { triangle: 0, type: "ice", height: expect.closeTo(0) },
      ceiling: { triangle: 5, height: 400 },
      position: [0, 0, 50],
    },
  ]);
});

test("a platform's floor is named with its platform", () => {
  const platforms = [{ triangles: floor(500, 100), moves: [] }];
  const { floor: found, ceiling } = detailsOf(scene("idle", { pos: [0, 100, 60] }, { platforms })).at(-1);
  expect(found).toEqual({ triangle: 0, platform: 0, height: 100 });
  expect(ceiling).toBeUndefined();
});

const net = { triangles: [...floor(500), ...ceiling(500, 400)], surfaces: { hangable: [2, 3] } };

test.each([
  ["on foot", scene("walking"), { frames: 2, stickY: 127 }, quarters("ground")],
  ["in the air", scene("idle"), { buttons: "A" }, ["jump", ...quarters("air")]],
  ["in water", scene("water_idle", { pos: [0, 99, 0] }, { waterLevel: 500 }), {}, ["swimming step", "moved"]],
  ["on a ceiling", scene("hang_moving", { pos: [0, 240, 0] }, net), { buttons: "A" }, ["hanging step", "moved"]],
])("every step %s is listed", (_, given, input, steps) => {
  expect(outline(detailsOf(given, input))).toEqual(["start of frame", "placed", ...steps]);
});

test("with no floor he is put back where he was drawn, or dies", () => {
  const pushedOff = scene("idle", { pos: [0, 0, -90] }, { triangles: [...floor(100), ...wall(-80)] });
  expect(detailsOf(pushedOff).at(-1)).toMatchObject({ outcome: "put back where he was drawn", position: [0, 0, -90] });
  const outside = detailsOf(scene("idle", { pos: [9000, 0, 0] }));
  expect(outline(outside)).toEqual(["start of frame", "died", "dead"]);
  expect(outside.at(-2).floor).toBeUndefined();
});

test("a blocked quarter is the last, and a look for a ledge or a wall is neither listed nor an event", () => {
  const blocked = detailsOf(scene("walking", { pos: [0, 0, 99], forwardVel: 20 }, { triangles: floor(100) }), {
    stickY: 127,
  });
  expect(outline(blocked).slice(2)).toEqual(["ground quarter 1", "blocked"]);

  // His fist reaches the wall on the fifth frame.
  const punching = scene("move_punching", { pos: [0, 0, 46] }, { triangles: [...floor(500), ...wall(100)] });
  const details = detailsOf(punching, { frames: 5 });
  expect(details.filter(({ radius }) => radius === 5)).toEqual([]);
  expect(outline(details).slice(2)).toEqual(quarters("ground"));
  expect(simulateSm64(punching, held(5, 0, 0)).frames[4]).toMatchObject({ forwardVel: -40, flags: 0 });
});

test("a ledge that is too low to grab leaves the step's own floor in its outcome", () => {
  const triangles = [...floor(500), ...wall(100, 80), [-900, 80, 100, 0, 80, 900, 900, 80, 100]];
  const [outcome] = detailsOf(scene("freefall", { pos: [0, 9, 49], forwardVel: 9 }, { triangles })).slice(-1);
  expect(outcome.floor).toMatchObject({ triangle: 0 });
});

test("every frame lists its own floor and ceiling, and none where there is none", () => {
  const triangles = [...floor(9000), ...ceiling(100, 400)];
  const walked = (z) => detailsOf(scene("walking", { pos: [0, 0, z], forwardVel: 20 }, { triangles }), { stickY: 127 });
  expect(walked(99).at(-1)).toMatchObject({ floor: { triangle: 0 }, ceiling: undefined });
  expect(walked(8191).at(-1)).toMatchObject({ outcome: "blocked", floor: undefined });
});
