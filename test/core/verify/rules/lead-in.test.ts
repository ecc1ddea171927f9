import { expect, test } from "vitest";
import { Judge } from "../../../../core/verify/index.ts";
import { briefOf, countingPlan, judged, partsOf, range, stickPlan, traceOf } from "./traces.ts";

const moving = (degrees) => (frame) => stickPlan(range(0, 80).map((each) => (each === frame ? degrees : undefined)));

function pressingOn(frame) {
  const plan = moving(0)(-1);
  plan.frames.buttons[frame] = 1;
  return plan;
}

test.each([
  ["stick's x", moving(0), 69],
  ["stick's y", moving(90), 69],
  ["buttons", pressingOn, 30],
])("the %s must be known for as long as the game remembers, by the lead-in or the plan", (_, planOf, memory) => {
  const verdictOf = (leadInFrames, frame) => briefOf(judged({ leadInFrames }, planOf(frame)));
  expect([verdictOf(memory - 1, 0), verdictOf(memory, 0), verdictOf(99, 0)]).toEqual(["lead-in", "match", "match"]);
  expect([verdictOf(9, memory - 10), verdictOf(9, memory - 9)]).toEqual(["lead-in", "match"]);
});

test("a series may know of more than an attempt's trace shows", () => {
  expect(briefOf(judged({ leadInFrames: 3 }, countingPlan(), { leadInFrames: 72 }))).toBe("match");
});

test.each([true, false])("a short one counts in whichever part it is stated (keepFrames: %s)", (keepFrames) => {
  const plan = countingPlan();
  for (const stated of [0, 1]) {
    const parted = new Judge(plan, { keepFrames });
    for (const [index, part] of partsOf(traceOf(plan), [12]).entries())
      parted.add(index === stated ? { ...part, leadInFrames: 3 } : part);
    expect(briefOf(parted.finish())).toBe("lead-in");
  }
});
