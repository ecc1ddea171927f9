// Most quarter steps meet nothing. These take such quarters in a tight loop, and leave the rest to the full rules.
// Each returns the number of the first quarter that is left, or `NONE_LEFT`.

import { f32 } from "../arithmetic.ts";
import { type Probe, plainFloor } from "../probe.ts";
import { LEVEL_BOUND } from "../surface.ts";
import { type Mario, STEP_DOWN } from "./mario.ts";

export const NONE_LEFT = 5;
/** Under this speed, a quarter step that ends clear of walls cannot have clipped one. */
const MAX_SPEED = 180;

/** Whether he surely stays inside the level, and nothing moves, and no one is to be told of each quarter. */
const isOrdinary = ({ probe, x, y, z, velX, velY, velZ }: Mario): boolean =>
  probe.details === undefined &&
  probe.platforms === undefined &&
  Math.abs(velX) + Math.abs(velZ) < MAX_SPEED &&
  Math.abs(x) < LEVEL_BOUND - MAX_SPEED &&
  Math.abs(z) < LEVEL_BOUND - MAX_SPEED &&
  Math.abs(y) + Math.abs(velY) < 2 * LEVEL_BOUND;

function isClear(probe: Probe): boolean {
  probe.locate();
  return probe.isClear;
}

export function crossOpenGround(mario: Mario): number {
  if (!isOrdinary(mario)) return 1;
  const { probe, velX, velZ } = mario;
  let { block } = probe;
  for (let quarter = 1; quarter <= 4; quarter++) {
    const { y, floor } = mario;
    const x = f32(mario.x + f32(floor.ny * (velX / 4)));
    const z = f32(mario.z + f32(floor.ny * (velZ / 4)));
    if (!block.holds(x | 0, y | 0, z | 0)) block = probe.enterBlock(x | 0, y | 0, z | 0);
    if (block.hasWalls === true) {
      probe.x = x;
      probe.y = y;
      probe.z = z;
      if (!isClear(probe)) return quarter;
    }
    const next = plainFloor(block, x | 0, y | 0, z | 0);
    if (next === undefined) return quarter;
    const { height } = next;
    if (y > f32(height + STEP_DOWN) || y >= block.ceilingsAbove || height >= block.ceilingsAbove) return quarter;
    mario.x = x;
    mario.y = mario.floorHeight = height;
    mario.z = z;
    mario.knownX = NaN;
    if (next !== floor) mario.floor = next;
    if (quarter < 4) continue;
    mario.rememberOpenSpace();
    // The quarter was tested at the height that he had before it.
    const isSame = block.hasWalls === false && block.soleFloor === next && block.holds(x | 0, height | 0, z | 0);
    if (height !== y && !isSame) mario.knownX = NaN;
  }
  return NONE_LEFT;
}

/** Only the last quarter needs his floor, and one that is refused, which must find it first. */
export function crossOpenAir(mario: Mario): number {
  if (!isOrdinary(mario)) return 1;
  const { probe, velX, velY, velZ } = mario;
  let { block } = probe;
  for (let quarter = 1; quarter <= 4; quarter++) {
    const x = f32(mario.x + velX / 4);
    const y = f32(mario.y + velY / 4);
    const z = f32(mario.z + velZ / 4);
    if (!block.holds(x | 0, y | 0, z | 0)) block = probe.enterBlock(x | 0, y | 0, z | 0);
    if (y >= block.ceilingsAbove) return quarter;
    if (block.hasWalls === true) {
      probe.x = x;
      probe.y = y;
      probe.z = z;
      if (!isClear(probe)) return quarter;
    }
    if (quarter === 4 || y <= block.floorsBelow) {
      const floor = plainFloor(block, x | 0, y | 0, z | 0);
      if (floor === undefined || y <= floor.height) return quarter;
      mario.floor = floor;
      mario.floorHeight = floor.height;
    }
    mario.x = x;
    mario.y = y;
    mario.z = z;
    mario.isFloorStale = true;
  }
  mario.rememberOpenSpace();
  return NONE_LEFT;
}
