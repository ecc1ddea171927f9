// Where the game converts a float of 2^31 or more to an integer, only to pose Mario's model. A console freezes there.
import { expect, test } from "vitest";
import { eventsAfter, floor, scene, wall } from "./scenes.ts";

/** Walking adds this to a negative speed before he moves. */
const GAIN = 1.1;
/** At this speed on level ground, each quarter step ends on a copy of the floor. */
const UNIVERSES = 4 * 65536;

const crashes = (speed, start, rest, stickY = 127) =>
  eventsAfter(scene("walking", { forwardVel: speed - GAIN, ...start }, rest), stickY).includes("crash");

test("he leans forward by 170 times his speed", () => {
  // Along this yaw, all four quarters find a floor.
  expect([-12_632_000, -12_633_000].map((speed) => crashes(speed, { faceYaw: 864 }))).toEqual([false, true]);
});

test("he leans into a turn by a twelfth of it times his speed", () => {
  const turning = (turn) => crashes(-48 * UNIVERSES, { faceYaw: turn }, { cameraYaw: 32768 });
  expect([2047, 2048].map(turning)).toEqual([false, true]);
});

test.each([
  // A slope of 45 degrees overflows from 10,485,760, and one of 50.2 degrees from 9,400,000.
  [1000, 28, 127, false],
  [1200, 23, 127, true],
  // Only a run leans with the slope, and it needs the stick to ask for more than 22.
  [1200, 23, 60, true],
  [1200, 23, 59, false],
])("up %d in 1000, at %d universes a quarter, the stick at %d overflows: %s", (rise, count, stickY, wanted) => {
  const slope = {
    triangles: [[-900, -rise, -1000, 0, rise, 1000, 900, -rise, -1000]],
    surfaces: { not_slippery: [0] },
  };
  expect(crashes((-count * UNIVERSES * Math.hypot(1000, rise)) / 1000, {}, slope, stickY)).toBe(wanted);
});

test("he does not lean as he leaves the ground", () => {
  expect(crashes(-49 * UNIVERSES, { pos: [0, 200, 0] })).toBe(false);
});

test.each([1, 3, 5, 7])("a blocked walk overflows from 16384 units, along yaw %d eighths", (eighths) => {
  // He goes backwards from one corner toward the other, and the second quarter finds no floor.
  const [x, z] = [Math.sin, Math.cos].map((part) => 8000 * part((eighths * Math.PI) / 4));
  const crashesAfter = (distance) => crashes(-4 * distance, { pos: [x, 0, z], faceYaw: 0x2000 * eighths });
  expect([16_383, 16_385].map(crashesAfter)).toEqual([false, true]);
});

test.each([0, 2])("so does one between universes on either side of the level, along axis %d", (axis) => {
  const start = { pos: [0, 0, 0].with(axis, 65536 + 3000), faceYaw: axis === 0 ? 0x4000 : 0 };
  expect(crashes(-4 * 2 * (65536 + 3000), start)).toBe(true);
});

test("slowing down overflows from 131072, unless he glides on ice", () => {
  // The slope shortens the first quarter, so that it ends over the level's floor.
  const triangles = [[-90, 3000, 7900, 0, 3400, 8100, 90, 3000, 7900], ...floor(8000)];
  const slowing = (speed, type) =>
    eventsAfter(
      scene("decelerating", { pos: [0, 3200, 8000], forwardVel: speed - 1 }, { triangles, surfaces: { [type]: [0] } }),
      0,
    );
  expect(slowing(-131_071, "not_slippery")).toEqual([]);
  expect(slowing(-131_072, "not_slippery")).toEqual(["crash"]);
  const gliding = scene("decelerating", { forwardVel: -UNIVERSES - 1 }, { surfaces: { ice: [0, 1] } });
  expect(eventsAfter(gliding, 0)).not.toContain("crash");
});

test.each([
  ["walking", -49 * UNIVERSES, 127],
  ["decelerating", -UNIVERSES - 1, 0],
])("a crash in %s leaves the frame's other events", (action, forwardVel, stickY) => {
  const given = scene(action, { forwardVel }, { triangles: [...floor(8000), ...wall(40)] });
  expect(eventsAfter(given, stickY)).toEqual(["wall", "parallel-universe", "crash"]);
});
