// What the actions in the air share: steering, lava walls, and what a fall does to him.
// Mostly after src/game/mario_actions_airborne.c in n64decomp/sm64.

import { approach, cos, f32, lengthOf, QUARTER_TURN, short, sin } from "../arithmetic.ts";
import { Input } from "../controller.ts";
import { Action } from "./action.ts";
import { airStep, Grabs } from "./air-step.ts";
import { forceYawOf, isLava, isSlippery, isSoft, isWindy } from "./floors.ts";
import type { Mario } from "./mario.ts";
import { Step } from "./step.ts";
import { dropAndEnter, enter } from "./transitions.ts";

const DRAG = f32(0.35);
const WIND_PUSH = f32(1.2);
const MAX_WIND_SPEED = 48;
export const LAVA_WEDGES = 3;
/** Falls of more than these heights stick him in soft ground, flatten him, and knock him down. */
const STICKING_FALL = 1000;
const FLATTENING_FALL = 1150;
const HARD_FALL = 3000;
const FLATTENED_FRAMES = 30;

/** `check_horizontal_wind`. Wind takes the place of the stick. */
function rideWind(mario: Mario): void {
  const windYaw = forceYawOf(mario.floor);
  const x = f32(mario.slideX + f32(WIND_PUSH * sin(windYaw)));
  const z = f32(mario.slideZ + f32(WIND_PUSH * cos(windYaw)));
  const length = lengthOf(x, z);
  mario.velX = mario.slideX = length > MAX_WIND_SPEED ? f32(f32(x * MAX_WIND_SPEED) / length) : x;
  mario.velZ = mario.slideZ = length > MAX_WIND_SPEED ? f32(f32(z * MAX_WIND_SPEED) / length) : z;
  mario.aimSlide();
  mario.speed = f32(Math.min(length, 32) * cos(mario.yaw - mario.slideYaw));
}

/** The stick's push outweighs this, so speed in the air has no limit. */
function dragAtSpeed(mario: Mario): void {
  if (mario.speed > (mario.action === Action.long_jump ? 48 : 32)) mario.speed = f32(mario.speed - 1);
  if (mario.speed < -16) mario.speed = f32(mario.speed + 2);
  mario.aimVelocity();
}

/** `update_air_without_turn`. Drag, the stick's push, and straining, which moves him sideways but never accumulates. */
export function strain(mario: Mario): void {
  if (isWindy(mario.floor)) {
    rideWind(mario);
    return;
  }
  const { pad, yaw } = mario;
  const turn = pad.intendedYaw - yaw;
  mario.speed = f32(approach(mario.speed, 0, DRAG, DRAG) + f32(f32(pad.strength * cos(turn)) * 1.5));
  dragAtSpeed(mario);
  const sideways = f32(f32(pad.strength * sin(turn)) * 10);
  mario.velX = mario.slideX = f32(mario.velX + f32(sideways * sin(yaw + QUARTER_TURN)));
  mario.velZ = mario.slideZ = f32(mario.velZ + f32(sideways * cos(yaw + QUARTER_TURN)));
}

/** The game adds a float to the signed yaw, and truncates the sum. */
function veer(mario: Mario, turn: number, rate: number): void {
  mario.face(f32(short(mario.yaw) + f32(sin(turn) * mario.pad.strength) * rate));
}

/** `update_air_with_turn`. */
export function steer(mario: Mario): void {
  if (isWindy(mario.floor)) {
    rideWind(mario);
    return;
  }
  const turn = mario.turnTo(mario.pad.intendedYaw);
  mario.speed = f32(approach(mario.speed, 0, DRAG, DRAG) + f32(f32(1.5 * cos(turn)) * mario.pad.strength));
  veer(mario, turn, 512);
  dragAtSpeed(mario);
}

/** `update_lava_boost_or_twirling`. Pulling back far enough turns him round. */
export function steerOnFire(mario: Mario): void {
  if (mario.input & Input.stick) {
    const turn = mario.turnTo(mario.pad.intendedYaw);
    const speed = f32(mario.speed + f32(cos(turn) * mario.pad.strength));
    veer(mario, turn, 1024);
    if (speed < 0) mario.face(mario.yaw + 2 * QUARTER_TURN);
    mario.speed = Math.abs(speed) > 32 ? f32(Math.abs(speed) - 2) : Math.abs(speed);
  } else mario.speed = approach(mario.speed, 0, DRAG, DRAG);
  mario.aimVelocity();
}

/** An air step, and `lava_boost_on_wall`. */
export function fly(mario: Mario, grabs = Grabs.nothing): Step {
  const outcome = airStep(mario, grabs);
  if (outcome === Step.hitLava && mario.wall) {
    mario.face(mario.wall.yaw);
    if (mario.speed < 24) mario.speed = 24;
    mario.hurt(LAVA_WEDGES);
    dropAndEnter(mario, Action.lava_boost);
  }
  return outcome;
}

/** `should_get_stuck_in_ground`. */
export const sticksInGround = (mario: Mario): boolean =>
  f32(mario.peakHeight - mario.y) > STICKING_FALL && isSoft(mario);

/** `check_fall_damage`. Returns whether the fall knocks him down. */
export function takeFallDamage(mario: Mario): boolean {
  if (mario.velY >= -55 || isLava(mario.floor)) return false;
  const fall = f32(mario.peakHeight - mario.y);
  if (fall > HARD_FALL) mario.hurt(4);
  else if (fall > FLATTENING_FALL && !isSlippery(mario)) {
    mario.hurt(2);
    mario.flattenedTimer = FLATTENED_FRAMES;
  }
  return fall > HARD_FALL;
}

/** `check_fall_damage_or_get_stuck`. Returns whether he is stuck or knocked down, and so in another action. */
export function landsBadly(mario: Mario, knockdown = Action.hard_backward_ground_kb): boolean {
  if (sticksInGround(mario)) return dropAndEnter(mario, Action.feet_stuck_in_ground);
  return takeFallDamage(mario) && dropAndEnter(mario, knockdown);
}

export function knockBack(mario: Mario): true {
  mario.stopRising();
  return enter(mario, Action.backward_air_kb);
}

/** Off a wall that he could have kicked. */
export function bonk(mario: Mario): true {
  if (mario.speed >= 38) return knockBack(mario);
  mario.stopRising();
  if (mario.speed > 8) mario.setSpeed(-8);
  return enter(mario, Action.soft_bonk);
}
