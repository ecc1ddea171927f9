// One frame of the game, around Mario's action. Mostly after src/game/mario.c in n64decomp/sm64.

import { N64Button } from "../../../consoles/n64/buttons.ts";
import { f32 } from "../arithmetic.ts";
import { Input } from "../controller.ts";
import { die, Sm64Flag, unmodelled } from "../events.ts";
import type { Platforms } from "../platforms.ts";
import { FULL_HEALTH } from "../scene.ts";
import { Effect } from "../surface-types.ts";
import { Action, isAirborne, isDying, isHelpless, isSwimming } from "./action.ts";
import { recoilFromWall } from "./actions/punching.ts";
import { LAVA_WEDGES } from "./flight.ts";
import { isLava, isSlippery, isUpdraft } from "./floors.ts";
import { LEAST_HEALTH, type Mario, STEP_DOWN } from "./mario.ts";
import { runActions } from "./rules.ts";
import { Step } from "./step.ts";
import { dropAndEnter, enter } from "./transitions.ts";

/** He rides a platform whose floor is nearer than this. */
const PLATFORM_REACH = 4;
/** Between a floor and a ceiling, one of which moves. */
const SQUISH_GAP = 150;
/** The game's `FLOOR_LOWER_LIMIT_MISC`: an object with no higher floor is out of bounds. */
const LOWEST_OBJECT_FLOOR = -10000;
/** Heights above the floor within which a death plane, lava and a pool's warp act. */
const DEATH_PLANE_REACH = 2048;
const LAVA_REACH = 10;
const POOL_WARP_REACH = 80;
/** Depths under the top of water or gas: he no longer slides, breathes gas, and cannot breathe air. */
const WADING_DEPTH = 40;
const GAS_DEPTH = 100;
const BREATHING_DEPTH = 140;
const QUARTER_WEDGE = 0x40;
const WARP = "Mario is over a floor that warps him";

/** `apply_platform_displacement`. A platform carries its rider across, but never up: only a step can lift him. */
function applyPlatformDisplacement(mario: Mario, platforms: Platforms): void {
  platforms.advance(mario.frame);
  if (mario.platform < 0) return;
  const velocity = platforms.velocityOf(mario.platform);
  mario.x = f32(mario.x + velocity[0]);
  mario.z = f32(mario.z + velocity[2]);
}

/** `update_mario_platform`. */
function findPlatform(mario: Mario): number {
  const floor = mario.probe.findFloor(mario.x, mario.y, mario.z);
  return floor && Math.abs(f32(mario.y - mario.probe.floorHeight)) < PLATFORM_REACH ? floor.platform : -1;
}

/** Before any action, walls push Mario; floors and ceilings are only noted. Returns whether he has a floor. */
function findFooting(mario: Mario): boolean {
  const { probe } = mario;
  probe.moveTo(mario);
  if (probe.details !== undefined) mario.noteStep("start of frame");
  probe.checkWalls(60, 50);
  probe.checkWalls(30, 24);
  let floor = probe.findFloorAndCeiling();
  const isPutBack = floor === undefined;
  if (isPutBack) {
    probe.x = mario.drawnX;
    probe.y = mario.drawnY;
    probe.z = mario.drawnZ;
    probe.locate();
    floor = probe.findFloorAndCeiling();
  }
  mario.accept(floor ?? mario.floor);
  if (floor !== undefined) mario.rememberSurroundings();
  if (probe.details !== undefined)
    mario.noteOutcome(!floor ? Step.died : isPutBack ? Step.putBackWhereHeWasDrawn : Step.placed);
  return floor !== undefined;
}

function isSqueezed({ floor, floorHeight, ceiling, ceilingHeight }: Mario): boolean {
  const gap = f32(ceilingHeight - floorHeight);
  return gap >= 0 && gap <= SQUISH_GAP && (floor.platform >= 0 || (ceiling?.platform ?? -1) >= 0);
}

/** The rest of `update_mario_geometry_inputs`. */
function lookAround(mario: Mario): void {
  const { probe, floor, y } = mario;
  mario.floorYaw = floor.yaw;
  mario.waterLevel = probe.waterLevelAt(mario);
  if (y > f32(mario.floorHeight + STEP_DOWN)) mario.input |= Input.offFloor;
  if (!isAirborne(mario.action) && y > mario.waterLevel - WADING_DEPTH && isSlippery(mario))
    mario.input |= Input.aboveSlide;
  if (y < probe.gasLevelAt(mario) - GAS_DEPTH) mario.input |= Input.inGas;
  if (probe.platforms !== undefined && isSqueezed(mario)) mario.input |= Input.squeezed;
}

/** `mario_handle_special_floors`. */
function meetSpecialFloor(mario: Mario): void {
  const { floor, floorHeight, action, y } = mario;
  if (isHelpless(action)) return;
  if ((floor.type === "death_plane" || isUpdraft(floor)) && y < f32(floorHeight + DEATH_PLANE_REACH))
    die("on a death plane");
  if (floor.type === "warp") unmodelled(WARP);
  if (floor.type === "timer_end") unmodelled("Mario crosses the slide's finish line, where a star may appear");
  if (isLava(floor) && y < f32(floorHeight + LAVA_REACH) && !isAirborne(action) && !isSwimming(action)) {
    mario.hurt(LAVA_WEDGES);
    mario.speed = 0;
    dropAndEnter(mario, Action.lava_boost);
  }
}

/** `check_instant_warp`, `get_painting_warp_node`. The level looks between frames, at the floor that he ended on. */
function isOverWarp({ floor, y, floorHeight }: Mario): boolean {
  if (floor.type === "warp") return false;
  const isPool = floor.type === "wobbling_warp" || floor.type === "trapdoor";
  return !isPool || f32(y - floorHeight) < POOL_WARP_REACH;
}

/** What a frame in gas or water does to his health. */
function breath(mario: Mario): number {
  if (isDying(mario.action)) return 0;
  if (mario.input & Input.inGas) return -4;
  if (mario.terrain === "snow") return -3;
  return mario.y >= mario.waterLevel - BREATHING_DEPTH ? 0x1a : -1;
}

/** `update_mario_health`. */
function updateHealth(mario: Mario): void {
  if (mario.isOutOfHealth) return;
  const health = mario.health + (mario.damage > 0 ? -QUARTER_WEDGE : breath(mario));
  if (mario.damage > 0) mario.damage--;
  mario.health = Math.max(Math.min(health, FULL_HEALTH), LEAST_HEALTH - 1);
}

/** `Sm64Flag` bits for his condition once his action has run. */
function conditionOf({ action, damage, isOutOfHealth, input }: Mario, actionBefore: Action): number {
  return (
    (damage > 0 && !isOutOfHealth ? Sm64Flag.damage : 0) |
    (action === Action.ledge_grab && actionBefore !== action ? Sm64Flag["ledge-grab"] : 0) |
    (isSwimming(action) ? Sm64Flag.water : 0) |
    (input & Input.inGas ? Sm64Flag.gas : 0)
  );
}

/** `execute_mario_action`, once he has a floor. */
function act(mario: Mario): void {
  const { action } = mario;
  lookAround(mario);
  if (mario.kickTimer > 0) mario.kickTimer--;
  if (mario.chainTimer > 0) mario.chainTimer--;
  if (mario.floor.effect !== Effect.none) meetSpecialFloor(mario);
  if (mario.isStriking === true) recoilFromWall(mario);
  runActions(mario);
  mario.probe.flags |= conditionOf(mario, action);
  // `sink_mario_in_quicksand`, `squish_mario_model`.
  mario.drawnY = f32(mario.drawnY - mario.quicksandDepth);
  if (mario.flattenedTimer > 0) mario.flattenedTimer--;
  if (mario.damage > 0 || mario.input & Input.inGas || isSwimming(mario.action)) updateHealth(mario);
  // `geo_update_animation_frame`, which drawing calls.
  mario.animationFrame = mario.isAnimationOver ? mario.animation.afterLast : mario.animationFrame + 1;
  mario.isOverWarp = mario.floor.warps === true && isOverWarp(mario);
}

/**
 * `cur_obj_move_after_thrown_or_dropped`.
 * The object moves after Mario: up onto a floor within 160 units, or to him if it is out of bounds.
 */
function placeObject({ probe, object, x, y, z }: Mario): void {
  probe.findFloor(object[0], f32(object[1] + 160), object[2]);
  if (probe.floorHeight > object[1]) object[1] = probe.floorHeight;
  else if (probe.floorHeight < LOWEST_OBJECT_FLOOR) {
    object[0] = x;
    object[1] = y;
    object[2] = z;
  }
}

const wraps = (coordinate: number): boolean => coordinate >= 32768 || coordinate <= -32769;

const hasWrapped = ({ x, y, z }: Mario): boolean =>
  x * x + y * y + z * z >= 2 ** 30 && (wraps(x) || wraps(y) || wraps(z));

const UNMODELLED_BUTTONS = N64Button.start | N64Button["c-up"];

function refuseFrame({ action, isOverWarp, pad }: Mario): never {
  if (action === Action.dead) die("out of bounds");
  if (isOverWarp) unmodelled(WARP);
  unmodelled(pad.pressed & N64Button.start ? "Start pauses the game" : "C-up may enter the first-person view");
}

/** One frame, after the controller has been read. Throws a `Halt` where the model ends. */
export function runFrame(mario: Mario): void {
  const { probe, pad } = mario;
  if (mario.action === Action.dead || mario.isOverWarp === true || pad.pressed & UNMODELLED_BUTTONS) refuseFrame(mario);
  mario.input = pad.inputFor(mario.flattenedTimer > 0);

  if (probe.platforms !== undefined) applyPlatformDisplacement(mario, probe.platforms);
  const isKnown = mario.x === mario.knownX && mario.y === mario.knownY && mario.z === mario.knownZ;
  if ((isKnown && probe.details === undefined) || findFooting(mario)) act(mario);
  else enter(mario, Action.dead);

  if (probe.flags & Sm64Flag.drop) placeObject(mario);
  if (probe.platforms !== undefined) mario.platform = findPlatform(mario);
  if (hasWrapped(mario)) probe.flags |= Sm64Flag["parallel-universe"];
  mario.frame++;
}
