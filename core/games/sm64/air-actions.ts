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

/** Drag, the stick's push, and straining, which moves him sideways but never accumulates. */
function steer(mario: Mario): void {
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

function reflect(mario: Mario): void {
  if (mario.wall) mario.face(2 * mario.wall.yaw - mario.yaw);
}

function stall(mario: Mario): void {
  mario.velY = Math.min(mario.velY, 0);
}

function bonk(mario: Mario): true {
  stall(mario);
  if (mario.speed >= 38) return mario.enter("backward_air_kb");
  if (mario.speed > 8) mario.setSpeed(-8);
  return mario.enter("soft_bonk");
}

/** An air step that ends in `landing` if he lands. */
function fly(mario: Mario, grabsLedges: boolean, landing: Sm64Action): AirOutcome {
  const outcome = airStep(mario, grabsLedges);
  if (outcome !== "landed") return outcome;
  const fall = mario.velY < -55 ? f32(mario.peakHeight - mario.y) : 0;
  if (fall > 3000) unmodelled("Mario is knocked down by a fall of over 3000 units");
  mario.hurtByFall = fall > 1150 && !isSlippery(mario.floor);
  mario.enter(landing);
  return outcome;
}

function flyFreely(mario: Mario, landing: Sm64Action): false {
  steer(mario);
  const outcome = fly(mario, true, landing);
  if (outcome === "grabbed a ledge") {
    mario.dropHeldObject();
    mario.enter("ledge_grab");
  } else if (outcome === "hit") {
    if (mario.speed <= 16) mario.setSpeed(0);
    else if (!mario.wall) bonk(mario);
    else {
      reflect(mario);
      mario.enter("air_hit_wall");
    }
  }
  return false;
}

/** A jump, a free fall or a wall kick. */
export function jumpOrFall(mario: Mario): boolean {
  if (mario.pad.bPressed) {
    if (mario.action === "jump" && mario.speed <= 28) unmodelled("Mario kicks in the air");
    return mario.enter("dive");
  }
  if (mario.pad.zPressed) return mario.enter("ground_pound");
  return flyFreely(mario, mario.action === "freefall" ? "freefall_land" : "jump_land");
}

export function longJump(mario: Mario): boolean {
  return flyFreely(mario, "long_jump_land");
}

export function dive(mario: Mario): boolean {
  steer(mario);
  const outcome = fly(mario, false, "dive_slide");
  if (outcome === "landed" && mario.holp) unmodelled("Mario lands a dive with an object in his hands");
  if (outcome === "hit") {
    reflect(mario);
    mario.setSpeed(-mario.speed);
    stall(mario);
    mario.dropHeldObject();
    mario.enter("backward_air_kb");
  }
  return false;
}

/** The one frame on which a wall kick keeps his speed. */
export function airHitWall(mario: Mario): boolean {
  mario.dropHeldObject();
  if (mario.pad.aPressed) return mario.enter("wall_kick_air");
  mario.kickTimer = KICK_FRAMES;
  return bonk(mario);
}

/** A soft bonk or a hard one. */
export function knockback(mario: Mario): boolean {
  if (mario.pad.aPressed && mario.kickTimer > 0 && mario.previousAction === "air_hit_wall")
    return mario.enter("wall_kick_air");
  const soft = mario.action === "soft_bonk";
  mario.setSpeed(soft ? mario.speed : -16);
  if (fly(mario, false, soft ? "freefall_land" : "backward_ground_kb") === "hit") {
    reflect(mario);
    mario.face(mario.yaw + HALF_TURN);
    stall(mario);
    mario.setSpeed(-mario.speed);
  }
  return false;
}

/** The flip takes no step, so no floor can catch him during it. */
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
  } else if (fly(mario, false, "ground_pound_land") === "hit") {
    mario.setSpeed(-16);
    stall(mario);
    mario.enter("backward_air_kb");
  }
  return false;
}
