// Slides on the ground. Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { cos, f32, HALF_TURN, lengthOf, sin } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import type { Surface } from "../../surface.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { isSlippery } from "../floors.ts";
import { updateSlide } from "../ground-speed.ts";
import { groundStep, groundStepOrFall } from "../ground-step.ts";
import type { Mario } from "../mario.ts";
import { Step } from "../step.ts";
import { dropAndEnter, enter, type Rule, takeOff } from "../transitions.ts";
import { Strike } from "./punching.ts";

interface Slide {
  /** The actions for coming to rest, and for leaving the ground. */
  rest: Action;
  fall: Action;
  animation: Animation;
}

const ON_BUTT: Slide = { rest: Action.butt_slide_stop, fall: Action.butt_slide_air, animation: UNTIMED };
const CROUCHED: Slide = { rest: Action.crouching, fall: Action.freefall, animation: Anim.startCrouching };
const ON_STOMACH: Slide = { rest: Action.stomach_slide_stop, fall: Action.freefall, animation: UNTIMED };
const FROM_DIVE: Slide = { rest: Action.stomach_slide_stop, fall: Action.freefall, animation: Anim.dive };

/** He cannot jump out of a slide before its timer reaches this. */
const SETTLING_FRAMES = 5;
/** A crouch slide counts most frames twice, so this is 16 of them. */
const LONG_JUMP_WINDOW = 30;

/** `slide_bonk`. */
export function stopAtWall(mario: Mario, whenFast: Action, whenSlow: Action): void {
  if (mario.speed > 16) {
    mario.rebound();
    dropAndEnter(mario, whenFast);
  } else {
    mario.setSpeed(0);
    enter(mario, whenSlow);
  }
}

function glanceOff(mario: Mario, wall: Surface): void {
  // The game multiplies in double precision here.
  const speed = Math.max(f32(lengthOf(mario.slideX, mario.slideZ) * 0.9), 4);
  mario.slideYaw = (2 * wall.yaw - mario.slideYaw + HALF_TURN) & 0xffff;
  mario.velX = mario.slideX = f32(speed * sin(mario.slideYaw));
  mario.velZ = mario.slideZ = f32(speed * cos(mario.slideYaw));
}

/** `common_slide_action`. */
function slideStep(mario: Mario, slide: Slide): false {
  const outcome = groundStep(mario);
  if (outcome === Step.leftTheGround) {
    enter(mario, slide.fall);
    return false;
  }
  if (outcome === Step.moved) mario.play(slide.animation);
  else if (!isSlippery(mario)) stopAtWall(mario, Action.ground_bonk, slide.rest);
  else if (mario.wall) glanceOff(mario, mario.wall);
  mario.y = mario.floorHeight;
  return false;
}

/** `common_slide_action_with_jump` and `stomach_slide_action`, after their jumps. */
function slideOn(mario: Mario, slide: Slide): boolean {
  if (mario.timer !== SETTLING_FRAMES) mario.timer = (mario.timer + 1) & 0xffff;
  return updateSlide(mario, 4) ? enter(mario, slide.rest) : slideStep(mario, slide);
}

const wantsRollout = ({ input }: Mario): boolean =>
  (input & (Input.aPressed | Input.bPressed)) !== 0 && !(input & Input.aboveSlide);

/** `act_butt_slide`. */
function buttSlide(mario: Mario): boolean {
  const jumps = mario.timer === SETTLING_FRAMES && mario.input & Input.aPressed;
  return jumps ? takeOff(mario, Action.jump) : slideOn(mario, ON_BUTT);
}

/** `act_stomach_slide`. */
function stomachSlide(mario: Mario): boolean {
  if (mario.timer !== SETTLING_FRAMES || !wantsRollout(mario)) return slideOn(mario, ON_STOMACH);
  return dropAndEnter(mario, mario.speed >= 0 ? Action.forward_rollout : Action.backward_rollout);
}

/** `act_crouch_slide`. */
function crouchSlide(mario: Mario): boolean {
  const { input, speed } = mario;
  if (input & Input.aboveSlide) return enter(mario, Action.butt_slide);
  if (mario.timer < LONG_JUMP_WINDOW) {
    mario.timer++;
    if (input & Input.aPressed && speed > 10) return takeOff(mario, Action.long_jump);
  }
  if (input & Input.bPressed)
    return speed >= 10 ? enter(mario, Action.slide_kick) : enter(mario, Action.move_punching, Strike.sweep);
  return input & Input.aPressed ? takeOff(mario, Action.jump) : slideOn(mario, CROUCHED);
}

/** `act_dive_slide`. */
function diveSlide(mario: Mario): boolean {
  if (wantsRollout(mario)) return enter(mario, mario.speed > 0 ? Action.forward_rollout : Action.backward_rollout);
  if (updateSlide(mario, 8) && mario.isAnimationOver) enter(mario, FROM_DIVE.rest);
  return slideStep(mario, FROM_DIVE);
}

/** `act_slide_kick_slide`. */
function slideKickSlide(mario: Mario): boolean {
  if (mario.input & Input.aPressed) return takeOff(mario, Action.forward_rollout);
  mario.play(Anim.slideKick);
  if (mario.isAnimationOver && mario.speed < 1) return enter(mario, Action.slide_kick_slide_stop);
  updateSlide(mario, 1);
  if (groundStepOrFall(mario) === Step.hit) {
    mario.rebound();
    enter(mario, Action.backward_ground_kb);
  }
  return false;
}

export const SLIDING = {
  butt_slide: buttSlide,
  stomach_slide: stomachSlide,
  crouch_slide: crouchSlide,
  dive_slide: diveSlide,
  slide_kick_slide: slideKickSlide,
} satisfies Record<string, Rule>;
