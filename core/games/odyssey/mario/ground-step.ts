// `PlayerActionGroundMoveControl` [G, D, R]: one frame of running, which a run and the end of a throw share.
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { Foot } from "./transitions.ts";
import { dotAt, type TurnStyle } from "./turning.ts";
import { easeIn, Geometry, progress, Vector } from "./vector.ts";

export enum Stride {
  running,
  skid,
  pivot,
  stopped,
}

enum Ground {
  rampFrames = 40,
  /** After a turn-around: the ramp, and the last step on which it and the higher top speed apply. */
  turnRampFrames = 30,
  throwGain = 0.35,
  /** Under this speed he has no heading. */
  leastSpeed = 0.1,
  skidSpeed = 7,
  fullSkid = 10,
  /** Frames in which he would lose his top speed. */
  brakeFrames = 10,
  coastFrames = 120,
  turnLimit = 8.5,
  dashTurnLimit = 6.5,
  dashSpeed = 16,
  leastDrift = 0.3,
  extraDrift = 0.6,
  driftSmoothing = 0.15,
}

/** Its limits are set for his speed before each use. */
const turnStyle: TurnStyle = {
  least: 0.5,
  leastDot: dotAt(0.5),
  fastDot: dotAt(45),
  limit: Ground.turnLimit,
  fastLimit: Ground.turnLimit,
  ramp: 20,
  fastRamp: 5,
  brake: 20,
  forced: false,
};
/** Working space: the direction of his velocity before the step, or zero. */
const heading = new Vector();

export function beginGroundSteps(mario: Mario): void {
  const { velocity, facing } = mario;
  const speed = velocity.length;
  mario.turning.reset();
  mario.drift = 0;
  mario.skid = speed >= Ground.skidSpeed && velocity.dot(facing) / speed > Geometry.opposed ? Ground.fullSkid : 0;
}

/** His velocity swings round to his facing, more slowly just as he starts to turn hard. It keeps its length. */
function drift(mario: Mario): void {
  const { velocity, facing, turning } = mario;
  const speed = velocity.length;
  const effort = easeIn(progress(turning.rate, turnStyle.least, turnStyle.limit));
  const share = Ground.leastDrift + Ground.extraDrift * Math.max(0, effort - mario.drift);
  mario.drift += Ground.driftSmoothing * (effort - mario.drift);
  if (heading.x === 0 && heading.y === 0) mario.drift = 0;
  const across = facing.cross(heading);
  if (Math.abs(across) < Geometry.tiny) return;
  velocity.setParts(facing, Math.max(speed * facing.dot(heading), Foot.walkSpeed), share * speed * across);
  velocity.scale(speed / velocity.length);
}

export function groundStep(mario: Mario): Stride {
  const { velocity, facing, controls, turning } = mario;
  const isThrowing = mario.move === Move.throwGround;
  const isAfterTurn = mario.move === Move.runAfterTurn && mario.step <= Ground.turnRampFrames;
  const top = isAfterTurn ? mario.turnSpeed : Foot.runSpeed;
  const ramp = isAfterTurn ? Ground.turnRampFrames : Ground.rampFrames;
  let speed = velocity.length;
  heading.setAlong(velocity, speed < Ground.leastSpeed ? 0 : 1 / speed);
  const dash = progress(speed, Foot.runSpeed, Ground.dashSpeed);
  turnStyle.limit = turnStyle.fastLimit = Ground.turnLimit + (Ground.dashTurnLimit - Ground.turnLimit) * dash;
  turning.update(facing, controls, turnStyle);

  const { held } = controls;
  const isBackward = facing.dot(heading) < 0;
  const isStopping = !held || turning.reversal;
  const pullsBack = facing.opposes(controls.direction);
  const goal = isBackward || isStopping ? 0 : Foot.walkSpeed + (top - Foot.walkSpeed) * controls.tilt;
  if (speed < goal) {
    // The goal is never above the top speed, so only the curved part of the game's ramp is reached.
    const jerk = top / (ramp * ramp);
    const gain = isThrowing ? Ground.throwGain : jerk + Math.sqrt((jerk * top) / 4 + 2 * jerk * speed);
    speed = Math.min(goal, speed + gain);
  }
  if (isThrowing) mario.skid = Ground.fullSkid;
  else if (speed > Ground.skidSpeed) mario.skid = Math.min(mario.skid + 1, Ground.fullSkid);
  else if (mario.skid < Ground.fullSkid) mario.skid = 0;
  const skids = mario.skid === Ground.fullSkid;
  if (speed > goal) {
    let frames = skids ? Ground.brakeFrames : 1;
    if (isBackward && held) frames = pullsBack ? Ground.brakeFrames : 1;
    else if (held && !pullsBack) frames = Ground.coastFrames;
    speed = Math.max(goal, speed - top / frames);
  }

  mario.verticalSpeed = -Foot.movingGravity;
  const pivots = !(isStopping && skids) && pullsBack && (isBackward || speed <= Foot.walkSpeed);
  velocity.setAlong(pivots ? heading : facing, speed);
  if (pivots) return Stride.pivot;
  if (isStopping && skids) return Stride.skid;
  if (!isThrowing) drift(mario);
  return !held && speed < Geometry.tiny ? Stride.stopped : Stride.running;
}
