import { describe, expect, it } from "vitest";
import { moveTimeline, stateTimeline } from "../../../../core/games/odyssey/library.ts";
import { play } from "./helpers.ts";
import { shows } from "./last-frame.ts";

describe("the state", () => {
  shows([
    ["1 stick 270", { state: "pivot-wait" }],
    ["1 stick 90", { state: "idle" }],
    ["1 y stick 270", { state: "idle" }],
    ["airborne; pattern rotate; start idle; 1 stick 270", { state: "idle" }],
    ["start run speed 14; 1 stick 270", { state: "run" }],
    ["start crouch-stand-up; 1 stick 270", { state: "crouch" }],
    ["start run speed 1.9 heading 270 facing 90; 1 stick 270", { state: "brake", speed: 0.5 }],
    ["start pound-start; 1 wait", { state: "pound" }],
    ["airborne; pattern rotate; start fall height 1; 2 stick 90", { state: "land" }],
    // He is down on step 20 of a throw that cannot land before step 22.
    ["platform y -9 to 9 height 56.9; start throw-air; 22 wait", { state: "cap-throw" }],
    ["shake-both-left; 47 wait", { state: "idle" }],
    ["start spin-pound-land; 30 wait", { state: "land" }],
    ["start spin-pound-land; 31 wait", { state: "idle" }],
    ["start run; 40 stick 90", { state: "run" }],
  ]);
});

describe("the numbers", () => {
  shows([
    ["start facing 0; 1 wait; start facing 180; 1 wait", { facing: 180 }],
    ["airborne; pattern rotate; start run; 2 stick 90", { move: "spin", verticalSpeed: 0 }],
  ]);

  it("have no negative zero", async () => {
    const { at } = await play("start brake facing 225; 1 wait");
    expect(at(0)).toMatchObject({ x: 0, y: 0, velocityX: 0, velocityY: 0 });
  });
});

describe("the cap's columns", () => {
  const placeOn = ({ cap }, frame) => [cap.x[frame], cap.y[frame], cap.height[frame]];
  const NOWHERE = [NaN, NaN, NaN];

  it("run from its first frame of flight until it is caught", async () => {
    const thrown = await play("y; 70 wait");
    expect([13, 14, 15, 35, 66].map((frame) => placeOn(thrown, frame))).toEqual([
      NOWHERE,
      [0, 182, 70],
      [0, 214, 70],
      [0, 678, 70],
      NOWHERE,
    ]);
  });

  it("end where a downward throw stops", async () => {
    const thrown = await play("shake-both-down; 60 wait");
    expect([placeOn(thrown, 57), placeOn(thrown, 58)]).toEqual([[0, 1155, 60], NOWHERE]);
  });

  it.each([
    "5 wait",
    "cap manual; y; 30 wait",
    "shake-both-left; 130 wait",
    "l; shake-both-left; 130 wait",
    "dive facing 90 speed 20; 1 wait; cap dive-bounce; y; 20 wait",
  ])("are absent after %s", async (lines) => {
    expect((await play(lines)).cap).toBeUndefined();
  });
});

it("gives a span to each move, state and certainty", async () => {
  const { mario } = await play(
    "2 wait; l; 1 wait; airborne; 2 wait; moon; 3 wait; start jump; 1 wait; start backflip; 2 wait",
  );
  const briefOf = (spans, name) =>
    spans.map((span) => `${span[name]} ${span.frame}-${span.lastFrame} ${span.certainty}`);
  const before = ["idle 0-1 known", "idle 2-3 assumed"];
  expect(briefOf(stateTimeline(mario), "state")).toEqual([
    ...before,
    "airborne 4-5 known",
    "moon 6-8 known",
    "jump 9-11 known",
  ]);
  expect(briefOf(moveTimeline(mario), "move")).toEqual([
    ...before,
    "unknown 4-5 known",
    "unknown 6-8 known",
    "jump 9-9 known",
    "backflip 10-11 known",
  ]);
});
