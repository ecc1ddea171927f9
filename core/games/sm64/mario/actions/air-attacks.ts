// Dives, kicks and pounds, and slides in the air. Mostly after src/game/mario_actions_airborne.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Action } from "../action.ts";
import { airStep, Grabs } from "../air-step.ts";
import { Anim, UNTIMED } from "../animations.ts";
import { fly, knockBack, landsBadly, steer, sticksInGround, strain, takeFallDamage } from "../flight.ts";
import { COS_10 } from "../floors.ts";
import { MARIO_HEIGHT, type Mario } from "../mario.ts";
import { Step } from "../step.ts";
import { dropAndEnter, enter, needsEmptyHands, type Rule } from "../transitions.ts";

/** A falling dive tips down at this rate, as far as 60 degrees. */
const DIVE_PITCH_RATE = 0x200;
const STEEPEST_DIVE = -0x2aaa;
/** The flip's animation lasts 11 frames, and the game waits 4 more. */
const FLIP_FRAMES = 15;
const KICKING_FRAMES = 8;

function landDive(mario: Mario): void {
  if (mario.pitch === STEEPEST_DIVE && sticksInGround(mario)) dropAndEnter(mario, Action.head_stuck_in_ground);
  else if (takeFallDamage(mario)) dropAndEnter(mario, Action.hard_forward_ground_kb);
  else {
    needsEmptyHands(mario, "lands a dive");
    enter(mario, Action.dive_slide);
  }
}

/** `act_dive`. */
function dive(mario: Mario): boolean {
  mario.play(Anim.dive);
  strain(mario);
  const outcome = fly(mario);
  if (outcome === Step.moved) {
    if (mario.velY < 0 && mario.pitch > STEEPEST_DIVE)
      mario.pitch = Math.max(mario.pitch - DIVE_PITCH_RATE, STEEPEST_DIVE);
  } else if (outcome === Step.landed) {
    landDive(mario);
    mario.pitch = 0;
  } else if (outcome === Step.hit) {
    mario.pitch = 0;
    mario.rebound();
    mario.dropHeldObject();
    knockBack(mario);
  }
  return false;
}

/** `act_jump_kick`. A wall of lava does not hurt him. */
function jumpKick(mario: Mario): boolean {
  if (mario.phase === 0) mario.play(UNTIMED);
  mario.phase = 1;
  mario.play(Anim.airKick);
  mario.isStriking = mario.animationFrame >= 0 && mario.animationFrame < KICKING_FRAMES;
  strain(mario);
  const outcome = airStep(mario, Grabs.nothing);
  if (outcome === Step.hit) mario.setSpeed(0);
  else if (outcome === Step.landed && !landsBadly(mario)) enter(mario, Action.freefall_land);
  return false;
}

/** The flip takes no step, so no floor can catch him during it. */
function flip(mario: Mario): void {
  const rise = 20 - 2 * mario.timer++;
  const y = f32(mario.y + rise);
  if (rise > 0 && f32(y + MARIO_HEIGHT) < mario.ceilingHeight) {
    mario.y = mario.peakHeight = y;
    mario.draw();
  }
  mario.velY = -50;
  mario.setSpeed(0);
}

/** `act_ground_pound`. */
function groundPound(mario: Mario): boolean {
  mario.play(UNTIMED);
  if (mario.timer < FLIP_FRAMES) {
    flip(mario);
    return false;
  }
  const outcome = airStep(mario, Grabs.nothing);
  if (outcome === Step.hit) {
    mario.setSpeed(-16);
    knockBack(mario);
  } else if (outcome === Step.landed) {
    if (sticksInGround(mario)) enter(mario, Action.butt_stuck_in_ground);
    else if (takeFallDamage(mario)) dropAndEnter(mario, Action.hard_backward_ground_kb);
    else enter(mario, Action.ground_pound_land);
  }
  return false;
}

/** A slide that is long in the air, and high, becomes a fall. */
const fallsOutOfSlide = (mario: Mario): boolean =>
  ++mario.timer > 30 && f32(mario.y - mario.floorHeight) > 500 && enter(mario, Action.freefall);

/** He bounces once, at half the speed, before he slides on. Returns whether he bounced. */
function flyAndBounce(mario: Mario, slide: Action): boolean {
  const outcome = fly(mario);
  if (outcome === Step.hit) knockBack(mario);
  if (outcome !== Step.landed) return false;
  const isTooSteep = slide === Action.butt_slide && mario.floor.ny < COS_10;
  if (mario.phase > 0 || mario.velY >= 0 || isTooSteep) return !enter(mario, slide);
  mario.velY /= -2;
  mario.phase = 1;
  return true;
}

/** `act_slide_kick`. */
function slideKick(mario: Mario): boolean {
  mario.play(Anim.slideKick);
  if (fallsOutOfSlide(mario)) return true;
  strain(mario);
  if (flyAndBounce(mario, Action.slide_kick_slide)) mario.timer = 0;
  return false;
}

/** `act_butt_slide_air`. */
function buttSlideInAir(mario: Mario): boolean {
  if (fallsOutOfSlide(mario)) return true;
  steer(mario);
  flyAndBounce(mario, Action.butt_slide);
  mario.play(UNTIMED);
  return false;
}

export const AIR_ATTACKS = {
  dive,
  jump_kick: jumpKick,
  ground_pound: groundPound,
  slide_kick: slideKick,
  butt_slide_air: buttSlideInAir,
} satisfies Record<string, Rule>;
