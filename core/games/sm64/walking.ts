// Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { approach, cos, f32, lengthOf, overflows, QUARTER_TURN, sin, yawOf } from "./arithmetic.ts";
import { Sm64Flag, unmodelled } from "./events.ts";
import { groundStep } from "./ground-step.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import { applySlope, checkFooting, takeOff } from "./slopes.ts";

const ACCELERATION = f32(1.1);
const TURN_RATE = 0x800;
/** 100 degrees. */
const STICK_HELD_BACK = 0x471c;

/**
 * `find_floor_slope`.
 * The pitch of the floor along a yaw, from its heights 5 units to either side. The gentler side counts.
 */
export function floorPitch(mario: Mario, yaw: number): number {
  const { probe, x, y, z } = mario;
  const dx = f32(sin(yaw) * 5);
  const dz = f32(cos(yaw) * 5);
  probe.findFloor(f32(x + dx), f32(y + 100), f32(z + dz));
  const ahead = f32(probe.floorHeight - y);
  probe.findFloor(f32(x - dx), f32(y + 100), f32(z - dz));
  const behind = f32(y - probe.floorHeight);
  return yawOf(5, f32(ahead * ahead) < f32(behind * behind) ? ahead : behind);
}

/** `update_walking_speed`. */
function updateWalkingSpeed(mario: Mario): void {
  const { pad, speed } = mario;
  if (speed <= 0) mario.speed = f32(speed + ACCELERATION);
  else if (speed <= pad.intendedSpeed) mario.speed = f32(speed + f32(ACCELERATION - f32(speed / 43)));
  else if (mario.floor.ny >= f32(0.95)) mario.speed = f32(speed - 1);
  mario.speed = Math.min(mario.speed, 48);
  mario.face(pad.intendedYaw - approach(mario.turnTo(pad.intendedYaw), 0, TURN_RATE, TURN_RATE));
  applySlope(mario);
}

/**
 * `tilt_body_walking`, `tilt_body_running`.
 * Whether leaning his body into a walk or run overflows. Which of them plays depends on the stick.
 */
function leanOverflows(mario: Mario, turn: number): boolean {
  const { speed, pad } = mario;
  // The steepest floor needs over 5 million.
  if (speed > -5e6 || pad.intendedSpeed <= 8) return false;
  if (overflows(f32(speed * 170)) || overflows(f32(f32(turn * speed) / 12))) return true;
  return pad.intendedSpeed > 22 && overflows(f32(f32(floorPitch(mario, mario.yaw) * speed) / 40));
}

/** `check_ledge_climb_down`. */
function checkLedgeClimb(mario: Mario): void {
  const { probe } = mario;
  const { flags, details } = probe;
  probe.details = undefined;
  probe.moveTo(mario.x, mario.y, mario.z);
  const wall = probe.checkWalls(-10, 10);
  // This check only looks, so it is no event.
  probe.flags = flags;
  probe.details = details;
  if (!wall || !probe.findFloor(probe.x, probe.y, probe.z)) return;
  if (f32(probe.y - probe.floorHeight) > MARIO_HEIGHT && Math.abs(mario.turnTo(wall.yaw)) < QUARTER_TURN)
    unmodelled("Mario climbs down a ledge");
}

/** `act_walking`. */
export function walk(mario: Mario): boolean {
  const { pad, x, z, yaw } = mario;
  mario.dropHeldObject();
  checkFooting(mario);
  if (pad.aPressed) return takeOff(mario, "jump");
  if (pad.bPressed) {
    if (mario.speed < 29 || pad.tilt <= 48) unmodelled("Mario punches");
    mario.velY = 20;
    return mario.enter("dive");
  }
  if (!pad.stickHeld) unmodelled("the stick is released and Mario slows to a stop");
  if (mario.speed >= 16 && Math.abs(mario.turnTo(pad.intendedYaw)) > STICK_HELD_BACK) unmodelled("Mario turns around");
  if (pad.zPressed) return mario.enter("crouch_slide");

  updateWalkingSpeed(mario);
  const outcome = groundStep(mario);
  if (outcome === "moved") {
    if (leanOverflows(mario, -mario.turnTo(yaw))) mario.probe.flags |= Sm64Flag.crash;
  } else if (outcome !== "left the ground") {
    // The rate of the animation for pushing a wall is the distance moved, in fixed point.
    if (overflows(lengthOf(f32(mario.x - x), f32(mario.z - z)) * 2 ** 17)) mario.probe.flags |= Sm64Flag.crash;
    if (mario.speed > 6) mario.setSpeed(6);
  }
  if (mario.speed < 10) checkLedgeClimb(mario);
  return false;
}
