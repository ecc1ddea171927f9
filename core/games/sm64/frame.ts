import { N64Button } from "../../consoles/n64/buttons.ts";
import { airHitWall, dive, groundPound, jumpOrFall, knockback, longJump } from "./air-actions.ts";
import { f32 } from "./arithmetic.ts";
import { crouchSlide } from "./crouch-slide.ts";
import { Halt, Sm64Flag, unmodelled } from "./events.ts";
import { land } from "./landing.ts";
import type { ActionRule, Mario } from "./mario.ts";
import type { Platforms } from "./platforms.ts";
import type { Vector } from "./scene.ts";
import { isSlippery } from "./slopes.ts";
import type { Sm64Action } from "./subjects.ts";
import { flutterKick } from "./swimming.ts";
import { walk } from "./walking.ts";

/** He rides a platform whose floor is nearer than this. */
const PLATFORM_REACH = 4;
/** Between a floor and a ceiling, one of which moves. */
const SQUISH_GAP = 150;
/** The game's `FLOOR_LOWER_LIMIT_MISC`: an object with no higher floor is out of bounds. */
const LOWEST_OBJECT_FLOOR = -10000;

/** The other actions can be entered, and end the simulation. */
const RULES = new Map<Sm64Action, ActionRule>([
  ["walking", walk],
  ["crouch_slide", crouchSlide],
  ["jump_land", land],
  ["freefall_land", land],
  ["long_jump_land", land],
  ["jump", jumpOrFall],
  ["freefall", jumpOrFall],
  ["wall_kick_air", jumpOrFall],
  ["long_jump", longJump],
  ["dive", dive],
  ["air_hit_wall", airHitWall],
  ["soft_bonk", knockback],
  ["backward_air_kb", knockback],
  ["ground_pound", groundPound],
  ["flutter_kick", flutterKick],
]);

function ruleOf({ action }: Mario): ActionRule {
  const rule = RULES.get(action);
  if (!rule && action === "dead") throw new Halt("unmodelled", "Mario has died out of bounds");
  return rule ?? unmodelled(`Mario is in ${action}`);
}

/** `apply_platform_displacement`. A platform carries its rider across, but never up: only a step can lift him. */
function applyPlatformDisplacement(mario: Mario, platforms: Platforms): void {
  platforms.advance();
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

/**
 * `update_mario_geometry_inputs`.
 * Before any action, walls push Mario; floors and ceilings are only noted. Returns whether he has a floor.
 */
function updateGeometryInputs(mario: Mario): boolean {
  const { probe } = mario;
  probe.moveTo(mario.x, mario.y, mario.z);
  if (probe.details) mario.noteStep("start of frame");
  probe.checkWalls(60, 50);
  probe.checkWalls(30, 24);
  let floor = probe.findFloorAndCeiling();
  const isPutBack = !floor;
  if (isPutBack) {
    // In water he is drawn off his true position, by an amount that depends on his earlier strokes.
    if (mario.action === "flutter_kick") unmodelled("Mario is out of bounds in the water");
    probe.moveTo(mario.drawnX, mario.drawnY, mario.drawnZ);
    floor = probe.findFloorAndCeiling();
  }
  mario.accept(probe.y, floor ?? mario.floor);
  if (probe.details) mario.noteOutcome(!floor ? "died" : isPutBack ? "put back where he was drawn" : "placed");
  if (!floor) return false;

  mario.ceilingHeight = probe.ceilingHeight;
  mario.offFloor = mario.y > f32(mario.floorHeight + 100);
  mario.aboveSlide = isSlippery(floor) && mario.y > mario.waterLevel - 40;
  if (probe.platforms && mario.action !== "flutter_kick") {
    const gap = f32(probe.ceilingHeight - probe.floorHeight);
    const moves = floor.platform >= 0 || (probe.ceiling?.platform ?? -1) >= 0;
    if (moves && gap >= 0 && gap <= SQUISH_GAP) unmodelled("a platform squashes Mario");
  }
  return true;
}

/**
 * `cur_obj_move_after_thrown_or_dropped`.
 * The object moves after Mario: up onto a floor within 160 units, or to him if it is out of bounds.
 */
function placeObject(mario: Mario, object: Vector): void {
  const { probe } = mario;
  probe.findFloor(object[0], f32(object[1] + 160), object[2]);
  if (probe.floorHeight > object[1]) object[1] = probe.floorHeight;
  else if (probe.floorHeight < LOWEST_OBJECT_FLOOR) mario.dropped = [mario.x, mario.y, mario.z];
}

const wraps = (coordinate: number): boolean => coordinate >= 32768 || coordinate <= -32769;

/**
 * `execute_mario_action`.
 * One frame of the game, after the controller has been read. Throws a `Halt` where the model ends.
 */
export function runFrame(mario: Mario): void {
  const { probe, pad } = mario;
  let rule = ruleOf(mario);
  if (mario.hurtByFall) unmodelled("Mario is squashed by the damage of his fall");
  if (pad.pressed & N64Button.start) unmodelled("Start pauses the game");
  if (pad.pressed & N64Button["c-up"]) unmodelled("C-up may enter the first-person view");

  if (probe.platforms) applyPlatformDisplacement(mario, probe.platforms);
  if (updateGeometryInputs(mario)) {
    if (mario.kickTimer > 0) mario.kickTimer--;
    if (mario.y < mario.waterLevel - 100 && mario.action !== "flutter_kick") unmodelled("Mario plunges into water");
    while (rule(mario)) rule = ruleOf(mario);
  } else mario.enter("dead");

  if (mario.dropped && probe.flags & Sm64Flag.drop) placeObject(mario, mario.dropped);
  if (probe.platforms) mario.platform = findPlatform(mario);
  if (wraps(mario.x) || wraps(mario.y) || wraps(mario.z)) probe.flags |= Sm64Flag["parallel-universe"];
}
