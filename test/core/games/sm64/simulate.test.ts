import { describe, expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { eventsOf, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { ceiling, floor, held, scene, wall } from "./scenes.ts";

const running = scene("walking", { forwardVel: 20 });
const swimming = scene("flutter_kick", { pos: [0, 100, 0] }, { waterLevel: 5000 });
const over = (type, start = {}, action = "freefall") => scene(action, start, { surfaces: { [type]: [0, 1] } });
const eventsIn = (result) => result.frames.map(({ flags }) => eventsOf(flags));

describe("stops, naming the frame, where the model ends", () => {
  test.each([
    ["died out of bounds", scene("freefall", { pos: [9000, 0, 0] }), held(2, 0, 0), 1],
    ["pauses", running, held(1, 0, 127, N64Button.start), 0],
    ["first-person", running, [[0, 127], ...held(1, 0, 127, N64Button["c-up"])], 1],
    // He has 0x880 of breath, loses 1 a frame, and drowns below 0x100: 81 frames of one animation, and 31 of another.
    ["drowning", swimming, held(2100, 0, 0, "A"), 0x880 - 0x100 + 1 + 81 + 31],
    ["no health left", scene("idle", { health: 255 }), held(99, 0, 0), 81],
    ["death plane", over("death_plane", { pos: [0, 2050, 0], velY: -4 }), held(9, 0, 0), 1],
    ["in quicksand", over("instant_quicksand", {}, "idle"), held(99, 0, 0), 35],
    ["in lava", over("burning", { health: 0x13f }, "idle"), held(9, 0, 0), 1],
    ["warps him", over("warp"), held(9, 0, 0), 0],
    // The level looks for these two between frames.
    ["warps him", over("instant_warp_1b"), held(9, 0, 0), 1],
    ["warps him", over("wobbling_warp", { pos: [0, 100, 0] }), held(9, 0, 0), 4],
    ["finish line", over("timer_end"), held(9, 0, 0), 0],
    ["lands a dive with an object", scene("dive", {}, { holp: [0, 0, 0] }), held(2, 0, 0), 0],
    ["swims with an object", scene("freefall", {}, { holp: [0, 0, 0], waterLevel: 200 }), held(9, 0, 0), 0],
  ])("%s", (words, given, inputs, frame) => {
    const { frames, stop } = simulateSm64(given, inputs);
    expect(stop).toEqual({ frame, kind: "unmodelled", reason: expect.stringContaining(words) });
    expect(frames).toHaveLength(frame);
  });
});

test("grabbing an intangible ledge with no floor under it crashes the game", () => {
  const strip = (from, to, y) => [-1000, y, from, 0, y, to, 1000, y, from];
  const triangles = [strip(-500, 90, 0), strip(100, 900, 500), ...wall(100, 500)];
  const falling = scene("freefall", { pos: [0, 390, 55], velY: -4 }, { triangles });
  expect(simulateSm64(falling, held(1, 0, 0)).frames[0].action).toBe("ledge_grab");
  const { stop } = simulateSm64({ ...falling, surfaces: { intangible: [1] } }, held(1, 0, 0));
  expect(stop).toMatchObject({ frame: 0, kind: "crash" });
});

test("a parallel universe has no water", () => {
  const actionAt = (x) =>
    simulateSm64(scene("idle", { pos: [x, 0, 0] }, { waterLevel: 500 }), held(1, 0, 0)).frames[0].action;
  expect(actionAt(0)).toBe("water_action_end");
  expect(actionAt(65536)).toBe("idle");
});

describe("flags", () => {
  const backwards = (speed, z, triangles = floor(8000)) =>
    simulateSm64(scene("long_jump_land", { pos: [0, 0, z], forwardVel: speed, faceYaw: 32768 }, { triangles }), [
      [0, 0],
    ]);

  test("a wall holds at 400 and is clipped at 401", () => {
    const triangles = [...floor(8000), ...wall(0)];
    expect(eventsIn(backwards(-400, -50, triangles))).toEqual([["wall"]]);
    expect(eventsIn(backwards(-401, -50, triangles))[0]).toContain("clip");
  });

  test("jumping over a wall is no clip", () => {
    const triangles = [...floor(8000), ...wall(200, 100)];
    const result = simulateSm64(scene("jump", { forwardVel: 30, velY: 50 }, { triangles }), held(15, 0, 127, "A"));
    expect(result.frames.at(-1).pos[2]).toBeGreaterThan(300);
    expect(eventsIn(result).flat()).toEqual([]);
  });

  test("a floor below -11000 is out of bounds", () => {
    const over = (y) => simulateSm64(scene("freefall", {}, { triangles: floor(100, y) }), [[0, 0]]);
    expect(eventsIn(over(-10999))).toEqual([[]]);
    expect(eventsIn(over(-11001))).toEqual([["out-of-bounds"]]);
  });

  test("a parallel universe has floors but no walls", () => {
    const result = backwards(-262144, 0, [...floor(8000), ...wall(100)]);
    expect(result.frames[0].pos).toEqual([0, 0, 262144]);
    expect(eventsIn(result)).toEqual([["parallel-universe"]]);
  });

  test("a coordinate of 2^31 is a crash, and one just under it is not", () => {
    expect(backwards(-(2 ** 31), 0).stop).toMatchObject({ frame: 0, kind: "crash" });
    expect(backwards(-(2 ** 31 - 262144), 0).stop).toBeUndefined();
  });

  test("walking into out of bounds after 16384 units crashes a console, but not an emulator", () => {
    // The first quarter step lands on a copy of the floor, and the second misses.
    const start = { forwardVel: -4 * (65536 + 600), faceYaw: 32768 };
    const result = simulateSm64(scene("walking", start, { triangles: floor(1000) }), held(1, 0, 127));
    expect(eventsIn(result)).toEqual([["out-of-bounds", "parallel-universe", "crash"]]);
  });
});

describe("platforms", () => {
  const on = (triangles, velocity, frames = 100) => ({ platforms: [{ triangles, moves: [{ frames, velocity }] }] });

  test("a rising platform catches a falling Mario, but passes through his flip", () => {
    const given = scene("freefall", { pos: [0, 300, 0] }, on(floor(200, 200), [0, 24, 0]));
    expect(simulateSm64(given, held(4, 0, 0)).frames.at(-1)).toMatchObject({
      action: "freefall_land",
      pos: [0, 296, 0],
    });
    expect(simulateSm64(given, held(30, 0, 0, "Z")).frames.at(-1).pos).toEqual([0, 0, 0]);
  });

  test("a platform carries its rider from his second frame on it, until it rests", () => {
    const given = scene("long_jump_land", { pos: [0, 200, 0] }, on(floor(200, 200), [5, 0, 0], 3));
    expect(simulateSm64(given, held(5, 0, 0)).frames.map(({ pos }) => pos[0])).toEqual([0, 5, 10, 10, 10]);
  });

  test("a platform's wall pushes him into a still wall that was out of reach", () => {
    // From z = 257 the platform pushes him to 40, where the still wall, 60 ahead and facing him, pushes him on.
    const triangles = [...floor(8000), ...wall(100)];
    const given = {
      ...swimming,
      triangles,
      ...on(wall(150), [0, 0, 0]),
      start: { ...swimming.start, pos: [0, 100, 257] },
    };
    expect(simulateSm64(given, held(1, 0, 0, "A")).frames[0].pos[2]).toBeCloseTo(-10);
  });

  test("a moving ceiling squashes him at 150 units", () => {
    const { stop } = simulateSm64(scene("long_jump_land", {}, on(ceiling(256, 180), [0, -10, 0])), held(5, 0, 0));
    expect(stop).toMatchObject({ frame: 2, reason: expect.stringContaining("squashes") });
  });
});

describe("the library's arguments", () => {
  test("the camera may turn frame by frame, and its last yaw holds", () => {
    const given = scene("freefall", { pos: [0, 500, 0] }, { cameraYaw: [32768, 49152] });
    expect(simulateSm64(given, held(3, 0, 127)).frames.map(({ pos }) => pos[0])).toEqual([0, 10, 20]);
  });

  test("triangles changed in place are seen by the next call", () => {
    const given = scene("freefall", { velY: -75, pos: [0, 60, 0] });
    expect(simulateSm64(given, held(1, 0, 0)).frames[0].pos[1]).toBe(0);
    for (const triangle of given.triangles) for (const at of [1, 4, 7]) triangle[at] = 20;
    expect(simulateSm64(given, held(1, 0, 0)).frames[0].pos[1]).toBe(20);
  });

  test("malformed ones are refused by name", () => {
    expect(() => simulateSm64(scene("flying"), [])).toThrow("start.action must be one of");
    expect(() => simulateSm64(undefined, [])).toThrow("the scene must be an object");
    expect(() => simulateSm64(running, [[0, 128]])).toThrow("input 0: the stick");
    expect(() => simulateSm64(running, held(1, 0, 127, "Start"))).toThrow('input 0: "S"');
  });
});
