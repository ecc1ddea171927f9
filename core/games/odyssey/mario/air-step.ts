// `PlayerActionAirMoveControl` [G, R; V ran]: one frame of a jump, a fall or a throw in the air.
import { AIR_MOVES } from "./air-moves.ts";
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { dotAt, type TurnStyle } from "./turning.ts";
import { clamp, Geometry } from "./vector.ts";

enum Air {
  forwardGain = 0.5,
  backwardGain = 1,
  sideGain = 0.3,
  /** Steps for which a held button can delay gravity. */
  extendFrames = 10,
  /** Steps of a wall jump in which the stick does nothing [U]. */
  wallJumpLock = 25,
}

const AIR_TURN: TurnStyle = {
  least: 1,
  leastDot: dotAt(1),
  fastDot: dotAt(135),
  limit: 6,
  fastLimit: 25,
  ramp: 20,
  fastRamp: 1,
  brake: 10,
  forced: true,
};

function takeOff(mario: Mario): void {
  const { velocity, airAxis } = mario;
  const figures = AIR_MOVES[mario.move];
  if (!airAxis.aim(velocity)) airAxis.copy(mario.facing);
  velocity.limit(figures.top);
  mario.airLimit = Math.max(velocity.length, figures.base);
  if (!Number.isNaN(mario.launch)) mario.verticalSpeed = mario.launch;
  mario.extending = figures.extends;
  mario.turning.reset();
}

/** The parts along and across the axis are limited apart, so steering sideways adds speed: this is vectoring. */
function steer({ velocity, airAxis, controls, airLimit }: Mario): void {
  if (velocity.dot(airAxis) < 0) airAxis.scale(-1);
  const along = velocity.dot(airAxis);
  const forward = airAxis.dot(controls.direction) * controls.tilt;
  const gain = forward > 0 || along < Geometry.tiny ? Air.forwardGain : Air.backwardGain;
  const across = airAxis.cross(velocity) + Air.sideGain * airAxis.cross(controls.direction) * controls.tilt;
  velocity.setParts(airAxis, clamp(along + gain * forward, -airLimit, airLimit), clamp(across, -airLimit, airLimit));
}

export function fallInAirMove(mario: Mario): void {
  const figures = AIR_MOVES[mario.move];
  mario.fallBy(mario.stage.onMoon ? figures.moonGravity : figures.gravity);
}

export function airStep(mario: Mario): void {
  const { controls, step } = mario;
  if (step === 0) takeOff(mario);
  if (mario.extending) mario.extending = controls.jumpHeld && step + 1 < Air.extendFrames;
  else fallInAirMove(mario);
  if (mario.move === Move.wallJump && step < Air.wallJumpLock) return;
  steer(mario);
  mario.turning.update(mario.facing, controls, AIR_TURN);
}
