// Mostly after src/game/mario_step.c in n64decomp/sm64.

import { f32 } from "./arithmetic.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";

export type GroundOutcome = "moved" | "pushed against a wall" | "blocked" | "left the ground";

/** Mario runs freely along a wall between these angles to its normal: 60 and 120 degrees. */
const GLANCING = { least: 0x2aaa, most: 0x5555 };

/** `perform_ground_quarter_step`. */
function quarterStep(mario: Mario): GroundOutcome {
  const { probe } = mario;
  probe.checkWalls(30, 24);
  const wall = probe.checkWalls(60, 50);
  const floor = probe.findFloorAndCeiling();
  if (!floor) return "blocked";

  const leaves = probe.y > f32(probe.floorHeight + 100);
  const y = leaves ? probe.y : probe.floorHeight;
  if (f32(y + MARIO_HEIGHT) >= probe.ceilingHeight) {
    probe.flagCeiling();
    return "blocked";
  }
  mario.accept(y, floor);
  if (leaves) return "left the ground";
  if (!wall) return "moved";
  const angle = Math.abs(mario.turnTo(wall.yaw));
  return angle >= GLANCING.least && angle <= GLANCING.most ? "moved" : "pushed against a wall";
}

/**
 * `perform_ground_step`.
 * Up to four quarter steps, each shortened by the slope under him: the de facto speed. The last decides the outcome.
 */
export function groundStep(mario: Mario): GroundOutcome {
  const { probe } = mario;
  let outcome: GroundOutcome = "moved";
  for (let quarter = 1; quarter <= 4 && outcome !== "blocked" && outcome !== "left the ground"; quarter++) {
    const { ny } = mario.floor;
    probe.moveTo(f32(mario.x + f32(ny * (mario.velX / 4))), mario.y, f32(mario.z + f32(ny * (mario.velZ / 4))));
    if (probe.details) mario.noteStep(`ground quarter ${quarter}`);
    outcome = quarterStep(mario);
    if (probe.details) mario.noteOutcome(outcome);
  }
  mario.draw();
  if (outcome === "left the ground") mario.enter("freefall");
  return outcome;
}
