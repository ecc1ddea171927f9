import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editScript } from "../../../core/formats/edit/edit-script.ts";
import { textOf } from "../../../core/formats/lines.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { planOf } from "./helpers.ts";

const text = (lines) => `framestick 1\n${lines && `${lines.replaceAll("; ", "\n")}\n`}`;

/** Files by their path from the plan's folder. */
const including = (files) => ({
  readIncluded(path, from) {
    const name = from.replace(/[^/]*$/, "") + path;
    return { name, content: files[name].replaceAll("; ", "\n") };
  },
});

const FILES = including({
  "lib/a.plan": "framestick 1; rounding down; 2 stick 45; include b.plan; 1 x",
  "lib/b.plan": "3 y",
});

async function edited(lines, at, remove, insert, top = "") {
  const change = { at, remove, insert: await planOf(text(top + insert)) };
  const { data, notices } = await editScript(await parseScript(text(lines), "p", FILES), change);
  return { lines: textOf(data).trimEnd().split("\n").slice(1).join("; "), notices: notices.join("\n") };
}

describe("an edit to a plan", () => {
  test.each([
    ["splits a line", "5 A  stick 90 # go; 2 b", 2, 1, "x", "2 A stick 90 # go; 1 x; 2 A stick 90; 2 b"],
    ["splits a step", "9 stick 0 step 80", 3, 1, "b", "3 stick 0 step 80; 1 b; 5 stick 320 step 80"],
    [
      "splits a ramp",
      "10 stick 0 radius 0.1 to 90 radius 1",
      3,
      1,
      "b",
      "3 stick 0 radius 0.1 to 20 radius 0.3; 1 b; 6 stick 40 radius 0.5 to 90 radius 1",
    ],
    [
      "keeps variables",
      "let n = 9; $n stick $n step 5",
      3,
      1,
      "b",
      "let n = 9; 3 stick $n step 5; 1 b; $n-4 stick $n+20 step 5",
    ],
    [
      "leaves holds and taps their work",
      "hold zl stick 90; tap b after 1; 3",
      1,
      1,
      "zl b",
      "hold zl stick 90; tap b after 1; 1 wait; 1 stick (0, 0); 1 wait",
    ],
    ["splits a pattern", "zl pattern rotate", 21, 10, "b", "1 zl stick 90; 19 zl; 1 zl stick 270; 1 b"],
    ["lets go of a hold", "hold zl; 1; 1 a; 1 b; 1", 1, 2, "2 x", "hold zl; 1; release zl; 1 x; 1 x; hold zl; 1"],
    [
      "cuts a tap",
      "tap y for 5 after 1; 9",
      3,
      1,
      "1",
      "tap y for 2 after 1; tap y for 2 after 4; 3 wait; 1 wait; 5 wait",
    ],
    [
      "writes out one round",
      "repeat 9 # mash;   1 a;   1; end",
      6,
      1,
      "b",
      "repeat 3 # mash;   1 a;   1; end; 1 b; 1; repeat 5;   1 a;   1; end",
    ],
    [
      "keeps a repeat whose rounds change alike",
      "repeat 2;   1 a;   1; end",
      0,
      4,
      "b; 1; b; 1",
      "repeat 2;   1 b;   1; end",
    ],
    ["inserts between rounds", "repeat 4; 1 a; end", 2, 0, "b", "repeat 2; 1 a; end; 1 b; repeat 2; 1 a; end"],
    [
      "writes out only the include that changes",
      "include lib/a.plan",
      5,
      1,
      "b",
      "# include lib/a.plan, written out; rounding down; 2 stick 45; include lib/b.plan; 1 b; rounding nearest",
    ],
    [
      "inserts between an expectation and a label",
      "2 a; expect no spin; label x; dive; 2 b; expect spin at 3",
      2,
      0,
      "4 y",
      "2 a; expect no spin; 4 y; label x; dive; 2 b; expect spin at 7",
    ],
    ["inserts after the start", "start speed 3; 2 a", 0, 0, "b", "start speed 3; 1 b; 2 a"],
    ["deletes, and keeps the comment", "1 a; 2 b # gone; tap y after 1; 3", 1, 2, "", "1 a; # gone; tap y after 1; 3"],
    ["appends to no frames", "start speed 3", 0, 0, "2 a", "start speed 3; 2 a"],
    ["appends after a hold", "hold zl stick 0; 1", 1, 0, "2 a", "hold zl stick 0; 1; release zl; 2 a stick (0, 0)"],
    ["appends after a tap that reaches ahead", "1; tap b after 2", 4, 0, "a", "1; tap b after 2; 2 wait; 1 wait; 1 a"],
  ])("%s", async (_, lines, at, remove, insert, result) =>
    expect((await edited(lines, at, remove, insert)).lines).toBe(result),
  );

  test.each([
    ["1; repeat 3; 2 a; end", "p: on line 3, a repeat is split"],
    ["pattern rotate", "p: on line 2, a pattern is written out"],
    ["include lib/a.plan", "p: on line 2, an included file's lines are written out"],
    ["let n = 5; $n a", "p: on line 3, the frames that change are written as numbers"],
  ])("says what it expands in %s", async (lines, notice) =>
    expect((await edited(lines, 1, 1, "b")).notices).toContain(notice),
  );

  test("keeps a direction in the world", async () =>
    expect((await edited("game sm64; 5 toward 100", 2, 1, "z toward 100", "game sm64; ")).lines).toBe(
      "game sm64; 2 toward 100; 1 z toward 100; 2 toward 100",
    ));
});

describe("any edit to any plan", () => {
  const one = (...choices) => fc.constantFrom(...choices);
  const joined = (...parts) => fc.tuple(...parts).map((each) => each.filter(Boolean).join(" "));
  const count = one("1", "2", "3", "7", "$n", "$n + 2", "$n-2");
  const buttons = one("", "", "a", "zl", "B zl", "shake", "y motion (1, 2, 3, 4, 5, 6)");
  const stick = one(
    "",
    "stick 45",
    "stick (5, -9)",
    "stick bytes (255, 3)",
    "stick bytes (129, 128)",
    "stick 0.1 step 33.3",
    "stick $n radius 0.5 step -90",
    "stick 0 to 180",
    "stick 10 radius 0 to -$n radius 1",
  );
  const frames = joined(count, buttons, stick, one("", "", "camera 30", "camera 0 to 70"));
  const simple = fc.oneof(
    { weight: 5, arbitrary: frames },
    {
      weight: 2,
      arbitrary: joined(
        one("tap a", "tap zl b", "tap shake", "tap shake-up y"),
        one("", "for 4", "for $n"),
        one("", "after 1", "after 9"),
      ),
    },
    one(
      "hold zl",
      "hold a stick 45",
      "hold camera 30",
      "hold stick bytes (255, 3)",
      "release all",
      "hold y; 1; release y",
    ),
    one("wait 3", "4", "$n wait", "a pattern sweep", "rounding down", "rounding nearest", ""),
    one("dive", "1; expect no spin", "expect speed > 1 by 5", "expect spin at mid+2"),
  );
  const commented = fc.tuple(simple, one("", "", " # note")).map((parts) => parts.join(""));
  const lines = (line, maxLength) => fc.array(line, { maxLength }).map((each) => each.join("; "));
  const repeat = (body) =>
    fc.tuple(one("1", "3", "$n", "$n-2"), lines(body, 3)).map(([times, inner]) => `repeat ${times};   ${inner}; end`);
  const inner = fc.oneof(commented, commented, repeat(commented), fc.constant("include b.plan"));
  const outer = fc.oneof(
    commented,
    commented,
    commented,
    repeat(fc.oneof(commented, repeat(commented), one("include lib/a.plan"))),
    one("include lib/a.plan"),
  );

  const cases = fc.record({
    halves: fc.tuple(lines(outer, 5), lines(outer, 5)),
    files: fc.record({ "lib/a.plan": lines(inner, 3), "lib/b.plan": lines(commented, 3) }),
    insert: lines(frames, 3),
    at: fc.nat(1000),
    remove: fc.option(fc.nat(12)),
    lineEnd: one("\n", "\r\n"),
  });

  test("reads back, and leaves alone what it does not reach", { timeout: 120_000 }, () =>
    fc.assert(
      fc.asyncProperty(cases, async ({ halves, files, lineEnd, ...edit }) => {
        const options = including(files);
        const written = text(`let n = 2; ${halves.join("; label mid; ")}`).replaceAll("\n", lineEnd);
        const original = await parseScript(written, "p", options);
        const { plan, frameLines } = original;
        const insert = await planOf(text(`let n = 2; ${edit.insert}`));
        const at = edit.at % (plan.frames.length + 1);
        const remove = Math.min(edit.remove ?? insert.frames.length, plan.frames.length - at);
        const { data, script, patches, notices } = await editScript(original, { at, remove, insert });

        const result = script.plan;
        for (const [column, width] of Object.entries({ buttons: 1, leftStick: 2, rightStick: 2 }))
          expect([...result.frames[column]]).toEqual(
            [...plan.frames[column]].toSpliced(width * at, width * remove, ...insert.frames[column]),
          );
        expect(result.labels).toHaveLength(1);
        expect(result.world).toHaveLength(plan.world.length);
        if (written.includes("# note")) expect(textOf(data)).toContain("# note");
        if (!/now a comment/.test(notices.join())) expect(result.expectations).toHaveLength(plan.expectations.length);
        const framesOf = ({ labels, world, expectations }) =>
          [...labels, ...world, ...expectations].map(({ frame }) => frame);
        if (remove === insert.frames.length) expect(framesOf(result)).toEqual(framesOf(plan));
        if (notices.length > 0) return;
        const reached = new Set(frameLines.subarray(Math.max(0, at - 1), at + remove));
        for (const patch of patches)
          for (let line = patch.line; line < patch.line + patch.remove; line++) expect(reached).toContain(line);
      }),
      { seed: 1, numRuns: 200 },
    ),
  );
});
