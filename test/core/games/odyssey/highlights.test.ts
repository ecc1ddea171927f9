import { describe, expect, it } from "vitest";
import { MOVING_PIVOT_DEGREES } from "../../../../core/games/odyssey/track/highlights.ts";
import { play } from "./helpers.ts";

describe("a ground spin is listed", () => {
  /** The spin validates on frame 30, and its buffer lasts to frame 59. */
  const buffered = (start, rest) => `pattern rotate; start ${start}; ${rest}`;
  const HELD = "airborne; pattern rotate";

  it.each([
    ["with no frames if he throws at once", `${HELD}; start run; y stick 90; 1 wait`, [[32, 0]]],
    ["so on its buffer's last frame", `${HELD}; 28 wait; start run; b stick 90; 1 wait`, [[60, 0]]],
    ["not for a shaken spin throw with no buffer", "start run; shake-both-left stick 90; 1 wait", []],
    ["not for one from standing", `${HELD}; start idle; shake-both-left; 1 wait`, []],
    ["not for one off an edge", `${HELD}; start run height 99; shake-both-left stick 90`, []],
    [
      "not for a jump or a throw off an edge",
      `${HELD}; start run height 99; b stick 90; start run height 99; y stick 90`,
      [],
    ],
    ["not for a jump out of a stop", `${HELD}; start run; b; 1 wait`, []],
    ["not where he is unknown", "plus; pattern rotate; 5 stick 90", []],
    ["without the frames of a spin that a start gives", buffered("idle", "1 wait; start spin; 5 wait"), [[31, 0]]],
  ])("%s", async (_, lines, spans) => {
    expect((await play(lines)).spins.map(({ frame, frames }) => [frame, frames])).toEqual(spans);
  });

  it("with the velocity that it starts from, if that is known", async () => {
    const entryOf = async (lines) => (await play(`${HELD}; ${lines}`)).spins[0].entry;
    expect(await entryOf("land facing 0 speed 5; 2 stick 90")).toEqual({ x: 5, y: 0 });
    expect(await entryOf("start brake facing 225; 2 wait")).toEqual({ x: 0, y: 0 });
    expect(await entryOf("land; 2 stick 90")).toBeUndefined();
  });
});

describe("a landing against the stick", () => {
  const landing = (speed, heading, rest) => `land facing 0 speed ${speed} heading ${heading}; ${rest}`;

  it("names the angles that a moving pivot needs", () => {
    expect(MOVING_PIVOT_DEGREES).toEqual({ motion: 90, stick: expect.closeTo(95) });
  });

  it("gives its frame, its angles and its speeds", async () => {
    expect((await play(`3 wait; ${landing(10, 200, "2 stick 250")}`)).reversals).toEqual([
      {
        frame: 3,
        speed: expect.closeTo(10),
        facingToHeadingDegrees: expect.closeTo(160),
        facingToStickDegrees: expect.closeTo(110),
        movingPivot: true,
        speedWithPivot: expect.closeTo(8.6),
        speedWithoutPivot: 0,
      },
    ]);
  });

  it.each([
    ["against his motion alone", landing(20, 96, "2 stick 0"), [false]],
    ["against his facing alone", landing(20, 80, "2 stick 100"), [false]],
    ["against neither", landing(20, 94, "2 stick 0"), []],
    ["at a right angle to his motion", landing(20, 90, "2 stick 180"), [false]],
    ["just past one, where he skids", landing(20, 90.5, "2 stick 180"), []],
    ["above a walk", landing(3.1, 0, "2 stick 180"), [false]],
    ["at a walk", landing(3, 0, "2 stick 180"), []],
    ["on the floor", "start fall height 1 facing 0 speed 20; 3 stick 180", [false]],
    ["cut short by a jump", landing(20, 180, "1 stick 180; 1 b stick 180"), []],
    ["that goes on to a jump", landing(20, 0, "2 b stick 180"), []],
    ["that is only assumed", landing(20, 0, "1 stick 180; 1 l stick 180"), []],
    ["at an unknown speed", "airborne; 1 wait; land speed 20; 1 stick 270; land facing 90; 1 stick 270", []],
    ["with an unknown facing", "airborne; 1 wait; land speed 20 heading 0; 1 stick 180; land; 1 stick 180", []],
    ["as a ground throw ends", "start throw-ground speed 30; 23 stick 90; 2 stick 270", [false]],
    ["as a brake ends, which is none", "start brake speed 30; 1 stick 90; 1 stick 270", []],
    ["as a run starts, which is none", "start throw-ground speed 30; 1 wait; start run speed 20; 1 stick 270", []],
  ])("%s", async (_, lines, movingPivots) => {
    expect((await play(lines)).reversals.map(({ movingPivot }) => movingPivot)).toEqual(movingPivots);
  });
});

describe("a sideways roll", () => {
  const pivot = (speed) => `start pivot speed ${speed} heading 200 facing 90; 2 stick 200`;

  it.each([
    ["follows a crouch in a moving pivot", `${pivot(20)}; zl; zl y; zl`, [4]],
    ["however slow", `${pivot(0.5)}; zl; zl y; zl`, [4]],
    ["is counted once", `${pivot(20)}; zl; zl y; zl; start crouch-slide speed 20; zl; zl x; zl`, [4]],
    ["does not follow a standing pivot", `${pivot(0)}; zl; zl y; zl`, []],
    ["or a run", "start speed 14; zl stick 90; zl y; zl", []],
    ["or a pivot that he leaves in another way", `${pivot(20)}; b; start crouch-slide speed 20; zl y; zl`, []],
    ["or a crouch that he stands up from", `${pivot(20)}; zl; 3 wait`, []],
    ["or a doubt", `${pivot(20)}; zl; l b; 5 wait; start roll-start; zl`, []],
  ])("%s", async (_, lines, frames) => {
    expect((await play(lines)).sidewaysRolls.map(({ frame }) => frame)).toEqual(frames);
  });
});
