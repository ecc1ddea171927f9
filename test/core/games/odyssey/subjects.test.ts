// What an expectation is held against, and what a simulation says that it rests on.
import { expect, it } from "vitest";
import { simulateOdyssey } from "../../../../core/games/odyssey/library.ts";
import { startSimulation } from "../../../../core/games/odyssey/simulate.ts";
import { slicedFrames } from "../../../../core/plan/sliced.ts";
import { play } from "./helpers.ts";

const ON = "platform y -99 to 99";

it.each([
  ["pattern rotate; 1 wait", "no spin", "held"],
  ["pattern rotate; 29 wait", "buffer ccw", "held"],
  ["pattern rotate; 30 wait", "no buffer", "held"],
  ["airborne; 1 wait", "speed > 3", "unknown"],
  ["airborne; 1 wait", "move fall", "unknown"],
  ["airborne; 1 wait", "heading 90", "unknown"],
  ["1 wait", "heading >= 0", "failed"],
  ["start fall height 9 speed 1 heading 30; 1 wait", "heading 30.004", "held"],
  ["start fall height 9 speed 1 heading 30; 1 wait", "heading 30.0052", "failed"],
  ["start facing 30; 1 wait", "facing 30.004", "held"],
  ["start facing 30; 1 wait", "facing 30.0052", "failed"],
  ["1 wait", "platform < 9", "failed"],
  [`${ON}; 1 b; 1 wait`, "platform < 9", "failed"],
  // The frame that chooses a spin has no contact, and he has not left the ground.
  [`${ON}; pattern rotate; start idle; 1 stick 90`, "platform 1", "held"],
  [`${ON}; start spin height 50; 1 wait`, "platform < 9", "failed"],
  [`${ON}; 1 wait`, "margin < 9", "failed"],
  [`${ON}; l`, "margin < 9", "unknown"],
])("after %s, expect %s is %s", async (lines, claim, outcome) => {
  expect((await play(`${lines}; expect ${claim}`)).outcomes).toEqual([outcome]);
});

it.each([
  ["", ["an endless level floor"]],
  [`${ON};`, ["an endless level floor and 1 level platform with exact edges"]],
  [`floor none; ${ON}; ${ON};`, ["2 level platforms with exact edges"]],
  ["floor none;", ["no ground"]],
  ["gravity moon; cap manual;", ["an endless level floor", "Moon gravity", "a cap that does only what the plan says"]],
])("assumes of the stage %j: %j", async (lines, [ground, ...rest]) => {
  const always = ["nothing else to touch or capture", "a still camera"];
  expect((await play(`${lines} start idle; 1 wait`)).assumptions).toEqual([ground, ...always, ...rest]);
});

it.each([
  ["9 wait", undefined, true],
  ["cap back; 9 wait", undefined, true],
  ["dive; 9 wait", undefined, false],
  ["1 wait; start run; 9 wait", undefined, true],
  ["5 wait; start run; 9 wait", [5, 9], false],
  ["5 wait; start run; 9 wait", [4, 9], true],
  ["3 wait; dive; 9 wait", [5, 9], true],
])("of %s in the range %j, assumes a start at rest: %s", async (lines, range, isAssumed) => {
  const { assumptions } = simulateOdyssey((await play(lines)).plan, { range });
  expect(assumptions.includes("a start at rest, facing forward")).toBe(isAssumed);
});

it("has no value where a subject does not apply", async () => {
  const { expectations } = await play(`${ON}; 2 b; expect heading 0; expect platform 0; expect margin 0; expect spin`);
  expect(expectations.map(({ actual }) => actual)).toEqual([false, false, false, false]);
});

it("does nothing for a window that starts at or after the end of the input", async () => {
  const { plan } = await play("40 wait");
  const { simulation, advance } = startSimulation(plan, slicedFrames(plan.frames), {});
  advance(0, 40);
  advance(40, 80);
  expect(simulation.origin).toBe(0);
});
