import { expect, test } from "vitest";
import { readYaw, startedScene, startSm64At, startText } from "../../../../core/games/sm64/start.ts";
import { Words } from "../../../../core/plan/words.ts";
import { scene } from "./scenes.ts";

const wordsOf = (text) => new Words(text, "test.plan", 1);
const startOf = (text) => startSm64At({}, 7, wordsOf(text)).start;

test.each([
  ["65536", 0],
  ["-65536", 0],
  ["-1", 65535],
  ["0xffff", 65535],
  ["1 degrees", 182],
  ["2.5 degrees", 455],
  ["4 degrees", 728],
  ["-4 degrees", 64808],
  ["359 degrees", 65354],
  ["7 degrees", 1274],
  ["14 degrees", 2549],
])("a yaw of %s is %d", (text, yaw) => {
  expect(readYaw(wordsOf(text))).toBe(yaw);
});

test.each(["65537", "-65537", "0x10000", ""])("%j is no yaw", (text) => {
  expect(() => readYaw(wordsOf(text))).toThrow("expected a yaw");
});

test("an action starts at rest, and anything else keeps the scene's speeds", () => {
  expect(startOf("dive")).toEqual({ frame: 7, action: "dive", forwardVel: 0, velY: 0 });
  expect(startOf("scene")).toEqual({ frame: 7 });
  expect(startOf("health 0 camera-yaw 5")).toEqual({ frame: 7, health: 0, cameraYaw: 5 });
  expect(startOf("health 0x200")).toEqual({ frame: 7, health: 512 });
  expect(() => startOf("health -1")).toThrow("from 0 to 2176");
});

test.each([
  ["yaw 22.5 speed 1", "22.5"],
  ["speed 1 speed 2", "speed 2"],
])("the fault in %j is placed at %j", (text, word) => {
  const column = text.indexOf(word) + 1;
  expect(() => startOf(text)).toThrow(`test.plan:1:${column}:`);
});

test("a start's camera takes the place of the scene's, and only if it has one", () => {
  const cameraFile = { file: "yaws.csv", spans: [[0, 1]] };
  const given = scene("idle", { health: 300 }, { cameraYaw: [1, 2], cameraFile });
  const start = { frame: 3, action: "dive" };
  expect(startedScene({ start }, given)).toEqual({ ...given, start: { ...given.start, action: "dive" } });
  const turned = startedScene({ start: { ...start, cameraYaw: 9 } }, given);
  expect(turned).toMatchObject({ cameraYaw: 9, cameraFile: undefined });
});

test("a range of a script takes the camera's yaws from its own first frame", () => {
  const from = (first, rest) => startedScene({ scriptRange: [first, 99] }, scene("idle", {}, rest));
  const cameraYaw = [10, 11, 12, 13, 14];
  expect(from(1, { cameraYaw }).cameraYaw).toEqual([11, 12, 13, 14]);
  expect(from(9, { cameraYaw }).cameraYaw).toEqual([14]);
  expect(from(2, { cameraYaw: 5 }).cameraYaw).toBe(5);

  const cameraFile = { file: "yaws.csv", spans: [0, 4].map((first) => [first, first + 2]) };
  expect(from(0, { cameraYaw, cameraFile }).cameraFile).toEqual(cameraFile);
  const spans = [
    [0, 1],
    [3, 5],
  ];
  expect(from(1, { cameraYaw, cameraFile }).cameraFile).toEqual({ file: "yaws.csv", frameZero: 1, spans });
  expect(from(1, { cameraYaw, cameraFile: { ...cameraFile, frameZero: 50 } }).cameraFile.frameZero).toBe(51);
});

test("a start is put in words with its defaults", () => {
  expect(startText({ pos: [1, 2, 3] })).toBe("idle at (1.000, 2.000, 3.000), speed 0.000, yaw 0");
  expect(startText({ action: "dive", pos: [0, 0, 0], forwardVel: 5, faceYaw: -1 })).toMatch(
    /^dive .* 5.000, yaw 65535$/,
  );
});
