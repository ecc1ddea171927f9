// A landing is a few frames that keep his speed, and then a stop.
// Mostly after src/game/mario_actions_moving.c and mario_actions_stationary.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { isSheer, sinksOnLanding } from "../floors.ts";
import { Brake, brake, coast } from "../ground-speed.ts";
import { groundStepOrFall } from "../ground-step.ts";
import type { Mario } from "../mario.ts";
import { Step } from "../step.ts";
import {
  type ByAction,
  beginSliding,
  CHAIN_JUMP,
  COMMON_EXITS,
  type Exit,
  enter,
  exit,
  FALL,
  fallOffSheerFloor,
  jumpTo,
  losesFooting,
  PUNCH,
  type Rule,
  takesExit,
  thirdJump,
} from "../transitions.ts";
import { standThrough } from "./standing.ts";

interface Landing {
  animation: Animation;
  stop: Action;
  frames: number;
  /** With any of these `Input` bits, he ignores A. */
  ignoresA: number;
  exits: Exit[];
}

const landing = (animation: Animation, stop: Action, jump: Exit, rest: Partial<Landing> = {}): Landing => ({
  animation,
  stop,
  frames: 4,
  ignoresA: 0,
  exits: [jump, FALL],
  ...rest,
});

const JUMP = jumpTo(Action.jump);
const DOUBLE_JUMP = jumpTo(Action.double_jump);
/** The only jump of these that minds neither quicksand nor a steep floor. */
const TRIPLE_JUMP = exit(Input.aPressed, (mario) => enter(mario, thirdJump(mario)));
const BACKFLIP = jumpTo(Action.backflip);

/** The game's `LandingAction`s. */
const LANDINGS: ByAction<Landing> = {
  [Action.jump_land]: landing(Anim.landFromSingleJump, Action.jump_land_stop, DOUBLE_JUMP),
  [Action.freefall_land]: landing(Anim.generalLand, Action.freefall_land_stop, DOUBLE_JUMP),
  [Action.side_flip_land]: landing(Anim.slideflipLand, Action.side_flip_land_stop, DOUBLE_JUMP),
  [Action.double_jump_land]: landing(Anim.landFromDoubleJump, Action.double_jump_land_stop, TRIPLE_JUMP),
  [Action.triple_jump_land]: landing(Anim.tripleJumpLand, Action.triple_jump_land_stop, JUMP, {
    ignoresA: Input.aPressed,
  }),
  [Action.backflip_land]: landing(Anim.tripleJumpLand, Action.backflip_land_stop, BACKFLIP, {
    ignoresA: Input.zUp,
  }),
  [Action.long_jump_land]: landing(Anim.crouchFromFastLongjump, Action.long_jump_land_stop, jumpTo(Action.long_jump), {
    frames: 6,
    ignoresA: Input.zUp,
  }),
};

/** How long after a landing the next jump of a chain can follow. */
const CHAIN_FRAMES = 5;
/** He can backflip again until this frame of landing from one. */
const BACKFLIP_WINDOW = 6;
/** A jump in quicksand pulls him up for the first of these counts of frames, and ends on the second. */
const PULLING_FRAMES = 6;
const QUICKSAND_JUMP_FRAMES = 13;

const forHisPace = (mario: Mario, animation: Animation): Animation =>
  animation === Anim.crouchFromFastLongjump && mario.isLongJumpSlow ? Anim.crouchFromSlowLongjump : animation;

/** `common_landing_cancels`, `common_landing_action`. */
function land(mario: Mario): boolean {
  const { animation, stop, frames, ignoresA, exits } = LANDINGS[mario.action];
  if (mario.input & ignoresA) mario.input &= ~Input.aPressed;
  if (isSheer(mario.floor)) return fallOffSheerFloor(mario);
  mario.chainTimer = CHAIN_FRAMES;
  if (losesFooting(mario)) return beginSliding(mario);
  if (++mario.timer >= frames) return enter(mario, stop);
  if (takesExit(mario, exits)) return true;

  if (mario.input & Input.stick) coast(mario, 98);
  else if (mario.speed >= 16) brake(mario, Brake.hard);
  else mario.velY = 0;
  // A wall starts the animation again.
  if (groundStepOrFall(mario) === Step.hit) mario.play(UNTIMED);
  mario.play(forHisPace(mario, animation));
  if (sinksOnLanding(mario.floor)) mario.quicksandDepth = f32(mario.quicksandDepth + ((4 - mario.timer) * 3.5 - 0.5));
  return false;
}

/** `check_common_landing_cancels`, `landing_step`. */
function landingStop(animation: Animation, jump: Exit, next = Action.idle, ignored = 0): Rule {
  const exits = [jump, ...COMMON_EXITS, PUNCH];
  return (mario) => {
    mario.input &= ~ignored;
    return takesExit(mario, exits) || standThrough(mario, forHisPace(mario, animation), next);
  };
}

const stopAfterBackflip = landingStop(Anim.tripleJumpLand, BACKFLIP);

/** `quicksand_jump_land_action`. */
function jumpInQuicksand(mario: Mario): boolean {
  if (++mario.timer >= QUICKSAND_JUMP_FRAMES) return enter(mario, Action.jump_land_stop);
  if (mario.timer <= PULLING_FRAMES) {
    const depth = f32(mario.quicksandDepth - f32((PULLING_FRAMES + 1 - mario.timer) * f32(0.8)));
    mario.quicksandDepth = depth < 1 ? f32(1.1) : depth;
  }
  mario.play(mario.timer <= PULLING_FRAMES ? UNTIMED : Anim.landFromSingleJump);
  coast(mario, 95);
  groundStepOrFall(mario);
  return false;
}

/** The game's function for each is `act_` and its name. */
export const LANDING = {
  jump_land: land,
  freefall_land: land,
  side_flip_land: land,
  double_jump_land: land,
  triple_jump_land: land,
  backflip_land: land,
  long_jump_land: land,
  quicksand_jump_land: jumpInQuicksand,
  jump_land_stop: landingStop(Anim.landFromSingleJump, CHAIN_JUMP),
  freefall_land_stop: landingStop(Anim.generalLand, CHAIN_JUMP),
  side_flip_land_stop: landingStop(Anim.slideflipLand, CHAIN_JUMP),
  double_jump_land_stop: landingStop(Anim.landFromDoubleJump, CHAIN_JUMP),
  triple_jump_land_stop: landingStop(Anim.tripleJumpLand, JUMP),
  long_jump_land_stop: landingStop(Anim.crouchFromFastLongjump, JUMP, Action.crouching, Input.bPressed),
  lava_boost_land: landingStop(Anim.standUpFromLavaBoost, CHAIN_JUMP, Action.idle, Input.bPressed),
  backflip_land_stop(mario): boolean {
    if (mario.input & Input.zUp || mario.animationFrame >= BACKFLIP_WINDOW) mario.input &= ~Input.aPressed;
    return stopAfterBackflip(mario);
  },
} satisfies Record<string, Rule>;
