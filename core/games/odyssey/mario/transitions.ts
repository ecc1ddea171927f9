// Choosing the next move. Its entry effect applies at once, and its step 0 runs on the next frame [G, R].
import { AIR_MOVES } from "./air-moves.ts";
import { CapPhase, Throw } from "./cap.ts";
import { Shake } from "./controls.ts";
import { ChainBreak } from "./jump-chain.ts";
import { type Mario, Unmodelled } from "./mario.ts";
import { Move } from "./moves.ts";
import { progress } from "./vector.ts";

export enum Foot {
  /** `mNormalMinSpeed` and `mNormalMaxSpeed` [U]. */
  walkSpeed = 3,
  runSpeed = 14,
  /** The push into the floor while he moves, and while he stands. */
  movingGravity = 7,
  standingGravity = 3,
  /** On this frame with nothing under him he falls [G]. */
  coyoteFrames = 5,
}

export enum RollRule {
  leastSpeed = 20,
  poundSpeed = 30,
  /** From this age he can stand up or slow down. */
  freeAge = 45,
  /** From this charge a button's boost adds speed. */
  fullCharge = 40,
}

export enum PoundRule {
  /** `mHipDropHeight` [U]. */
  clearance = 40,
}

/** Enters the standing, run or crouch family from outside it. */
export function beginOnFoot(mario: Mario, move: Move): void {
  mario.enter(move);
  mario.coyoteFrames = 0;
  mario.pulledBack = false;
}

/** Counts a frame on foot, and says whether he has been off the ground too long [G]. */
export function runsOutOfGround(mario: Mario): boolean {
  mario.coyoteFrames = mario.contact ? 0 : mario.coyoteFrames + 1;
  return mario.coyoteFrames >= Foot.coyoteFrames;
}

/** `PlayerJudgeStartGroundSpin` [U]. */
export function trySpin(mario: Mario): void {
  if (mario.controls.spin.buffer === 0 || !mario.onGround) return;
  mario.enter(Move.spin);
  mario.verticalSpeed = 0;
}

/** `PlayerJudgeStartRun` [U]. */
export function tryRun(mario: Mario): boolean {
  if (!mario.controls.held || !mario.contact) return false;
  beginOnFoot(mario, Move.run);
  mario.verticalSpeed = -Foot.movingGravity;
  trySpin(mario);
  return true;
}

export function tryCrouch(mario: Mario): boolean {
  if (mario.controls.crouchHeld) beginOnFoot(mario, Move.crouchSlide);
  return mario.controls.crouchHeld;
}

/** A move of the air step, or a flip. Its launch follows his speed along his facing, now. */
export function beginAirMove(mario: Mario, move: Move): void {
  const { launch, runningLaunch, moonLaunch } = AIR_MOVES[move];
  const pace = progress(Math.abs(mario.velocity.dot(mario.facing)), Foot.walkSpeed, Foot.runSpeed);
  mario.launch = launch + (runningLaunch - launch) * pace;
  if (mario.stage.onMoon && moonLaunch !== undefined) mario.launch = moonLaunch;
  mario.enter(move);
}

/** `PlayerStateJump::appear` [P]. `Move.jump` asks for whichever ordinary jump is due. */
export function beginJump(mario: Mario, move: Move): void {
  const { chain } = mario;
  if (move === Move.sideflip) {
    chain.clear(ChainBreak.otherMove);
    chain.counts = false;
  } else chain.takeOff(mario.velocity, mario.facing);
  if (move !== Move.jump) beginAirMove(mario, move);
  else beginAirMove(mario, mario.cap.catchWindow > 0 ? Move.catchJump : Move.jump + chain.count);
}

export function tryJump(mario: Mario, move: Move): boolean {
  const jumps = mario.controls.takeJump();
  if (jumps) beginJump(mario, move);
  return jumps;
}

/** `setNerveOnGround` [G]: the choice when a move ends. */
export function settle(mario: Mario): void {
  if (!mario.onGround) {
    beginAirMove(mario, Move.fall);
    return;
  }
  if (mario.justLanded) mario.verticalSpeed = -Foot.standingGravity;
  if (tryJump(mario, Move.jump)) return;
  if (mario.ran === Move.spinPound) beginOnFoot(mario, Move.spinPoundLand);
  else if (tryRun(mario)) return;
  else if (!tryCrouch(mario)) beginOnFoot(mario, Move.idle);
  else if (mario.justLanded && mario.ran !== Move.longJump) mario.velocity.clear();
}

/** `PlayerJudgeStartHipDrop` [U]. */
export function tryPound(mario: Mario): boolean {
  const pounds = mario.controls.crouchPressed && mario.height - mario.ground >= PoundRule.clearance;
  if (pounds) mario.enter(Move.poundStart);
  return pounds;
}

/** It takes a new press: the jump buffer does not count [G, R]. */
export function tryRainbowSpin(mario: Mario): void {
  const { cap } = mario;
  if (cap.catchWindow === 0 || cap.rainbowSpent) return;
  if (mario.controls.jumpPressed && !mario.contact) beginRainbowSpin(mario);
}

export function beginRainbowSpin(mario: Mario): void {
  mario.cap.rainbowSpent = true;
  beginAirMove(mario, Move.rainbowSpin);
}

function throwKind({ move, controls: { throwShake }, cap }: Mario): Throw {
  if (move === Move.spin || move === Move.spinJump || move === Move.spinPound) return Throw.spin;
  if (throwShake >= Shake.bothLeft) return Throw.spin;
  if (throwShake >= Shake.bothUp) return throwShake === Shake.bothUp ? Throw.up : Throw.down;
  return cap.catchWindow > 0 ? cap.nextInRow : cap.forcedThrow;
}

export function tryThrow(mario: Mario): boolean {
  const { controls, cap } = mario;
  if (controls.throwBuffer === 0 || cap.phase !== CapPhase.worn) return false;
  controls.throwBuffer = 0;
  cap.kind = throwKind(mario);
  cap.forcedThrow = Throw.first;
  cap.shake = controls.throwShake;
  if (cap.kind === Throw.up && !mario.stage.manualCap) mario.unmodelled = Unmodelled.upThrow;
  if (mario.move === Move.backflip || mario.move === Move.sideflip) mario.unmodelled = Unmodelled.skew;
  if (mario.onGround) {
    mario.enter(Move.throwGround);
    mario.verticalSpeed = -Foot.movingGravity;
  } else beginAirMove(mario, Move.throwAir);
  return true;
}

/** Adds along his facing until he has this speed that way. The part across is kept, which makes a sideways roll. */
export function raiseSpeed({ velocity, facing }: Mario, speed: number): void {
  velocity.add(facing, Math.max(0, speed - velocity.dot(facing)));
}

/** `rollStart` from a crouch, `rollBoost` from a pound, any other from a landing [D, R]. */
export function beginRoll(mario: Mario, move: Move): void {
  const isFromCrouch = move === Move.rollStart;
  raiseSpeed(mario, move === Move.rollBoost ? RollRule.poundSpeed : RollRule.leastSpeed);
  mario.rollLevel = isFromCrouch ? 0 : 1;
  mario.rollAge = isFromCrouch ? 0 : RollRule.freeAge;
  mario.rollCharge = isFromCrouch ? 0 : RollRule.fullCharge;
  mario.rollWait = 0;
  mario.enter(move);
}

/** `PlayerJudgeStartRolling` [U]. */
export function asksToRoll({ controls, contact }: Mario): boolean {
  return contact && controls.crouchHeld && controls.action;
}

export function tryRoll(mario: Mario, move: Move): boolean {
  if (!asksToRoll(mario)) return false;
  mario.controls.throwBuffer = 0;
  beginRoll(mario, move);
  return true;
}
