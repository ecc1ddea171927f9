// Integer running sums decide nearly every frame. The float32 rule judges those that are too close to call.
import { STICK_MAX } from "../plan/frames.ts";
import {
  directionOf,
  MAX_LOOK_BACK,
  MIN_LOOK_BACK,
  SPIN_AREA,
  type SpinDirection,
  validatingWindow,
} from "./spin-rule.ts";

export type { SpinDirection };

export interface Validation {
  frame: number;
  direction: SpinDirection;
}

export interface SpinOptions {
  /** Start a new analyzer, whose frame 0 is never an anchor. The default is a running game with a neutral stick. */
  fresh?: boolean;
}

/** The first frame that can be an anchor. */
export function firstAnchor({ fresh }: SpinOptions): number {
  return fresh ? 1 : 0;
}

/** Cross products lose this many bits, so that a chunk's sums fit 32. */
const SUM_SHIFT = 16;
const SUM_NEEDED = Math.round((SPIN_AREA * 2 * STICK_MAX ** 2) / 2 ** SUM_SHIFT);
/** The shift loses under 1 a step, and the game's float32 sum is off by under 10 in all. */
const SUM_ERROR = MAX_LOOK_BACK + 32;
const SUM_POSSIBLE = SUM_NEEDED - SUM_ERROR;
const SUM_CERTAIN = SUM_NEEDED + SUM_ERROR;
/** To either side of the square of the game's dot product threshold. */
const DOT_SQUARED_POSSIBLE = 0.4899;
const DOT_SQUARED_CERTAIN = 0.4901;
/** A stick this long has a direction. */
const LENGTH_SQUARED_CERTAIN = 34 ** 2;

const BLOCK = 8;
/** The anchors of a block's frames lie this many blocks back. */
const FARTHEST_BLOCK = Math.ceil(MAX_LOOK_BACK / BLOCK);
const NEAREST_BLOCK = Math.floor(MIN_LOOK_BACK / BLOCK);
const HISTORY = FARTHEST_BLOCK * BLOCK;
/** Small enough that the sums stay in the processor's cache. */
const CHUNK = 4096;

const sums = new Int32Array(HISTORY + CHUNK);
const lows = new Int32Array(sums.length / BLOCK);
const highs = new Int32Array(sums.length / BLOCK);

/** Fills `sums` for the frames from `base` to before `end`, and each block's least and greatest sum. */
function sumChunk(sticks: Int16Array, base: number, end: number): void {
  const start = Math.max(base, 0);
  let sum = 0;
  let lastX = sticks[2 * start];
  let lastY = sticks[2 * start + 1];
  lows.fill(0, 0, FARTHEST_BLOCK);
  highs.fill(0, 0, FARTHEST_BLOCK);
  for (let frame = start; frame < end; ) {
    const block = (frame - base) >> 3;
    const blockEnd = Math.min(frame + BLOCK, end);
    let low = 0x3fffffff;
    let high = -0x3fffffff;
    for (; frame < blockEnd; frame++) {
      const x = sticks[2 * frame];
      const y = sticks[2 * frame + 1];
      sum = (sum + ((Math.imul(lastX, y) - Math.imul(lastY, x)) >> SUM_SHIFT)) | 0;
      lastX = x;
      lastY = y;
      sums[frame - base] = sum;
      low = lesser(low, sum);
      high = greater(high, sum);
    }
    lows[block] = low;
    highs[block] = high;
  }
}

// Branch-free, because a wandering stick defeats the branch predictor.
function lesser(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (b + (difference & (difference >> 31))) | 0;
}

function greater(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (a - (difference & (difference >> 31))) | 0;
}

/** The direction of the spin that validates on `frame`, if one does. */
function validatedOn(sticks: Int16Array, base: number, frame: number, oldest: number): SpinDirection | undefined {
  const x = sticks[2 * frame];
  const y = sticks[2 * frame + 1];
  if (x === 0 && y === 0) return undefined;
  const sum = sums[frame - base];
  const squared = x * x + y * y;
  const first = Math.max(oldest, frame - MAX_LOOK_BACK);
  for (let anchor = frame - MIN_LOOK_BACK; anchor >= first; anchor--) {
    const swept = sum - sums[anchor - base];
    const missing = SUM_POSSIBLE - Math.abs(swept);
    if (missing > 0) {
      // No step adds more than 2 ** 15.
      anchor -= (missing - 1) >> (31 - SUM_SHIFT);
      continue;
    }
    const anchorX = sticks[2 * anchor];
    const anchorY = sticks[2 * anchor + 1];
    const anchorSquared = anchorX * anchorX + anchorY * anchorY;
    const dot = anchorX * x + anchorY * y;
    const signedDotSquared = dot * Math.abs(dot);
    if (signedDotSquared <= DOT_SQUARED_POSSIBLE * squared * anchorSquared) continue;
    const certain =
      Math.abs(swept) >= SUM_CERTAIN &&
      signedDotSquared > DOT_SQUARED_CERTAIN * squared * anchorSquared &&
      Math.min(squared, anchorSquared) >= LENGTH_SQUARED_CERTAIN;
    const area = certain ? swept : validatingWindow(sticks, frame, oldest)?.area;
    return area === undefined ? undefined : directionOf(area);
  }
  return undefined;
}

/** Adds the chunk's validations to `found`, and returns the oldest anchor that they leave. */
function scanChunk(sticks: Int16Array, base: number, end: number, oldestBefore: number, found: Validation[]): number {
  let oldest = oldestBefore;
  for (let block = FARTHEST_BLOCK, start = base + HISTORY; start < end; block++, start += BLOCK) {
    let low = lows[block - NEAREST_BLOCK];
    let high = highs[block - NEAREST_BLOCK];
    for (let earlier = block - FARTHEST_BLOCK; earlier < block - NEAREST_BLOCK; earlier++) {
      low = lesser(low, lows[earlier]);
      high = greater(high, highs[earlier]);
    }
    if (highs[block] - low < SUM_POSSIBLE && high - lows[block] < SUM_POSSIBLE) continue;
    for (let frame = Math.max(start, oldest + MIN_LOOK_BACK); frame < Math.min(start + BLOCK, end); frame++) {
      const sum = sums[frame - base];
      if (sum - low < SUM_POSSIBLE && high - sum < SUM_POSSIBLE) continue;
      const direction = validatedOn(sticks, base, frame, oldest);
      if (!direction) continue;
      found.push({ frame, direction });
      oldest = frame + 1;
      break;
    }
  }
  return oldest;
}

/** The frames on which the game validates a spin, float32-exact. `sticks` holds the left stick's x, y pairs. */
export function findSpins(sticks: Int16Array, options: SpinOptions = {}): Validation[] {
  const found: Validation[] = [];
  const frameCount = sticks.length >> 1;
  let oldest = firstAnchor(options);
  for (let start = 0; start < frameCount; start += CHUNK) {
    const end = Math.min(start + CHUNK, frameCount);
    sumChunk(sticks, start - HISTORY, end);
    oldest = scanChunk(sticks, start - HISTORY, end, oldest, found);
  }
  return found;
}
