// Mostly after src/game/mario_step.c in n64decomp/sm64.

import { f32, HALF_TURN } from "../arithmetic.ts";
import { Input } from "../controller.ts";
import { Halt } from "../events.ts";
import type { Surface } from "../surface.ts";
import { Action } from "./action.ts";
import { isHangable, isLava, isUpdraft } from "./floors.ts";
import { MARIO_HEIGHT, type Mario } from "./mario.ts";
import { crossOpenAir, NONE_LEFT } from "./open-space.ts";
import { Step } from "./step.ts";

/** What an action can catch hold of. */
export enum Grabs {
  nothing,
  ledges,
  ledgesAndCeilings,
}

/** Mario hits a wall only within 45 degrees of head on. */
const HEAD_ON = 0x6000;
const WALL_RADIUS = 50;
/** Heights above his feet. */
const UPPER_WALL_CHECK = 150;
const LOWER_WALL_CHECK = 30;
/** A ledge is sought this far behind its wall, and must be more than `LEDGE_RISE` above his feet. */
const LEDGE_DEPTH = 60;
const LEDGE_RISE = 100;
/** An updraft blows in full from its bottom to its middle, and fades from there to its top. */
const UPDRAFT = { middle: -1500, below: 3000, above: 2000 };

/** Out of bounds and ceilings refuse the way across, but not the way up or down. */
function moveVertically(mario: Mario): Step {
  mario.refreshFloor();
  const landed = mario.probe.y <= mario.floorHeight;
  mario.y = landed ? mario.floorHeight : mario.probe.y;
  return landed ? Step.landed : Step.hit;
}

/** `check_ledge_grab`. Only a wall that pushed the probe against his velocity counts. */
function grabLedge(mario: Mario, wall: Surface): boolean {
  const { probe } = mario;
  const pushX = f32(probe.x - f32(mario.x + mario.velX / 4));
  const pushZ = f32(probe.z - f32(mario.z + mario.velZ / 4));
  if (mario.velY > 0 || f32(pushX * mario.velX) + f32(pushZ * mario.velZ) > 0) return false;
  const x = f32(probe.x - f32(wall.nx * LEDGE_DEPTH));
  const z = f32(probe.z - f32(wall.nz * LEDGE_DEPTH));
  const { floor, floorHeight } = probe;
  const ledge = probe.findFloor(x, f32(probe.y + MARIO_HEIGHT), z);
  if (f32(probe.floorHeight - probe.y) <= LEDGE_RISE) {
    probe.floor = floor;
    probe.floorHeight = floorHeight;
    return false;
  }
  // An intangible floor with none under it leaves a height, but no floor.
  if (!ledge) throw new Halt("crash", "Mario grabs a ledge that has no floor, which crashes the game");
  mario.x = x;
  mario.y = mario.floorHeight = probe.floorHeight;
  mario.z = z;
  mario.floor = ledge;
  mario.isFloorStale = false;
  mario.knownX = NaN;
  mario.pitch = 0;
  mario.face(wall.yaw + HALF_TURN);
  return true;
}

function meetCeiling(mario: Mario, grabs: Grabs): Step {
  mario.probe.flagCeiling();
  if (mario.velY < 0) return moveVertically(mario);
  mario.refreshFloor();
  mario.velY = 0;
  // The ceiling that was over him as the frame began, which need not be this one.
  const holdsOn = grabs === Grabs.ledgesAndCeilings && isHangable(mario.ceiling);
  return holdsOn ? Step.grabbedTheCeiling : Step.stoppedByTheCeiling;
}

/** `perform_air_quarter_step`. */
function quarterStep(mario: Mario, grabs: Grabs): Step {
  const { probe } = mario;
  const upperWall = probe.checkWalls(UPPER_WALL_CHECK, WALL_RADIUS);
  const lowerWall = probe.checkWalls(LOWER_WALL_CHECK, WALL_RADIUS);
  const floor = probe.findFloorAndCeiling();
  mario.wall = undefined;
  if (floor === undefined) return moveVertically(mario);

  if (probe.y <= probe.floorHeight) {
    const { floorHeight } = probe;
    // In a gap too low for him, he lands without moving across: a Pedro spot.
    if (f32(probe.ceilingHeight - floorHeight) > MARIO_HEIGHT) mario.accept(floor);
    else {
      probe.flagCeiling();
      mario.refreshFloor();
    }
    mario.y = floorHeight;
    return Step.landed;
  }
  if (f32(probe.y + MARIO_HEIGHT) > probe.ceilingHeight) return meetCeiling(mario, grabs);
  const isAtLedge = grabs !== Grabs.nothing && lowerWall !== undefined && upperWall === undefined;
  if (isAtLedge && grabLedge(mario, lowerWall)) return Step.grabbedALedge;
  mario.accept(floor);
  const wall = isAtLedge ? undefined : (upperWall ?? lowerWall);
  if (wall === undefined) return Step.moved;
  mario.wall = wall;
  if (isLava(wall)) return Step.hitLava;
  return Math.abs(mario.turnTo(wall.yaw)) > HEAD_ON ? Step.hit : Step.moved;
}

/** `ACT_FLAG_CONTROL_JUMP_HEIGHT`. */
export const risesWhileAIsDown = (action: Action): boolean =>
  action === Action.jump ||
  action === Action.double_jump ||
  action === Action.wall_kick_air ||
  action === Action.steep_jump ||
  action === Action.butt_slide_air;

/** `apply_gravity`. */
function applyGravity(mario: Mario): void {
  const { action, velY } = mario;
  if (action === Action.lava_boost) mario.velY = Math.max(f32(velY - f32(3.2)), -65);
  else if (velY > 20 && mario.input & Input.aUp && risesWhileAIsDown(action)) mario.velY = velY / 4;
  else mario.velY = Math.max(f32(velY - (action === Action.long_jump || action === Action.slide_kick ? 2 : 4)), -75);
}

/** `apply_vertical_wind`. */
function applyUpdraft(mario: Mario): void {
  const height = f32(mario.y - UPDRAFT.middle);
  if (mario.action === Action.ground_pound || height <= -UPDRAFT.below || height >= UPDRAFT.above) return;
  const most = height >= 0 ? f32(10000 / f32(height + 200)) : 50;
  if (mario.velY < most) mario.velY = Math.min(f32(mario.velY + most / 8), most);
}

/** A hit does not end the quarters, and a later one may lose the wall. */
function takeQuarters(mario: Mario, first: number, grabs: Grabs): Step {
  const { probe } = mario;
  let result = Step.moved;
  let outcome = Step.moved;
  for (let quarter = first; quarter <= 4 && (result === Step.moved || result === Step.hit); quarter++) {
    probe.x = f32(mario.x + mario.velX / 4);
    probe.y = f32(mario.y + mario.velY / 4);
    probe.z = f32(mario.z + mario.velZ / 4);
    probe.locate();
    if (probe.details !== undefined) mario.noteStep(`air quarter ${quarter}`);
    outcome = quarterStep(mario, grabs);
    if (probe.details !== undefined) mario.noteOutcome(outcome);
    if (outcome !== Step.moved && outcome !== Step.stoppedByTheCeiling) result = outcome;
  }
  if (outcome === Step.moved) mario.rememberSurroundings();
  return result;
}

/** `perform_air_step`. Up to four quarter steps, then gravity. */
export function airStep(mario: Mario, grabs: Grabs): Step {
  const quarter = crossOpenAir(mario);
  const result = quarter === NONE_LEFT ? Step.moved : takeQuarters(mario, quarter, grabs);
  if (mario.velY >= 0) mario.peakHeight = mario.y;
  applyGravity(mario);
  if (isUpdraft(mario.floor)) applyUpdraft(mario);
  mario.draw();
  return result;
}
