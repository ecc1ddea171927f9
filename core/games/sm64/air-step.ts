// Mostly after src/game/mario_step.c in n64decomp/sm64.

import { f32, HALF_TURN } from "./arithmetic.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import type { Surface } from "./surface.ts";

export type AirOutcome = "moved" | "stopped by the ceiling" | "hit" | "landed" | "grabbed a ledge";

const TERMINAL_VELOCITY = -75;
/** Mario hits a wall only within 45 degrees of head on. */
const HEAD_ON = 0x6000;
const WALL_RADIUS = 50;
/** Heights above his feet. */
const UPPER_WALL_CHECK = 150;
const LOWER_WALL_CHECK = 30;
/** A ledge is sought this far behind its wall, and must be more than `LEDGE_RISE` above his feet. */
const LEDGE_DEPTH = 60;
const LEDGE_RISE = 100;

/** Out of bounds and ceilings refuse the way across, but not the way up or down. */
function moveVertically(mario: Mario): AirOutcome {
  const landed = mario.probe.y <= mario.floorHeight;
  mario.y = landed ? mario.floorHeight : mario.probe.y;
  return landed ? "landed" : "hit";
}

/** `check_ledge_grab`. */
function grabLedge(mario: Mario, wall: Surface, pushX: number, pushZ: number): boolean {
  if (mario.velY > 0 || f32(pushX * mario.velX) + f32(pushZ * mario.velZ) > 0) return false;
  const { probe } = mario;
  const x = f32(probe.x - f32(wall.nx * LEDGE_DEPTH));
  const z = f32(probe.z - f32(wall.nz * LEDGE_DEPTH));
  const { floor, floorHeight } = probe;
  const ledge = probe.findFloor(x, f32(probe.y + MARIO_HEIGHT), z);
  if (!ledge || f32(probe.floorHeight - probe.y) <= LEDGE_RISE) {
    probe.floor = floor;
    probe.floorHeight = floorHeight;
    return false;
  }
  mario.x = x;
  mario.y = mario.floorHeight = probe.floorHeight;
  mario.z = z;
  mario.floor = ledge;
  mario.face(wall.yaw + HALF_TURN);
  return true;
}

/** `perform_air_quarter_step`. */
function quarterStep(mario: Mario, grabsLedges: boolean): AirOutcome {
  const { probe } = mario;
  const { x, z } = probe;
  const upperWall = probe.checkWalls(UPPER_WALL_CHECK, WALL_RADIUS);
  const lowerWall = probe.checkWalls(LOWER_WALL_CHECK, WALL_RADIUS);
  const floor = probe.findFloorAndCeiling();
  mario.wall = undefined;
  if (!floor) return moveVertically(mario);

  if (probe.y <= probe.floorHeight) {
    // In a gap too low for him, he lands without moving across: a Pedro spot.
    if (f32(probe.ceilingHeight - probe.floorHeight) > MARIO_HEIGHT) mario.accept(probe.floorHeight, floor);
    else probe.flagCeiling();
    mario.y = probe.floorHeight;
    return "landed";
  }
  if (f32(probe.y + MARIO_HEIGHT) > probe.ceilingHeight) {
    probe.flagCeiling();
    if (mario.velY < 0) return moveVertically(mario);
    mario.velY = 0;
    return "stopped by the ceiling";
  }
  if (grabsLedges && lowerWall && !upperWall) {
    if (grabLedge(mario, lowerWall, f32(probe.x - x), f32(probe.z - z))) return "grabbed a ledge";
  } else mario.wall = upperWall ?? lowerWall;
  mario.accept(probe.y, floor);
  return mario.wall && Math.abs(mario.turnTo(mario.wall.yaw)) > HEAD_ON ? "hit" : "moved";
}

/** `apply_gravity`. */
function applyGravity(mario: Mario): void {
  const { action, velY } = mario;
  if (velY > 20 && !mario.pad.aDown && (action === "jump" || action === "wall_kick_air")) mario.velY = velY / 4;
  else mario.velY = Math.max(f32(velY - (action === "long_jump" ? 2 : 4)), TERMINAL_VELOCITY);
}

/**
 * `perform_air_step`.
 * Up to four quarter steps, then gravity. A hit does not end the quarters, and a later one may lose the wall.
 */
export function airStep(mario: Mario, grabsLedges: boolean): AirOutcome {
  const { probe } = mario;
  let result: AirOutcome = "moved";
  for (let quarter = 1; quarter <= 4 && (result === "moved" || result === "hit"); quarter++) {
    probe.moveTo(f32(mario.x + mario.velX / 4), f32(mario.y + mario.velY / 4), f32(mario.z + mario.velZ / 4));
    if (probe.details) mario.noteStep(`air quarter ${quarter}`);
    const outcome = quarterStep(mario, grabsLedges);
    if (probe.details) mario.noteOutcome(outcome);
    if (outcome !== "moved" && outcome !== "stopped by the ceiling") result = outcome;
  }
  if (mario.velY >= 0) mario.peakHeight = mario.y;
  applyGravity(mario);
  mario.draw();
  return result;
}
