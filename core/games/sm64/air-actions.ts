// Mostly after src/game/mario_actions_airborne.c in n64decomp/sm64.

import { type AirOutcome, airStep } from "./air-step.ts";
import { approach, cos, f32, HALF_TURN, QUARTER_TURN, sin } from "./arithmetic.ts";
import { unmodelled } from "./events.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import { isSlippery } from "./slopes.ts";
import type { Sm64Action } from "./subjects.ts";

const DRAG = f32(0.35);
/** The flip's animation lasts 11 frames, and the game waits 4 more. */
const FLIP_FRAMES = 15;
const KICK_FRAMES = 5;

/** `update_air_without_turn`. Drag, the stick's push, and straining, which moves him sideways but never accumulates. */
function updateAirSpeed(mario: Mario): void {
  const { pad, yaw } = mario;
  const turn = mario.turnTo(pad.intendedYaw);
  let speed = f32(approach(mario.speed, 0, DRAG, DRAG) + f32(f32(pad.strength * cos(turn)) * 1.5));
  const sideways = f32(f32(pad.strength * sin(turn)) * 10);
  if (speed > (mario.action === "long_jump" ? 48 : 32)) speed = f32(speed - 1);
  if (speed < -16) speed = f32(speed + 2);
  mario.setSpeed(speed);
  mario.velX = f32(mario.velX + f32(sideways * sin(yaw + QUARTER_TURN)));
  mario.velZ = f32(mario.velZ + f32(sideways * cos(yaw + QUARTER_TURN)));
}

/** `mario_bonk_reflection`. */
function bonkReflection(mario: Mario): void {
  if (mario.wall) mario.face(2 * mario.wall.yaw - mario.yaw);
}

function stopRising(mario: Mario): void {
  mario.velY = Math.min(mario.velY, 0);
}

function bonk(mario: Mario): true {
  stopRising(mario);
  if (mario.speed >= 38) return mario.enter("backward_air_kb");
  if (mario.speed > 8) mario.setSpeed(-8);
  return mario.enter("soft_bonk");
}

/** `perform_air_step`, `check_fall_damage`. An air step that ends in `landing` if he lands. */
function airStepOrLand(mario: Mario, grabsLedges: boolean, landing: Sm64Action): AirOutcome {
  const outcome = airStep(mario, grabsLedges);
  if (outcome !== "landed") return outcome;
  const fall = mario.velY < -55 ? f32(mario.peakHeight - mario.y) : 0;
  if (fall > 3000) unmodelled("Mario is knocked down by a fall of over 3000 units");
  mario.hurtByFall = fall > 1150 && !isSlippery(mario.floor);
  mario.enter(landing);
  return outcome;
}

/** `common_air_action_step`. */
function commonAirStep(mario: Mario, landing: Sm64Action): false {
  updateAirSpeed(mario);
  const outcome = airStepOrLand(mario, true, landing);
  if (outcome === "grabbed a ledge") {
    mario.dropHeldObject();
    mario.enter("ledge_grab");
  } else if (outcome === "hit") {
    if (mario.speed <= 16) mario.setSpeed(0);
    else if (!mario.wall) bonk(mario);
    else {
      bonkReflection(mario);
      mario.enter("air_hit_wall");
    }
  }
  return false;
}

/** `act_jump`, `act_freefall`, `act_wall_kick_air`. A jump, a free fall or a wall kick. */
export function jumpOrFall(mario: Mario): boolean {
  if (mario.pad.bPressed) {
    if (mario.action === "jump" && mario.speed <= 28) unmodelled("Mario kicks in the air");
    return mario.enter("dive");
  }
  if (mario.pad.zPressed) return mario.enter("ground_pound");
  return commonAirStep(mario, mario.action === "freefall" ? "freefall_land" : "jump_land");
}

/** `act_long_jump`. */
export function longJump(mario: Mario): boolean {
  return commonAirStep(mario, "long_jump_land");
}

/** `act_dive`. */
export function dive(mario: Mario): boolean {
  updateAirSpeed(mario);
  const outcome = airStepOrLand(mario, false, "dive_slide");
  if (outcome === "landed" && mario.holp) unmodelled("Mario lands a dive with an object in his hands");
  if (outcome === "hit") {
    bonkReflection(mario);
    mario.setSpeed(-mario.speed);
    stopRising(mario);
    mario.dropHeldObject();
    mario.enter("backward_air_kb");
  }
  return false;
}

/** `act_air_hit_wall`. The one frame on which a wall kick keeps his speed. */
export function airHitWall(mario: Mario): boolean {
  mario.dropHeldObject();
  if (mario.pad.aPressed) return mario.enter("wall_kick_air");
  mario.kickTimer = KICK_FRAMES;
  return bonk(mario);
}

/** `act_soft_bonk`, `act_backward_air_kb`, `common_air_knockback_step`. A soft bonk or a hard one. */
export function knockback(mario: Mario): boolean {
  if (mario.pad.aPressed && mario.kickTimer > 0 && mario.previousAction === "air_hit_wall")
    return mario.enter("wall_kick_air");
  const soft = mario.action === "soft_bonk";
  mario.setSpeed(soft ? mario.speed : -16);
  if (airStepOrLand(mario, false, soft ? "freefall_land" : "backward_ground_kb") === "hit") {
    bonkReflection(mario);
    mario.face(mario.yaw + HALF_TURN);
    stopRising(mario);
    mario.setSpeed(-mario.speed);
  }
  return false;
}

/** `act_ground_pound`. The flip takes no step, so no floor can catch him during it. */
export function groundPound(mario: Mario): boolean {
  if (mario.timer < FLIP_FRAMES) {
    const rise = 20 - 2 * mario.timer++;
    const y = f32(mario.y + rise);
    if (rise > 0 && f32(y + MARIO_HEIGHT) < mario.ceilingHeight) {
      mario.y = mario.peakHeight = y;
      mario.draw();
    }
    mario.velY = -50;
    mario.setSpeed(0);
  } else if (airStepOrLand(mario, false, "ground_pound_land") === "hit") {
    mario.setSpeed(-16);
    stopRising(mario);
    mario.enter("backward_air_kb");
  }
  return false;
}
