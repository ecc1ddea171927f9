import { expect, it } from "vitest";
import { explainMoves } from "../../../../core/games/odyssey/library.ts";
import { planned } from "./helpers.ts";

const missesOf = async (lines) => explainMoves(await planned(lines));

const RUNNING = "start run speed 14;hold stick 90";
const TWO_JUMPS = `${RUNNING};1 a;28 wait;1 a;29 wait`;
const POUND = "1 a;8 wait;1 zl;29 wait";
const THROW = `${RUNNING};10 a;1 y;26 wait;1 zl`;
const LEDGE = "floor none;platform y -100 to 100;start run speed 14;hold stick 90";
const BOUNCE = `${THROW};30 y`;

/** Each is a plan with a wait of N in it, a wait that works, and a wait that does not. */
it.each([
  ["triple jump", `${TWO_JUMPS};N wait;1 a;9 wait`, 5, 14],
  ["sideflip", `${RUNNING};5 wait;hold stick 270;N wait;1 a;9 wait`, 3, 21],
  ["pound jump", `${POUND};N wait;1 a;9 wait`, 10, 35],
  ["roll", `${POUND};hold zl;N wait;1 y;9 wait`, 10, 2],
  ["roll boost", "1 zl;1 zl y;hold zl;N wait;1 shake;9 wait", 16, 14],
  ["roll cancel", `1 zl;1 zl y;20 zl;1 a;N wait;1 y;9 wait`, undefined, 1],
  ["jump off the ledge", `${LEDGE};N wait;1 a;9 wait`, 10, 14],
  ["rainbow spin", "start fall height 2500;1 y;N wait;1 a;9 wait", 75, 64],
])("says by how many frames a %s is missed", async (move, lines, good, bad) => {
  const withWait = (frames) => missesOf(lines.replace("N wait;", frames > 0 ? `${frames} wait;` : ""));
  const misses = await withWait(bad);
  expect(misses).toMatchObject([{ move, shift: expect.any(Number) }]);
  if (good === undefined) return;
  const { shift } = misses[0];
  expect(await withWait(good)).toEqual([]);
  expect(await withWait(bad + shift)).toEqual([]);
  expect(await withWait(bad + shift - Math.sign(shift))).toMatchObject([{ move, shift: Math.sign(shift) }]);
});

it.each([
  ["triple jump", "1 a;23 wait;1 a;28 wait;1 a;9 wait", /did not land moving|speed along his facing is 0.000/],
  ["triple jump", "start run speed 8;hold stick 90 radius 0.5;1 a;26 wait;1 a;34 wait;1 a;9 wait", /short of 13.86/],
  ["triple jump", `${TWO_JUMPS};8 stick 160;1 a stick 160;9 wait`, /too far|short of/],
  ["long jump", `${RUNNING};5 wait;3 zl a;9 wait`, /crouch must come a frame before/],
  ["long jump", "9 stick 90;2 stick 90 zl;1 zl a;9 wait", /too slow to slide/],
  ["sideflip", `${RUNNING};5 wait;hold stick 270 radius 0.6;3 wait;1 a;9 wait`, /tilted 0.60/],
  ["roll", "3 zl y;9 wait", /already be crouching/],
  ["roll cancel", "1 y;24 wait;1 zl;1 zl y;16 zl;1 a y;9 wait", /not on his head/],
  ["bounce", `${THROW};1 y;60 wait`, /neither X nor Y|left/],
  ["bounce", `${RUNNING};10 a;1 y;8 wait;18 stick 135;1 zl;60 y stick 135`, /units out of reach/],
  ["vault", "1 y;20 wait;30 y;hold stick 90;50 y stick 70;60 y stick 90", /units out of reach/],
])("says why there is no %s", async (move, lines, reason) => {
  expect(await missesOf(lines)).toMatchObject([{ move, reason: expect.stringMatching(reason) }]);
});

it.each([
  ["a bounce", `${BOUNCE};60 wait`],
  ["a long jump", `${RUNNING};1 zl;1 zl a;60 wait`],
  ["a backflip", "5 zl;1 zl a;80 wait"],
  ["a roll cancel", "1 zl;1 zl y;20 zl;1 a y;30 wait"],
  ["a spin pound into a roll", "pattern rotate;2 stick 90;1 a;7 zl;1 zl y;30 zl"],
  ["mashing on the spot", "repeat 60;1 a;2 wait;end"],
  ["a miss after the camera has moved", `1 r;${RUNNING.split(";")[1]};45 wait;3 zl a;9 wait`],
])("has nothing to say of %s", async (_, lines) => {
  expect(await missesOf(lines)).toEqual([]);
});
