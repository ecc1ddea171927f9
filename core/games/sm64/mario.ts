// Mostly after src/game/mario.c in n64decomp/sm64.

import { cos, f32, HALF_TURN, short, sin } from "./arithmetic.ts";
import { isClip } from "./clips.ts";
import { Controller } from "./controller.ts";
import { Sm64Flag } from "./events.ts";
import { NO_FLOOR, type Probe } from "./probe.ts";
import { FULL_HEALTH, type Sm64Scene, type Vector } from "./scene.ts";
import type { Sm64Action } from "./subjects.ts";
import { Surface } from "./surface.ts";

export const MARIO_HEIGHT = 160;

/** Stands in until the first frame finds a floor. */
const LEVEL_GROUND = new Surface([0, 0, 0, 0, 0, 1, 1, 0, 0], -1);

/** Runs an action for a frame. Returns true if it switched to another, which then runs on the same frame. */
export type ActionRule = (mario: Mario) => boolean;

export class Mario {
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
  /** From 0 to 65535. */
  yaw = 0;
  slideYaw = 0;
  /** Swimming's pitch and rate of turn. */
  pitch = 0;
  yawRate = 0;
  action: Sm64Action;
  previousAction: Sm64Action;
  /** Counts from 0 on entering an action, for those that use it. */
  timer = 0;
  kickTimer = 0;
  peakHeight = 0;
  health: number;
  hurtByFall = false;
  floor = LEVEL_GROUND;
  floorHeight = NO_FLOOR;
  /** These three are as the frame began. */
  ceilingHeight = 0;
  offFloor = false;
  aboveSlide = false;
  /** The wall that the last air quarter step referenced. */
  wall: Surface | undefined;
  /** The platform that he stood on as the last frame ended, or -1. */
  platform = -1;
  /** The held object's last position, while he holds it. */
  holp: readonly number[] | undefined;
  dropped: Vector | undefined;
  readonly waterLevel: number;
  readonly pad = new Controller();

  constructor(
    { start, waterLevel, holp }: Sm64Scene,
    readonly probe: Probe,
  ) {
    this.x = f32(start.pos[0]);
    this.y = this.peakHeight = f32(start.pos[1]);
    this.z = f32(start.pos[2]);
    this.draw();
    this.yaw = this.slideYaw = (start.faceYaw ?? 0) & 0xffff;
    this.setSpeed(f32(start.forwardVel ?? 0));
    this.velY = f32(start.velY ?? 0);
    this.action = this.previousAction = start.action ?? "walking";
    this.waterLevel = waterLevel ?? NO_FLOOR;
    this.health = start.health ?? FULL_HEALTH;
    this.holp = holp;
  }

  /** `mario_set_forward_vel`. */
  setSpeed(speed: number): void {
    this.speed = speed;
    this.velX = f32(speed * sin(this.yaw));
    this.velZ = f32(speed * cos(this.yaw));
  }

  face(yaw: number): void {
    this.yaw = yaw & 0xffff;
  }

  /** From his yaw to another, between -32768 and 32767. */
  turnTo(yaw: number): number {
    return short(yaw - this.yaw);
  }

  /** `set_mario_action`. Returns true, so that a rule can switch actions by returning the call. */
  enter(action: Sm64Action): true {
    if (action === "jump") {
      this.velY = f32(42 + this.speed * 0.25);
      this.speed = f32(this.speed * f32(0.8));
    } else if (action === "long_jump") {
      this.velY = 30;
      // Nothing limits a negative speed: this is the backwards long jump.
      this.speed = Math.min(f32(this.speed * 1.5), 48);
    } else if (action === "dive") this.setSpeed(Math.min(f32(this.speed + 15), 48));
    else if (action === "wall_kick_air") {
      this.face(this.yaw + HALF_TURN);
      this.velY = 62;
      this.speed = Math.max(this.speed, 24);
      this.kickTimer = 0;
    } else if (action === "walking" && this.speed >= 0)
      this.speed = Math.max(this.speed, Math.min(this.pad.intendedSpeed, 8));
    this.previousAction = this.action;
    this.action = action;
    this.timer = 0;
    this.peakHeight = this.y;
    this.probe.details?.push({ kind: "action", action });
    return true;
  }

  /** Moves to the probe, at a height, and remembers the floor that it found. */
  accept(y: number, floor: Surface): void {
    const { probe } = this;
    if (isClip(this, probe)) probe.flags |= Sm64Flag.clip;
    this.x = probe.x;
    this.y = y;
    this.z = probe.z;
    this.floor = floor;
    this.floorHeight = probe.floorHeight;
  }

  draw(): void {
    this.drawnX = this.x;
    this.drawnY = this.y;
    this.drawnZ = this.z;
  }

  /** `mario_drop_held_object`. The object goes to where it was last drawn, but at Mario's height. */
  dropHeldObject(): void {
    if (!this.holp) return;
    this.dropped = [f32(this.holp[0]), this.y, f32(this.holp[2])];
    this.holp = undefined;
    this.probe.flags |= Sm64Flag.drop;
  }

  /** For `explain`: the step that the probe is about to try. */
  noteStep(name: string): void {
    const { details, x, y, z } = this.probe;
    details?.push({ kind: "step", name, to: [x, y, z] });
  }

  /** For `explain`: what came of it. */
  noteOutcome(outcome: string): void {
    const { details, floor, floorHeight, ceiling, ceilingHeight } = this.probe;
    details?.push({
      kind: "outcome",
      outcome,
      floor: floor && { ...floor.id, height: floorHeight },
      ceiling: ceiling && { ...ceiling.id, height: ceilingHeight },
      position: [this.x, this.y, this.z],
    });
  }
}
