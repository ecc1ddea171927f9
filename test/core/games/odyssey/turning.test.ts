// What the turn remembers from one frame to the next. Each frame gives his facing and the stick, in degrees.
import { expect, it } from "vitest";
import { vectorAt } from "../../../../core/games/odyssey/angles.ts";
import { dotAt, Turning } from "../../../../core/games/odyssey/mario/turning.ts";
import { Vector } from "../../../../core/games/odyssey/mario/vector.ts";

/** The rate gains 1 a frame and loses 0.5, and he is never fast. */
const STYLE = {
  least: 0.5,
  leastDot: dotAt(0.5),
  fastDot: -2,
  limit: 20,
  fastLimit: 20,
  ramp: 20,
  fastRamp: 20,
  brake: 40,
  forced: true,
};

function toward(degrees) {
  const vector = new Vector();
  vector.set(...vectorAt(degrees, 1));
  return vector;
}

/** Frames are "facing stick", separated by commas. */
function after(frames, style = STYLE) {
  const turning = new Turning();
  let turned = NaN;
  for (const frame of frames.split(", ")) {
    const [from, stick] = frame.split(" ").map(Number);
    const facing = toward(from);
    turning.update(facing, { held: true, tilt: 1, direction: toward(stick) }, style);
    turned = toward(from).degreesTo(facing);
  }
  return { turned, rate: turning.rate, reversal: turning.reversal };
}

it.each([
  ["goes the short way after a small change", "90 158, 90 160, 170 162.9", -3],
  ["swings on after a change of more than 3", "90 158, 90 160, 170 163.1", 3],
  ["swings on when the changes average more than 10", "90 111, 90 160, 170 162", 3],
  ["goes the short way when they average less", "90 113, 90 160, 170 162", -3],
  ["keeps his side while he goes the short way, to swing later", "90 158, 90 160, 170 162, 175 167", 4],
  ["remembers going clockwise from straight behind", "90 160, 90 161, 341 161, 140 156", -4],
  ["does not swing once he faces the stick", "90 0, 90 0, 90 0, 0 0, 5 5", 0],
  ["ignores a gap whose sine is under 0.001", "90 0, 90 0, 0.055 0", 0],
  ["closes a larger one", "90 0, 90 0, 0.06 0", -0.06],
])("%s", (_, frames, degrees) => {
  expect(after(frames).turned).toBeCloseTo(degrees, 3);
});

it("takes a stick for a reversal once its last five changes average 1 or less", () => {
  const reverses = (change, frames) => after(`90 ${270 - change}${", 90 270".repeat(frames)}`).reversal;
  expect([reverses(4.9, 1), reverses(5.1, 1), reverses(5.1, 5), reverses(5.1, 6)]).toEqual([true, false, false, true]);
});

it("takes a change of more than 70 degrees for a flick, which is no part of that average", () => {
  expect([after("90 200.1, 90 270").reversal, after("90 199.9, 90 270").reversal]).toEqual([false, true]);
});

it("stops at a reversal unless it is forced", () => {
  expect(after("90 0, 90 0, 90 270", { ...STYLE, forced: false })).toEqual({ turned: 0, rate: 0, reversal: true });
});
