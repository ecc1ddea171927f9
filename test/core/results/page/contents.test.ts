import { expect, test } from "vitest";
import { runningArea, sweptArea } from "../../../../core/games/odyssey/swept-area.ts";
import { contentsOf } from "../../../../core/results/page/contents.ts";
import { summaryOf } from "../../../../core/results/page/summary.ts";
import { predict } from "../../../../host/index.ts";
import { wanderingPlan } from "../../../bench/plans.ts";
import { example, planOf } from "../../../support/plans.ts";
import { polled, sabotaged } from "../../../support/runs.ts";

const summary = (result) => summaryOf(result, contentsOf(result));
const headline = (result) => summary(result).lines.map(({ text }) => text);

test("near misses head a prediction, though every expectation holds", async () => {
  const { tone, lines, tally } = summary(predict((await example("near-miss")).plan));
  expect(tone).toBe("unsure");
  expect(lines.map(({ text }) => /Area|Angle|Length/.exec(text)[0])).toEqual(["Area", "Angle", "Length"]);
  expect(lines[0].mark.fix).toMatchObject([{ frame: 1, to: [3280, -5682] }]);
  expect(tally).toContain("3 near misses. Every expectation holds.");
});

test.each([
  ["13 stick 0 step 90;60 wait;expect spin by now", /line 4 fails. No spin on frame 30. Angle: the stick is neutral/],
  ["pattern rotate 90 ccw;20 wait;expect spin at 25", /fails. The nearest spin is on frame 30/],
  ["6 stick 0 step 90;60 wait;expect spin by now", /fails. The stick sweeps only 2.500 by frame 5/],
  ["60 wait;expect spin by now", /fails\.( {2}\[line 2\])?$/],
])("the failed expectation of %s gives its cause, once", async (lines, cause) => {
  expect(headline(predict(await planOf(...lines.split(";"))))).toEqual([expect.stringMatching(cause)]);
});

test("a crash is in the headline of a prediction and of a run, though the plan expects it", async () => {
  const { plan, scene } = await example("sm64/overflow");
  const crash = expect.stringMatching(/^The game crashes on frame 1: a coordinate/);
  expect(headline(predict(plan, { scene }))).toEqual([crash]);
  expect(headline(predict({ ...plan, expectations: [] }, { scene }))).toEqual([crash]);
  const failing = { ...plan.expectations[0], subject: "speed", test: { comparison: "=", value: 1 }, frame: 0 };
  const expectations = [1, 2, 3].map((line) => ({ ...failing, line }));
  expect(headline(predict({ ...plan, expectations }, { scene }))[0]).toEqual(crash);
  expect(headline(polled({ plan, scene }, []))).toContainEqual(crash);
});

test("with nothing wrong, the headline says what came of the plan, and that a wait's length is unknown", async () => {
  const [gist, wait] = headline(predict(await planOf("pattern rotate 90 ccw", "wait for key", "9 wait")));
  expect(gist).toMatch(/^1 spin, on frame 30. Mario ends frame 40 at \(.*\)\.$/);
  expect(wait).toContain("for an unknown time, on frame 31");
});

test("a plan of no frames says so", async () => {
  expect(headline(predict(await planOf()))).toEqual(["The script has no frames."]);
});

test("every dropped frame has a label, and a lost spin is a fault", async () => {
  const plan = await planOf("repeat 3", "pattern rotate 90 ccw", "69 wait", "end");
  const result = await sabotaged(plan, (frame) => ([25, 60, 70, 71, 160].includes(frame) ? { skip: true } : undefined));
  const { marks } = contentsOf(result);
  const drops = marks.filter(({ title }) => title === "Frame dropped");
  expect(drops.map(({ frame, lastFrame }) => `${frame}-${lastFrame}`)).toEqual(["25-25", "60-60", "70-71", "160-160"]);
  expect(marks.filter(({ kind }) => kind === "spin").map(({ frame }) => frame)).toEqual([130, 230]);
  expect(marks.find(({ title }) => title === "Spin lost")).toMatchObject({ frame: 30, kind: "fault" });
});

test("the swept area is that of the best window since the last spin", () => {
  const { input, simulation } = predict(wanderingPlan(3000, -0.9, 1.3)).predicted;
  const running = runningArea(input.leftStick);
  const bestOn = (frame) => {
    const oldest = (simulation.validations.findLast((spin) => spin.frame < frame)?.frame ?? -1) + 1;
    const areas = running.slice(Math.max(oldest, frame - 69), frame).map((sum) => running[frame] - sum);
    return areas.reduce((best, area) => (Math.abs(area) > Math.abs(best) ? area : best), 0);
  };
  expect(simulation.validations.length).toBeGreaterThan(5);
  expect(sweptArea(input.leftStick, simulation.validations)).toEqual(Float32Array.from(running.keys(), bestOn));
});
