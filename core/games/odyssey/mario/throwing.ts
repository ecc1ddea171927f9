// `PlayerStateSpinCap` [D, R, G; V agrees on the lengths]: Mario's side of a throw.
import { airStep } from "./air-step.ts";
import { CapPhase, Throw } from "./cap.ts";
import { Shake } from "./controls.ts";
import { slidingGravity } from "./crouching.ts";
import { beginGroundSteps, groundStep } from "./ground-step.ts";
import { type Mario, Unmodelled } from "./mario.ts";
import { Move } from "./moves.ts";
import { beginAirMove, Foot, settle, tryJump, tryPound, tryRainbowSpin } from "./transitions.ts";
import { clamp, Geometry } from "./vector.ts";

export enum ThrowRule {
  groundRelease = 12,
  airRelease = 8,
  quickRelease = 7,
  thirdRelease = 2,
  shakeFrames = 19,
  brake = 0.95,
  turnDegrees = 5,
  /** From this step he runs again. D reads differently: this follows R and V, and is the least certain physics here. */
  runStep = 15,
  /** From this step in the air he can land or rainbow spin, and after it he can touch the cap. */
  freeAirStep = 22,
  lastAirStep = 23,
}

/** On the ground, by `Throw`. */
const THROW_FRAMES = [24, 34, 44, 28, 28, 46];

/** The step on which the cap leaves his hand. */
export function releaseStep({ cap, ran }: Mario): number {
  if (cap.kind === Throw.third) return ThrowRule.thirdRelease;
  if (cap.kind === Throw.second || (cap.shake !== Shake.none && cap.kind !== Throw.spin)) return ThrowRule.quickRelease;
  return ran === Move.throwGround ? ThrowRule.groundRelease : ThrowRule.airRelease;
}

/** At the end of that step, once he has moved. */
export function releaseCap(mario: Mario): void {
  const { cap } = mario;
  cap.position.copy(mario.position);
  cap.height = mario.height;
  cap.catchWindow = 0;
  cap.nextInRow = cap.kind < Throw.third ? cap.kind + 1 : Throw.first;
  cap.enter(mario.stage.manualCap ? CapPhase.gone : cap.kind === Throw.spin ? CapPhase.circling : CapPhase.flying);
}

function aimThrow({ facing, controls, cap }: Mario): void {
  if (controls.held) facing.copy(controls.direction);
  cap.direction.copy(facing);
}

/** Only the part along his facing brakes, so a roll cancel that is thrown at a right angle keeps its speed. */
function stall(mario: Mario): void {
  const { velocity, facing, controls, onGround } = mario;
  if (onGround) velocity.add(facing, (ThrowRule.brake - 1) * velocity.dot(facing));
  mario.verticalSpeed = onGround ? -Foot.movingGravity : -slidingGravity(mario);
  const speed = velocity.length;
  if (!controls.held || speed < Geometry.tiny || velocity.dot(controls.direction) / speed <= Geometry.opposed) return;
  const turn = clamp(velocity.degreesTo(controls.direction), -ThrowRule.turnDegrees, ThrowRule.turnDegrees);
  velocity.rotate(turn);
  facing.rotate(turn);
}

export function stepGroundThrow(mario: Mario): void {
  const { step, cap } = mario;
  if (step === 0) aimThrow(mario);
  if (step === ThrowRule.runStep) beginGroundSteps(mario);
  if (step < ThrowRule.runStep) stall(mario);
  else groundStep(mario);
  const frames = cap.kind === Throw.first && cap.shake !== Shake.none ? ThrowRule.shakeFrames : THROW_FRAMES[cap.kind];
  if (step + 1 >= frames) settle(mario);
  else if (step < releaseStep(mario)) return;
  else if (mario.contact) tryJump(mario, Move.jump);
  else if (mario.controls.jumpBuffer > 0) mario.unmodelled = Unmodelled.throwJump;
}

export function stepAirThrow(mario: Mario): void {
  const { step } = mario;
  if (step === 0) aimThrow(mario);
  airStep(mario);
  if (step >= ThrowRule.lastAirStep) beginAirMove(mario, Move.throwFall);
  if (step < releaseStep(mario) || tryPound(mario) || step < ThrowRule.freeAirStep) return;
  if (mario.onGround) settle(mario);
  else tryRainbowSpin(mario);
}
