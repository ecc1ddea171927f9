// Mostly after src/game/mario_step.c in n64decomp/sm64.

import { f32 } from "../arithmetic.ts";
import { Action } from "./action.ts";
import { addFloorPush } from "./floors.ts";
import { MARIO_HEIGHT, type Mario, STEP_DOWN } from "./mario.ts";
import { crossOpenGround, NONE_LEFT } from "./open-space.ts";
import { Step } from "./step.ts";
import { enter } from "./transitions.ts";

/** Mario runs freely along a wall between these angles to its normal: 60 and 120 degrees. */
const LEAST_GLANCING = 0x2aaa;
const MOST_GLANCING = 0x5555;

/** `perform_ground_quarter_step`. */
function quarterStep(mario: Mario): Step {
  const { probe } = mario;
  probe.checkWalls(30, 24);
  const wall = probe.checkWalls(60, 50);
  mario.wall = wall;
  const floor = probe.findFloorAndCeiling();
  if (floor === undefined) return Step.blocked;

  const leaves = probe.y > f32(probe.floorHeight + STEP_DOWN);
  if (f32((leaves ? probe.y : probe.floorHeight) + MARIO_HEIGHT) >= probe.ceilingHeight) {
    probe.flagCeiling();
    return Step.blocked;
  }
  mario.accept(floor);
  if (leaves) return Step.leftTheGround;
  mario.y = probe.floorHeight;
  if (wall === undefined) return Step.moved;
  const angle = Math.abs(mario.turnTo(wall.yaw));
  return angle >= LEAST_GLANCING && angle <= MOST_GLANCING ? Step.moved : Step.pushedAgainstAWall;
}

/** Each is shortened by the slope under him: the de facto speed. The last decides the outcome. */
function takeQuarters(mario: Mario, first: number): Step {
  const { probe } = mario;
  let outcome: Step = Step.moved;
  for (let quarter = first; quarter <= 4 && outcome !== Step.blocked && outcome !== Step.leftTheGround; quarter++) {
    const { ny } = mario.floor;
    probe.x = f32(mario.x + f32(ny * (mario.velX / 4)));
    probe.y = mario.y;
    probe.z = f32(mario.z + f32(ny * (mario.velZ / 4)));
    probe.locate();
    if (probe.details !== undefined) mario.noteStep(`ground quarter ${quarter}`);
    outcome = quarterStep(mario);
    if (probe.details !== undefined) mario.noteOutcome(outcome);
  }
  if (outcome === Step.moved) mario.rememberSurroundings();
  return outcome === Step.moved || outcome === Step.leftTheGround ? outcome : Step.hit;
}

/** `perform_ground_step`. Up to four quarter steps. */
export function groundStep(mario: Mario): Step {
  const quarter = crossOpenGround(mario);
  const outcome = quarter === NONE_LEFT ? Step.moved : takeQuarters(mario, quarter);
  mario.draw();
  return outcome;
}

export function groundStepOrFall(mario: Mario): Step {
  const outcome = groundStep(mario);
  if (outcome === Step.leftTheGround) enter(mario, Action.freefall);
  return outcome;
}

/** `stationary_ground_step`. Unless the floor pushes him, he drops to it from any height. */
export function standStill(mario: Mario): void {
  mario.setSpeed(0);
  if (addFloorPush(mario)) groundStep(mario);
  else {
    mario.y = mario.floorHeight;
    mario.draw();
  }
}

/** `stop_and_set_height_to_floor`. */
export function pinToFloor(mario: Mario): void {
  mario.setSpeed(0);
  mario.velY = 0;
  mario.y = mario.floorHeight;
  mario.draw();
}
