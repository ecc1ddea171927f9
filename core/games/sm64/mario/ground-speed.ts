// How his speed changes on the ground. Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { approach, cos, f32, HALF_TURN, lengthOf, QUARTER_TURN, short, sin } from "../arithmetic.ts";
import { Action } from "./action.ts";
import { addFloorPush, facesDownhill, gripOf, isSlope, isSlow } from "./floors.ts";
import type { Mario } from "./mario.ts";

const ACCELERATION = f32(1.1);
const MAX_WALKING_SPEED = 48;
const SLOW_FLOOR_SPEED = 24;
const CRAWLING_SHARE = f32(0.1);
const MAX_SLIDING_SPEED = 100;
const SLIDING_TURN_RATE = 0x200;

/** `apply_slope_accel`. Gains speed downhill and loses it uphill, then points the velocity the way that he faces. */
export function applySlope(mario: Mario): void {
  if (isSlope(mario)) {
    const pull = f32(gripOf(mario).pull * mario.floor.steepness);
    mario.speed = f32(facesDownhill(mario) ? mario.speed + pull : mario.speed - pull);
  }
  mario.aimVelocity();
  mario.velY = 0;
  mario.slideYaw = mario.yaw;
  addFloorPush(mario);
}

/** `apply_landing_accel`. The velocity is set first, so keeping only this share of his speed slows the next frame. */
export function coast(mario: Mario, percentKept: number): void {
  applySlope(mario);
  if (isSlope(mario)) return;
  mario.speed = f32(mario.speed * f32(percentKept / 100));
  if (f32(mario.speed * mario.speed) < 1) mario.setSpeed(0);
}

/** How hard he brakes, in halves of the floor's `braking`. */
export enum Brake {
  lightly = 1,
  hard = 4,
}

/** `apply_slope_decel`. Returns whether he came to rest, before the slope had its say. */
export function brake(mario: Mario, effort: Brake): boolean {
  const loss = (gripOf(mario).braking * effort) / 2;
  mario.speed = approach(mario.speed, 0, loss, loss);
  const hasStopped = mario.speed === 0;
  applySlope(mario);
  return hasStopped;
}

/** `update_walking_speed`. */
export function followStick(mario: Mario): void {
  const { speed, floor, quicksandDepth } = mario;
  let target = mario.pad.intendedSpeed;
  if (mario.action === Action.crawling) target = f32(target * CRAWLING_SHARE);
  if (isSlow(floor)) target = Math.min(target, SLOW_FLOOR_SPEED);
  // The game divides in double precision here.
  if (quicksandDepth > 10) target = f32(target * (6.25 / quicksandDepth));

  if (speed <= 0) mario.speed = f32(speed + ACCELERATION);
  else if (speed <= target) mario.speed = f32(speed + f32(ACCELERATION - f32(speed / 43)));
  else if (floor.ny >= f32(0.95)) mario.speed = f32(speed - 1);
  if (mario.speed > MAX_WALKING_SPEED) mario.speed = MAX_WALKING_SPEED;
  mario.turnToStick();
  applySlope(mario);
}

/** The stick turns a slide's velocity and keeps its length; the slope pulls on it; friction takes its share. */
function steerSlide(mario: Mario): void {
  const { floor, slideX, slideZ } = mario;
  const { strength, intendedYaw } = mario.pad;
  const grip = gripOf(mario);
  const turn = intendedYaw - mario.slideYaw;
  let forward = cos(turn);
  if (forward < 0 && mario.speed >= 0) forward = f32(forward * f32(0.5 + f32((0.5 * mario.speed) / 100)));
  const kept = f32(f32(f32(strength * forward) * f32(0.02)) + grip.slideKept);

  const before = lengthOf(slideX, slideZ);
  let x = f32(slideX + f32(f32(f32(slideZ * strength) * sin(turn)) * f32(0.05)));
  let z = f32(slideZ - f32(f32(f32(x * strength) * sin(turn)) * f32(0.05)));
  const after = lengthOf(x, z);
  if (before > 0 && after > 0) {
    x = f32(f32(x * before) / after);
    z = f32(f32(z * before) / after);
  }
  const pull = f32(grip.slidePull * floor.steepness);
  mario.velX = mario.slideX = f32(f32(x + f32(pull * sin(floor.yaw))) * kept);
  mario.velZ = mario.slideZ = f32(f32(z + f32(pull * cos(floor.yaw))) * kept);
  mario.velY = 0;
}

/** He turns to face along the slide, or straight against it, whichever is nearer. Returns whether it is against. */
function faceAlongSlide(mario: Mario): boolean {
  mario.aimSlide();
  const offset = short(mario.yaw - mario.slideYaw);
  const isBackwards = Math.abs(offset) > QUARTER_TURN;
  const target = !isBackwards ? 0 : offset > 0 ? HALF_TURN : -HALF_TURN;
  // The game's four cases leave out exactly this angle.
  if (offset !== -QUARTER_TURN)
    mario.face(mario.slideYaw + approach(offset, target, SLIDING_TURN_RATE, SLIDING_TURN_RATE));
  return isBackwards;
}

/** `update_sliding`, `update_sliding_angle`. Returns whether he came to rest, which he cannot on a slope. */
export function updateSlide(mario: Mario, stopSpeed: number): boolean {
  steerSlide(mario);
  const isBackwards = faceAlongSlide(mario);
  addFloorPush(mario);
  const length = lengthOf(mario.slideX, mario.slideZ);
  mario.speed = isBackwards ? -length : length;
  // The limit comes too late for this frame's step.
  if (length > MAX_SLIDING_SPEED) {
    mario.slideX = f32(f32(mario.slideX * MAX_SLIDING_SPEED) / length);
    mario.slideZ = f32(f32(mario.slideZ * MAX_SLIDING_SPEED) / length);
  }
  if (f32(length * length) >= stopSpeed * stopSpeed || isSlope(mario)) return false;
  mario.setSpeed(0);
  return true;
}
