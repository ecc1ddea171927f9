// Mostly after src/game/mario_actions_submerged.c in n64decomp/sm64.

import { approach, cos, f32, HALF_TURN, short, sin } from "./arithmetic.ts";
import { unmodelled } from "./events.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import { FULL_HEALTH } from "./scene.ts";
import { floorPitch } from "./walking.ts";

type SwimOutcome = "moved" | "touched a wall" | "blocked" | "held under the ceiling" | "held above the floor";

const MAX_WALL_PITCH = 0x3f00;
const DROWNED = 0x100;

/** `update_swimming_yaw`, `update_swimming_pitch`. */
function updateYawAndPitch(mario: Mario): void {
  const target = 0 - short(f32(10 * mario.pad.stickX));
  const rate = mario.yawRate;
  if (target === 0 || target * rate < 0) mario.yawRate = approach(rate, 16 * Math.sign(target), 64, 64);
  else mario.yawRate = target > 0 ? approach(rate, target, 16, 32) : approach(rate, target, 32, 16);
  mario.face(mario.yaw + mario.yawRate);
  const pitchRate = mario.pitch < 0 ? 0x100 : 0x200;
  mario.pitch = approach(mario.pitch, 0 - short(f32(252 * mario.pad.stickY)), pitchRate, pitchRate);
}

/** `update_swimming_speed`, `get_buoyancy`. */
function updateSwimmingSpeed(mario: Mario, surface: number): void {
  const speed = Math.min(Math.max(approach(mario.speed, 12, f32(0.1), f32(0.15)), 0), 28);
  mario.speed = speed > 16 ? speed - 0.5 : speed;
  const across = f32(mario.speed * cos(mario.pitch));
  const buoyancy = f32(surface - mario.y) < 400 ? 1.25 : 0;
  mario.velX = f32(across * sin(mario.yaw));
  mario.velY = f32(f32(mario.speed * sin(mario.pitch)) + buoyancy);
  mario.velZ = f32(across * cos(mario.yaw));
}

/** `perform_water_full_step`. One whole step, with no quarters. */
function swimStep(mario: Mario): SwimOutcome {
  const { probe } = mario;
  const wall = probe.checkWalls(10, 110);
  const floor = probe.findFloorAndCeiling();
  if (!floor) return "blocked";
  const { y, floorHeight, ceilingHeight } = probe;
  if (y >= floorHeight && f32(ceilingHeight - y) >= MARIO_HEIGHT) {
    mario.accept(y, floor);
    return wall ? "touched a wall" : "moved";
  }
  const isTooLow = f32(ceilingHeight - floorHeight) < MARIO_HEIGHT;
  if (isTooLow || y >= floorHeight) probe.flagCeiling();
  if (isTooLow) return "blocked";
  mario.accept(y >= floorHeight ? f32(ceilingHeight - MARIO_HEIGHT) : floorHeight, floor);
  return y >= floorHeight ? "held under the ceiling" : "held above the floor";
}

/** `common_swimming_step`. */
function deflect(mario: Mario, outcome: SwimOutcome): void {
  const { pitch } = mario;
  if (outcome === "held above the floor") mario.pitch = Math.max(pitch, 0 - floorPitch(mario, mario.yaw + HALF_TURN));
  else if (outcome === "held under the ceiling" && pitch > -0x3000) mario.pitch -= 0x100;
  else if (outcome === "touched a wall" && mario.pad.stickY === 0)
    mario.pitch = pitch > 0 ? Math.min(pitch + 0x200, MAX_WALL_PITCH) : Math.max(pitch - 0x200, -MAX_WALL_PITCH);
}

/** `act_flutter_kick`. Swimming with A held. */
export function flutterKick(mario: Mario): boolean {
  const { pad, probe } = mario;
  const surface = mario.waterLevel - 80;
  if (mario.y > surface) {
    if (surface <= mario.floorHeight) unmodelled("Mario walks out of the water");
    mario.y = surface;
  }
  if (mario.health < DROWNED) unmodelled("Mario drowns");
  if (pad.bPressed) unmodelled("Mario punches in the water");
  if (!pad.aDown) unmodelled("A is released and Mario ends his flutter kick");

  updateYawAndPitch(mario);
  updateSwimmingSpeed(mario, surface);
  probe.moveTo(f32(mario.x + mario.velX), f32(mario.y + mario.velY), f32(mario.z + mario.velZ));
  if (probe.y > surface) {
    probe.moveTo(probe.x, surface, probe.z);
    mario.velY = 0;
  }
  if (probe.details) mario.noteStep("swimming step");
  const outcome = swimStep(mario);
  if (probe.details) mario.noteOutcome(outcome);
  deflect(mario, outcome);
  mario.health = Math.min(mario.health + (mario.y >= mario.waterLevel - 140 ? 0x1a : -1), FULL_HEALTH);
  return false;
}
