// Mario's state: the game's `MarioState`, and what it keeps beside it.

import { approach, cos, f32, short, sin, yawOf } from "../arithmetic.ts";
import { isClip } from "../clips.ts";
import { Controller } from "../controller.ts";
import { Sm64Flag } from "../events.ts";
import { NO_CEILING, NO_FLOOR, type Probe } from "../probe.ts";
import { FULL_HEALTH, type Sm64Scene, type Vector } from "../scene.ts";
import { Surface } from "../surface.ts";
import type { Terrain } from "../surface-types.ts";
import { Action } from "./action.ts";
import { type Animation, UNTIMED } from "./animations.ts";
import { type Step, stepText } from "./step.ts";

export const MARIO_HEIGHT = 160;
/** A floor further below him than this is not under his feet. */
export const STEP_DOWN = 100;
/** With less than one wedge, he dies. */
export const LEAST_HEALTH = 0x100;
/** The swimming speed that he keeps without drag, until well-timed strokes raise it. */
export const LEAST_SWIM_STRENGTH = 16;
const TURN_RATE = 0x800;

/** Stands in until the first frame finds a floor. */
const LEVEL_GROUND = new Surface([0, 0, 0, 0, 0, 1, 1, 0, 0], -1);

export class Mario {
  // What lasts from frame to frame. `snapshot.ts` copies each of these.
  /** The next frame to run, which is also the game's own counter. */
  frame = 0;
  x = 0;
  y = 0;
  z = 0;
  /** Where he was last drawn, which is where the game puts him back if he has no floor. */
  drawnX = 0;
  drawnY = 0;
  drawnZ = 0;
  /** Forward speed. Assigning to it leaves the velocity alone. */
  speed = 0;
  velX = 0;
  velY = 0;
  velZ = 0;
  /** The velocity that a slide carries on, without the push of sand or wind. */
  slideX = 0;
  slideZ = 0;
  /** From 0 to 65535. */
  yaw = 0;
  slideYaw = 0;
  /** Signed, and up is positive. */
  pitch = 0;
  /** Swimming's rate of turn. */
  yawRate = 0;
  action = Action.idle;
  previousAction = Action.idle;
  /** An action's own counters, from 0 on entering it, and what it was entered with. */
  timer = 0;
  phase = 0;
  argument = 0;
  animation = UNTIMED;
  animationFrame = 0;
  /** Frames left in which to wall kick, to chain a jump, and of being flattened by a fall. */
  kickTimer = 0;
  chainTimer = 0;
  flattenedTimer = 0;
  health = FULL_HEALTH;
  /** Quarter wedges still to lose, one a frame. */
  damage = 0;
  peakHeight = 0;
  quicksandDepth = 0;
  swimStrength = LEAST_SWIM_STRENGTH;
  /** A stroke at the surface bobs his model through half a sine. The angle is negative once that is over. */
  bobAngle = -1;
  bobHeight = 0;
  isLongJumpSlow = false;
  /** A fist or foot is out, so a wall will throw him back as the next frame begins. */
  isStriking = false;
  /** The last frame ended over a floor that takes him elsewhere. */
  isOverWarp = false;
  /** The platform that he stood on as the last frame ended, or -1. */
  platform = -1;
  isHolding = false;
  /** Where the held object is: as last drawn while he holds it, and then where it came to rest. */
  readonly object: Vector;

  // What each frame finds anew.
  /** `Input` bits. */
  input = 0;
  floor = LEVEL_GROUND;
  floorHeight = NO_FLOOR;
  /** Within a step: he has moved through the air since the floor was found. */
  isFloorStale = false;
  /** As they were before his step. */
  ceiling: Surface | undefined = undefined;
  ceilingHeight = 0;
  /** The way downhill, and the water, as the frame began. */
  floorYaw = 0;
  waterLevel = NO_FLOOR;
  /** The wall that the last quarter step referenced. */
  wall: Surface | undefined = undefined;
  /** A point with no wall near, whose floor and ceiling are those above. A frame that begins there need not search. */
  knownX = NaN;
  knownY = NaN;
  knownZ = NaN;
  readonly pad = new Controller();
  readonly terrain: Terrain;

  constructor(
    { start, terrain, holp }: Sm64Scene,
    readonly probe: Probe,
  ) {
    this.x = f32(start.pos[0]);
    this.y = this.peakHeight = f32(start.pos[1]);
    this.z = f32(start.pos[2]);
    this.draw();
    this.yaw = this.slideYaw = (start.faceYaw ?? 0) & 0xffff;
    this.setSpeed(f32(start.forwardVel ?? 0));
    this.velY = f32(start.velY ?? 0);
    this.health = (start.health ?? FULL_HEALTH) | 0;
    this.action = this.previousAction = Action[start.action ?? "idle"];
    this.terrain = terrain ?? "grass";
    this.isHolding = holp !== undefined;
    this.object = holp ? [f32(holp[0]), f32(holp[1]), f32(holp[2])] : [0, 0, 0];
  }

  /** `mario_set_forward_vel`. */
  setSpeed(speed: number): void {
    this.speed = speed;
    this.aimVelocity();
  }

  /** Points the velocity the way that he faces, at his speed. */
  aimVelocity(): void {
    this.velX = this.slideX = f32(this.speed * sin(this.yaw));
    this.velZ = this.slideZ = f32(this.speed * cos(this.yaw));
  }

  /** Points `slideYaw` the way that he slides. */
  aimSlide(): void {
    this.slideYaw = yawOf(this.slideZ, this.slideX);
  }

  stopRising(): void {
    if (this.velY > 0) this.velY = 0;
  }

  face(yaw: number): void {
    this.yaw = yaw & 0xffff;
  }

  /** From his yaw to another, between -32768 and 32767. */
  turnTo(yaw: number): number {
    return short(yaw - this.yaw);
  }

  /** A frame's turn toward the stick, on foot or by his hands. */
  turnToStick(): void {
    const { intendedYaw } = this.pad;
    this.face(intendedYaw - approach(this.turnTo(intendedYaw), 0, TURN_RATE, TURN_RATE));
  }

  /** `mario_bonk_reflection`. Mirrors his yaw in the normal of the wall that he met, if he met one. */
  reflect(): void {
    if (this.wall) this.face(2 * this.wall.yaw - this.yaw);
  }

  /** Leaves a wall backwards, as fast as he came. */
  rebound(): void {
    this.reflect();
    this.setSpeed(-this.speed);
  }

  /** `set_mario_animation`. */
  play(animation: Animation): void {
    if (animation === this.animation) return;
    this.animation = animation;
    this.animationFrame = animation.firstFrame - 1;
  }

  /** `is_anim_at_end`. */
  get isAnimationOver(): boolean {
    return this.animationFrame === this.animation.lastFrame;
  }

  /** `is_anim_past_end`, which despite its name comes a frame sooner. */
  get isAnimationEnding(): boolean {
    return this.animationFrame >= this.animation.lastFrame - 1;
  }

  hurt(wedges: number): void {
    this.damage = (this.damage + 4 * wedges) & 0xff;
  }

  get isOutOfHealth(): boolean {
    return this.health < LEAST_HEALTH;
  }

  /** Moves to the probe, and remembers the floor that it found. */
  accept(floor: Surface): void {
    const { probe } = this;
    if (isClip(this, probe)) probe.flags |= Sm64Flag.clip;
    this.x = probe.x;
    this.y = probe.y;
    this.z = probe.z;
    this.floor = floor;
    this.isFloorStale = false;
    this.knownX = NaN;
    this.floorHeight = probe.floorHeight;
  }

  refreshFloor(): void {
    if (!this.isFloorStale) return;
    this.isFloorStale = false;
    this.floor = this.probe.findFloor(this.x, this.y, this.z) ?? this.floor;
    this.floorHeight = this.probe.floorHeight;
    this.knownX = NaN;
  }

  /** After an `accept`, once no more steps follow in the frame's action. */
  rememberSurroundings(): void {
    const { probe } = this;
    this.ceiling = probe.ceiling;
    this.ceilingHeight = probe.ceilingHeight;
    this.knownX = probe.isClear === true && probe.platforms === undefined ? probe.x : NaN;
    this.knownY = probe.y;
    this.knownZ = probe.z;
  }

  /** The same after a step that ended clear of walls and ceilings. */
  rememberOpenSpace(): void {
    this.isFloorStale = false;
    this.wall = this.ceiling = undefined;
    this.ceilingHeight = NO_CEILING;
    this.knownX = this.x;
    this.knownY = this.y;
    this.knownZ = this.z;
  }

  draw(): void {
    this.drawnX = this.x;
    this.drawnY = this.y;
    this.drawnZ = this.z;
  }

  /** `mario_drop_held_object`. The object goes to where it was last drawn, but at Mario's height. */
  dropHeldObject(): void {
    if (!this.isHolding) return;
    this.isHolding = false;
    this.object[1] = this.y;
    this.probe.flags |= Sm64Flag.drop;
  }

  /** A wall check that only looks, and so is no event. */
  feelForWall(lift: number, radius: number): Surface | undefined {
    const { probe } = this;
    const { flags, details } = probe;
    probe.details = undefined;
    const wall = probe.checkWalls(lift, radius);
    probe.flags = flags;
    probe.details = details;
    return wall;
  }

  /** For `explain`: the step that the probe is about to try. */
  noteStep(name: string): void {
    const { details, x, y, z } = this.probe;
    details?.push({ kind: "step", name, to: [x, y, z] });
  }

  /** For `explain`: what came of it. */
  noteOutcome(outcome: Step): void {
    const { details, floor, floorHeight, ceiling, ceilingHeight } = this.probe;
    details?.push({
      kind: "outcome",
      outcome: stepText(outcome),
      floor: floor && { ...floor.id, height: floorHeight },
      ceiling: ceiling && { ...ceiling.id, height: ceilingHeight },
      position: [this.x, this.y, this.z],
    });
  }
}
