import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeScript } from "../../../core/formats/write.ts";
import { findSpins } from "../../../core/games/odyssey/library.ts";
import { planOf, spelled } from "./helpers.ts";

const plan = (...lines) => ["framestick 1", ...lines].join("\n");

test("a version 1 plan is read as it always was", async () => {
  const text = readFileSync("test/fixtures/version-1.plan", "utf8");
  expect(await spelled(text)).toBe("ZL 0;32767 5;-6, Y;ZL 0;32767 5;-6, B;Y 16384;0, -, B 16384;0, -, DUP");
  expect(await planOf(text)).toMatchObject({
    world: [{ frame: 0, kind: "start", facingDegrees: 90, speed: 14 }],
    shakes: [{ frame: 6, gesture: "m-uu", line: 12 }],
    expectations: [{ subject: "speed", when: "by", frame: 6, test: { comparison: ">=", value: 8, tolerance: 0.1 } }],
  });
});

test.each([
  [["3 stick 0 step 90"], "- 32767;0, - 0;32767, - -32767;0"],
  [["3 stick 90 radius 0 to 90 radius 1"], "-, - 0;16384, - 0;32767"],
  [["hold stick 90", "a", "stick 0", "release stick", "b"], "A 0;32767, - 32767;0, B"],
  [["rounding down", "stick 45"], "- 23169;23169"],
  [["tap a after 2"], "-, -, A"],
  [["repeat 2", "repeat 2", "a", "end", "b", "end"], "A, A, B, A, A, B"],
])("%j plays as written", async (lines, frames) => {
  expect(await spelled(plan(...lines))).toBe(frames);
});

test("eleven quarter turns at full tilt spin from every whole angle", async () => {
  for (let angle = 0; angle < 360; angle++) {
    const { frames } = await planOf(plan("wait 1", `stick ${angle + 180}`, "wait 19", `11 stick ${angle} step 90`));
    expect(findSpins(frames.leftStick, { fresh: true }), `${angle}`).toEqual([{ frame: 31, direction: "ccw" }]);
  }
});

test("buttons are held and tapped across a pattern, which spins on its last frame", async () => {
  const { frames } = await planOf(plan("hold zl", "tap a after 25", "pattern rotate 90 cw"));
  expect(findSpins(frames.leftStick, { fresh: false })).toEqual([{ frame: frames.length - 1, direction: "cw" }]);
  expect([...frames.buttons.subarray(24, 27)]).toEqual([0x40, 0x41, 0x40]);
});

test("a scene makes an N64 plan and keeps its file's name", async () => {
  const read = await planOf(plan('scene "My #1.json" # ramp', "2 z c-up stick (-128, 127)", "expect wall by 9"));
  expect(read).toMatchObject({ game: "sm64", sceneFile: "My #1.json" });
  expect([...read.frames.buttons]).toEqual([0x2008, 0x2008]);
  expect([...read.frames.stick]).toEqual([-128, 127, -128, 127]);
  const again = await planOf((await writeScript(read, "plan")).data);
  expect(again).toMatchObject({ frames: read.frames, sceneFile: read.sceneFile, expectations: [{ frame: 9 }] });
});

test("a written plan uses durations, angles and repeats", async () => {
  const text = plan(
    "",
    "repeat 30",
    "  2 r stick 12.5",
    "  1 wait",
    "end",
    "moon",
    "9 b",
    "",
    "expect no spin by 5",
    "",
  );
  expect((await writeScript(await planOf(text), "plan")).data).toBe(text);
});

test.each([
  ["framestick 2\n1 a", /script:1:12: this plan is version 2/],
  [plan("5 jump"), /script:2:3: "jump" is not an input/],
  [plan("stick 22,5"), /script:2:9: .*Decimals take a point/],
  [plan("z"), /game sm64/],
  [plan("a", "expect sped 3"), /script:3:8: expected one of spin/],
  [plan("repeat 2", "a"), /script:2: this repeat has no "end"/],
  [plan("release a"), /script:2: a is not being held/],
  [plan("99999999999 a"), /script:2:1: .*limit of 5400000 frames/],
  [plan("repeat 9999", "repeat 9999", "a", "end", "end"), /script:2: .*limit of 5400000 frames/],
  [plan("repeat 5000000", "repeat 5000000", "hold a", "end", "end"), /script:2: .*would cover more/],
  [plan(...Array(40).fill("repeat 1")), /nested 32 deep/],
])("%j is refused", async (text, message) => {
  await expect(planOf(text)).rejects.toThrow(message);
});

test.each([
  ["10 hold a", '"hold" starts a line of its own'],
  ["10 a // jump", "a comment starts with #"],
  ["10 a+b", "Spaces separate inputs"],
])("the slip %j is named for what it is", async (line, cause) => {
  await expect(planOf(plan(line))).rejects.toThrow(cause);
});
