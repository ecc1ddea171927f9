import { expect, test } from "vitest";
import { parseScript } from "../../../core/formats/read.ts";
import { planOf, spelled } from "./helpers.ts";

test.each([
  ["2\ta\n\n\tb\n", "A, A, -, B"],
  ["2.9\ta\n! - 1\tb", "A, A, B"],
  ["// 9\ta\nsetup\n1\t// b\tx", "X"],
  ["1\tls(45)\trs(.5; 180)\n1\tlsx(3; -4)", "- 23169;23169 -16383;0, - 3;-4"],
  ["$a = 30\n$ab = $a * 2\n1\tls($a + $ab)", "- 0;32767"],
  ["$jump = a&b\n1\t$JUMP", "A;B"],
  ["1\tls(0)\n2\tls(! + 90)", "- 32767;0, - 0;32767, - -32767;0"],
  ["2\tls(@ * 360 / #)", "- 32767;0, - -32767;0"],
  ["1\t[3]a\n1\tb\t[-1]x", "A;X, A;B, A"],
  ["*\tzl\n2\n1\t[0]zl", "ZL, ZL, -"],
  ["1\t[*]a\n1\n1\ta\n1", "A, A, A, -"],
  ["5\tr/", "R, -, R, -, R"],
  ["4\t[2]a/b", "A, A, B, A"],
  ["4\t[1] | b | [?]x", "-, B, X, X"],
  ["4\t[3](a/b)", "A, B, A, -"],
  ["1\ta&[2]b", "A;B, A;B"],
  ["3\tls(0)->ls(180)", "- 32767;0, - 0;32767, - -32767;0"],
  ["1\tm\n1\tm-d\n1\tm-ll", "L, L;DDOWN, DLEFT"],
  ["$motion_offset = -1\n1\n1\tm-uu\ta", "DUP, A"],
  ["\uFEFF2\ta\r\n", "A, A"],
  ['1,a,"ls(0.5; 90)"\n//,"two\nlines, ""quoted"""\n1,,b', "A 0;16383, B"],
  ['1;a;"ls(0.5; 90)"\n1;ls(0.5; 90);b', "A 0;16383, B 0;16383"],
  ['1\t"// stray\n1\ta\t// 5"\n', "-, A"],
])("%j plays as written", async (text, frames) => {
  expect(await spelled(text)).toBe(frames);
});

test("each player has their own inputs and holds", async () => {
  const text = "$is2p = true\n2\t[*]a\tcb/cls(90)";
  expect(await spelled(text)).toBe("A, A");
  expect(await spelled(text, { player: 2 })).toBe("B, - 0;32767");
});

test("a shake is one frame of 3 g and a turn, in the pad's counts and axes", async () => {
  const { frames, shakes } = await planOf("1\n1\tm-u");
  expect([...frames.motion]).toEqual([0, 0, 4096, 0, 0, 0, 0, 0, -12288, 0, -15428, 0]);
  expect(shakes).toEqual([{ frame: 1, gesture: "m-u", line: 2 }]);
});

test("rotation follows from a change of attitude", async () => {
  const { frames } = await planOf("1\n1\tlg(0; 100; 0)\n1");
  expect(frames.motion[5]).toBe(0);
  expect(frames.motion[11]).toBe(-7714);
  expect(frames.motion[17]).toBe(7714);
});

test("a start that needs a mod, and inputs in a text row, are pointed out", async () => {
  const { notices } = await parseScript("$stage = Cap\n1O\ta\n1\tb", "s");
  expect(notices).toEqual([expect.stringContaining('the stage "Cap"'), expect.stringContaining("row 2")]);
});

test("$ls_offset turns later angles as in the fork that has it, unless the script adds it by itself", async () => {
  const fork = await parseScript(
    "1\tls(0)\n$ls_offset = 90\t// see $ls_offset\n1\tls(0)\n1\tls(!+90)\n1\tlsx(5; 0)",
    "s",
  );
  expect([...fork.plan.frames.leftStick]).toEqual([32767, 0, 0, 32767, -32767, 0, 5, 0]);
  expect(fork.notices).toEqual([expect.stringContaining("turns each later")]);
  const plain = await parseScript("$ls_offset = 90\n1\tls(0 + $ls_offset)", "s");
  expect([...plain.plan.frames.leftStick]).toEqual([0, 32767]);
  expect(plain.notices).toEqual([expect.stringContaining("ordinary variable")]);
});

const doubling = ["$a = a&a", ...Array(60).fill("$a = $a&$a")].join("\n");

test.each([
  ["1\ta\n1\ta\tjump", /script:2:3: "jump" is not a TSV-TAS input/],
  ["1\tls(process.exit())", /script:1:2: expected a number/],
  ["$a = $a + 1", /script:1:1: \$a has no value/],
  ["$frames\ta", /\$frames has no value/],
  ["1\ta\n10 b", /script:2:1: a tab, not a space/],
  ["1\tls(1,5)", /Decimals take a point/],
  ["1\tls(90; 1)", /past 32767/],
  ["1\tls(1/0)", /divides by zero/],
  ["1\t[-2]a", /before frame 0/],
  ["1\tca", /\$is2p/],
  ["1\tls(0)->ls(9)", /two frames or more/],
  ["2\t[0]a/[0]b", /never ends/],
  ["1e12\ta", /limit of 5400000 frames/],
  ["1\t[9999999999](a/b)", /limit of 5400000 frames/],
  [doubling, /longer than 10000/],
  [`1\tls${"(".repeat(99)}`, /nested 32 deep/],
  ["Dear reader,\n\nhello", /no line holds an input/],
])("bad script %# is refused", async (text, message) => {
  await expect(planOf(text)).rejects.toThrow(message);
});

test("a length with a note beside it, and a mod's command, are not dropped in silence", async () => {
  const { plan, notices } = await parseScript("5 frames\n/tp 1 2 3\n2 // wait\n2nd jump\n1\ta", "s");
  expect(plan.frames.length).toBe(1);
  expect(notices).toEqual([expect.stringContaining("rows 1, 3,"), expect.stringContaining("/commands on row 2")]);
});

test.each([
  ["1\ta\n#REF!\n", "s:2:1: the spreadsheet saved #REF!"],
  ["1\ta\t#NAME?", "s:1:3: the spreadsheet saved #NAME?"],
])("a spreadsheet's failed formula is named in %j", async (text, message) => {
  await expect(parseScript(text, "s")).rejects.toThrow(message);
});
