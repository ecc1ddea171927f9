// What lasts of Mario from frame to frame, as a row of floats. Each whole number fits one exactly.
// Written out, because a loop over the fields' names is some twenty times slower.

import { ANIMATIONS } from "./animations.ts";
import type { Mario } from "./mario.ts";

export const SNAPSHOT_LENGTH = 39;

/** The bits of the last float. */
enum Is {
  longJumpSlow = 0x1,
  striking = 0x2,
  overWarp = 0x4,
  holding = 0x8,
}

export function saveMario(mario: Mario, row: Float32Array, at: number): void {
  row[at] = mario.x;
  row[at + 1] = mario.y;
  row[at + 2] = mario.z;
  row[at + 3] = mario.speed;
  row[at + 4] = mario.velX;
  row[at + 5] = mario.velY;
  row[at + 6] = mario.velZ;
  row[at + 7] = mario.slideX;
  row[at + 8] = mario.slideZ;
  row[at + 9] = mario.drawnX;
  row[at + 10] = mario.drawnY;
  row[at + 11] = mario.drawnZ;
  row[at + 12] = mario.peakHeight;
  row[at + 13] = mario.quicksandDepth;
  row[at + 14] = mario.bobHeight;
  row[at + 15] = mario.yaw;
  row[at + 16] = mario.slideYaw;
  row[at + 17] = mario.pitch;
  row[at + 18] = mario.yawRate;
  row[at + 19] = mario.action;
  row[at + 20] = mario.previousAction;
  row[at + 21] = mario.timer;
  row[at + 22] = mario.phase;
  row[at + 23] = mario.argument;
  row[at + 24] = mario.animation.id;
  row[at + 25] = mario.animationFrame;
  row[at + 26] = mario.kickTimer;
  row[at + 27] = mario.chainTimer;
  row[at + 28] = mario.flattenedTimer;
  row[at + 29] = mario.health;
  row[at + 30] = mario.damage;
  row[at + 31] = mario.swimStrength;
  row[at + 32] = mario.bobAngle;
  row[at + 33] = mario.platform;
  row[at + 34] = mario.pad.down;
  row[at + 35] = mario.probe.flags;
  row[at + 36] = mario.frame >> 16;
  row[at + 37] = mario.frame & 0xffff;
  row[at + 38] =
    (mario.isLongJumpSlow ? Is.longJumpSlow : 0) |
    (mario.isStriking ? Is.striking : 0) |
    (mario.isOverWarp ? Is.overWarp : 0) |
    (mario.isHolding ? Is.holding : 0);
}

export function restoreMario(mario: Mario, row: Float32Array, at: number): void {
  mario.x = row[at];
  mario.y = row[at + 1];
  mario.z = row[at + 2];
  mario.speed = row[at + 3];
  mario.velX = row[at + 4];
  mario.velY = row[at + 5];
  mario.velZ = row[at + 6];
  mario.slideX = row[at + 7];
  mario.slideZ = row[at + 8];
  mario.drawnX = row[at + 9];
  mario.drawnY = row[at + 10];
  mario.drawnZ = row[at + 11];
  mario.peakHeight = row[at + 12];
  mario.quicksandDepth = row[at + 13];
  mario.bobHeight = row[at + 14];
  mario.knownX = NaN;
  mario.yaw = row[at + 15] | 0;
  mario.slideYaw = row[at + 16] | 0;
  mario.pitch = row[at + 17] | 0;
  mario.yawRate = row[at + 18] | 0;
  mario.action = row[at + 19] | 0;
  mario.previousAction = row[at + 20] | 0;
  mario.timer = row[at + 21] | 0;
  mario.phase = row[at + 22] | 0;
  mario.argument = row[at + 23] | 0;
  mario.animation = ANIMATIONS[row[at + 24] | 0];
  mario.animationFrame = row[at + 25] | 0;
  mario.kickTimer = row[at + 26] | 0;
  mario.chainTimer = row[at + 27] | 0;
  mario.flattenedTimer = row[at + 28] | 0;
  mario.health = row[at + 29] | 0;
  mario.damage = row[at + 30] | 0;
  mario.swimStrength = row[at + 31] | 0;
  mario.bobAngle = row[at + 32] | 0;
  mario.platform = row[at + 33] | 0;
  mario.pad.down = row[at + 34] | 0;
  mario.probe.flags = row[at + 35] | 0;
  mario.frame = (row[at + 36] << 16) | row[at + 37];
  const bits = row[at + 38] | 0;
  mario.isLongJumpSlow = (bits & Is.longJumpSlow) !== 0;
  mario.isStriking = (bits & Is.striking) !== 0;
  mario.isOverWarp = (bits & Is.overWarp) !== 0;
  mario.isHolding = (bits & Is.holding) !== 0;
}
