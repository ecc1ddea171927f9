// Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { approach, cos, f32, HALF_TURN, lengthOf, QUARTER_TURN, short, sin, yawOf } from "./arithmetic.ts";
import { unmodelled } from "./events.ts";
import { groundStep } from "./ground-step.ts";
import type { Mario } from "./mario.ts";
import { isSlope, slide, takeOff } from "./slopes.ts";

/** The game allows 30, but counts most frames twice. */
const LONG_JUMP_FRAMES = 16;
const MAX_SPEED = 100;
const TURN_RATE = 0x200;

/**
 * `update_sliding`.
 * The stick turns the velocity and keeps its length; the slope pulls on it; friction takes its share.
 */
function updateSliding(mario: Mario): void {
  const { pad, floor } = mario;
  const turn = pad.intendedYaw - mario.slideYaw;
  let forward = cos(turn);
  if (forward < 0 && mario.speed >= 0) forward = f32(forward * f32(0.5 + f32((0.5 * mario.speed) / 100)));
  const kept = f32(f32(f32(pad.strength * forward) * f32(0.02)) + f32(0.92));

  const before = lengthOf(mario.velX, mario.velZ);
  let x = f32(mario.velX + f32(f32(f32(mario.velZ * pad.strength) * sin(turn)) * f32(0.05)));
  let z = f32(mario.velZ - f32(f32(f32(x * pad.strength) * sin(turn)) * f32(0.05)));
  const after = lengthOf(x, z);
  if (before > 0 && after > 0) {
    x = f32(f32(x * before) / after);
    z = f32(f32(z * before) / after);
  }
  const pull = f32(7 * floor.steepness);
  mario.velX = f32(f32(x + f32(pull * sin(floor.yaw))) * kept);
  mario.velZ = f32(f32(z + f32(pull * cos(floor.yaw))) * kept);
  mario.velY = 0;
}

/** `update_sliding_angle`. He turns to face along the slide, or straight against it, whichever is nearer. */
function updateSlidingAngle(mario: Mario): void {
  mario.slideYaw = yawOf(mario.velZ, mario.velX);
  const offset = short(mario.yaw - mario.slideYaw);
  const backwards = Math.abs(offset) > QUARTER_TURN;
  // The game's four cases leave out exactly this angle.
  if (offset !== -QUARTER_TURN)
    mario.face(mario.slideYaw + approach(offset, backwards ? Math.sign(offset) * HALF_TURN : 0, TURN_RATE, TURN_RATE));
  mario.speed = (backwards ? -1 : 1) * lengthOf(mario.velX, mario.velZ);
}

/** `act_crouch_slide`. */
export function crouchSlide(mario: Mario): boolean {
  const { pad } = mario;
  if (mario.aboveSlide) slide();
  if (++mario.timer <= LONG_JUMP_FRAMES && pad.aPressed && mario.speed > 10) return takeOff(mario, "long_jump");
  if (pad.bPressed) unmodelled("Mario kicks out of a crouch slide");
  if (pad.aPressed) return takeOff(mario, "jump");

  updateSliding(mario);
  updateSlidingAngle(mario);
  const length = Math.abs(mario.speed);
  if (!isSlope(mario.floor) && f32(length * length) < 16) unmodelled("Mario's slide ends in a crouch");
  const outcome = groundStep(mario);
  if (outcome === "blocked" || outcome === "pushed against a wall") unmodelled("Mario slides into a wall");
  // The limit comes too late for this frame's step.
  if (length > MAX_SPEED) {
    mario.velX = f32(f32(mario.velX * MAX_SPEED) / length);
    mario.velZ = f32(f32(mario.velZ * MAX_SPEED) / length);
  }
  return false;
}
