import { expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { createSm64, SM64_ACTIONS, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { PLAYS } from "./plays.ts";
import { floor, held, scene } from "./scenes.ts";

const moves = [
  { frames: 5, velocity: [3.3, 0, 0] },
  { frames: 7, velocity: [0, 1.7, -9] },
];
const platforms = [
  { triangles: floor(500, 20), moves: [{ frames: 30, velocity: [-7, -0.5, 2] }] },
  { triangles: floor(500, 100), moves },
];
const riding = {
  name: "two platforms and a held object",
  ...scene("freefall", { pos: [0, 130, 0] }, { holp: [5, 0, 7], platforms }),
  inputs: [...held(15, 0, 0), ...held(15, 40, 40)],
};

test.each([...PLAYS, riding])("$name goes on from any saved frame, in a game that was elsewhere", (play) => {
  const { inputs, states: _, ...given } = play;
  const { frames } = simulateSm64(given, inputs);
  const [first, second] = [createSm64(given), createSm64(given)];
  const saves = new Float32Array(inputs.length * first.saveLength);
  const stepped = inputs.map((input, frame) => {
    first.save(saves, frame * first.saveLength);
    first.step(...input);
    return first.state();
  });
  expect(stepped).toEqual(frames);

  const resumed = [];
  for (let frame = inputs.length - 1; frame >= 0; frame--) {
    second.restore(saves, frame * first.saveLength);
    second.step(...inputs[frame]);
    resumed[frame] = second.state();
  }
  expect(resumed).toEqual(frames);
});

const UNTOUCHED = 1234.5;
const objects = [{ name: "tree", pos: [900, 0, 0], radius: 80, height: 500 }];
const EXTRAS = [{}, { holp: [5, 0, 7] }, { platforms }, { objects }, { holp: [5, 0, 7], platforms }];

test.each(EXTRAS)("a save fills its floats, and neither it nor a restore touches others (%#)", (extras) => {
  const game = createSm64(scene("idle", {}, extras));
  const row = game.save(new Float32Array(game.saveLength + 2).fill(UNTOUCHED), 1);
  expect([...row].map((value) => value === UNTOUCHED)).toEqual([true, ...Array(game.saveLength).fill(false), true]);
  game.restore(row, 1);
  expect(game.save()).toEqual(row.slice(1, -1));
});

test.each(EXTRAS)("a restore brings back the object and each platform (%#)", (extras) => {
  const given = scene("freefall", { pos: [3, 300, 4] }, extras);
  const [game, other] = [createSm64(given), createSm64(given)];
  const saves = held(20, 0, 0).map((input) => game.step(...input) && game.save());
  for (const frame of [18, 11, 4, 15, 3, 10, 0]) {
    other.restore(saves[frame]);
    other.step(0, 0);
    expect(other.save(), `frame ${frame}`).toEqual(saves[frame + 1]);
  }
});

test("a restore puts back a platform that is not moving on that frame", () => {
  const sinking = [0, -50].map((speed) => ({ frames: 2, velocity: [0, speed, 0] }));
  const lift = { triangles: floor(500, 200), moves: sinking };
  const game = createSm64(scene("idle", { pos: [0, 200, 0] }, { platforms: [lift] }));
  const start = game.save();
  for (let frame = 0; frame < 5; frame++) game.step(0, 0);
  expect(game.mario.y).toBe(100);
  game.restore(start);
  game.step(0, 0);
  expect(game.mario.y).toBe(200);
});

test("a restore takes the held object back to where it was drawn", () => {
  const world = new World(scene("idle", { pos: [1, 0, 2] }, { holp: [9000, 50, 9000] }));
  const [holding, dropped] = [0, 1].map(() => new Float32Array(5 + world.saveLength));
  world.save(holding, 5);
  expect(world.dropped).toBeUndefined();
  world.advance(0, 0, 0);
  world.save(dropped, 5);
  world.restore(holding, 5);
  expect(world.mario.object).toEqual([9000, 50, 9000]);
  world.restore(dropped, 5);
  expect(world.dropped).toEqual([1, 0, 2]);
});

test.each([0, 1, 2, 3, 4])("a save holds each lasting field of Mario's apart from the rest (%d)", (round) => {
  const [game, other] = [createSm64(scene("idle")), createSm64(scene("idle"))];
  const { mario } = game;
  const fields = Object.keys(mario);
  const lasting = fields.slice(fields.indexOf("frame"), fields.indexOf("object"));
  for (const [index, field] of lasting.entries()) if (typeof mario[field] === "number") mario[field] = index + round;
  mario.frame += 70_000;
  for (const [index, field] of lasting.filter((name) => name.startsWith("is")).entries())
    mario[field] = index === round;
  mario.pad.down = 100 + round;
  mario.probe.flags = 200 + round;

  other.restore(game.save(new Float32Array(50 + game.saveLength), 50), 50);
  expect(lasting).toContain("isHolding");
  for (const field of lasting) expect(other.mario[field], field).toBe(mario[field]);
  expect(other.mario.pad.down).toBe(100 + round);
  expect(other.state().flags).toBe(200 + round);
});

test("a scene starts in idle, and `mario` follows the game", () => {
  const game = createSm64({ triangles: floor(8000), start: { pos: [0, 0, 0] } });
  const { mario } = game;
  expect(SM64_ACTIONS[mario.action]).toBe("idle");
  game.step(0, 0, N64Button.a);
  expect(SM64_ACTIONS[mario.action]).toBe("jump");
  expect(mario).toMatchObject({ frame: 1, y: 42, velY: 38 });
});

test("a step may give its own camera yaw", () => {
  const game = createSm64(scene("idle"));
  game.step(0, 127, 0, 0x4000);
  expect(game.state().faceYaw).toBe(0xc000);
});

test("a stop holds until a restore, and has no state", () => {
  const game = createSm64(scene("idle"));
  const start = game.save();
  expect(game.step(0, 0, N64Button.start)).toBe(false);
  expect(game.step(0, 0)).toBe(false);
  expect(game.stop).toMatchObject({ frame: 0, kind: "unmodelled" });
  expect(() => game.state()).toThrow("no state after the stop on frame 0: Start pauses");
  expect(() => game.save()).toThrow("no state");
  game.restore(start);
  expect(game.stop).toBeUndefined();
  expect(game.step(0, 0)).toBe(true);
});

test("bad sticks and buffers are refused", () => {
  const game = createSm64(scene("idle"));
  expect(() => game.step(0.5, 0)).toThrow("whole numbers from -128 to 127");
  expect(() => game.save(new Float32Array(game.saveLength), 1)).toThrow("floats from index 1");
  expect(() => game.save(new Int32Array(100))).toThrow("Float32Array");
  expect(() => game.restore(game.save(), -1)).toThrow("Float32Array");
});

test("buttons may be letters of either case, in any order, and default to none", () => {
  const downAfter = (buttons) => {
    const game = createSm64(scene("idle"));
    game.step(0, 0, buttons);
    return game.mario.pad.down;
  };
  const { a, b, z } = N64Button;
  expect([undefined, "", "a", "b", "z", "ZBA"].map(downAfter)).toEqual([0, 0, a, b, z, a | b | z]);
});

test("a fault of our own is thrown, and not taken for a stop", () => {
  const game = createSm64(scene("idle"));
  game.mario.action = SM64_ACTIONS.length;
  expect(() => game.step(0, 0)).toThrow(TypeError);
});

test("actions that lead to each other without end are a crash", () => {
  const game = createSm64(scene("idle"));
  // No input is known to do this. Here he is winded only while he idles.
  Object.defineProperty(game.mario, "health", { get: () => (SM64_ACTIONS[game.mario.action] === "idle" ? 300 : 2176) });
  expect(game.step(0, 0)).toBe(false);
  expect(game.stop).toMatchObject({ kind: "crash", reason: expect.stringContaining("idle and panting without end") });
});
