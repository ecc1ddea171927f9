// The figures are from a separate model of the rule, which turns the cap by quaternions.
import { expect, it } from "vitest";
import { vectorAt } from "../../../../core/games/odyssey/angles.ts";
import { CapReturn } from "../../../../core/games/odyssey/mario/cap-return.ts";

const placed = ([x, y, height]) => ({ position: { x, y }, height });
const near = (parts) => parts.map((part) => expect.closeTo(part));
const ORIGIN = [0, 0, 0];

/** Where a cap that was thrown toward `degrees` is, after a step for each place of Mario's feet. */
function after(degrees, start, feet, homeward = new CapReturn()) {
  const [x, y] = vectorAt(degrees, 1);
  const cap = placed(start);
  homeward.begin({ x, y });
  for (const [step, place] of feet.entries()) homeward.move(cap, placed(place), step);
  return [cap.position.x, cap.position.y, cap.height];
}

it("follows a Mario who swerves, past the 10 steps of its drift, and forgets that for its next return", () => {
  const feet = Array.from({ length: 14 }, (_, step) => [-90 * step, 25 * step * (step - 14), 10 * step]);
  const homeward = new CapReturn();
  expect(after(30, [600, 300, 70], feet, homeward)).toEqual(near([-137.601, -294.549, 135.752]));
  expect(after(90, [0, 600, 110], [ORIGIN], homeward)).toEqual(near([0, 582, 110]));
});

it("leans only when it is nearer than 200", () => {
  expect(after(90, [150, -131.5, 110], [ORIGIN])).toEqual(near([132.804, -136.82, 110]));
  expect(after(90, [160, -120, 110], [ORIGIN])).toEqual(near([148.43, -133.789, 110]));
});

it("slows to 0.8 of its distance before it gains 18, and only when it is near", () => {
  // Five steps take it 18 + 36 + 54 + 72 + 80, to y = 740.
  const lastWith = (feet) => after(90, [0, 1000, 110], [...Array(5).fill(ORIGIN), feet]);
  expect(lastWith([0, 690, 0])).toEqual(near([0, 740 - 58, 110]));
  expect(lastWith([0, 550, 0])).toEqual(near([0, 740 - 80, 110]));
});

// Which way round it goes is a matter of rounding.
it.each([
  ["level and far, turns by 40 degrees", 90, [0, -600, 110], [11.57, 613.789, 110]],
  ["level and near, leans by 45 first", 90, [0, -190, 110], [17.932, 191.569, 110]],
  ["above it, leans about a tilted axis", 90, [0, -120, 20], [14.183, 124.602, 30.083]],
  ["above it, leans so after a throw to the right", 0, [-120, 0, 20], [124.602, 14.183, 30.083]],
])("with his head straight behind, %s", (_, degrees, start, end) => {
  expect(after(degrees, start, [ORIGIN]).map(Math.abs)).toEqual(near(end));
});

it("turns round its own top, and not that of a cap before it", () => {
  after(90, [100, 100, 300], [ORIGIN, ORIGIN]);
  expect(after(90, [0, -600, 110], [ORIGIN])[2]).toBe(110);
});

it("keeps its way when it is at his head", () => {
  expect(after(90, [0, 0, 110], [ORIGIN])).toEqual(near([0, -18, 110]));
});

// No top is nearest to its own there, so the rule does not say which way it leans.
it("turns by 40 degrees or more toward a head that is straight below", () => {
  const [x, y, height] = after(0, [0, 0, 500], [ORIGIN]);
  expect(Math.hypot(x, y, 500 - height)).toBeCloseTo(18);
  expect(500 - height).toBeGreaterThan(18 * Math.sin((40 * Math.PI) / 180));
});
