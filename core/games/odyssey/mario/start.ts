// Puts Mario into a move that has just been chosen, with no buffer or counter running.
import { FORWARD, vectorAt } from "../angles.ts";
import { CapPhase, CapRule, Throw } from "./cap.ts";
import { Mario } from "./mario.ts";
import { isGroundMove, isRolling, MARIO_MOVES, Move, type MoveName } from "./moves.ts";
import { noteTurnSpeed } from "./running.ts";
import { Contact, Stage, type StageOptions } from "./stage.ts";
import { beginAirMove, beginRoll, Foot } from "./transitions.ts";

/** Mario's motion in the ground plane. Degrees are the stick's: counter-clockwise from right, so 90 is forward. */
export interface MarioMotion {
  facingDegrees?: number;
  speed?: number;
  headingDegrees?: number;
}

export interface MarioStart extends MarioMotion {
  /** Default: `fall` above the ground, or else `run` with a speed and `idle` without. */
  move?: Exclude<MoveName, "unknown">;
  height?: number;
  /** The cap hovers this far ahead of him. A `vault` or a bounce has just touched it. */
  capAhead?: number;
  /** His first throw counts as this one of three in a row. */
  nextThrow?: number;
}

/** The speed with which he leaves a wall [U]. */
const WALL_JUMP_SPEED = 8.6;

export function setMotion(mario: Mario, { facingDegrees, headingDegrees, speed = 0 }: MarioMotion): void {
  const facing = facingDegrees ?? headingDegrees ?? FORWARD;
  mario.facing.set(...vectorAt(facing, 1));
  mario.velocity.set(...vectorAt(headingDegrees ?? facing, speed));
}

function hoverCap({ cap, facing, height, move, stage }: Mario, distance: number): void {
  const isTouched = move === Move.vault || move === Move.diveBounce || move === Move.capBounce;
  cap.direction.copy(facing);
  cap.position.setAlong(facing, distance);
  cap.height = height + CapRule.flightHeight;
  cap.nextInRow = Throw.second;
  cap.enter(stage.manualCap ? CapPhase.gone : isTouched ? CapPhase.bounced : CapPhase.hovering);
  // A touch comes after the cap's own part of a frame, so frame 0 is not one of its wait.
  if (isTouched) cap.step--;
}

function enterMove(mario: Mario, move: Move): void {
  const { chain, cap } = mario;
  if (isRolling(move)) beginRoll(mario, move);
  else if (isGroundMove(move)) mario.enter(move);
  else beginAirMove(mario, move);
  chain.count = move === Move.doubleJump ? 1 : move === Move.tripleJump ? 2 : 0;
  chain.counts = move !== Move.sideflip;
  chain.direction.aim(mario.velocity);
  cap.bounceSpent = move === Move.diveBounce || move === Move.capBounce;
  cap.rainbowSpent = move === Move.rainbowSpin;
  mario.target.copy(mario.facing);
  noteTurnSpeed(mario);
}

export function startMario(options: StageOptions, start: MarioStart = {}): Mario {
  const mario = new Mario(new Stage(options));
  const { height = 0, speed = start.move === "wall-jump" ? WALL_JUMP_SPEED : 0, capAhead, nextThrow = 1 } = start;
  setMotion(mario, { ...start, speed });
  mario.floor = options.floor === "none" ? -Infinity : 0;
  mario.height = mario.peak = height;
  mario.findGround();
  const isSupported = mario.ground >= height - Contact.tolerance;
  const unnamed = !isSupported && height !== 0 ? Move.fall : speed > 0 ? Move.run : Move.idle;
  const move = start.move === undefined ? unnamed : MARIO_MOVES.indexOf(start.move);
  if (move <= Move.unknown) throw new RangeError(`Mario cannot start in the move "${start.move}"`);
  // With nothing under him, a ground move starts on the very edge.
  mario.contact = isSupported || (isGroundMove(move) && mario.ground === -Infinity);
  mario.verticalSpeed = isSupported && isGroundMove(move) ? -Foot.standingGravity : 0;
  enterMove(mario, move);
  if (capAhead !== undefined) hoverCap(mario, capAhead);
  const isThrowing = move === Move.throwGround || move === Move.throwAir;
  if (isThrowing) mario.cap.kind = nextThrow - 1;
  else mario.cap.forcedThrow = nextThrow - 1;
  return mario;
}
