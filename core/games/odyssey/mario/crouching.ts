// `PlayerStateSquat` [U], and the slide that it shares with the end of a roll [D, R].
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { standStill } from "./standing.ts";
import { beginAirMove, beginJump, Foot, runsOutOfGround, settle, tryRoll } from "./transitions.ts";
import { dotAt, type TurnStyle } from "./turning.ts";
import { clamp } from "./vector.ts";

enum Crouch {
  /** A slide that starts at running speed or less gains this. */
  push = 1.2,
  brake = 0.95,
  /** A slide ends at the speed at which he crawls. */
  crawlSpeed = 3.5,
  sideDeadZone = 0.1,
  leastSidePush = 0.01,
  sideBrake = 0.93,
  sideGain = 0.25,
  mostSideShare = 0.5,
  lastStandUpStep = 13,
  airGravity = 1.5,
  moonAirGravity = 1,
}

const CRAWL_TURN: TurnStyle = {
  least: 0.5,
  leastDot: dotAt(0.5),
  fastDot: dotAt(180),
  limit: 30,
  fastLimit: 30,
  ramp: 10,
  fastRamp: 1,
  brake: 10,
  forced: true,
};

/** The gravity of a slide, a roll or a ground throw that has left the ground. */
export function slidingGravity({ stage }: Mario): number {
  return stage.onMoon ? Crouch.moonAirGravity : Crouch.airGravity;
}

/** `rs::moveInertiaSlide`, upward and downward. It says whether he is on the ground, where he brakes. */
export function slideVertically(mario: Mario): boolean {
  const { onGround } = mario;
  if (onGround) mario.verticalSpeed = -Foot.standingGravity;
  else mario.fallBy(slidingGravity(mario));
  return onGround;
}

/** The game stops him here if the push leaves a crawl's speed or less. So does this frame's own test for the end. */
function startSlide({ velocity, facing }: Mario): void {
  const ahead = velocity.dot(facing);
  if (ahead < 0) velocity.add(facing, -ahead);
  else if (ahead > 0 && velocity.length <= Foot.runSpeed) velocity.scale(Crouch.push);
}

function steerSlide({ velocity, facing, controls }: Mario): void {
  const ahead = velocity.dot(facing) * Crouch.brake;
  const sideways = facing.cross(controls.direction) * controls.tilt;
  const push = (Math.abs(sideways) - Crouch.sideDeadZone) / (1 - Crouch.sideDeadZone);
  const most = ahead * Crouch.mostSideShare;
  let across = facing.cross(velocity);
  if (push < Crouch.leastSidePush) across *= Crouch.sideBrake;
  else across = clamp(across + Math.sign(sideways) * Crouch.sideGain * push, -most, most);
  velocity.setParts(facing, ahead, across);
}

function slide(mario: Mario): void {
  if (mario.step === 0) startSlide(mario);
  if (slideVertically(mario)) steerSlide(mario);
  if (mario.velocity.length <= Crouch.crawlSpeed) {
    mario.velocity.clear();
    mario.enter(Move.crouchStill);
  } else if (!mario.controls.crouchHeld) mario.enter(Move.crouchStandUp);
}

function crawl(mario: Mario): void {
  const { controls, turning, facing } = mario;
  if (mario.step === 0) turning.reset();
  turning.update(facing, controls, CRAWL_TURN);
  mario.velocity.setAlong(turning.reversal ? controls.direction : facing, controls.held ? Crouch.crawlSpeed : 0);
  mario.verticalSpeed = -Foot.movingGravity;
  if (!controls.held) mario.enter(Move.crouchStill);
  else if (!controls.crouchHeld) mario.enter(Move.crouchStandUp);
}

/** Says whether he stays in the family. */
function crouchPhysics(mario: Mario): boolean {
  const { controls, move } = mario;
  const walks = controls.held && mario.contact;
  if (move === Move.crouchSlide) slide(mario);
  else if (move === Move.crouchWalk) crawl(mario);
  else if (move === Move.crouchStill) {
    standStill(mario, Foot.standingGravity);
    if (!controls.crouchHeld) mario.enter(Move.crouchStandUp);
    else if (walks) mario.enter(Move.crouchWalk);
  } else {
    mario.velocity.clear();
    standStill(mario, Foot.standingGravity);
    return !walks && mario.step < Crouch.lastStandUpStep;
  }
  return true;
}

export function stepCrouching(mario: Mario): void {
  if (!crouchPhysics(mario)) settle(mario);
  else if (runsOutOfGround(mario)) beginAirMove(mario, Move.fall);
  else if (tryRoll(mario, Move.rollStart) || !mario.controls.takeJump()) return;
  else if (mario.move === Move.crouchSlide && mario.velocity.dot(mario.facing) > 0) mario.enter(Move.longJump);
  else beginJump(mario, Move.backflip);
}
