// Walking, turning, braking and crawling. Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { approach, f32, HALF_TURN, lengthOf, overflows, QUARTER_TURN } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Sm64Flag } from "../../events.ts";
import { Action } from "../action.ts";
import { Anim, UNTIMED } from "../animations.ts";
import { addFloorPush, floorPitch, gripOf, VERY_SLIPPERY } from "../floors.ts";
import { Brake, brake, followStick } from "../ground-speed.ts";
import { groundStepOrFall } from "../ground-step.ts";
import { MARIO_HEIGHT, type Mario } from "../mario.ts";
import { Step } from "../step.ts";
import {
  beginSliding,
  CHAIN_JUMP,
  COMMON_EXITS,
  enter,
  exit,
  exitTo,
  jumpTo,
  losesFooting,
  type Rule,
  SLIP,
  takesExit,
  WALK,
} from "../transitions.ts";
import { stopAtWall } from "./sliding.ts";

/** From this speed he skids, to stop or to turn. */
const SKIDDING_SPEED = 16;
/** 100 degrees. */
const STICK_HELD_BACK = 0x471c;
/** Within 20 degrees of head on he pushes a wall, and beyond that he sidles along it. */
const PUSHING_ANGLE = 0x71c8;
/** The cosine of 80 degrees. */
const STEEPEST_SKID = f32(0.17364818);
/** Under this speed he climbs down a ledge that he would else fall from. */
const CREEPING_SPEED = 10;

/** `check_ground_dive_or_punch`. */
const ATTACK = exit(Input.bPressed, (mario) => {
  if (mario.speed < 29 || mario.pad.tilt <= 48) return enter(mario, Action.move_punching);
  mario.velY = 20;
  return enter(mario, Action.dive);
});

/** `begin_braking_action`. Walking's phase is 1 while he sidles, and its argument then faces the wall. */
const STOP = exit(Input.letGo, (mario) => {
  if (mario.phase === 1) {
    mario.face(mario.argument);
    return enter(mario, Action.standing_against_wall);
  }
  const skids = mario.speed >= SKIDDING_SPEED && mario.floor.ny >= STEEPEST_SKID;
  return enter(mario, skids ? Action.braking : Action.decelerating);
});

const WALKING_EXITS = [CHAIN_JUMP, ATTACK, STOP];
const DECELERATING_EXITS = [CHAIN_JUMP, ATTACK, WALK, exitTo(Input.zPressed, Action.crouch_slide)];
const CRAWLING_EXITS = [jumpTo(Action.jump), ATTACK, exitTo(Input.letGo | Input.zUp, Action.stop_crawling)];
const TURNED_EXITS = [SLIP, jumpTo(Action.side_flip)];
const TURNING_EXITS = [...TURNED_EXITS, exitTo(Input.letGo, Action.braking)];

/** `analog_stick_held_back`. */
const isStickBack = (mario: Mario): boolean => Math.abs(mario.turnTo(mario.pad.intendedYaw)) > STICK_HELD_BACK;

/**
 * `tilt_body_walking`, `tilt_body_running`.
 * Whether leaning his body into a walk or run overflows. Which of them plays depends on the stick.
 */
function leanOverflows(mario: Mario, turn: number): boolean {
  const { speed } = mario;
  const intendedSpeed = mario.pad.intendedSpeed;
  if (intendedSpeed <= 8) return false;
  if (overflows(f32(speed * 170)) || overflows(f32(f32(turn * speed) / 12))) return true;
  return intendedSpeed > 22 && overflows(f32(f32(floorPitch(mario, mario.yaw) * speed) / 40));
}

/** The steepest floor needs more than this. */
const LEAST_OVERFLOWING_SPEED = -5e6;

/** `push_or_sidle_wall`. */
function pushOrSidle(mario: Mario): void {
  if (mario.speed > 6) mario.setSpeed(6);
  if (!mario.wall || Math.abs(mario.turnTo(mario.wall.yaw)) >= PUSHING_ANGLE) return;
  mario.phase = 1;
  mario.argument = mario.wall.yaw + HALF_TURN;
}

/** `check_ledge_climb_down`. */
function climbDownIfAtLedge(mario: Mario): void {
  const { probe } = mario;
  probe.moveTo(mario);
  const wall = mario.feelForWall(-10, 10);
  if (!wall || !probe.findFloor(probe.x, probe.y, probe.z)) return;
  if (f32(probe.y - probe.floorHeight) <= MARIO_HEIGHT || Math.abs(mario.turnTo(wall.yaw)) >= QUARTER_TURN) return;
  mario.x = f32(probe.x - f32(20 * wall.nx));
  mario.z = f32(probe.z - f32(20 * wall.nz));
  mario.pitch = 0;
  mario.face(wall.yaw + HALF_TURN);
  enter(mario, Action.ledge_climb_down);
  mario.play(Anim.climbDownLedge);
}

/** `act_walking`. */
function walk(mario: Mario): boolean {
  const { x, z, yaw } = mario;
  mario.dropHeldObject();
  if (losesFooting(mario)) return beginSliding(mario);
  if (takesExit(mario, WALKING_EXITS)) return true;
  if (mario.speed >= SKIDDING_SPEED && isStickBack(mario)) return enter(mario, Action.turning_around);
  if (mario.input & Input.zPressed) return enter(mario, Action.crouch_slide);

  mario.phase = 0;
  mario.play(UNTIMED);
  followStick(mario);
  const outcome = groundStepOrFall(mario);
  if (outcome === Step.hit) {
    // The rate of the animation for pushing a wall is the distance moved, in fixed point.
    const isFar = Math.abs(mario.x - x) + Math.abs(mario.z - z) > 2 ** 13;
    if (isFar && overflows(lengthOf(f32(mario.x - x), f32(mario.z - z)) * 2 ** 17)) mario.probe.flags |= Sm64Flag.crash;
    pushOrSidle(mario);
  } else if (
    outcome === Step.moved &&
    mario.speed < LEAST_OVERFLOWING_SPEED &&
    leanOverflows(mario, -mario.turnTo(yaw))
  )
    mario.probe.flags |= Sm64Flag.crash;
  if (mario.speed < CREEPING_SPEED) climbDownIfAtLedge(mario);
  return false;
}

/** `begin_walking_action`. He now faces the stick, so what is left of his skid is backwards. */
function turnAbout(mario: Mario, action: Action): true {
  mario.face(mario.pad.intendedYaw);
  mario.setSpeed(action === Action.walking && mario.speed > 0 ? -mario.speed : 8);
  return enter(mario, action);
}

/** `act_turning_around`. */
function turnAround(mario: Mario): boolean {
  if (takesExit(mario, TURNING_EXITS)) return true;
  if (!isStickBack(mario)) return enter(mario, Action.walking);
  if (brake(mario, Brake.hard)) return turnAbout(mario, Action.finish_turning_around);
  groundStepOrFall(mario);
  if (mario.speed >= 18) mario.play(UNTIMED);
  else {
    mario.play(Anim.turningPart2);
    if (mario.isAnimationOver) turnAbout(mario, Action.walking);
  }
  return false;
}

/** `act_finish_turning_around`. */
function finishTurning(mario: Mario): boolean {
  if (takesExit(mario, TURNED_EXITS)) return true;
  followStick(mario);
  groundStepOrFall(mario);
  mario.play(Anim.turningPart2);
  if (mario.isAnimationOver) enter(mario, Action.walking);
  return false;
}

/** `act_braking`. */
function skid(mario: Mario): boolean {
  if (takesExit(mario, COMMON_EXITS)) return true;
  if (brake(mario, Brake.hard)) return enter(mario, Action.braking_stop);
  if (mario.input & Input.bPressed) return enter(mario, Action.move_punching);
  if (groundStepOrFall(mario) === Step.hit) stopAtWall(mario, Action.backward_ground_kb, Action.braking_stop);
  mario.play(UNTIMED);
  return false;
}

/** `act_decelerating`, `update_decelerating_speed`. On ice he glides as if idle, and bounces off walls. */
function decelerate(mario: Mario): boolean {
  if (losesFooting(mario)) return beginSliding(mario);
  if (takesExit(mario, DECELERATING_EXITS)) return true;
  const glides = gripOf(mario) === VERY_SLIPPERY;
  mario.setSpeed(approach(mario.speed, 0, 1, 1));
  addFloorPush(mario);
  if (mario.speed === 0) return enter(mario, Action.idle);

  if (groundStepOrFall(mario) === Step.hit) {
    if (glides) mario.rebound();
    else mario.setSpeed(0);
  }
  mario.play(glides ? Anim.idleHeadLeft : UNTIMED);
  // The rate of the walking animation is his speed, in fixed point.
  if (!glides && overflows(mario.speed * 2 ** 14)) mario.probe.flags |= Sm64Flag.crash;
  return false;
}

/** `act_crawling`. */
function crawl(mario: Mario): boolean {
  if (losesFooting(mario)) return beginSliding(mario);
  if (takesExit(mario, CRAWLING_EXITS)) return true;
  followStick(mario);
  const outcome = groundStepOrFall(mario);
  if (outcome === Step.hit && mario.speed > 10) mario.setSpeed(10);
  if (outcome !== Step.leftTheGround) mario.y = mario.floorHeight;
  mario.play(UNTIMED);
  return false;
}

export const WALKING = {
  walking: walk,
  turning_around: turnAround,
  finish_turning_around: finishTurning,
  braking: skid,
  decelerating: decelerate,
  crawling: crawl,
} satisfies Record<string, Rule>;
