import { expect, test } from "vitest";
import { cameraOf, cameraText, cameraYawsOf, missingYawText } from "../../../../core/games/sm64/camera.ts";
import { createSm64 } from "../../../../core/games/sm64/create.ts";
import { scene } from "./scenes.ts";

const spans = [
  [1, 2],
  [4, 5],
];
const cameraFile = { file: "yaws.csv", column: "yaw", spans };
const cameraYaw = [0, -1, 20, 0, 40, 50];

test("yaws are unsigned, and a table has none outside its spans", () => {
  const yawsOf = (rest) => cameraYawsOf(scene("idle", {}, rest));
  expect(yawsOf({ cameraYaw: -1 })).toEqual([65535]);
  expect(yawsOf({ cameraYaw })).toEqual([0, 65535, 20, 0, 40, 50]);
  expect(yawsOf({ cameraYaw, cameraFile })).toEqual([NaN, 65535, 20, NaN, 40, 50, NaN]);
  expect(yawsOf({ cameraYaw: cameraYaw.slice(0, 5), cameraFile })).toEqual([NaN, 65535, 20, NaN, 40, NaN]);
});

test.each([
  [0, "begin on frame 1 "],
  [3, "skip that frame"],
  [6, "end on frame 5"],
])("on frame %d, the table's yaws %s", (frame, words) => {
  expect(missingYawText(cameraFile, frame)).toContain(`the camera yaws in yaws.csv ${words}`);
});

test("a missing yaw stops the least tilt of the stick, and nothing less", () => {
  const game = createSm64(scene("idle"));
  expect(game.step(7, -7, 0, NaN)).toBe(true);
  expect(game.step(8, 0, 0, NaN)).toBe(false);
  expect(game.stop.reason).toBe("the camera's yaw is not a number");
});

const fromFile = 'the camera yaws in yaws.csv for frames 1-5 (column "yaw"';
const counted = (frameColumn, frameZero) => ({ cameraYaw, cameraFile: { ...cameraFile, frameColumn, frameZero } });

test.each([
  [{}, 9, "a camera fixed at yaw 32768 (behind Mario as he starts)"],
  [{ cameraYaw: 7 }, 9, "a camera fixed at yaw 7"],
  [{ cameraYaw: [7] }, 9, "a camera fixed at yaw 7"],
  [{ cameraYaw: 7, cameraFile }, 9, "a camera fixed at yaw 7"],
  [{ cameraYaw: [7, 8] }, 1, "the scene's camera yaws for frames 0-1"],
  [{ cameraYaw: [7, 8] }, 2, "the scene's camera yaws for frames 0-1 (after which the last holds)"],
  [{ cameraYaw, cameraFile }, 6, `${fromFile}; it ends before the plan)`],
  [counted("Timer", 812), 5, `${fromFile}; Timer 812 is frame 0)`],
  [counted("Timer", 0), 5, `${fromFile})`],
  [counted(undefined, 812), 5, `${fromFile})`],
])("a result states its camera: %#", (rest, lastFrame, text) => {
  expect(cameraText(cameraOf(scene("idle", {}, rest), lastFrame))).toBe(text);
});

test("a simulation names the table that has no yaw for a frame", () => {
  const game = createSm64(scene("idle", {}, { cameraYaw, cameraFile }));
  expect(game.step(0, 127)).toBe(false);
  expect(game.stop.reason).toContain("yaws.csv begin on frame 1");
});
