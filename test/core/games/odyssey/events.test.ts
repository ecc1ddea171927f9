// What each world event does to Mario, and what it leaves known.
import { describe, expect, it } from "vitest";
import { simulateOdyssey } from "../../../../core/games/odyssey/library.ts";
import { startSimulation } from "../../../../core/games/odyssey/simulate.ts";
import { slicedFrames } from "../../../../core/plan/sliced.ts";
import { planOf } from "../../../support/plans.ts";
import { play, watched } from "./helpers.ts";
import { chooses, holds, loses, shows } from "./last-frame.ts";

describe("start", () => {
  chooses([
    ["start dive; 1 b; start idle; 1 b", "idle"],
    ["start dive; 1 y; start idle; 1 wait", "idle"],
    ["start dive; 1 wait; start idle; 1 b", "jump"],
  ]);
  shows([
    ["airborne; 2 wait; start fall height 500 speed 3; 1 wait", { move: "fall", speed: 3, y: 3, height: 498.5 }],
    ["plus; start fall height 500; 1 wait", { certainty: "known", facing: 90, verticalSpeed: -1.5 }],
    ["start wall-jump; 1 wait", { certainty: "known" }],
  ]);
});

shows([["cap dive-bounce; 1 wait", { move: "dive-bounce", verticalSpeed: 21 }]]);

describe("land", () => {
  const drifting = "start fall height 900 facing 0 heading 90 speed 10; 1 wait";
  shows([
    [`${drifting}; land; 1 wait`, { speed: 10, heading: 90, facing: 0, y: 20, height: 0 }],
    [`${drifting}; land speed 5; 1 wait`, { speed: 5, heading: 90, y: 5 }],
    [`${drifting}; land facing 180; 1 wait`, { speed: 10, heading: 180, facing: 180 }],
    ["start fall height 900 facing 0; 1 wait; land speed 5; 1 wait", { speed: 5, heading: 0 }],
    ["airborne; 1 wait; land speed 0; 1 wait", { speed: 0, facing: NaN }],
    ["airborne; 1 wait; land speed 0.5; 1 wait", { speed: NaN }],
    ["l; land; 1 wait", { speed: NaN, facing: NaN, x: NaN }],
  ]);

  const lands = "land facing 90 speed 20";
  chooses([
    [`start dive; 1 wait; ${lands}; 1 zl`, "roll-rolling"],
    [`start long-jump; 1 wait; ${lands}; 1 zl`, "roll-rolling"],
    [`start roll-jump; 1 wait; ${lands}; 1 zl`, "roll-land"],
    [`start pound-start height 99; 1 wait; ${lands}; 2 wait`, "pound-land"],
    [`start pound-fall height 99; 1 wait; ${lands}; 2 wait`, "pound-land"],
    [`start jump; 1 wait; ${lands}; 1 b`, "double-jump"],
    [`start jump; 1 wait; ${lands}; 1 zl`, "crouch-slide"],
    [`start jump; 1 y; ${lands}; 1 b`, "jump"],
    // In a menu he may have left the dive, and the cap may have come back.
    [`start dive; 1 plus; ${lands}; 1 zl`, "crouch-slide"],
    [`1 y; 20 wait; 1 plus; ${lands}; 1 wait; 1 y`, "throw-ground"],
    [`1 y; 20 wait; ${lands}; 1 wait; 1 y`, "idle"],
  ]);
  holds([[`airborne; 1 wait; ${lands}; 1 zl`, { next: "crouch-slide", speed: 0 }]]);

  const AFTER_HOP = "b; 40 wait";
  it.each([
    [
      "each of two",
      "b; 40 wait; land; 20 wait; b; 40 wait; land; 1 wait",
      /^idle 0, jump 1, unknown 41, idle 42, jump 62, unknown/,
    ],
    [
      "a jump, and not a later roll's hop",
      "b; 30 wait; zl; zl y; 30 zl; land; 1 wait",
      /^idle 0, jump 1, pound-start 32/,
    ],
    [
      "a jump that a stick to the side keeps from being a backflip",
      `${AFTER_HOP}; zl stick 0; b; 40 wait; land; 1 wait`,
      /jump 43, unknown 83$/,
    ],
    ["or a stick ahead", `${AFTER_HOP}; zl stick 90; b; 40 wait; land; 1 wait`, /jump 43, unknown 83$/],
    [
      "one that a stick on its own frame would put off",
      `${AFTER_HOP}; 1 stick 90; b; 40 wait; land; 1 wait`,
      /jump 43, unknown 83$/,
    ],
    ["one from the start", "start fall height 50; 40 wait; land; 1 wait", /^fall 0, unknown 40$/],
    [
      "one after a roll cancel",
      "roll facing 90 speed 20; 2 zl; y; 20 wait; b; 60 wait; land; 1 wait",
      /jump 24, unknown 84$/,
    ],
    [
      "none that a landing cuts short at once",
      "b; land; 40 wait; land; 1 wait",
      /^idle 0, unknown 1, idle 2, unknown 41$/,
    ],
    [
      "none if he is in the air again",
      "start jump; 40 wait; b; 5 wait; land; 1 wait",
      /^jump 0, idle 25, jump 41, unknown/,
    ],
    ["none for another event", "b; 40 wait; dive; 1 wait", /^idle 0, jump 1, idle 26, dive 41$/],
  ])("draws out his last flight: %s", async (_, lines, moves) => {
    expect((await play(lines)).moves).toMatch(moves);
  });

  it("leaves the floor to a flight that ends on time, or that the input cuts off", async () => {
    expect((await play("b; 24 wait; land; 1 wait")).at(24).height).toBe(0);
    const plan = await planOf("b", "40 wait", "land", "1 wait");
    const { simulation, advance } = startSimulation(plan, slicedFrames(plan.frames).slice(0, 25), {});
    advance(0, 25);
    expect(simulation.mario.height[24]).toBe(0);
  });
});

describe("an event that gives a state", () => {
  const given = { speed: 20, heading: 90, facing: 90, x: 0, y: 20 };
  shows([
    ["airborne facing 90 speed 20; 1 stick 0", { ...given, state: "airborne", height: NaN, verticalSpeed: NaN }],
    ["moon facing 90 speed 20; 1 stick 0", { ...given, state: "moon" }],
    ["dive facing 90 speed 20; 1 stick 0", { ...given, move: "dive" }],
    ["roll facing 90 speed 20; 1 stick 0", { ...given, state: "roll", move: "unknown", height: 0, verticalSpeed: 0 }],
    ["start speed 14; 1 stick 90; dive; 1 wait", { speed: NaN, facing: NaN }],
    ["dive facing 90 speed 10; 3 wait", { speed: 10, y: 30, verticalSpeed: NaN }],
    ["roll facing 90 speed 25; 60 zl", { state: "roll", speed: 25 * 0.998 ** 59 }],
    ["roll facing 90 speed 25; 1 zl; 1 y; 1 wait", { move: "throw-ground", speed: 25 * 0.998 * 0.95 }],
    ["roll facing 90 speed 25; 1 zl; 1 shake; 1 wait", { move: "throw-ground" }],
    ["roll facing 90 speed 25; 1 zl; 1 zl y; 1 zl", { state: "roll" }],
    ["roll facing 90 speed 25; 1 zr; 1 zr y; 1 zr", { state: "roll" }],
    ["dive facing 90 speed 20; 1 wait; cap dive-bounce; 5 wait; 1 y; 1 wait", { verticalSpeed: 5.7, height: NaN }],
  ]);
  chooses([
    ["airborne; 1 zl", "pound-start"],
    ["dive; 1 wait; 1 y; land; 1 wait", "idle"],
  ]);
  holds([["start jump; 5 wait; airborne; 1 wait", { height: -1.5 }]]);

  const motion = (frame, reason) => [`${frame} speed: ${reason}`, `${frame} facing: ${reason}`];
  loses([
    ["airborne facing 90 speed 20; 3 wait", motion(1, "which move he is in")],
    ["moon facing 90 speed 20; 3 wait", motion(1, "moon grab")],
    ["roll facing 90 speed 25; 3 zl; 2 wait", motion(3, "how far into the roll")],
    ["roll facing 90 speed 25; 3 zl; 2 zl y", motion(3, "how far into the roll")],
    ["roll facing 90 speed 17.05; 4 zl", motion(2, "how far into the roll")],
    [`roll facing 90 speed ${17 / 0.998}; 2 zl`, motion(1, "how far into the roll")],
    ["dive facing 90; 1 wait", ["0 speed: the dive event gives no speed"]],
    ["dive speed 5; 1 wait", ["0 facing: gives no facing", "0 speed: gives no heading"]],
  ]);

  it("moves the cap with him, and hides it until it is back", async () => {
    const thrown = "start fall height 900 speed 5; 1 y; 40 wait";
    const offsets = await watched(
      `${thrown}; dive facing 90 speed 0; 1 wait`,
      ({ cap, position, height, verticalSpeed, velocity }) => ({
        now: [cap.position.y - position.y, cap.height - height],
        beforeMoving: [cap.position.y - position.y + velocity.y, cap.height - height + verticalSpeed],
      }),
    );
    expect(offsets[41].beforeMoving).toEqual(offsets[40].now.map((part) => expect.closeTo(part)));
    const { cap } = await play(`${thrown}; land facing 90 speed 0; 1 wait`);
    expect([cap.y[40], cap.y[41]]).toEqual([expect.closeTo(5 * 10 + 678), NaN]);
  });
});

describe("a jump at an unknown speed", () => {
  const landed = "airborne; 1 wait; land";
  shows([
    [`${landed}; 5 b; land; 1 wait`, { height: 0 }],
    [`${landed}; b; 40 wait; b; land`, { state: "jump" }],
    [`${landed}; 60 b; land`, { certainty: "known", move: "jump", height: NaN, verticalSpeed: NaN }],
    ["start double-jump speed 20; 5 wait; l; land speed 20; 2 b", { certainty: "unknown" }],
    ["airborne; pattern rotate; land; 1 stick 90; 2 b", { move: "spin-jump", height: 19.6 }],
  ]);
});

it("follows events in the order of their frames", async () => {
  const { plan, mario } = await play("dive; 5 wait; land; 5 wait; roll; 5 zl");
  expect(simulateOdyssey({ ...plan, world: plan.world.toReversed() }).mario).toEqual(mario);
});

describe("what comes before a plan", () => {
  it("is a neutral stick, unless the analyzer is fresh", async () => {
    const { plan, validations } = await play("pattern rotate");
    expect([validations.length, simulateOdyssey(plan, { fresh: true }).validations.length]).toEqual([1, 0]);
  });

  it("leaves its held buttons, and all of Mario if he goes on", async () => {
    const [mario] = await watched("start speed 14; 1 b stick 90; 1 b", (live) => live);
    const plan = await planOf("2 b");
    const next = (goesOn) => simulateOdyssey(plan, { earlier: { mario, goesOn } });
    expect([...next(false).mario.height]).toEqual([0, 0]);
    expect([...next(true).mario.height]).toEqual([39, 58.5]);
    expect(next(false).assumptions).toContain("a start at rest, facing forward");
    expect(next(true).assumptions).toContain("Mario as the attempt before left him");
  });
});
