// How he moves through water. Mostly after src/game/mario_actions_submerged.c in n64decomp/sm64.

import { approach, clamp, cos, f32, HALF_TURN, short, sin } from "../arithmetic.ts";
import { Action } from "./action.ts";
import { currentOf, floorPitch, forceYawOf } from "./floors.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import { Step } from "./step.ts";

/** He floats with his feet this far under the water's level. */
export const FLOATING_DEPTH = 80;
const MAX_SPEED = 28;
const MAX_WALL_PITCH = 0x3f00;
const BOB_RATE = 0x800;

/** `swimming_near_surface`. */
export const isNearSurface = (mario: Mario): boolean => f32(mario.waterLevel - FLOATING_DEPTH - mario.y) < 400;

/** `ACT_FLAG_MOVING`. */
const isStroking = ({ action }: Mario): boolean => action >= Action.breaststroke && action <= Action.water_punch;

/** `get_buoyancy`, in quarters of a unit. */
const buoyancyOf = (mario: Mario): number => (isNearSurface(mario) ? 5 : isStroking(mario) ? 0 : -8);

/** `update_swimming_yaw`, `update_swimming_pitch`. */
function steer(mario: Mario): void {
  const target = 0 - short(f32(10 * mario.pad.stickX));
  const rate = mario.yawRate;
  if (target === 0 || target * rate < 0) mario.yawRate = approach(rate, 16 * Math.sign(target), 64, 64) | 0;
  else mario.yawRate = (target > 0 ? approach(rate, target, 16, 32) : approach(rate, target, 32, 16)) | 0;
  mario.face(mario.yaw + mario.yawRate);
  const pitchRate = mario.pitch < 0 ? 0x100 : 0x200;
  mario.pitch = approach(mario.pitch, 0 - short(f32(252 * mario.pad.stickY)), pitchRate, pitchRate) | 0;
}

/** `perform_water_full_step`. One whole step, with no quarters. */
function tryStep(mario: Mario): Step {
  const { probe } = mario;
  const wall = probe.checkWalls(10, 110);
  const floor = probe.findFloorAndCeiling();
  if (floor === undefined) return Step.blocked;
  const { y, floorHeight, ceilingHeight } = probe;
  if (y >= floorHeight && f32(ceilingHeight - y) >= MARIO_HEIGHT) {
    mario.accept(floor);
    return wall ? Step.touchedAWall : Step.moved;
  }
  const isTooLow = f32(ceilingHeight - floorHeight) < MARIO_HEIGHT;
  if (isTooLow || y >= floorHeight) probe.flagCeiling();
  if (isTooLow) return Step.blocked;
  mario.accept(floor);
  mario.y = y >= floorHeight ? f32(ceilingHeight - MARIO_HEIGHT) : floorHeight;
  return y >= floorHeight ? Step.heldUnderTheCeiling : Step.heldAboveTheFloor;
}

/** `perform_water_step`, `apply_water_current`. Across, he goes at his speed the way that he points. */
function waterStep(mario: Mario): Step {
  const { probe, floor, yaw } = mario;
  const across = f32(mario.speed * cos(mario.pitch));
  mario.velX = f32(across * sin(yaw));
  mario.velZ = f32(across * cos(yaw));
  const current = currentOf(floor);
  const dx = current === 0 ? mario.velX : f32(mario.velX + f32(current * sin(forceYawOf(floor))));
  const dz = current === 0 ? mario.velZ : f32(mario.velZ + f32(current * cos(forceYawOf(floor))));
  const y = f32(mario.y + mario.velY);
  const surface = mario.waterLevel - FLOATING_DEPTH;
  if (y > surface) mario.velY = 0;
  probe.x = f32(mario.x + dx);
  probe.y = Math.min(y, surface);
  probe.z = f32(mario.z + dz);
  probe.locate();
  if (probe.details !== undefined) mario.noteStep("swimming step");
  const outcome = tryStep(mario);
  if (probe.details !== undefined) mario.noteOutcome(outcome);
  if (outcome === Step.moved) mario.rememberSurroundings();
  mario.draw();
  return outcome;
}

/** `stationary_slow_down`, and a step. The stick does nothing. */
export function drift(mario: Mario): Step {
  mario.yawRate = 0;
  mario.speed = approach(mario.speed, 0, 1, 1);
  mario.velY = approach(mario.velY, buoyancyOf(mario) / 4, 2, 1);
  mario.pitch = approach(mario.pitch, 0, 0x200, 0x200) | 0;
  return waterStep(mario);
}

/** `update_swimming_speed`, a step, and `update_water_pitch`. Drag acts above `freeSpeed`. */
export function swim(mario: Mario, freeSpeed: number): Step {
  steer(mario);
  const speed = clamp(isStroking(mario) ? mario.speed : f32(mario.speed - 2), 0, MAX_SPEED);
  mario.speed = speed > freeSpeed ? speed - 0.5 : speed;
  mario.velY = f32(f32(mario.speed * sin(mario.pitch)) + buoyancyOf(mario) / 4);
  const outcome = waterStep(mario);
  if (mario.pitch < 0) mario.drawnY = f32(mario.drawnY + f32(f32(60 * sin(-mario.pitch)) * sin(-mario.pitch)));
  return outcome;
}

/** `reset_bob_variables`. */
export function startBob(mario: Mario): void {
  mario.bobAngle = 0;
  mario.bobHeight = mario.pitch / 256 + 20;
}

/** `surface_swim_bob`. It moves only where he is drawn. */
function bob(mario: Mario): void {
  const goesOn = mario.bobAngle >= 0 && mario.y > mario.waterLevel - 85 && mario.pitch >= 0;
  mario.bobAngle = goesOn ? short(mario.bobAngle + BOB_RATE) : -1;
  if (mario.bobAngle >= 0) mario.drawnY = f32(mario.drawnY + f32(mario.bobHeight * sin(mario.bobAngle)));
}

/** `common_swimming_step`. What he swims into turns him up or down. */
export function stroke(mario: Mario): false {
  const outcome = swim(mario, mario.swimStrength);
  const { pitch } = mario;
  if (outcome === Step.heldAboveTheFloor) mario.pitch = Math.max(pitch, 0 - floorPitch(mario, mario.yaw + HALF_TURN));
  else if (outcome === Step.heldUnderTheCeiling && pitch > -0x3000) mario.pitch -= 0x100;
  else if (outcome === Step.touchedAWall && mario.pad.stickY === 0)
    mario.pitch = pitch > 0 ? Math.min(pitch + 0x200, MAX_WALL_PITCH) : Math.max(pitch - 0x200, -MAX_WALL_PITCH);
  bob(mario);
  return false;
}
