import { describe, expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { eventsOf, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { ceiling, floor, held, scene, wall } from "./scenes.ts";

const running = scene("walking", { forwardVel: 20 });
const swimming = scene("flutter_kick", { pos: [0, 100, 0] }, { waterLevel: 5000 });
const steep = [[-2000, -2000, -2000, 0, 2000, 2000, 2000, -2000, -2000]];
const eventsIn = (result) => result.frames.map(({ flags }) => eventsOf(flags));

describe("stops, naming the frame, where the model ends", () => {
  test.each([
    ["released", running, [...held(3, 0, 127), [0, 0]], 3],
    ["turns around", running, held(1, 0, -127), 0],
    ["punches", running, held(1, 0, 127, "B"), 0],
    ["kicks in the air", running, [...held(2, 0, 127, "A"), [0, 127, "B"]], 2],
    ["double jump", scene("jump_land"), held(1, 0, 0, "A"), 0],
    ["comes to rest", scene("jump_land"), held(9, 0, 0), 3],
    ["ends in a crouch", scene("crouch_slide", { forwardVel: 5 }), held(9, 0, 0), 2],
    ["slides down", scene("walking", { faceYaw: 32768 }, { triangles: steep }), held(1, 0, 127), 0],
    ["plunges", scene("freefall", { pos: [0, 403, 0] }, { waterLevel: 500 }), held(9, 0, 0), 2],
    ["damage", scene("freefall", { pos: [0, 1200, 0], velY: -75 }), held(30, 0, 0), 16],
    ["over 3000", scene("freefall", { pos: [0, 3075, 0], velY: -75 }), held(50, 0, 0), 40],
    ["dive_slide", scene("dive"), held(2, 0, 0), 1],
    ["died", scene("freefall", { pos: [9000, 0, 0] }), held(2, 0, 0), 1],
    ["pauses", running, held(1, 0, 127, N64Button.start), 0],
    ["flutter kick", swimming, [...held(1, 0, 0, "A"), [0, 0]], 1],
    // He has 0x880 of breath, loses 1 a frame, and drowns below 0x100.
    ["drowns", swimming, held(2000, 0, 0, "A"), 0x880 - 0x100 + 1],
  ])("%s", (words, given, inputs, frame) => {
    const { frames, stop } = simulateSm64(given, inputs);
    expect(stop).toEqual({ frame, kind: "unmodelled", reason: expect.stringContaining(words) });
    expect(frames).toHaveLength(frame);
  });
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
