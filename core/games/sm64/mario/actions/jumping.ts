// Jumps, falls and rollouts. Mostly after src/game/mario_actions_airborne.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Action } from "../action.ts";
import { airStep, Grabs } from "../air-step.ts";
import { Anim, UNTIMED } from "../animations.ts";
import { bonk, fly, landsBadly, strain } from "../flight.ts";
import type { Mario } from "../mario.ts";
import { Step } from "../step.ts";
import {
  type ByAction,
  beginSliding,
  dropAndEnter,
  type Exit,
  enter,
  exit,
  exitTo,
  POUND,
  type Rule,
  takesExit,
} from "../transitions.ts";

const DIVE = exitTo(Input.bPressed, Action.dive);
/** `check_kick_or_dive_in_air`. */
const KICK_OR_DIVE = exit(Input.bPressed, (mario) => enter(mario, mario.speed > 28 ? Action.dive : Action.jump_kick));

const JUMPS: ByAction<{ landing: Action; grabs: Grabs; exits: Exit[] }> = {
  [Action.jump]: { landing: Action.jump_land, grabs: Grabs.ledgesAndCeilings, exits: [KICK_OR_DIVE, POUND] },
  [Action.double_jump]: {
    landing: Action.double_jump_land,
    grabs: Grabs.ledgesAndCeilings,
    exits: [KICK_OR_DIVE, POUND],
  },
  [Action.triple_jump]: { landing: Action.triple_jump_land, grabs: Grabs.nothing, exits: [DIVE, POUND] },
  [Action.backflip]: { landing: Action.backflip_land, grabs: Grabs.nothing, exits: [POUND] },
  [Action.side_flip]: { landing: Action.side_flip_land, grabs: Grabs.ledges, exits: [DIVE, POUND] },
  [Action.long_jump]: { landing: Action.long_jump_land, grabs: Grabs.ledges, exits: [] },
  [Action.wall_kick_air]: { landing: Action.jump_land, grabs: Grabs.ledges, exits: [DIVE, POUND] },
  [Action.freefall]: { landing: Action.freefall_land, grabs: Grabs.ledges, exits: [DIVE, POUND] },
};

const WATER_JUMP_SPEED = 15;
const ROLLOUT_RISE = 30;

/** With no wall to kick, as at a ceiling or out of bounds, he bonks at once. */
function hitWall(mario: Mario): void {
  if (mario.speed <= 16) mario.setSpeed(0);
  else if (!mario.wall) bonk(mario);
  else {
    mario.reflect();
    enter(mario, Action.air_hit_wall);
  }
}

/** `common_air_action_step`. */
function jump(mario: Mario): boolean {
  const { landing, grabs, exits } = JUMPS[mario.action];
  if (takesExit(mario, exits)) return true;
  strain(mario);
  const outcome = fly(mario, grabs);
  if (outcome === Step.landed) {
    if (!landsBadly(mario)) enter(mario, landing);
    return false;
  }
  if (outcome === Step.grabbedTheCeiling) enter(mario, Action.start_hanging);
  else if (outcome !== Step.hitLava) mario.play(UNTIMED);
  if (outcome === Step.hit) hitWall(mario);
  else if (outcome === Step.grabbedALedge) dropAndEnter(mario, Action.ledge_grab);
  return false;
}

/** `act_steep_jump`. The stick does nothing. */
function steepJump(mario: Mario): boolean {
  if (mario.input & DIVE.when) return DIVE.take(mario);
  mario.setSpeed(f32(f32(0.98) * mario.speed));
  const outcome = fly(mario);
  if (outcome === Step.hit) mario.setSpeed(0);
  else if (outcome === Step.landed && !landsBadly(mario)) {
    mario.pitch = 0;
    if (mario.speed < 0) beginSliding(mario);
    else enter(mario, Action.jump_land);
  }
  mario.play(UNTIMED);
  return false;
}

/** `act_water_jump`. */
function waterJump(mario: Mario): boolean {
  if (mario.speed < WATER_JUMP_SPEED) mario.setSpeed(WATER_JUMP_SPEED);
  mario.play(UNTIMED);
  const outcome = fly(mario, Grabs.ledges);
  if (outcome === Step.hit) mario.setSpeed(WATER_JUMP_SPEED);
  else if (outcome === Step.landed) enter(mario, Action.jump_land);
  else if (outcome === Step.grabbedALedge) enter(mario, Action.ledge_grab);
  return false;
}

/** `act_forward_rollout`, `act_backward_rollout`. No fall hurts him. */
function rollOut(mario: Mario): boolean {
  if (mario.phase === 0) mario.velY = ROLLOUT_RISE;
  mario.phase = 1;
  strain(mario);
  const outcome = fly(mario);
  if (outcome === Step.moved) mario.play(UNTIMED);
  else if (outcome === Step.hit) mario.setSpeed(0);
  else if (outcome === Step.landed) enter(mario, Action.freefall_land_stop);
  return false;
}

/** `act_vertical_wind`. He flips onto his stomach. No fall hurts him, nor a wall of lava. */
function rideUpdraft(mario: Mario): boolean {
  // The slide that he lands in asks whether the animation is over before it starts its own.
  mario.play(mario.phase === 0 ? Anim.forwardSpinningFlip : Anim.airborneOnStomach);
  if (mario.isAnimationEnding) mario.phase = 1;
  strain(mario);
  const outcome = airStep(mario, Grabs.nothing);
  if (outcome === Step.hit) mario.setSpeed(-16);
  else if (outcome === Step.landed) enter(mario, Action.dive_slide);
  return false;
}

/** The game's function for each is `act_` and its name. */
export const JUMPING = {
  jump,
  double_jump: jump,
  triple_jump: jump,
  backflip: jump,
  side_flip: jump,
  long_jump: jump,
  wall_kick_air: jump,
  freefall: jump,
  steep_jump: steepJump,
  water_jump: waterJump,
  forward_rollout: rollOut,
  backward_rollout: rollOut,
  vertical_wind: rideUpdraft,
} satisfies Record<string, Rule>;
