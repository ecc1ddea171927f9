import { describe, expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { createSm64, eventsOf, simulateSm64 } from "../../../../core/games/sm64/library.ts";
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
    ["warps him", over("trapdoor", { pos: [0, 100, 0] }), held(9, 0, 0), 4],
    ["warps him", over("instant_warp_1b", { pos: [0, 900, 0] }), held(9, 0, 0), 1],
    ["warps him", over("trapdoor", { pos: [0, 79.5, 0] }), held(9, 0, 0), 1],
    ["warps him", over("trapdoor", { pos: [0, 80, 0] }), held(9, 0, 0), 2],
    ["warps him", { ...over("trapdoor", { pos: [0, 550, 0] }), triangles: floor(99, 500) }, held(9, 0, 0), 1],
    // A floor of this type takes only a Mario who can act.
    ["no health left", over("warp", {}, "standing_death"), held(99, 0, 0), 81],
    ["finish line", over("timer_end"), held(9, 0, 0), 0],
    ["lands a dive with an object", scene("dive", {}, { holp: [0, 0, 0] }), held(2, 0, 0), 0],
    ["leaves the water with an object", scene("water_idle", {}, { holp: [0, 0, 0], waterLevel: 50 }), held(1, 0, 0), 0],
    [
      "jumps in quicksand with an object",
      { ...over("quicksand", {}, "crouching"), holp: [0, 0, 0] },
      [...held(30, 0, 0, "Z"), [0, 0, "AZ"]],
      30,
    ],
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

test("hanging with no ceiling crashes the game", () => {
  expect(simulateSm64(scene("hanging"), held(1, 0, 0, "A")).stop).toMatchObject({ frame: 0, kind: "crash" });
});

test.each(["idle", "dive", "air_hit_wall"])("he lets go of an object in %s, at a wall", (action) => {
  const start = { pos: [0, action === "idle" ? 0 : 200, 50], forwardVel: 20 };
  const given = scene(action, start, { triangles: [...floor(8000), ...wall(100)], holp: [7, 0, 9] });
  const { dropped, frames } = simulateSm64(given, held(1, 0, 0));
  expect(dropped).toEqual([7, start.pos[1], 9]);
  expect(eventsOf(frames[0].flags)).toEqual(["wall", "drop"]);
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

  test.each([
    [0, true],
    [25.5, true],
    [26.2, false],
  ])("a second wall %d degrees from opposite makes a double wall: %s", (degrees, isDouble) => {
    const slant = Math.round(1000 * Math.tan((degrees * Math.PI) / 180));
    const triangles = [...floor(8000), ...wall(40), [1000, 0, -40 - slant, 0, 900, -40, -1000, 0, slant - 40]];
    // The same scene, with x and z changing places.
    const turned = triangles.map((vertices) => vertices.toReversed());
    for (const each of [triangles, turned]) {
      const [events] = eventsIn(simulateSm64(scene("idle", {}, { triangles: each }), [[0, 0]]));
      expect(events).toEqual(isDouble ? ["wall", "double-wall"] : ["wall"]);
    }
  });

  test.each([
    ["walking", { forwardVel: 20 }, 150, {}, ["ceiling"]],
    ["freefall", { velY: 40 }, 170, {}, ["ceiling"]],
    ["freefall", { velY: -20, pos: [0, 1, 0] }, 150, {}, ["ceiling"]],
    ["freefall", { pos: [0, 300, 0] }, 200, {}, ["ceiling", "exposed-ceiling"]],
    ["water_idle", { pos: [0, 100, 0] }, 200, { waterLevel: 5000 }, ["ceiling", "water"]],
    ["freefall", { pos: [0, 200, 0] }, 200, {}, ["ceiling"]],
    ["water_idle", {}, 150, { waterLevel: 5000 }, ["ceiling", "water"]],
    ["water_idle", {}, 200, { waterLevel: 5000 }, ["water"]],
    ["hang_moving", {}, 150, { surfaces: { hangable: [2, 3] } }, ["ceiling"]],
  ])("%s with %j, and a ceiling at %d", (action, start, height, rest, events) => {
    const given = scene(action, start, { triangles: [...floor(500), ...ceiling(500, height)], ...rest });
    expect(eventsIn(simulateSm64(given, held(1, 0, 127, action === "hang_moving" ? "A" : "")))).toEqual([events]);
  });

  test("a ledge is grabbed on one frame, and damage lasts while he loses health", () => {
    const triangles = [...floor(8000), [-1000, 500, 100, 0, 500, 900, 1000, 500, 100], ...wall(100, 500)];
    const grab = simulateSm64(scene("freefall", { pos: [0, 390, 55], velY: -4 }, { triangles }), held(2, 0, 0));
    expect(eventsIn(grab)).toEqual([["wall", "ledge-grab"], []]);
    // Lava takes three wedges, a quarter on each frame.
    const burnt = simulateSm64(over("burning", {}, "idle"), held(14, 0, 0));
    expect(eventsIn(burnt)).toEqual([...Array(12).fill(["damage"]), [], []]);
    // This fall would take four wedges, and he has one.
    const fatal = simulateSm64(scene("freefall", { pos: [0, 3100, 0], velY: -75, health: 256 }), held(45, 0, 0));
    expect(eventsIn(fatal).flat()).toEqual(["damage"]);
  });

  test.each([0, 1, 2])("a parallel universe begins where coordinate %d wraps", (axis) => {
    const isWrapped = (coordinate, others) => {
      const given = scene(
        "idle",
        { pos: [others, others, others].with(axis, coordinate) },
        { triangles: floor(100, -11001) },
      );
      return eventsIn(simulateSm64(given, [[0, 0]]))[0].includes("parallel-universe");
    };
    for (const others of [0, 300])
      expect([32767.5, 32768, -32768.5, -32769].map((each) => isWrapped(each, others))).toEqual([
        false,
        true,
        false,
        true,
      ]);
  });

  test("a short step through a platform's wall is a clip too", () => {
    // The wall is level with his chest, and between the heights of the checks.
    const platforms = [{ triangles: [[-900, 75, 5, 0, 95, 5, 900, 75, 5]], moves: [] }];
    const given = scene("freefall", { pos: [0, 1, 0], forwardVel: 30 }, { platforms });
    expect(eventsIn(simulateSm64(given, held(1, 0, 0)))).toEqual([["clip"]]);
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

  test.each([
    // His lean is 170 times his speed, once the stick asks for more than 8. Each quarter ends on a copy of the floor.
    ["walking", -48 * 262144, 127, false],
    ["walking", -49 * 262144, 127, true],
    ["walking", -49 * 262144, 39, true],
    ["walking", -49 * 262144, 38, false],
    // His animation's rate is 2^14 times his speed, which first loses 1.
    ["decelerating", -4000, 0, false],
    ["decelerating", -262145, 0, true],
  ])("%s at %d with the stick at %d overflows an integer: %s", (action, forwardVel, tilt, crashes) => {
    const [events] = eventsIn(simulateSm64(scene(action, { forwardVel }), held(1, 0, tilt)));
    expect(events.includes("crash")).toBe(crashes);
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

  test.each([
    [3.5, 5],
    [4, 0],
  ])("from %d above a platform he is carried %d", (gap, carried) => {
    // A kick at no speed keeps its height for a frame.
    const given = scene("jump_kick", { pos: [0, 200 + gap, 0] }, on(floor(200, 200), [5, 0, 0]));
    expect(simulateSm64(given, held(2, 0, 0)).frames[1].pos[0]).toBe(carried);
  });

  test.each([0, 2])("a platform that slides along axis %d takes its floor into other cells", (axis) => {
    const given = scene("idle", { pos: [0, 200, 0] }, on(floor(200, 200), [0, 0, 0].with(axis, 50)));
    expect(simulateSm64(given, held(61, 0, 0)).frames[60].pos).toEqual([0, 200, 0].with(axis, 3000));
  });

  test("a platform's wall stops a run as a still one does", () => {
    const still = simulateSm64({ ...running, triangles: [...floor(8000), ...wall(200)] }, held(12, 0, 127));
    expect(still.frames[11].pos).toEqual([0, 0, 150]);
    for (const upright of [
      [0, 900, 200, 900, 0, 200, -900, 0, 200],
      [900, 0, 200, -900, 0, 200, 0, 900, 200],
    ])
      expect(simulateSm64({ ...running, ...on([upright], [0, 0, 0]) }, held(12, 0, 127))).toEqual(still);
  });

  test("of a still and a moving ceiling, the lower stops his jump", () => {
    const peak = (still, moving) => {
      const triangles = [...floor(8000), ...ceiling(500, still)];
      const given = scene("idle", {}, { triangles, ...on(ceiling(500, moving), [0, 0, 0]) });
      return Math.max(...simulateSm64(given, held(9, 0, 0, "A")).frames.map(({ pos }) => pos[1]));
    };
    expect([peak(202, 900), peak(900, 202)]).toEqual([42, 42]);
  });

  test.each(["idle", "jump_kick"])("a moving floor squashes him in %s, and a still one does not", (action) => {
    const under = (height) => scene(action, { pos: [0, 50, 0] }, { triangles: ceiling(500, height) });
    const stopOf = (given) => simulateSm64(given, held(1, 0, 0)).stop?.reason;
    expect(stopOf({ ...under(200), ...on(floor(500, 50), [0, 0, 0]) })).toContain("squashes");
    expect(stopOf({ ...under(201), ...on(floor(500, 50), [0, 0, 0]) })).toBeUndefined();
    const triangles = [...ceiling(500, 200), ...floor(500, 50)];
    expect(stopOf({ ...under(200), triangles, ...on(floor(500, -900), [0, 0, 0]) })).toBeUndefined();
  });

  test("no ceiling is no squeeze, nor one that a wrapped height finds far below", () => {
    for (const [y, triangles] of [
      [19_900, floor(500)],
      [32_700, ceiling(500, 0)],
    ]) {
      const given = scene("idle", { pos: [0, y, 0] }, { triangles: floor(500, y), ...on(triangles, [0, 0, 0]) });
      expect(simulateSm64(given, held(1, 0, 0)).stop).toBeUndefined();
    }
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

  test("a state has no negative zero", () => {
    const given = scene("dead", { pos: [-0, -0, -0], forwardVel: -0, velY: -0 });
    expect(createSm64(given).state()).toMatchObject({ pos: [0, 0, 0], forwardVel: 0, velY: 0 });
  });

  test("malformed ones are refused by name", () => {
    expect(() => simulateSm64(scene("flying"), [])).toThrow("start.action must be one of");
    expect(() => simulateSm64(undefined, [])).toThrow("the scene must be an object");
    expect(() => simulateSm64(running, [[0, 128]])).toThrow("input 0: the stick");
    expect(() => simulateSm64(running, [[128, 0]])).toThrow("input 0: the stick");
    expect(() => simulateSm64(running, held(1, 0, 127, "Start"))).toThrow('input 0: "S"');
  });
});
