// Bonks, knockback and lava. Mostly after src/game/mario_actions_airborne.c and mario_actions_moving.c in n64decomp/sm64.

import { clamp, f32, HALF_TURN } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { die } from "../../events.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { bonk, fly, LAVA_WEDGES, landsBadly, steerOnFire } from "../flight.ts";
import { isLava } from "../floors.ts";
import { coast } from "../ground-speed.ts";
import { groundStep } from "../ground-step.ts";
import type { Mario } from "../mario.ts";
import { Step } from "../step.ts";
import { type ByAction, enter, type Rule } from "../transitions.ts";

const KICK_FRAMES = 5;
const LAVA_RISE = 84;
const LAVA_BOUNCES = 2;

/** A speed of 0 leaves his own. */
const IN_AIR: ByAction<{ speed: number; landing: Action; hardLanding: Action }> = {
  [Action.soft_bonk]: { speed: 0, landing: Action.freefall_land, hardLanding: Action.hard_backward_ground_kb },
  [Action.backward_air_kb]: {
    speed: -16,
    landing: Action.backward_ground_kb,
    hardLanding: Action.hard_backward_ground_kb,
  },
  [Action.forward_air_kb]: { speed: 16, landing: Action.forward_ground_kb, hardLanding: Action.hard_forward_ground_kb },
};

interface Knockdown {
  animation: Animation;
  /** He skids until this frame of it. */
  skid: number;
  /** Without health, he dies on this frame of it, in this way. */
  death?: { frame: number; action: Action };
}

const ON_GROUND: ByAction<Knockdown> = {
  [Action.backward_ground_kb]: { animation: Anim.backwardKb, skid: 22, death: undefined },
  [Action.forward_ground_kb]: { animation: Anim.forwardKb, skid: 20, death: undefined },
  [Action.ground_bonk]: { animation: Anim.groundBonk, skid: 32, death: undefined },
  [Action.hard_backward_ground_kb]: {
    animation: Anim.fallOverBackwards,
    skid: 43,
    death: { frame: 43, action: Action.death_on_back },
  },
  [Action.hard_forward_ground_kb]: {
    animation: Anim.landOnStomach,
    skid: 21,
    death: { frame: 23, action: Action.death_on_stomach },
  },
};

function wallKick(mario: Mario): true {
  mario.face(mario.yaw + HALF_TURN);
  mario.kickTimer = 0;
  return enter(mario, Action.wall_kick_air);
}

/** `act_air_hit_wall`. The one frame on which a wall kick keeps his speed. */
function hitWall(mario: Mario): boolean {
  mario.dropHeldObject();
  if (mario.input & Input.aPressed) return wallKick(mario);
  mario.kickTimer = KICK_FRAMES;
  return bonk(mario);
}

function bounceOffWall(mario: Mario): void {
  mario.reflect();
  mario.face(mario.yaw + HALF_TURN);
}

/** `check_wall_kick`, `common_air_knockback_step`. */
function tumble(mario: Mario): boolean {
  if (mario.input & Input.aPressed && mario.kickTimer > 0 && mario.previousAction === Action.air_hit_wall)
    return wallKick(mario);
  const { speed, landing, hardLanding } = IN_AIR[mario.action];
  if (speed !== 0) mario.speed = speed;
  mario.aimVelocity();
  const outcome = fly(mario);
  if (outcome === Step.landed) {
    if (!landsBadly(mario, hardLanding)) enter(mario, landing);
  } else if (outcome !== Step.hitLava) mario.play(UNTIMED);
  if (outcome === Step.hit) {
    bounceOffWall(mario);
    mario.stopRising();
    mario.setSpeed(-mario.speed);
  }
  return false;
}

/** `common_ground_knockback_action`. */
function lieKnockedDown(mario: Mario): boolean {
  const { animation, skid, death } = ON_GROUND[mario.action];
  mario.speed = clamp(mario.speed, -32, 32);
  mario.play(animation);
  if (mario.animationFrame < skid) coast(mario, 90);
  else mario.setSpeed(f32(mario.speed >= 0 ? 0.1 : -0.1));

  if (groundStep(mario) === Step.leftTheGround)
    enter(mario, mario.speed >= 0 ? Action.forward_air_kb : Action.backward_air_kb);
  else if (mario.isAnimationOver) enter(mario, mario.isOutOfHealth ? Action.standing_death : Action.idle);
  if (death && mario.isOutOfHealth && mario.animationFrame === death.frame) enter(mario, death.action);
  return false;
}

/** The phase counts his bounces since he last touched lava. */
function landOnFire(mario: Mario): void {
  if (isLava(mario.floor)) {
    mario.phase = 0;
    mario.hurt(LAVA_WEDGES);
    mario.velY = LAVA_RISE;
  } else if (mario.phase < LAVA_BOUNCES && mario.velY < 0) {
    mario.phase++;
    mario.velY = f32(-mario.velY * f32(0.4));
    mario.setSpeed(mario.speed / 2);
  } else enter(mario, Action.lava_boost_land);
}

/** `act_lava_boost`. */
function burn(mario: Mario): boolean {
  if (mario.isOutOfHealth) die("in lava");
  steerOnFire(mario);
  const outcome = fly(mario);
  if (outcome === Step.landed) landOnFire(mario);
  else if (outcome === Step.hit) bounceOffWall(mario);
  mario.play(UNTIMED);
  return false;
}

/** The game's function for each is `act_` and its name. */
export const KNOCKBACK = {
  air_hit_wall: hitWall,
  soft_bonk: tumble,
  backward_air_kb: tumble,
  forward_air_kb: tumble,
  backward_ground_kb: lieKnockedDown,
  forward_ground_kb: lieKnockedDown,
  ground_bonk: lieKnockedDown,
  hard_backward_ground_kb: lieKnockedDown,
  hard_forward_ground_kb: lieKnockedDown,
  lava_boost: burn,
} satisfies Record<string, Rule>;
