// What a floor's slope and type mean for Mario. Mostly after src/game/mario.c and mario_step.c in n64decomp/sm64.

import { cos, f32, HALF_TURN, QUARTER_TURN, sin, yawOf } from "../arithmetic.ts";
import type { Surface } from "../surface.ts";
import { Effect, FloorClass } from "../surface-types.ts";
import { Action, isMoving } from "./action.ts";
import type { Mario } from "./mario.ts";

/** The game's cosines, by degrees. A floor is tilted that much when its normal's y is the cosine or less. */
const COS_1 = f32(0.9998477);
const COS_5 = f32(0.9961947);
export const COS_10 = f32(0.9848077);
const COS_15 = f32(0.9659258);
const COS_20 = f32(0.9396926);
const COS_30 = f32(0.8660254);
const COS_38 = f32(0.7880108);
const COS_73 = f32(0.2923717);

/** What depends on a floor's class. */
interface Grip {
  /** From these tilts it pulls him downhill, he slides, and a jump uphill is a steep one. */
  slope: number;
  slippery: number;
  steep: number;
  /** The pull of a slope, on foot and in a slide. */
  pull: number;
  slidePull: number;
  /** The share of a slide's speed that a frame leaves. */
  slideKept: number;
  braking: number;
}

const grip = (tilts: number[], pull: number, slidePull: number, slideKept: number, braking: number): Grip => ({
  slope: tilts[0],
  slippery: tilts[1],
  steep: tilts[2],
  pull: f32(pull),
  slidePull,
  slideKept: f32(slideKept),
  braking: f32(braking),
});

const NOT_SLIPPERY = grip([COS_20, 0, COS_30], 0, 5, 0.92, 3);
export const VERY_SLIPPERY = grip([COS_5, COS_10, COS_15], 5.3, 10, 0.98, 0.2);
/** By `FloorClass`. */
const GRIPS = [
  NOT_SLIPPERY,
  grip([COS_15, COS_38, COS_30], 1.7, 7, 0.92, 2),
  grip([COS_10, COS_20, COS_20], 2.7, 8, 0.96, 0.7),
  VERY_SLIPPERY,
];

/** `mario_get_floor_class`. Crawling grips an ordinary floor of under 60 degrees. */
export const gripOf = ({ action, floor }: Mario): Grip =>
  action === Action.crawling && floor.floorClass === FloorClass.default && floor.ny > 0.5
    ? NOT_SLIPPERY
    : GRIPS[floor.floorClass];

const isOnSlide = ({ terrain, floor }: Mario): boolean => terrain === "slide" && floor.ny < COS_1;

/** `mario_floor_is_slope`. */
export const isSlope = (mario: Mario): boolean => mario.floor.ny <= gripOf(mario).slope || isOnSlide(mario);
/** `mario_floor_is_slippery`. */
export const isSlippery = (mario: Mario): boolean => mario.floor.ny <= gripOf(mario).slippery || isOnSlide(mario);
/** `mario_facing_downhill`. */
export const facesDownhill = (mario: Mario): boolean => Math.abs(mario.turnTo(mario.floorYaw)) < QUARTER_TURN;
/** `mario_floor_is_steep`. */
export const isSteep = (mario: Mario): boolean => mario.floor.ny <= gripOf(mario).steep && !facesDownhill(mario);
/** Too steep to stand or land on. */
export const isSheer = (floor: Surface): boolean => floor.ny < COS_73;

export const isLava = (surface: Surface): boolean => surface.effect === Effect.burning;
export const isSlow = (floor: Surface): boolean => floor.effect === Effect.slow;
export const isWindy = (floor: Surface): boolean => floor.effect === Effect.wind;
export const isUpdraft = (floor: Surface): boolean => floor.effect === Effect.updraft;
export const isHangable = (ceiling: Surface | undefined): boolean => ceiling?.effect === Effect.hangable;

/** Whether a long fall would stick him in it. */
export const isSoft = ({ terrain, floor }: Mario): boolean =>
  (terrain === "snow" || terrain === "sand") &&
  floor.ny >= COS_30 &&
  floor.platform < 0 &&
  !isLava(floor) &&
  !floor.type.startsWith("hard");

export interface Quicksand {
  /** He sinks this far, or dies at this depth. */
  depth: number;
  kills: boolean;
  flows: boolean;
}

const QUICKSANDS = new Map<Surface["type"], Quicksand>([
  ["shallow_quicksand", { depth: 10, kills: false, flows: false }],
  ["shallow_moving_quicksand", { depth: 25, kills: false, flows: true }],
  ["quicksand", { depth: 60, kills: false, flows: false }],
  ["moving_quicksand", { depth: 60, kills: false, flows: true }],
  ["deep_quicksand", { depth: 160, kills: true, flows: false }],
  ["deep_moving_quicksand", { depth: 160, kills: true, flows: true }],
  ["instant_quicksand", { depth: 0, kills: true, flows: false }],
  ["instant_moving_quicksand", { depth: 0, kills: true, flows: true }],
]);

export const quicksandOf = ({ effect, type }: Surface): Quicksand | undefined =>
  effect === Effect.quicksand ? QUICKSANDS.get(type) : undefined;

/** The game tests a range of types, which misses one. */
export const sinksOnLanding = (floor: Surface): boolean =>
  quicksandOf(floor) !== undefined && floor.type !== "instant_moving_quicksand";

const SAND_SPEEDS = [12, 8, 4, 0];
const CURRENT_SPEEDS = [28, 12, 8, 4];

export const forceYawOf = (floor: Surface): number => floor.force << 8;

const forceSpeedOf = ({ force }: Surface, speeds: number[]): number => speeds[force >> 8];

export const currentOf = (floor: Surface): number =>
  floor.effect === Effect.current ? forceSpeedOf(floor, CURRENT_SPEEDS) : 0;

/**
 * `mario_update_moving_sand`, `mario_update_windy_ground`. Returns whether the floor is one that pushes.
 * Wind adds to his own speed or takes from it, and comes in gusts when he stands.
 */
export const addFloorPush = (mario: Mario): boolean => mario.floor.effect !== Effect.none && addPushIfAny(mario);

function addPushIfAny(mario: Mario): boolean {
  const { floor, speed } = mario;
  if (!isWindy(floor) && !quicksandOf(floor)?.flows) return false;
  const yaw = forceYawOf(floor);
  let push: number;
  if (!isWindy(floor)) push = forceSpeedOf(floor, SAND_SPEEDS);
  else if (!isMoving(mario.action)) push = f32(f32(3.2) + (mario.frame & 3));
  else {
    const isFromBehind = Math.abs(mario.turnTo(yaw)) < QUARTER_TURN;
    push = f32((speed > 0 ? speed / 2 : 8) * (isFromBehind ? 1 : -1) * cos(mario.yaw - yaw));
  }
  mario.velX = f32(mario.velX + f32(push * sin(yaw)));
  mario.velZ = f32(mario.velZ + f32(push * cos(yaw)));
  return true;
}

/** Leaves the probe at the floor that is some way off along a yaw, and no more than a step up. */
function findFloorToward(mario: Mario, yaw: number, distance: number): void {
  const { probe, x, y, z } = mario;
  probe.x = f32(x + f32(sin(yaw) * distance));
  probe.y = f32(y + 100);
  probe.z = f32(z + f32(cos(yaw) * distance));
  probe.locate();
  probe.findFloor(probe.x, probe.y, probe.z);
}

/** `find_floor_height_relative_polar`. The probe has the answer. */
export function findFloorBehind(mario: Mario, distance: number): void {
  findFloorToward(mario, mario.yaw + HALF_TURN, distance);
}

/**
 * `find_floor_slope`.
 * The pitch of the floor along a yaw, from its heights 5 units to either side. The gentler side counts.
 */
export function floorPitch(mario: Mario, yaw: number): number {
  findFloorToward(mario, yaw, 5);
  const ahead = f32(mario.probe.floorHeight - mario.y);
  findFloorToward(mario, yaw, -5);
  const behind = f32(mario.y - mario.probe.floorHeight);
  return yawOf(5, f32(ahead * ahead) < f32(behind * behind) ? ahead : behind);
}
