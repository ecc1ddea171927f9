import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../core/errors.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { parsePlaceRange, placeText } from "../../../core/plan/labels.ts";
import { planOf } from "./helpers.ts";

const text = (lines) => `framestick 1\n${lines.replaceAll("; ", "\n")}\n`;
const plan = (lines, options = {}) => planOf(text(lines), options);

function including(files) {
  const readIncluded = (name) => {
    if (!(name in files)) throw new InputError({ file: name }, "cannot be read");
    return { name, content: files[name].replaceAll("; ", "\n") };
  };
  return { readIncluded };
}

describe("variables and arithmetic", () => {
  test.each([
    ["let gap = 3; $gap wait; wait $GAP+1; $gap * 2 - 1 a", "3 wait; 4 wait; 5 a"],
    ["let $a=30; stick ($a + 15) * 2 radius 1/2; stick -$a", "stick 90 radius 0.5; stick -30"],
    ["let x = 100; stick ($x, -$x); camera (($x+1)*2, 0 - 5)", "stick (100, -100); camera (202, -5)"],
    ["let s = 5; 4 stick 90 step -$s; 3 stick $s to $s*9", "4 stick 90 step -5; 3 stick 5 to 45"],
    ["let n = 0; $n a; repeat $n; b; end; tap y for $n after 9; x", "x"],
    ["let n = 2; repeat $n; tap a for $n after $n-1; 0.1*30 b; end", "repeat 2; tap a for 2 after 1; 3 b; end"],
    ["let a = 45; let a = $a*2; pattern sweep $a+90 cw", "pattern sweep 180 cw"],
    [
      "let v = 7; start speed $v*2; 9; expect speed >= $v/2 within 1/4 at $v",
      "start speed 14; 9; expect speed >= 3.5 within 0.25 at 7",
    ],
    ["let x = 127; game sm64; stick (0, $x)", "let x = 0; game sm64; stick (0, 127)"],
  ])("%s", async (lines, plain) => {
    const spelled = async (each) => (await writeScript(await plan(each), "plan")).data;
    expect(await spelled(lines)).toBe(await spelled(plain));
  });

  test.each([
    ["let gap = 1; $gpa a", /:3:1: "\$gpa" has no value.*has gap$/],
    ["let n = 3; $n/2 a", /:3:1: expected a number of frames.*comes to 1.5/],
    ["let n = 1/0", /:2:\d+: this divides by zero/],
    ["let n = 1e308*10", /too large/],
    ["let n = 1,5", /Decimals take a point/],
    ["let my-gap = 1", /cannot name a variable/],
    ["stick (-12* +30)", /may lack a comma/],
    ["stick (100-50)", /may lack a comma/],
    ["30 stick 0-90", /:2:10: "0-90" looks like a range/],
    ["10-10 a", /looks like a range/],
    ["1; expect speed = 8+-1", /"within"/],
    ["stick (100 -5)", /expected ","/],
    ["stick 90 -5", /number of frames comes first/],
    ["let x = 1; stick ($x -5)", /a sign or an operator/],
    ["let n = 1; $n+1a", /:3:5: expected a space/],
    [`let n = ${"(".repeat(40)}1`, /nested 32 deep/],
    ["let a = 0; repeat 4; stick $a; let a = $a+90; end", /:5: \$a would change from round to round/],
    ["0 a", /from 1 to/],
    ["10 // wait", /a comment starts with #/],
  ])("refuses %s", (lines, message) => expect(plan(lines)).rejects.toThrow(message));

  test("a given value replaces the first definition, and later ones build on it", async () => {
    const { frames } = await plan("let n = 1; let m = $n*10; $m a; let n = $n+1; $n b", { set: { N: 3 } });
    expect(frames.length).toBe(34);
  });

  test("a given value serves TSV-TAS too", async () => {
    expect((await planOf("$n = 1\n$n*2\ta\n", { set: { n: 4 } })).frames.length).toBe(8);
  });

  test.each([text("let gap = 1; a"), "$gap = 1\n1\ta\n", "0 KEY_A 0;0 0;0\n"])(
    "an unknown name is refused: %j",
    (script) => expect(planOf(script, { set: { other: 1 } })).rejects.toThrow('no variable "other"'),
  );

  test("a given value must be a number", () =>
    expect(plan("let n = 1", { set: { n: "many" } })).rejects.toThrow(':2: n cannot be set to "many"'));
});

describe("include", () => {
  test("stands for the file's lines, with the variables and holds of its place", async () => {
    const files = including({ "Turn #1.plan": "framestick 1; 2 stick $a; tap b" });
    const got = await plan(
      'let a = 0; hold zl; include "Turn #1.plan"; let a = 90; repeat 2; include "Turn #1.plan" # again; end',
      files,
    );
    const due = await plan("hold zl; 2 stick 0; repeat 2; tap b; 2 stick 90; end; tap b");
    expect(got.frames).toEqual(due.frames);
  });

  test("leaves each file its own rounding", async () => {
    const { frames } = await plan(
      "include down; stick 45",
      including({ down: "framestick 1; rounding down; stick 45" }),
    );
    expect([...frames.leftStick]).toEqual([23169, 23169, 23170, 23170]);
  });

  test("maps its frames and expectations to the line that includes it", async () => {
    const script = await parseScript(text("a; include x; tap b after 1"), "p", including({ x: "2 b; expect no spin" }));
    expect([...script.frameLines]).toEqual([2, 3, 3, 4, 4]);
    expect(script.plan.expectations).toMatchObject([{ line: 3, frame: 2 }]);
    expect(script.included).toEqual(["x"]);
  });

  const chain = (length, body) => Object.fromEntries(Array.from({ length }, (_, at) => [at || "x", body(at + 1)]));

  test.each([
    [{ x: "a; include y", y: "; ; 3 jump" }, /^y:3:3: "jump" is not an input/],
    [{ x: "a; release b" }, /^x:2: b is not being held/],
    [{ x: "a; expect spin at nowhere" }, /^x:2: there is no label "nowhere"/],
    [{ x: "a; include gone" }, /^x:2: gone: cannot be read/],
    [{ x: "include y", y: "a; include x" }, /^y:2: the includes form a circle: x includes y includes x/],
    [{ x: "repeat 2; a" }, /^x:1: this repeat has no "end"/],
    [{ x: "framestick 1; game sm64" }, /^x:2: this file is for the N64/],
    [{ x: "include y; include y", y: "label top" }, /^y:1:7: .*included twice/],
    [chain(40, (next) => `include ${next}`), /nested 32 deep/],
    [{ ...chain(30, (next) => `include ${next}; include ${next}`), 30: "" }, /limit of 100000 includes/],
  ])("names the place of a fault: %#", (files, message) =>
    expect(plan("include x", including(files))).rejects.toThrow(message),
  );

  test("needs a reader", () => expect(plan("include x")).rejects.toThrow(/:2: .*can include none/));
});

describe("labels", () => {
  const LINES =
    "let n = 2; expect spin by Land - 1; 5; label jump; 9 b; label land; expect spin at jump+$n; expect spin at now-1";

  test("name the next frame, for expectations before and after them", async () => {
    const { labels, expectations } = await plan(LINES);
    expect(labels).toEqual([
      { name: "jump", frame: 5 },
      { name: "land", frame: 14 },
    ]);
    expect(expectations.map(({ frame }) => frame)).toEqual([13, 7, 12]);
  });

  test("are kept in a plan, and are a loss elsewhere", async () => {
    const { data } = await writeScript(await plan(LINES), "plan");
    expect(data).toContain("5 wait\nlabel jump\n9 b\nlabel land\n\nexpect spin by land-1\nexpect spin at jump+2\n");
    expect((await writeScript(await plan(LINES), "nx-tas")).losses).toContain("nx-TAS has no labels: 2 left out.");
  });

  test.each([
    ["label a; label A", /:3:7: there is already a label "a" at script:2/],
    ["repeat 2; label a; end", /cannot stand in a repeat/],
    ["label now", /cannot name a label/],
    ["label a; 1; expect spin at a-1", /:4: a-1 would be frame -1/],
    ["jump:", /written "label NAME"/],
  ])("refuses %s", (lines, message) => expect(plan(lines)).rejects.toThrow(message));

  test.each([
    ["jump-land", "jump land"],
    ["Jump - 3 - land + 2", "jump-3 land+2"],
    ["jump-200", "jump 200"],
    ["0-jump-1", "0 jump-1"],
    ["jump-3-", "jump-3 5400000"],
    ["jump+3", "jump+3 jump+3"],
    ["a-b-c", undefined],
  ])("the range %s", (range, ends) => expect(parsePlaceRange(range)?.map(placeText).join(" ")).toBe(ends));
});

test("any jumble of the language's words is read, or refused with its place", () => {
  const word = fc.constantFrom(
    ..."let n = $n $ + - * / ( ) , 0 3 1.5 1e9 label top now include x repeat end stick step to tap for expect spin at # İ".split(
      " ",
    ),
    ..."\n\n\n      ",
  );
  const reads = async (words) => {
    const fault = await plan(`let n = 2; 1; ${words.join("")}`, including({ x: "$n a" })).then(
      () => undefined,
      (error) => error,
    );
    if (fault) expect(fault).toMatchObject({ name: "InputError", location: { line: expect.any(Number) } });
  };
  const opening = fc.constantFrom(
    "",
    "let m = ",
    "stick ",
    "stick (",
    "expect spin at ",
    "repeat ",
    "include ",
    "label ",
  );
  const words = fc.tuple(opening, fc.array(word, { maxLength: 8 })).map((parts) => parts.flat());
  return fc.assert(fc.asyncProperty(words, reads), { seed: 1, numRuns: 1000 });
});
