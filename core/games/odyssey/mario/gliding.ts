// The moves that steer about his facing (`rs::moveDivingJump`) [P, U; the helper from D and R; V ran].
import type { Mario } from "./mario.ts";
import { Move } from "./moves.ts";
import { beginRoll, settle, tryRainbowSpin, tryThrow } from "./transitions.ts";
import { clamp } from "./vector.ts";

interface Glide {
  /** What a full stick adds along his facing, forward and backward. */
  gain: number;
  brake: number;
  least: number;
  most: number;
  /** What the stick adds across his facing, whatever its tilt. */
  side: number;
  gravity: number;
  launch: number;
}

const SIDEFLIP: Glide = { gain: 0.25, brake: 0.5, least: 0, most: 9, side: 0.075, gravity: 1, launch: 32 };
const LONG_JUMP: Glide = { gain: 0.25, brake: 0.5, least: 2.5, most: 23, side: 0.25, gravity: 0.48, launch: 12 };
const DIVE: Glide = { gain: 0, brake: 0.5, least: 2.5, most: 20, side: 0.125, gravity: 2, launch: 28 };
// [R]
const MOON_SIDEFLIP: Glide = { ...SIDEFLIP, gravity: 0.45 };
const MOON_LONG_JUMP: Glide = { ...LONG_JUMP, gravity: 0.2 };
const MOON_DIVE: Glide = { ...DIVE, most: 18, gravity: 0.8, launch: 17 };

export enum GlideRule {
  longJumpPush = 4,
  longJumpTopStart = 14,
  /** `PlayerJudgeDirectRolling` [U]: with ZL or ZR held he lands into a roll from this speed. */
  rollSpeed = 14.5,
}

function glide(mario: Mario, figures: Glide): void {
  const { velocity, facing, controls } = mario;
  const forward = facing.dot(controls.direction) * controls.tilt;
  const ahead = velocity.dot(facing) + forward * (forward > 0 ? figures.gain : figures.brake);
  const across = facing.cross(velocity) + figures.side * facing.cross(controls.direction);
  velocity.setParts(facing, clamp(ahead, figures.least, figures.most), across);
  mario.fallBy(figures.gravity);
}

export function glideSideflip(mario: Mario): void {
  const figures = mario.stage.onMoon ? MOON_SIDEFLIP : SIDEFLIP;
  if (mario.step === 0) {
    mario.facing.copy(mario.target);
    mario.velocity.setAlong(mario.facing, figures.most);
    mario.verticalSpeed = figures.launch;
  }
  glide(mario, figures);
}

/** A long jump, or a jump out of a roll. */
export function glideLongJump(mario: Mario): void {
  const { velocity, facing } = mario;
  const figures = mario.stage.onMoon ? MOON_LONG_JUMP : LONG_JUMP;
  if (mario.step === 0) {
    const speed = Math.min(velocity.length + GlideRule.longJumpPush, GlideRule.longJumpTopStart);
    if (!velocity.aim(velocity)) velocity.copy(facing);
    velocity.scale(speed);
    mario.verticalSpeed = figures.launch;
    mario.controls.jumpBuffer = 0;
  }
  glide(mario, figures);
  facing.aim(velocity);
}

export function landGlide(mario: Mario): void {
  if (mario.controls.crouchHeld && mario.velocity.length >= GlideRule.rollSpeed) beginRoll(mario, Move.rollRolling);
  else settle(mario);
}

export function stepLongJump(mario: Mario): void {
  glideLongJump(mario);
  if (mario.onGround) landGlide(mario);
  else if (!tryThrow(mario)) tryRainbowSpin(mario);
}

/** `PlayerStateHeadSliding` [U]. The game adds any upward speed to the launch, and a pound leaves him none. */
export function stepDive(mario: Mario): void {
  const { velocity, facing } = mario;
  const figures = mario.stage.onMoon ? MOON_DIVE : DIVE;
  if (mario.step === 0) {
    if (!velocity.aim(velocity)) velocity.copy(facing);
    velocity.scale(figures.most);
    mario.verticalSpeed = figures.launch;
  }
  glide(mario, figures);
  facing.aim(velocity);
  if (mario.onGround) landGlide(mario);
}
