import fc from "fast-check";
import { expect, it } from "vitest";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { editScript } from "../../../core/formats/edit/edit-script.ts";
import { WRITABLE_FORMATS } from "../../../core/formats/index.ts";
import { joinScripts, partOfPlan } from "../../../core/formats/join.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { predict } from "../../../core/games/predict.ts";
import { stretchPlan } from "../../../core/games/stretch.ts";
import { search } from "../../../host/client/search.ts";
import { planOf } from "../../support/plans.ts";

const scriptOf = (...lines) => parseScript(["framestick 1", ...lines, ""].join("\n"), "test.plan");
const outcomesOf = async (...lines) =>
  predict(await planOf(...lines)).predicted.simulation.expectations.map(({ outcome }) => outcome);

it.each([
  ["wait for key", "key", 18_000],
  ["WAIT FOR Button limit 90", "button", 90],
  ["wait for pin", "pin high", 3600],
  ["wait for pin low limit 1.5 s", "pin low", 90],
  ["wait for rumble limit 2 * 5 minutes", "rumble", 36_000],
  ["console n64\nwait for pin high limit 10 seconds", "pin high", 300],
])("reads %j", async (line, until, limitFrames) => {
  const { waits, frames } = await planOf(line, "3 wait");
  expect(waits).toEqual([{ frame: 0, until, limitFrames }]);
  expect(frames.length).toBe(4);
});

it("sends what is held and the line's own inputs", async () => {
  const { frames } = await planOf("hold zl", "wait for key with a stick 90", "1 wait");
  expect([...frames.buttons]).toEqual([SwitchButton.zl | SwitchButton.a, SwitchButton.zl]);
  expect([...frames.leftStick]).toEqual([0, 32767, 0, 0]);
});

it.each([
  ["wait for 10", "one of key, button, pin, rumble"],
  ["5 wait for key", 'Put "limit" after it'],
  ["wait for key 600", 'expected "limit" and a time'],
  ["wait for key limit 10s", '"10 seconds"'],
  ["wait for key limit 0", "from 1 to 216000"],
  ["wait for key limit 61 min", "this comes to 219600"],
  ["wait for key with pattern rotate", "cannot play a pattern"],
  ["tap a for 3\n1 wait\nwait for key", "an earlier tap is not over"],
  ["console n64\nwait for rumble", "no pad for the N64 gets rumble"],
])("refuses %j", async (lines, reason) => {
  await expect(planOf(lines)).rejects.toThrow(reason);
});

it("is written back to a plan, and named as a loss by every other format", async () => {
  const lines = ["wait for key", "repeat 9", "2 a", "wait for pin low limit 7 with a", "end", "label end"];
  for (const plan of [await planOf(...lines), await planOf("console n64", ...lines)])
    for (const format of WRITABLE_FORMATS.filter(
      (each) => each === "plan" || (each === "m64") === (plan.console === "n64"),
    )) {
      const { data, losses } = await writeScript(plan, format);
      if (format !== "plan") expect(losses[0], format).toContain("cannot wait");
      else expect((await parseScript(data, "")).plan).toMatchObject({ waits: plan.waits, frames: plan.frames });
    }
});

it("follows its frame when files are joined or a part is cut out", async () => {
  const joined = joinScripts([await scriptOf("2 a", "wait for key"), await scriptOf("wait for pin", "1 b")]);
  expect(joined.waits.map(({ frame }) => frame)).toEqual([2, 3]);
  expect(partOfPlan(joined, [3, 4]).waits).toMatchObject([{ frame: 0, until: "pin high" }]);
});

it("follows its frame through any edit, and is deleted only with it and with a notice", async () => {
  const script = await scriptOf(
    ...["let most = 9", "wait for key", "hold zl", "repeat 3", "2 a", "wait for pin limit $most with b # why", "end"],
  );
  const inserts = await Promise.all(["", "1 x", "3 stick 45", "4 wait"].map((line) => planOf(line)));
  const change = fc.record({ at: fc.nat(10), remove: fc.nat(4), insert: fc.constantFrom(...inserts) });
  const holds = async ({ at, remove, insert }) => {
    fc.pre(at + remove <= 10);
    const added = insert.frames.length;
    const due = script.plan.waits
      .filter(({ frame }) => frame < at + added || frame >= at + remove)
      .map((wait) => ({ ...wait, frame: wait.frame + (wait.frame >= at + remove ? added - remove : 0) }));
    const edited = await editScript(script, { at, remove, insert });
    expect(edited.script.plan.waits ?? []).toEqual(due);
    expect(edited.notices.join().includes("a wait is deleted")).toBe(due.length < 4);
  };
  await fc.assert(fc.asyncProperty(change, holds), { seed: 1, numRuns: 150 });
});

it("with a length, is the plan with that many frames written in its place", async () => {
  const lines = (wait) => ["1 b", "label in", wait, "expect speed 0", "land", "label out", "2 shake", "expect spin"];
  const plan = await planOf(...lines("wait for key with a"));
  const { waits, ...stretched } = stretchPlan(plan, [{ ...plan.waits[0], frames: 30 }]);
  expect(stretched).toEqual(await planOf(...lines("30 a")));
});

it("leaves an expectation unknown only where its length decides it", async () => {
  const jump = ["1 b", "expect move jump by 5"];
  expect(await outcomesOf("wait for key", ...jump, "9 wait", "expect height > 0")).toEqual(["held", "held"]);
  expect(await outcomesOf(...jump, "9 wait", "wait for key", "expect height > 0")).toEqual(["held", "unknown"]);
  expect(await outcomesOf("wait for key", "expect speed 5")).toEqual(["failed"]);
});

it("keeps a search from a goal that holds for only some of its lengths", async () => {
  const options = { goal: ["height >= 50"], steps: 20, maxFrames: 30, exact: true };
  const found = await search(await planOf("wait for key"), options);
  expect(found).toMatchObject({ reached: true, plan: { waits: [{ frame: 0 }] } });
  expect(found.notes.join()).toContain("for an unknown time");
  expect((await search(await planOf("6 b", "wait for key"), { ...options, maxFrames: 1 })).reached).toBe(false);
});
