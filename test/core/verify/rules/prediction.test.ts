import { expect, test } from "vitest";
import { n64Pad } from "../../../../core/consoles/n64/pad.ts";
import { gameOf } from "../../../../core/games/index.ts";
import { slicedFrames } from "../../../../core/plan/sliced.ts";
import { readScene } from "../../../../host/node/scripts.ts";
import { planOf } from "../../../support/plans.ts";
import { briefOf, judged, skipping } from "./traces.ts";

test.each([
  ["2 wait;expect crash", "match"],
  ["2 wait", "prediction"],
  ["2 wait;expect no crash at 0", "prediction"],
  ["2 wait;expect no crash", "expectation@1"],
  ["2 wait;expect speed < 1e30 at 0", "prediction"],
  ["3 wait;expect crash at 1", "prediction"],
])("a crash is a match only as the end that the plan expects: %s", async (lines, verdict) => {
  const plan = await planOf("game sm64", ...lines.split(";"));
  const scene = await readScene("examples/sm64/scenes/overflow.json");
  expect(briefOf(judged({ pad: n64Pad }, plan, { scene }))).toBe(verdict);
});

test("a mismatch is only about the game if the console got all of the input", async () => {
  const [holds, fails] = [await planOf("4 a"), await planOf("4 a", "expect spin")];
  const results = [judged({}, fails), judged({ edit: skipping(1) }, fails), judged({}, holds)];
  expect(results.map(({ isOnlyAboutGame }) => isOnlyAboutGame)).toEqual([true, false, false]);
});

test("a bounce that the pad's resolution loses is a mismatch, however well it plays", async () => {
  const lines = "start run speed 14;4 a stick 90;1 y stick 90;1 stick 101.54;12 stick 90;1 zl;50 y";
  expect(briefOf(judged({}, await planOf(...lines.split(";"))))).toBe("pad@49");
});

test.each([
  ["buttons", 3, 0x8000],
  ["stick", 6, 70],
])("a long N64 run, which comes in slices, is simulated with the %s as observed", async (column, at, value) => {
  const plan = await planOf("game sm64", "6 wait");
  const scene = await readScene("examples/sm64/scenes/open-ground.json");
  const observed = structuredClone(plan.frames);
  observed[column][at] = value;
  const inputs = { predicted: slicedFrames(plan.frames), observed: slicedFrames(observed) };
  expect(gameOf(plan).outcome(plan, inputs, { scene }).divergence).toMatchObject({ frame: 3 });
});
