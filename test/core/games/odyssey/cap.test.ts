// The cap's limits from both sides. The figures are those of the sources that core/games/odyssey/mario/ cites.
import { describe, expect, it } from "vitest";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { createOdyssey } from "../../../../core/games/odyssey/library.ts";
import { CapPhase } from "../../../../core/games/odyssey/mario/cap.ts";
import { capClearance } from "../../../../core/games/odyssey/mario/cap-contact.ts";
import { watched } from "./helpers.ts";
import { chooses, expectAfter, holds } from "./last-frame.ts";

describe("a throw", () => {
  holds([
    ["1 y; 12 wait", { cap: "worn" }],
    ["1 y; 14 wait", { cap: "flying", capY: 182, capHeight: 70 }],
    ["start next-throw 3; 1 y; 2 wait", { cap: "worn" }],
    ["start next-throw 3; 1 y; 4 wait", { capY: 214 }],
    ["start throw-ground next-throw 3; 3 wait", { cap: "flying" }],
    ["start throw-air next-throw 2; 7 wait", { cap: "worn" }],
    ["start throw-air next-throw 2; 8 wait", { cap: "flying" }],
    ["start throw-ground next-throw 3; 50 wait; cap back; 1 y", { throw: "first" }],
    ["start cap-ahead 900; 1 wait; cap back; 1 y", { throw: "second" }],
    ["1 shake-both-up", { throw: "up" }],
    ["1 shake-both-down; 60 wait", { throw: "down", capX: 0, capY: 1155 }],
    ["1 shake-both-left; 117 wait", { throw: "spin", cap: "circling" }],
    ["1 shake-both-left; 118 wait", { cap: expect.stringMatching(/returning|worn/) }],
    ["start spin-pound height 900; 1 zl y", { next: "throw-air", throw: "spin" }],
    ["start pound-land; 4 wait; 1 y", { throw: "down" }],
    ["floor none; start throw-ground speed 10; 1 wait", { verticalSpeed: -7 }],
    ["floor none; start throw-ground speed 10; 3 wait", { speed: 9.5, verticalSpeed: -1.5 }],
    ["start sideflip; 1 y", { unmodelled: "skew" }],
    ["1 y; 20 wait; 1 shake", { unmodelled: "homing" }],
    ["1 shake-both-left; 20 wait; 1 shake", { unmodelled: "nothing" }],
    ["floor none; start throw-ground; 13 wait; 1 b; 4 wait", { unmodelled: "throwJump" }],
    ["start spin-pound height 500 cap-ahead 10; 1 zl", { move: "spin-pound", unmodelled: "poundOntoCap" }],
  ]);
  chooses([
    ["start throw-ground; 11 wait; 1 b", "throw-ground"],
    ["start throw-ground; 12 wait; 1 b", "jump"],
    ["start throw-air height 900; 7 wait; 1 zl", "throw-air"],
    ["start throw-air height 900; 8 wait; 1 zl", "pound-start"],
    // He peaks at 57, and is down to 56.1 on step 21.
    ["platform y -9 to 9 height 56.5; start throw-air; 23 wait", "idle"],
  ]);

  it.each([
    ["shake-both-up", 28],
    ["shake-both-down", 28],
    ["shake-both-left", 46],
  ])("by %s lasts %d frames", async (shake, frames) => {
    await expectAfter(`1 ${shake}; ${frames - 1} wait`, { next: "throw-ground" });
    await expectAfter(`1 ${shake}; ${frames} wait`, { next: "idle" });
  });

  it.each([
    ["y", [0, 0], [0, 0]],
    ["shake", [10.332, -2.181], [6.447, -8.78]],
    ["shake-up", [10.332, -2.181], [6.447, -8.78]],
    ["shake-down", [10.332, 2.181], [6.447, 8.78]],
    ["shake-left", [6.988, 0], [10.641, 0]],
    ["shake-right", [-6.988, 0], [-10.641, 0]],
  ])("by %s hovers to the left and up by %j, and as a third by %j", async (input, [left, up], [thirdLeft, thirdUp]) => {
    await expectAfter(`1 ${input}; 36 wait`, { capX: -left, capY: 678, capHeight: 70 + up });
    const third = { capX: 694, capY: thirdLeft, capHeight: 70 + thirdUp };
    await expectAfter(`start facing 0 next-throw 3; 1 ${input}; 20 wait`, third);
  });
});

describe("a touch", () => {
  /** With the cap hovering so far ahead of his feet, and above them. */
  function gameWith(move, capAhead, height) {
    const game = createOdyssey({ floor: "none", start: { move, capAhead } });
    game.mario.cap.height = height;
    return game;
  }

  function touches(game) {
    game.step(0, 0, SwitchButton.y);
    return game.mario.cap.phase === CapPhase.bounced;
  }

  const standing = { head: [0, 250], body: [150, 75], under: [0, -75] };
  const low = { head: [0, 180], body: [140, 40], under: [0, -100] };
  it.each([
    ["idle", standing],
    ["roll-jump", standing],
    ["crouch-slide", low],
    ["crouch-stand-up", low],
    ["roll-start", low],
    ["roll-stand-up", low],
  ])("in %s reaches to %j", (move, edges) => {
    for (const [part, [ahead, height]] of Object.entries(edges)) {
      expect(capClearance(gameWith(move, ahead, height).mario, false), part).toBeCloseTo(0);
      expect(touches(gameWith(move, 0.999 * ahead, 0.999 * height)), part).toBe(true);
      expect(touches(gameWith(move, 1.001 * ahead, 1.001 * height)), part).toBe(false);
    }
  });

  it.each([
    [185, -49, true],
    [185, -51, false],
    [189, -49, true],
    [190, -49, false],
  ])("by his foot, %d ahead and %d up, is %s", (ahead, height, isTouch) => {
    expect(touches(gameWith("fall", ahead, height))).toBe(isTouch);
    expect(capClearance(gameWith("fall", ahead, height).mario, false)).toBeGreaterThan(0);
  });

  it("needs it nearer than the reach, and not at it", () => {
    expect(touches(gameWith("idle", 150, 75))).toBe(false);
  });

  it("needs an unspent bounce, and a throw in the air that is past step 22", () => {
    const [spent, early, late] = ["fall", "throw-air", "throw-air"].map((move) => gameWith(move, 100, 70));
    spent.mario.cap.bounceSpent = true;
    early.mario.step = 21;
    late.mario.step = 22;
    expect([spent, early, late].map(touches)).toEqual([false, false, true]);
  });

  const moonwalk = (move, edge) => `floor none; platform y 0 to ${edge}; start ${move} speed 10`;
  const near = "height 500 speed 10 cap-ahead 100";
  holds([
    [`start fall ${near}; 1 y`, { move: "cap-bounce", speed: 0, bounceSpent: true }],
    [`start fall ${near}; 1 y stick 90`, { speed: 10.5 }],
    [`start dive ${near}; 1 y stick 90`, { move: "dive-bounce", speed: 10.5, bounceSpent: true }],
    ["start jump speed 10; 1 stick 90; cap vault; 1 stick 90", { speed: 11, cap: "worn", bounceSpent: false }],
    // He rises by only 0.4.
    ["start rainbow-spin height 500 speed 7 cap-ahead 150; 12 wait; 1 y stick 90", { speed: 7 * 0.3 + 0.5 }],
    ["start vault cap-ahead 100; 1 wait", { cap: "bounced" }],
    ["cap manual; start cap-ahead 100; 1 y; cap vault; 1 wait", { move: "vault", cap: "gone" }],
    ["start cap-ahead 100; 1 y; 15 wait", { cap: "bounced" }],
    ["start cap-ahead 100; 1 y; 16 wait", { cap: "returning" }],
    ["start dive-bounce cap-ahead 100; 16 wait", { cap: "bounced", bounceSpent: true }],
    ["start cap-bounce cap-ahead 100; 17 wait", { cap: "returning" }],
    ["start cap-bounce cap-ahead 100; 1 wait", { cap: "bounced" }],
    ["start cap-bounce; 50 wait", { next: "idle", bounceSpent: true }],
    ["start cap-bounce; 51 wait", { bounceSpent: false }],
    ["start cap-bounce height 100; 1 zl; 40 wait", { move: "pound-land", bounceSpent: false }],
    // He touches a platform, and has left it before he stands. Only the bounce needs the ground.
    [`${moonwalk("cap-bounce", 495)}; 52 wait`, { move: "idle", bounceSpent: true }],
    [`${moonwalk("rainbow-spin", 170)}; 26 wait`, { move: "idle", contact: false, rainbowSpent: false }],
  ]);
});

describe("the return", () => {
  // From a separate model of the rule, which turns the cap by quaternions. Mario stands at the origin.
  it.each([
    [30, [600, -300, 400], 9, [55.905, -34.27, 139.855]],
    [200, [120, -90, 520], 5, [51.827, 1.956, 198.82]],
    [100, [-60, -170, -420], 6, [8.592, -72.333, -18.188]],
    [290, [-500, 420, -60], 9, [-36.574, 98.705, 109.682]],
  ])(
    "of a throw toward %d degrees, from %j, is caught on step %d at %j",
    (facingDegrees, [x, y, height], step, end) => {
      const game = createOdyssey({ start: { facingDegrees, capAhead: 900 } });
      const { cap } = game.mario;
      cap.position.set(x, y);
      cap.height = height;
      for (let frame = 0; frame < 22 + step; frame++) game.step(0, 0);
      expect(cap.phase).toBe(CapPhase.returning);
      game.step(0, 0);
      expect(cap.phase).toBe(CapPhase.worn);
      expect([cap.position.x, cap.position.y, cap.height]).toEqual(end.map((part) => expect.closeTo(part)));
    },
  );

  it("is not caught by his foot", () => {
    const game = createOdyssey({ start: { capAhead: 150 } });
    game.mario.cap.height = -58;
    game.mario.cap.enter(CapPhase.returning);
    game.step(0, 0);
    expect(capClearance(game.mario, true)).toBeLessThan(0);
    expect(game.mario.cap.phase).toBe(CapPhase.returning);
  });

  it("starts where he is after a spin throw", async () => {
    const places = await watched("floor none; start fall speed 7; 1 shake-both-left; 120 wait", (mario) => ({
      phase: mario.cap.phase,
      cap: [mario.cap.position.y, mario.cap.height],
      feet: [mario.position.y, mario.height],
    }));
    const last = places.findLastIndex(({ phase }) => phase === CapPhase.circling);
    expect(places[last].cap).toEqual(places[last - 1].feet);
  });

  it("ends on step 181 if the cap has not arrived", () => {
    const game = createOdyssey({ start: { capAhead: 20000 } });
    let frames = 0;
    for (; game.mario.cap.phase !== CapPhase.worn && frames < 300; frames++) game.step(0, 0);
    expect(frames - 1).toBe(22 + 181);
  });
});

describe("the catch window", () => {
  const caughtIn = (move, frames, press = "b") => `floor none; start ${move}; ${frames} wait; cap back; 1 ${press}`;
  chooses([
    ["cap back; 11 wait; 1 b", "catch-jump"],
    ["cap back; 12 wait; 1 b", "jump"],
    ["cap manual; cap back; 1 b", "jump"],
    ["cap back; 1 shake; 8 wait; 1 b", "jump"],
    ["start long-jump; cap back; 1 b", "long-jump"],
    ["start fall height 900; cap back; 11 wait; 1 b", "rainbow-spin"],
    ["start fall height 900; cap back; 12 wait; 1 b", "fall"],
    [caughtIn("long-jump", 1), "rainbow-spin"],
    [caughtIn("long-jump", 1, "b y"), "throw-air"],
    [caughtIn("catch-jump", 1), "catch-jump"],
    [caughtIn("jump", 1, "b zl"), "pound-start"],
    [caughtIn("fall", 1, "b zl"), "pound-start"],
    [caughtIn("fall", 1, "b y"), "throw-air"],
    [caughtIn("throw-air", 21), "throw-air"],
    [caughtIn("throw-air", 22), "rainbow-spin"],
    [caughtIn("rainbow-spin", 31), "fall"],
    [`${caughtIn("fall", 1)}; 31 wait; cap back; 1 b`, "fall"],
    ["start rainbow-spin; 25 wait", "idle"],
    ["start rainbow-spin; 40 wait; 1 b; 1 wait; cap back; 1 b", "rainbow-spin"],
  ]);
});
