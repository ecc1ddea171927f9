import { expect, test } from "vitest";
import { N64Button } from "../../../../core/consoles/n64/buttons.ts";
import { createSm64, SM64_ACTIONS, simulateSm64 } from "../../../../core/games/sm64/library.ts";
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
