import { expect, test } from "vitest";
import { parseScript } from "../../../core/formats/read.ts";
import { assertPlayable } from "../../../core/formats/script.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { lunaKitScript, planOf, spelled } from "./helpers.ts";

const nx = (...frames) => frames.map((frame) => `${frame} KEY_A 0;0 0;0`).join("\n");
const hori = { name: "hori", console: "switch", hasMotion: false };
const pro = { name: "pro", console: "switch", hasMotion: true };

test("nx-TAS gaps are neutral, and case, spaces and line ends change nothing", async () => {
  expect(await spelled("1 KEY_A;KEY_B 30000;30000 1;2\r\n\r\n 3\tkey_x  -1 ; 0 0;0 ")).toBe(
    "-, A;B 30000;30000 1;2, -, X -1;0",
  );
});

test.each([
  ["0 KEY_A 0;0 0;0\n1 KEY_B 0;0 0;0\n0 KEY_X 0;0 0;0\n1 KEY_Y 0;0 0;0"],
  ["0 KEY_A 0;0 0;0\n0 KEY_X 0;0 0;0\n1 KEY_B 0;0 0;0\n1 KEY_Y 0;0 0;0"],
])("two nx-TAS players are told apart, layout %#", async (text) => {
  expect(await spelled(text)).toBe("A, B");
  expect(await spelled(text, { player: 2 })).toBe("X, Y");
  expect((await parseScript(text, "s")).notices[0]).toMatch(/This is player 1/);
});

test("playing L or the d-pad needs a choice, and shakes need a pad with motion", async () => {
  const read = (shakeKeys) => parseScript("0 NONE 0;0 0;0\n1 KEY_L;KEY_DUP 0;0 0;0", "s", { shakeKeys });
  const [open, buttons, motion] = await Promise.all([undefined, "buttons", "motion"].map(read));
  expect(() => assertPlayable(open, pro)).toThrow(/s:2: .*shake keys as buttons/);
  expect(() => assertPlayable(buttons, hori)).not.toThrow();
  expect(() => assertPlayable(motion, hori)).toThrow(/on line 2, but the hori pad has no motion/);
  expect(() => assertPlayable(motion, pro)).not.toThrow();
  expect(() => assertPlayable(buttons, { name: "n64", console: "n64" })).toThrow(/is for the Switch/);
  expect(motion.plan.frames.buttons[1]).toBe(0);
  expect(motion.plan.shakes[0].gesture).toBe("m-u");
});

test("SwiCC parts are optional, L is the d-pad, and y grows downward", async () => {
  expect(await spelled("; go\n{a, L1} 2\n\n(128 0) 0\n{L}(255 128 0)\n1")).toBe(
    "A;L, A;L, - 0;32767, DLEFT 32767;0 -32767;0, -",
  );
});

test("SwiCC bytes inside the circle survive exactly, and every byte pair keeps its game value", async () => {
  const pairs = Array.from({ length: 65536 }, (_, pair) => [pair >> 8, pair & 255]);
  const lines = pairs.map(([x, y], at) => `{${at % 2 ? "A" : "B"}} (${x} ${y} 128 128) 1`);
  const plan = await planOf(lines.join("\n"));
  const { data, losses } = await writeScript(plan, "swicc");
  const written = data.split("\n");
  const inside = ([x, y]) => Math.hypot(x - 128, y - 128) <= 127;
  expect(lines.filter((line, at) => inside(pairs[at]) && written[at] !== line)).toEqual([]);
  expect((await planOf(data)).frames.leftStick.join()).toBe(plan.frames.leftStick.join());
  expect(losses).toEqual([]);
});

test("LunaKit records give buttons, sticks and named shakes", async () => {
  expect(await spelled(lunaKitScript())).toBe("-, B;ZL 23169;-32767, -, L;DDOWN");
});

test.each([
  [nx(0, 9, 5), /script:3: frame 5 follows frame 9/],
  [nx(0, 0, 1, 2), /script:2: frame 0 is given twice/],
  [nx(0, 99999999999), /script:2: .*limit of 5400000 frames/],
  ["KEY_A 0;0 0;0", /script:1: a line must start with its frame number/],
  ["0 KEY_Q 0;0 0;0", /script:1:3: "KEY_Q" is not/],
  ["0 NONE 0;40000 0;0", /script:1: a stick runs/],
  ["{A}\n{Q}", /script:2: "Q" is not/],
  ["{A} (256 0)", /script:1: a stick runs/],
  ["{A} 99999999999", /script:1: .*limit of 5400000 frames/],
  [lunaKitScript().subarray(0, 500), /counts 2 records/],
  [" \n", /empty/],
  [Buffer.from("1\ta", "utf16le"), /Save a script as UTF-8 text/],
  ["framestick-trace 1\n\0", /this is a trace, not a script/],
])("bad script %# is refused", async (content, message) => {
  await expect(planOf(content)).rejects.toThrow(message);
});
