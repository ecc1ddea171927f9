// `PlayerStateJump` [P] with the flips and the spin pound; the ground pound [U]; falls and the rainbow spin [G].
import { airStep, fallInAirMove } from "./air-step.ts";
import { glideSideflip } from "./gliding.ts";
import { Falling, type Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { settle, tryPound, tryRainbowSpin, tryThrow } from "./transitions.ts";

enum Backflip {
  speed = 5,
  gain = 0.2,
  topSpeed = 9,
}

enum Pound {
  lastHangStep = 24,
  gravity = 1.5,
  topSpeed = 45,
  spinStartSpeed = 35,
  /** From this step, letting go ends a spin pound. */
  spinReleaseStep = 5,
}

enum Rainbow {
  lastStep = 30,
}

function backflip(mario: Mario): void {
  const { velocity, controls } = mario;
  if (mario.step === 0) {
    velocity.setAlong(mario.facing, -Backflip.speed);
    mario.verticalSpeed = mario.launch;
  }
  velocity.add(controls.direction, Backflip.gain * controls.tilt);
  velocity.limit(Backflip.topSpeed);
  fallInAirMove(mario);
}

/** A spin jump that goes on after its pound is still the same jump [P, G]. */
function isResumed({ launch }: Mario): boolean {
  return launch === -Falling.topSpeed;
}

export function landJump(mario: Mario): void {
  mario.chain.land(mario.velocity);
  settle(mario);
}

export function stepJump(mario: Mario): void {
  const { move, controls } = mario;
  if (mario.step === 0 && !isResumed(mario)) controls.jumpBuffer = 0;
  if (move === Move.backflip) backflip(mario);
  else if (move === Move.sideflip) glideSideflip(mario);
  else airStep(mario);

  if (move === Move.spinJump && controls.crouchPressed) {
    mario.enter(Move.spinPound);
    tryThrow(mario);
  } else if (mario.onGround) {
    // Landing takes away what vectoring added.
    if (move !== Move.backflip && move !== Move.sideflip) mario.velocity.limit(mario.airLimit);
    landJump(mario);
  } else if (!tryThrow(mario) && !tryPound(mario) && move !== Move.catchJump) tryRainbowSpin(mario);
}

/** On the Moon both pounds start from rest [R]. */
function plunge(mario: Mario, startSpeed: Pound): void {
  if (mario.step === 0) {
    mario.velocity.clear();
    mario.verticalSpeed = mario.stage.onMoon ? 0 : -startSpeed;
  }
  mario.verticalSpeed = Math.max(mario.verticalSpeed - Pound.gravity, -Pound.topSpeed);
}

export function stepSpinPound(mario: Mario): void {
  const { controls } = mario;
  plunge(mario, Pound.spinStartSpeed);
  if (mario.onGround) {
    if (controls.crouchHeld && controls.deep) mario.facing.copy(controls.direction);
    landJump(mario);
    return;
  }
  if (mario.step >= Pound.spinReleaseStep && !controls.crouchHeld) {
    mario.enter(Move.spinJump);
    mario.launch = -Falling.topSpeed;
  }
  tryThrow(mario);
}

/** `pound-start` and `pound-fall`. */
export function stepPound(mario: Mario): void {
  if (mario.move === Move.poundStart) {
    mario.velocity.clear();
    mario.verticalSpeed = 0;
    if (mario.step >= Pound.lastHangStep) mario.enter(Move.poundFall);
  } else {
    plunge(mario, Pound.topSpeed);
    if (mario.onGround) mario.enter(Move.poundLand);
  }
  if (mario.controls.action && !mario.onGround) mario.enter(Move.dive);
}

/** `fall`, `throw-fall` and `wall-jump`. */
export function stepFall(mario: Mario): void {
  airStep(mario);
  if (tryThrow(mario)) return;
  if (mario.onGround) settle(mario);
  else if (!tryPound(mario)) tryRainbowSpin(mario);
}

export function stepRainbowSpin(mario: Mario): void {
  airStep(mario);
  if (mario.onGround || mario.step >= Rainbow.lastStep) settle(mario);
}
