// `PlayerStateRolling`: its movement [U], and its states and boosts [D, R].
import { Shake } from "./controls.ts";
import { slideVertically, slidingGravity } from "./crouching.ts";
import { glideLongJump } from "./gliding.ts";
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { asksToRoll, beginOnFoot, Foot, RollRule, raiseSpeed, settle, tryThrow } from "./transitions.ts";
import { clamp } from "./vector.ts";

export enum Roll {
  friction = 0.998,
  brake = 0.95,
  sideGain = 0.4,
  topSpeed = 35,
  turnDegrees = 5,
  hop = 12,
  /** At this speed he unrolls, and at the next he only crouches. */
  slowSpeed = 17,
  crouchSpeed = 10,
  /** From this age he can boost. */
  boostAge = 15,
  /** After this wait a button's boost adds speed, whatever the charge. */
  fullWait = 60,
  shakeLevel = 3,
  buttonLevel = 2,
  gainPerLevel = 6,
  topPerLevel = 3,
  lastStartStep = 6,
  lastBoostStep = 30,
  lastLandStep = 20,
  lastUnrollStep = 5,
  lastStandUpStep = 9,
}

function roll(mario: Mario): void {
  const { velocity, facing, controls } = mario;
  if (mario.onGround) {
    const squared = velocity.dot(velocity);
    const push = squared === 0 ? 0 : (Roll.sideGain * controls.tilt * velocity.cross(controls.direction)) / squared;
    velocity.setParts(velocity, Roll.friction, push);
    velocity.limit(Roll.topSpeed);
    mario.verticalSpeed = -Foot.movingGravity;
  } else mario.fallBy(slidingGravity(mario));
  const gap = facing.degreesTo(velocity);
  if (Math.abs(gap) <= Roll.turnDegrees) facing.aim(velocity);
  else facing.rotate(Math.sign(gap) * Roll.turnDegrees);
}

function slide(mario: Mario): void {
  const { velocity, facing } = mario;
  const brake = mario.move === Move.rollBrake ? Roll.brake : Roll.friction;
  velocity.setAlong(facing, velocity.dot(facing) * (slideVertically(mario) ? brake : 1));
}

function enterIf(mario: Mario, condition: boolean, move: Move): boolean {
  if (condition) mario.enter(move);
  return condition;
}

function tryStand(mario: Mario): boolean {
  return enterIf(mario, !mario.controls.crouchHeld && mario.rollAge >= RollRule.freeAge, Move.rollStandUp);
}

function tryRollJump(mario: Mario): boolean {
  return enterIf(mario, mario.contact && mario.controls.takeJump(), Move.rollJump);
}

function trySlow(mario: Mario): void {
  const isFree = mario.onGround && mario.rollAge >= RollRule.freeAge;
  enterIf(mario, isFree && mario.velocity.length <= Roll.slowSpeed, Move.rollUnroll);
}

function tryBoost(mario: Mario): boolean {
  if (!asksToRoll(mario) || mario.rollAge < Roll.boostAge) return false;
  const isShake = mario.controls.shake !== Shake.none;
  let level = 0;
  if (isShake || mario.rollWait >= Roll.fullWait || mario.rollCharge >= RollRule.fullCharge) {
    mario.rollLevel += Math.sign((isShake ? Roll.shakeLevel : Roll.buttonLevel) - mario.rollLevel);
    mario.rollWait = 0;
    level = mario.rollLevel;
  }
  const speed = mario.velocity.length;
  const most = Math.max(speed, RollRule.leastSpeed + Roll.topPerLevel * level);
  raiseSpeed(mario, clamp(speed + Roll.gainPerLevel * level, RollRule.leastSpeed, most));
  mario.controls.throwBuffer = 0;
  mario.rollAge = 0;
  mario.enter(Move.rollStart);
  return true;
}

function chooseWhileRolling(mario: Mario): void {
  const { move, step } = mario;
  if (move === Move.rollStart) enterIf(mario, step >= Roll.lastStartStep, Move.rollRolling);
  else if (move === Move.rollBoost) {
    if (!tryRollJump(mario)) enterIf(mario, step >= Roll.lastBoostStep, Move.rollRolling);
  } else if (tryStand(mario) || tryRollJump(mario) || tryBoost(mario)) return;
  else if (move === Move.rollLand && step >= Roll.lastLandStep) mario.enter(Move.rollRolling);
  else trySlow(mario);
}

function chooseWhileSliding(mario: Mario): void {
  const { move, step } = mario;
  if (move === Move.rollStandUp) {
    if (step >= Roll.lastStandUpStep) settle(mario);
  } else if (tryBoost(mario) || tryRollJump(mario) || tryStand(mario)) return;
  else if (move === Move.rollUnroll) enterIf(mario, step >= Roll.lastUnrollStep, Move.rollBrake);
  else if (mario.velocity.length <= Roll.crouchSpeed) beginOnFoot(mario, Move.crouchSlide);
}

/** `PlayerStateRolling::control`, which runs after the frame's choice. */
function countRollFrame(mario: Mario): void {
  mario.rollAge++;
  mario.rollCharge = asksToRoll(mario) ? 0 : mario.rollCharge + 1;
  mario.rollWait++;
}

export function stepRolling(mario: Mario): void {
  const { move } = mario;
  if (move === Move.rollStart && mario.step === 0) mario.verticalSpeed = Roll.hop;
  if (move < Move.rollUnroll) {
    roll(mario);
    chooseWhileRolling(mario);
  } else {
    slide(mario);
    chooseWhileSliding(mario);
  }
  countRollFrame(mario);
  // The jump has not launched yet, so he throws on the ground at the roll's speed: the roll cancel.
  if (mario.move === Move.rollJump) tryThrow(mario);
}

export function landRollJump(mario: Mario): void {
  if (!enterIf(mario, mario.controls.crouchHeld, Move.rollLand)) settle(mario);
  mario.rollAge = Roll.boostAge;
  mario.rollCharge = RollRule.fullCharge;
  mario.rollWait = 0;
  countRollFrame(mario);
}

export function stepRollJump(mario: Mario): void {
  glideLongJump(mario);
  if (mario.onGround) landRollJump(mario);
  else tryThrow(mario);
}
