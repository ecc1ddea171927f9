// A frame that begins where Mario last searched keeps the floor that he has. Whatever changes it must end that.
import { expect, test } from "vitest";
import { Halt } from "../../../../core/games/sm64/events.ts";
import { airStep, Grabs } from "../../../../core/games/sm64/mario/air-step.ts";
import { groundStep } from "../../../../core/games/sm64/mario/ground-step.ts";
import { Step } from "../../../../core/games/sm64/mario/step.ts";
import { World } from "../../../../core/games/sm64/world.ts";
import { scene, wall } from "./scenes.ts";

/** Runs gently down through the origin, and ends at a z of 200. */
const SLOPE = [-1000, -10, 200, 1000, -10, 200, 0, 50, -1000];
const LEDGE = [wall(200, 130), [[-1000, 130, 200, 0, 130, 1000, 1000, 130, 200]]].flat();

/** After a frame of standing at a z, on the slope. */
function standingAt(z, rest = {}) {
  const world = new World(scene("idle", { pos: [0, 0, z] }, { triangles: [SLOPE], ...rest }));
  world.advance(0, 0, 0);
  world.advance(0, 0, 0);
  const { x, y, knownX, knownY, knownZ } = world.mario;
  expect([knownX, knownY, knownZ]).toEqual([x, y, z]);
  return world;
}

function expectFloorFoundAgain(world, moveAway, putBack) {
  const { mario } = world;
  const { floor, floorHeight } = mario;
  moveAway();
  expect(mario.floorHeight).not.toBe(floorHeight);
  putBack();
  world.advance(0, 0, 0);
  expect([mario.floor.triangle, mario.floorHeight]).toEqual([floor.triangle, floorHeight]);
}

test.each([
  ["a step too fast for the shortcut", [SLOPE], 0, 400, groundStep, Step.hit],
  ["a step that the floor's end cuts short", [SLOPE], 120, 120, groundStep, Step.hit],
  ["a flight that the floor's end cuts short", [SLOPE], 120, 120, airStep, Step.hit],
  ["a ledge grab", [SLOPE, ...LEDGE], 140, 60, airStep, Step.grabbedALedge],
])("put back on his spot after %s, he finds its floor again", (_name, triangles, z, velZ, step, outcome) => {
  const world = standingAt(z, { triangles });
  const { mario } = world;
  const spot = { x: mario.x, y: mario.y, z };
  const moveAway = () => {
    mario.velZ = velZ;
    expect(step(mario, Grabs.ledges)).toBe(outcome);
  };
  expectFloorFoundAgain(world, moveAway, () => Object.assign(mario, spot));
});

test("so he does when restored after a crash partway through a flight", () => {
  const world = standingAt(130, { triangles: [SLOPE, ...LEDGE], surfaces: { intangible: [3] } });
  const row = new Float32Array(world.saveLength);
  world.save(row, 0);
  const crash = () => {
    world.mario.velZ = 60;
    expect(() => airStep(world.mario, Grabs.ledges)).toThrow(Halt);
  };
  expectFloorFoundAgain(world, crash, () => world.restore(row, 0));
});
