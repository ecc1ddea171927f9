// Each limit and order of the game's rules, from both sides. The figures are worked out from the decompiled constants.
import { describe, expect, it } from "vitest";
import { ChainBreak } from "../../../../core/games/odyssey/mario/jump-chain.ts";
import { isJumping, isRunning, MARIO_MOVES } from "../../../../core/games/odyssey/mario/moves.ts";
import { chooses, expectAfter, holds } from "./last-frame.ts";

it("counts the ground spin as running, and the flips as jumps", () => {
  const running = MARIO_MOVES.filter((_, move) => isRunning(move));
  expect(running).toEqual(["run", "run-after-turn", "brake", "turn", "pivot", "spin"]);
  expect(MARIO_MOVES.filter((_, move) => isJumping(move))).toEqual(expect.arrayContaining(["backflip", "sideflip"]));
});

describe("the pad", () => {
  chooses([
    ["1 stick (0, 3276)", "idle"],
    ["1 stick (0, 3277)", "run"],
    ["start brake speed 14; 1 stick (0, 26200)", "brake"],
    ["start brake speed 14; 1 stick (0, 26300)", "run"],
  ]);
  holds([
    ["start fall height 500; 1 stick (32767, 32767)", { velocityX: 0.3 * Math.SQRT1_2, velocityY: 0.5 * Math.SQRT1_2 }],
    ["start spin; 1 stick (32767, 32767)", { speed: 0.5 }],
    ["1 b", { jumpBuffer: 0 }],
    ["start jump; 1 b", { jumpBuffer: 0 }],
    ["start long-jump; 1 b", { jumpBuffer: 0 }],
    ["start jump; 1 wait; 1 b", { jumpBuffer: 5 }],
    ["1 y", { throwBuffer: 0 }],
    ["start dive; 1 y", { throwBuffer: 10 }],
    ["start crouch-still; 1 zl y", { throwBuffer: 0 }],
    ["start roll-rolling; 1 zl y", { throwBuffer: 0 }],
  ]);
});

describe("starting and settling", () => {
  holds([
    ["start height 1; 1 wait", { move: "fall" }],
    ["start speed 5 heading 0; 1 stick 0", { move: "run", facing: 0 }],
    ["start speed 5; 1 stick 90", { move: "run" }],
    ["start idle speed 5; 1 wait", { speed: 0, verticalSpeed: -3 }],
    ["1 b stick 90", { next: "run", verticalSpeed: -7 }],
    ["1 y", { next: "throw-ground", verticalSpeed: -7 }],
    ["start fall height 1 speed 10; 2 zl", { next: "crouch-slide", speed: 0 }],
    ["start long-jump speed 10; 1 zl stick 90; 49 zl", { next: "crouch-slide", speed: 14.25, verticalSpeed: -3 }],
    ["start long-jump speed 10; 3 zl stick 90; 47 zl", { next: "roll-rolling" }],
    ["start long-jump speed 10; 2 zl stick 90; 48 zl", { next: "roll-rolling" }],
    ["start roll-stand-up speed 20; 10 zl", { next: "crouch-slide", speed: 20 * 0.998 ** 10 }],
    ["start fall height 1; 1 wait; 1 y", { next: "throw-ground" }],
    ["start fall height 2999; 97 wait", { contact: true, unmodelled: "nothing" }],
    ["start fall height 3000; 97 wait", { contact: true, unmodelled: "stiffLanding" }],
    ["start fall height 3100; 98 wait", { contact: false, unmodelled: "nothing" }],
    ["start fall height 3000; 98 wait", { unmodelled: "nothing" }],
    ["start jump height 2950; 111 wait", { contact: true, unmodelled: "stiffLanding" }],
    ["platform y -9 to 9 height 2000; start fall height 2001; 1 wait", { contact: true, unmodelled: "nothing" }],
    ["platform y -9 to 9 height 200; 2 wait", { height: 0 }],
    ["platform y -9 to 9 height 50; platform y -9 to 9 height 20; start fall height 51; 1 wait", { height: 50 }],
    ["platform y -9 to 9; 1 wait", { platform: 1 }],
    ["platform x -9 to 9 height 50; start fall height 51 facing 270 speed 5; 1 wait", { height: 50 }],
    ["start fall height -100; 1 wait", { height: -101.5, contact: false }],
    ["start fall; 1 wait", { verticalSpeed: -1.5 }],
    ["start fall height 1.50095; 1 wait", { contact: true }],
    ["start fall height 1.50105; 1 wait", { contact: false }],
    ["start fall height 100; 2 wait", { justLanded: false }],
    ["start speed 0.5; 1 wait", { move: "run" }],
    ["start run; 1 wait", { next: "idle", verticalSpeed: -7 }],
    ["floor none; start idle speed 5; 1 wait", { speed: 5, verticalSpeed: -3 }],
    ["start run height 100; 4 stick 90", { next: "run" }],
    ["start run height 100; 5 stick 90", { next: "fall" }],
    ["pattern rotate; start run height 100; 1 stick 90", { next: "run" }],
  ]);

  it.each([0, 90, 180, 270])("takes a platform's edge toward %d degrees for part of it", async (heading) => {
    const fall = `floor none; platform x -5 to 5 y -5 to 5; start fall height 1 heading ${heading}`;
    await expectAfter(`${fall} speed 5; 1 wait`, { contact: true });
    await expectAfter(`${fall} speed 5.01; 1 wait`, { contact: false });
  });
});

describe("running", () => {
  holds([
    ["start run speed 6.9; 1 stick 90", { skid: 1 }],
    ["start run speed 7; 1 stick 90", { skid: 10 }],
    ["start run speed 6.9; 1 stick 90; 8 stick (0, 4000)", { skid: 0 }],
    ["start run speed 7.3; 1 wait", { next: "idle", speed: 0 }],
    ["start run speed 7.5; 1 wait", { next: "brake", speed: 6.1 }],
    ["start run speed 14 heading 183 facing 90; 1 wait", { skid: 10 }],
    ["start run speed 14 heading 187 facing 90; 1 wait", { skid: 1 }],
    ["start run speed 7; 1 stick (0, 4000)", { skid: 10 }],
    ["start run speed 7 heading 270 facing 90; 1 wait", { skid: 0 }],
    ["start run speed 7.4; 1 wait", { next: "idle" }],
    ["start run speed 14 heading 183 facing 90; 1 wait", { speed: 12.6 }],
    ["start run speed 25 heading 270 facing 90; 1 wait", { next: "run", speed: 11 }],
    // From 4.1, a skid comes before a pivot.
    ["start run speed 7; 30 stick (0, 3300); 1 stick 270", { next: "run", speed: 0 }],
    // Under 0.1 he has no heading to go backward along.
    ["start run speed 0.09 heading 270 facing 90; 1 stick 90", { velocityY: 0.278 }],
    ["start run speed 0.1 heading 270 facing 90; 1 stick 90", { speed: 0 }],
    ["3 stick 250", { move: "pivot", verticalSpeed: -3 }],
    ["start brake speed 14; 1 wait", { speed: 12.6, verticalSpeed: -7 }],
    ["start run speed 18; 1 wait; 19 stick 270", { next: "run-after-turn", velocityY: -8.3 }],
    ["start run speed 18; 1 wait; 50 stick 270", { speed: 16.6 }],
    ["start run speed 18; 1 wait; 51 stick 270", { speed: 16.6 - 14 / 120 }],
    ["start brake speed 25; 19 stick 270", { speed: 8.5 }],
    ["start turn speed 16; 13 wait", { speed: 8 }],
    ["start run speed 3; 30 stick 0; 30 wait; 2 stick 180; 1 wait", { move: "pivot", next: "idle", facing: 0 }],
    ["start spin; 91 wait", { move: "spin", next: "idle" }],
    ["start run; 30 stick 90; 9 stick (0, 16000)", { deepFrames: 11 }],
    ["start run; 3 stick (0, 16000); 1 stick 90", { deepFrames: 1 }],
    ["start brake speed 14; 5 stick 270; 1 b stick 270; 1 wait", { move: "sideflip", facing: 270 }],
    ["start turn speed 14; 2 b", { move: "sideflip", facing: 270 }],
  ]);
  chooses([
    ["start brake speed 14; 1 b", "jump"],
    ["start brake speed 14; 1 b stick 0", "sideflip"],
    ["11 stick 90; 2 wait; 2 stick 250; 1 b stick 250", "jump"],
    ["12 stick 90; 2 wait; 2 stick 250; 1 b stick 250", "sideflip"],
    ["12 stick 90; 2 wait; 1 stick 250; 1 b stick 250", "jump"],
    ["12 stick 90; 2 wait; 3 stick 250; 1 b stick 170", "jump"],
    ["12 stick 90; 17 wait; 3 stick 250; 1 b stick 250", "sideflip"],
    ["12 stick 90; 18 wait; 3 stick 250; 1 b stick 250", "jump"],
    ["12 stick 90; 2 wait; 3 stick 250; 1 b stick 180", "jump"],
    ["start pivot; 1 b stick 250", "jump"],
  ]);
});

describe("a jump as a skid begins", () => {
  const turned = "start brake speed 14; 30 stick 270";
  chooses([
    // The latest braking saw the stick pulled back, and only leaving the run or spinning forgets that.
    [`${turned}; 1 b`, "sideflip"],
    [`${turned}; 1 y stick 270; 50 stick 270; 1 b`, "jump"],
    ["pattern rotate; start brake speed 14; 120 stick 270; 1 b", "jump"],
  ]);
});

describe("drift", () => {
  // A turn's first frame has a rate of 1.7, so t = 0.15, and the smoothed value moves 15% of the way to t²(3 - t)/2.
  const drift = expect.closeTo((0.15 * 0.15 ** 2 * 2.85) / 2, 6);
  holds([
    ["start run speed 5 facing 90; 1 stick 0", { drift }],
    ["start run speed 5 facing 0; 1 stick 90", { drift }],
    ["start run; 1 stick 0", { drift: expect.closeTo(0, 6) }],
    // The sines of these angles lie to either side of 0.001.
    ["start run speed 14 heading 89.945 facing 90; 1 stick 90", { velocityX: expect.closeTo(0, 6) }],
    ["start run speed 14 heading 89.94 facing 90; 1 stick 90", { velocityX: expect.closeTo(0.3 * 14 * 0.001047, 5) }],
  ]);
});

describe("turning", () => {
  holds([
    // A light stick turns him at a quarter of 6 a frame, reached in 20 frames.
    ["start fall height 900; 20 stick (4000, 0)", { facing: 90 - 15.75 }],
    ["start fall height 500; 1 stick 270", { facing: 65 }],
    ["start fall height 500; 1 stick 268; 1 stick 295", { facing: 140 }],
    ["start fall height 500; 1 stick 260; 1 stick 300", { facing: 140 }],
    ["start fall height 500; 1 stick (-16000, -28000); 1 stick (16000, -28000)", { facing: 140 }],
    ["start fall height 500; 1 stick 260; 1 wait; 1 stick 300", { facing: 90 }],
    // He reaches the stick at a rate of 3.6. A change back of 1.5 costs that much once, and makes that way his side.
    ["start fall height 900; 12 stick 113; 1 stick 111.5; 1 stick 110; 1 stick 60", { facing: 110 - 3 }],
    ["start run speed 15; 1 stick 0", { facing: 90 - 7.5 / 5 }],
    ["start pivot; 1 stick 95.5", { facing: 95.5 }],
    ["start pivot; 1 stick 95.6", { facing: 90.56 }],
    ["start crouch-walk; 1 zl stick 90.48", { facing: 90 }],
    ["start crouch-walk; 1 zl stick 90.52", { facing: 90.52 }],
    ["start crouch-walk; 1 zl stick 92; 1 zl stick 91.48; 1 zl stick 30", { facing: 91.48 - 8.48 }],
    // A crawl turns fast only at 180 degrees, and clockwise within a sine of 0.01 of that.
    ["start crouch-walk; 1 zl stick 270", { facing: 60 }],
    ["start crouch-walk; 1 zl stick 269.5", { facing: 87 }],
    ["start crouch-walk; 1 zl stick 269.4", { facing: 93 }],
  ]);
});

describe("crouching", () => {
  holds([
    ["start crouch-slide speed 10 heading 330 facing 90; 1 zl", { velocityX: 8.054, velocityY: 0 }],
    ["start crouch-slide speed 10 heading 357 facing 90; 1 zl", { velocityY: 0 }],
    ["start crouch-slide speed 10 heading 0 facing 90; 1 zl b", { speed: 9.3, next: "backflip" }],
    ["start crouch-slide speed 10 heading 3 facing 90; 1 zl b", { velocityX: 11.145, next: "long-jump" }],
    ["start crouch-slide speed 3.1; 1 zl", { speed: 3.534, verticalSpeed: -3, next: "crouch-slide" }],
    // These pushes are 0.0099 and 0.0106.
    ["start crouch-slide speed 20; 1 zl stick (3568, 0)", { velocityX: expect.closeTo(0, 6) }],
    ["start crouch-slide speed 20; 1 zl stick (3588, 0)", { velocityX: expect.closeTo(0.25 * 0.0106, 4) }],
    ["start crouch-still speed 5; 1 zl", { speed: 0 }],
    ["start crouch-walk; 1 zl stick 90", { speed: 3.5, verticalSpeed: -7 }],
    ["start crouch-walk; 1 zl stick 90; 1 zl", { speed: 0, next: "crouch-still" }],
    ["start crouch-walk; 1 zl b stick 90", { next: "backflip" }],
    ["floor none; start crouch-stand-up speed 5; 2 wait", { speed: 0, verticalSpeed: -6 }],
    ["floor none; start crouch-slide speed 20; 3 zl", { speed: 19, verticalSpeed: -6 }],
    ["gravity moon; floor none; start crouch-slide speed 20; 3 zl", { verticalSpeed: -5 }],
  ]);
  chooses([
    ["floor none; start crouch-slide speed 20; 4 zl; 1 zl b", "long-jump"],
    ["floor none; start crouch-slide speed 20; 5 zl; 1 zl b", "fall"],
    ["floor none; start speed 14; 3 stick 90; 5 zl", "crouch-slide"],
    ["floor none; start speed 14; 3 stick 90; 6 zl", "fall"],
    ["floor none; 1 wait; 1 stick 90", "idle"],
    ["floor none; start crouch-still; 1 zl; 1 zl stick 90", "crouch-still"],
    ["start crouch-slide height 100 speed 3.5 heading 0 facing 90; 1 zl", "crouch-still"],
    ["start crouch-slide height 100 speed 3.51 heading 0 facing 90; 1 zl", "crouch-slide"],
  ]);
});

describe("the air", () => {
  it.each([
    // Upward speed on the second frame, on Earth and on the Moon; the most speed that he keeps, and that he can gain.
    ["jump", 18, 19.1, 24, 14],
    ["double-jump", 19.5, 20.6, 24, 14],
    ["triple-jump", 24, 24.7, 24, 14],
    ["catch-jump", 20.7, 21.4, 24, 14],
    ["pound-jump", 37, 31.2, 24, 14],
    ["vault", 30, 29.2, 24, 14],
    ["dive-bounce", 20, 20.8, 16, 14],
    ["cap-bounce", 23, 24.2, 24, 14],
    ["spin-jump", 19.2, 19.64, 8, 8],
    ["throw-air", 5.4, 5.4, 7, 7],
    ["rainbow-spin", 8.4, 8.8, 7, 7],
    ["fall", -3, -0.8, 30, 11],
    ["backflip", 30, 31.1, 5, 9],
    ["sideflip", 30, 31.1, 9, 9],
    ["long-jump", 11.04, 11.6, 14, 23],
  ])("%s has the game's figures", async (move, verticalSpeed, onMoon, top, base) => {
    const start = `floor none; start ${move}`;
    await expectAfter(`${start} speed 40; 2 wait`, { verticalSpeed, speed: top });
    await expectAfter(`gravity moon; ${start} speed 40; 2 wait`, { verticalSpeed: onMoon, speed: top });
    await expectAfter(`${start}; ${top === 7 ? 20 : 90} stick 90`, { speed: base });
  });

  holds([
    ["start wall-jump height 500; 2 wait", { verticalSpeed: 21.1 }],
    ["gravity moon; start wall-jump height 500; 2 wait", { verticalSpeed: 21.1 }],
    ["start wall-jump height 500; 30 stick 90", { speed: 8.6 }],
    ["start jump speed 14 heading 270 facing 90; 1 b", { verticalSpeed: 19.5 }],
    ["start triple-jump; 1 b", { verticalSpeed: 19.5 }],
    ["start long-jump facing 0; 1 wait", { velocityX: 4 }],
    ["start long-jump; 9 stick 270", { velocityY: 2.5 }],
    ["start dive speed 5 heading 0 facing 90; 1 wait", { velocityX: 20, velocityY: 2.5 }],
    ["floor none; start dive; 40 stick 270", { velocityY: 2.5 }],
    ["gravity moon; start dive; 2 stick 90", { speed: 18, verticalSpeed: 15.4 }],
    ["gravity moon; start pound-fall height 500; 2 wait", { verticalSpeed: -3 }],
    ["start spin-pound height 1; 2 zl stick 0", { facing: 0, next: "spin-pound-land" }],
    ["start spin-pound height 1; 2 stick 0", { facing: 90 }],
    ["start spin-pound height 1; 2 zl stick (16000, 0)", { facing: 90 }],
    ["start spin-pound height 1; 1 wait; 1 y", { next: "spin-pound-land" }],
    ["start pound-land; 1 wait", { verticalSpeed: -7 }],
  ]);
  chooses([
    ["start fall height 40; 1 zl", "pound-start"],
    ["start pound-fall height 1; 1 wait; 1 y", "pound-land"],
    ["floor none; start pound-land; 2 wait", "fall"],
    ["start pound-land; 3 wait; 1 b", "pound-land"],
    ["start pound-land; 4 wait; 1 b y", "pound-jump"],
    ["start pound-land; 29 wait; 1 b stick 90", "pound-jump"],
    ["start pound-land; 30 wait; 1 b", "jump"],
    ["start pound-land; 30 wait; 1 b y", "throw-ground"],
    ["start pound-land; 30 wait; 1 b stick 90", "run"],
    ["start pound-land; 22 wait; 1 stick 90", "pound-land"],
    ["start pound-land; 23 wait; 1 stick 90", "run"],
    ["start pound-land; 44 wait", "pound-land"],
    ["start pound-land; 45 wait", "idle"],
    ["start spin-pound-land; 23 wait; 1 b stick 90", "run"],
    ["start spin-pound-land; 23 wait; 1 b zl", "pound-jump"],
  ]);
});

describe("the jump chain", () => {
  const { none, slow, turned, otherMove } = ChainBreak;
  const askew = (facing) => `start double-jump speed 24 heading 90 facing ${facing}; 29 wait; 1 b`;
  holds([
    ["start triple-jump speed 14; 51 stick 90", { jumps: 2 }],
    ["start triple-jump speed 14; 52 stick 90", { jumps: 0, broken: none }],
    [askew(130), { next: "triple-jump" }],
    [askew(140), { next: "jump", broken: turned }],
    [`${askew(140)}; 28 wait`, { next: "idle", jumps: 0 }],
    ["start double-jump speed 13; 29 wait; 1 b", { next: "jump", broken: slow }],
    ["start double-jump speed 13.86; 29 wait; 1 b", { next: "triple-jump" }],
    ["start double-jump speed 24 heading 270 facing 90; 29 wait; 1 b", { next: "triple-jump" }],
    ["start double-jump speed 3; 28 stick 0", { jumps: 0, broken: turned }],
    ["start jump; 25 wait; 1 zl", { jumps: 0, broken: otherMove }],
    ["1 zl", { broken: none }],
    ["start jump; 40 wait; 1 b; 33 wait", { jumps: 1, broken: none }],
    ["start backflip; 64 wait", { jumps: 1 }],
    ["start sideflip; 64 wait", { jumps: 0 }],
    ["start sideflip; 70 wait; 1 b; 26 wait", { jumps: 1 }],
    ["start jump speed 14; 27 wait; 2 stick 90; 1 stick 270; 1 b stick 270", { next: "sideflip", jumps: 0 }],
    ["start jump speed 14; 27 wait; 2 stick 90; 1 stick 270; 1 b stick 270; 64 wait", { next: "idle", jumps: 0 }],
  ]);
});

describe("rolling", () => {
  const rollJump = "start roll-jump speed 10; 50 zl";
  holds([
    ["start crouch-still; 1 zl y b", { next: "roll-start", rollLevel: 0, rollAge: 0, rollCharge: 0, rollWait: 0 }],
    ["start roll-boost; 1 zl", { rollLevel: 1, rollAge: 46, rollCharge: 41, rollWait: 1 }],
    ["start roll-rolling speed 40; 1 zl", { speed: 35, verticalSpeed: -7 }],
    ["start roll-rolling speed 20 heading 0 facing 90; 1 zl", { facing: 85 }],
    ["floor none; start roll-brake speed 20; 3 zl", { speed: 19, verticalSpeed: -6 }],
    ["start roll-start; 15 zl; 1 zl y", { next: "roll-start", speed: 20, rollCharge: 0 }],
    ["start roll-start; 15 zl; 1 zl shake", { speed: 23, rollWait: 1 }],
    ["start roll-start; 39 zl; 1 zl y", { speed: 20 }],
    ["start roll-start; 40 zl; 1 zl y", { speed: 23 }],
    ["start roll-start; 30 zl; 1 zl y; 28 zl; 1 zl y", { speed: 20 }],
    ["start roll-start; 30 zl; 1 zl y; 29 zl; 1 zl y", { speed: 23 }],
    ["start roll-rolling; 1 zl y", { speed: 26 }],
    ["start roll-boost; 1 zl b; 50 zl; 1 zl y", { speed: 14 * 0.998 + 2 * 6 }],
    [`${rollJump}; 1 zl y`, { next: "roll-start", rollLevel: 1, speed: 20 }],
    ["start roll-start; 16 zl; 1 zl b; 50 zl", { next: "roll-land", rollWait: 1 }],
    ["start roll-brake; 20 zl; 1 zl y", { next: "roll-start", rollWait: 0 }],
    ["start roll-rolling speed 30; 25 zl", { step: 24 }],
    // At the top speed of 35 and 51.31 degrees from his facing, a boost keeps the part across and makes 35 the part along.
    ["start roll-rolling speed 30 heading 0 facing 90; 1 zl shake", { speed: Math.hypot(35, 27.319) }],
    ["roll facing 90 speed 0; 2 zl stick 0", { speed: 0 }],
    ["roll facing 90 speed 1; 1 zl; 1 zl stick 0", { velocityX: 0.4, velocityY: 0.998 }],
  ]);
  chooses([
    [`${rollJump}; 29 zl`, "roll-rolling"],
    [`${rollJump}; 30 zl`, "roll-unroll"],
    [`${rollJump}; 20 zl; 1 zl b`, "roll-jump"],
    ["start roll-jump; 50 wait", "idle"],
    ["start roll-jump; 1 y", "throw-air"],
    ["start roll-boost; 1 y", "roll-boost"],
    ["start roll-rolling; 1 b", "roll-stand-up"],
    ["floor none; start roll-rolling; 1 zl; 1 zl y", "roll-rolling"],
    ["start roll-unroll; 1 zl y b", "roll-start"],
    ["start roll-unroll; 1 b", "roll-jump"],
    ["start roll-unroll; 5 zl; 1 wait", "roll-stand-up"],
    [`floor none; platform y 0 to 800; ${rollJump}; 30 zl`, "roll-rolling"],
    // The hop comes down early on the platform.
    ["platform y 100 to 900 height 30; start roll-start; 14 zl; 1 zl y", "roll-rolling"],
    ["platform y 100 to 900 height 30; start roll-start; 15 zl; 1 zl y", "roll-start"],
  ]);
});
