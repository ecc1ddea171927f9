// The run family [D, G; R agrees on timing]: running, braking, the turn-around, the pivot and the ground spin.
import { SPIN_FRAMES, stepSpin } from "../spin-speed.ts";
import { beginGroundSteps, groundStep, Stride } from "./ground-step.ts";
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { beginAirMove, beginJump, Foot, runsOutOfGround, settle, tryCrouch, trySpin, tryThrow } from "./transitions.ts";
import { clamp } from "./vector.ts";

export enum Run {
  /** A skid above this speed becomes a brake. */
  brakeSpeed = 6,
  /** Lost on each frame of braking: his running speed over `mNormalBrakeFrame`. */
  braking = 1.4,
  firstTurnStep = 5,
  lastBrakeStep = 10,
  lastTurnStep = 12,
  topTurnSpeed = 17,
  pivotFrames = 10,
  snapDegrees = 5,
  /** The count of deep frames has this limit, and earns a quick turn from half of it [D]. */
  mostDeepFrames = 20,
  /** `mQuickTurnJumpFrame` [U], and the frame that starts it. */
  quickTurnFrames = 21,
}

// Each move's step says whether he stays in the family.

function run(mario: Mario): boolean {
  if (mario.step === 0) {
    beginGroundSteps(mario);
    mario.deepFrames = 0;
  }
  mario.deepFrames = clamp(mario.deepFrames + (mario.controls.deep ? 1 : -1), 0, Run.mostDeepFrames);
  const stride = groundStep(mario);
  if (stride === Stride.running) return true;
  if (stride === Stride.skid && mario.velocity.length > Run.brakeSpeed) {
    mario.enter(Move.brake);
    return true;
  }
  if (mario.deepFrames >= Run.mostDeepFrames / 2) mario.quickTurn = Run.quickTurnFrames;
  if (stride === Stride.pivot) mario.enter(Move.pivot);
  else mario.velocity.clear();
  return stride === Stride.pivot;
}

/** `way` is 1 while he faces the way that he slides, and -1 once he has turned round. */
function slowDown(mario: Mario, way: number): void {
  const { velocity } = mario;
  velocity.setAlong(mario.facing, way * Math.max(0, velocity.length - Run.braking));
  mario.verticalSpeed = -Foot.movingGravity;
}

export function noteTurnSpeed(mario: Mario): void {
  mario.turnSpeed = clamp(mario.velocity.length, Foot.runSpeed, Run.topTurnSpeed);
}

function brake(mario: Mario): boolean {
  const { controls, step } = mario;
  if (step === 0) noteTurnSpeed(mario);
  slowDown(mario, 1);
  mario.pulledBack = controls.deep && mario.facing.dot(controls.direction) <= 0;
  if (controls.deep && !mario.pulledBack) mario.enter(Move.run);
  else if (mario.pulledBack && step >= Run.firstTurnStep) mario.enter(Move.turn);
  else return step < Run.lastBrakeStep;
  return true;
}

function turn(mario: Mario): boolean {
  if (mario.step === 0) mario.facing.scale(-1);
  slowDown(mario, -1);
  if (mario.step < Run.lastTurnStep) return true;
  mario.velocity.setAlong(mario.facing, mario.turnSpeed / 2);
  mario.enter(Move.runAfterTurn);
  return true;
}

function runOn(mario: Mario): boolean {
  if (mario.controls.held) mario.enter(Move.run);
  return mario.controls.held;
}

/** `PlayerActionPivotTurnControl` [G]. He keeps his velocity, which makes the moving pivot. */
function pivot(mario: Mario): boolean {
  const { facing, target, controls, velocity, step } = mario;
  if (step === 0) {
    target.copy(facing);
    mario.facingBeforePivot.copy(facing);
  }
  if (controls.held) target.copy(controls.direction);
  mario.verticalSpeed = -Foot.standingGravity;
  const gap = facing.degreesTo(target);
  const turned = gap * ((step + 1) / Run.pivotFrames);
  if (Math.abs(gap - turned) > Run.snapDegrees) {
    facing.rotate(turned);
    return true;
  }
  facing.copy(target);
  velocity.setAlong(target, velocity.length);
  return runOn(mario);
}

/** `PlayerStateGroundSpin` [U]. */
function spin(mario: Mario): boolean {
  stepSpin(mario.velocity, mario.controls.stickX, mario.controls.stickY);
  mario.verticalSpeed = -Foot.movingGravity;
  mario.facing.aim(mario.velocity);
  mario.pulledBack = false;
  return mario.step < SPIN_FRAMES - 1 || runOn(mario);
}

/** Aims a sideflip, if a jump now would be one. */
function aimSideflip(mario: Mario): boolean {
  const { move, target, facing } = mario;
  const isJustChosen = mario.step < 0;
  if (move === Move.pivot) return !isJustChosen && mario.quickTurn > 0 && target.dot(mario.facingBeforePivot) < 0;
  if (move !== Move.brake && move !== Move.turn) return false;
  const hasTurned = move === Move.turn && !isJustChosen;
  target.setAlong(facing, hasTurned ? 1 : -1);
  return hasTurned || mario.pulledBack;
}

function runPhysics(mario: Mario): boolean {
  switch (mario.move) {
    case Move.brake:
      return brake(mario);
    case Move.turn:
      return turn(mario);
    case Move.pivot:
      return pivot(mario);
    case Move.spin:
      return spin(mario);
    default:
      return run(mario);
  }
}

export function stepRunning(mario: Mario): void {
  if (!runPhysics(mario)) {
    settle(mario);
    return;
  }
  if (mario.ran !== Move.spin) trySpin(mario);
  const falls = runsOutOfGround(mario);
  if (tryThrow(mario)) return;
  if (mario.controls.takeJump())
    beginJump(mario, aimSideflip(mario) ? Move.sideflip : mario.move === Move.spin ? Move.spinJump : Move.jump);
  else if (falls) beginAirMove(mario, Move.fall);
  else tryCrouch(mario);
}
